import json
import re
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.commitments.commitment import Commitment
from finchmem.commitments.finding import find_commitments, may_hold_commitment
from finchmem.sweep.written import stated_day
from finchmem.text.dates import day_in_name, write_out_dates

ROOT = Path(__file__).parents[2]
WRITTEN = date(2026, 6, 1)
CLONED = date(2026, 12, 25)


def due(text, written=WRITTEN, **options):
    return [found.due for found in find_commitments(text, written, **options)]


@pytest.mark.parametrize(
    "text",
    [
        "Dentist: June 12, 3pm",
        "OOO 6/8-6/12",
        "Freeze between June 8 and June 12.",
        "Trial started May 12 and ends June 12.",
        "Demo moved from June 5 to June 12.",
        "Demo was June 5, now June 12.",
        "Review: June 12 (moved from June 5)",
        "The June 5 review got pushed to June 12.",
        "Launch: ~~June 5~~ June 12",
        "✅ Renewed the cert, valid until 2026-06-12",
        "Cancelled the plan; access continues until June 12.",
        "Must be done by June 12.",
        "Send the completed form before June 12.",
        "Report due June 12, slides done.",
        "If it is not fixed by June 12, roll back.",
        "Remove the mock server on June 12.",
        "Talk on June 12 ✅ confirmed",
        "Tagged `wake_on: 2026-06-12`",
        "**Why:** the lease ends 2026-06-12.",
        "## Upcoming\n- 2026-06-12 10:00 board meeting",
        "| Item | Opened | Due |\n|---|---|---|\n| Audit | 2026-05-04 | 2026-06-12 |",
        "Quote `<!--` in prose, and reply by June 12.",
        "原定6月5日，改为6月12日",
        "已续费，6月12日到期",
        "6월 12일까지 보고서 제출",
        "Prazo: 12 de junho de 2026",
        "Entregar o relatório até 12/06.",
        "Chase 6/12 if quiet",
        "The council votes 6/12",
        "Due: 2026\u201106\u201112",
        'Marked `mute_until="2026-06-12"`',
        'The client wrote: "we need it by June 12".',
        "Update the email template before June 12.",
        "The beta was promised for June 12.",
        "Deadline: June 12\nStatus: in progress",
        "Not cancelled:\n- Talk on June 12",
        "To be cancelled:\n- Trial ends June 12",
        "## Cancelled and upcoming\n- Talk on June 12",
        "Cancelled the plan:\n- Access ends June 12",
        "Сертификат истекает 12 июня 2026 года.",
    ],
)
def test_open_commitments(text):
    assert due(text) == ["2026-06-12"]


@pytest.mark.parametrize(
    "text",
    [
        "Fixed on 2026-07-12.",
        "The deadline was May 22.",
        "Trial ran until May 22.",
        "Oct 3: switched to pnpm.",
        "# 2026-06-02 night build",
        "**Why:** owner, 2026-06-12",
        "- [x] Renew by June 12",
        "~~Renew by June 12~~",
        "DONE: renew by June 12",
        "Paid the invoice due June 12.",
        "Invoice due June 12 has been paid.",
        "Invoice due June 12. Done.",
        "The June 12 meeting is off.",
        "Meeting on June 12 — postponed indefinitely.",
        "## Done\n- Tax return (due June 12)",
        "| Task | Due | State |\n|---|---|---|\n| Audit | 2026-06-12 | cancelled |",
        "6월 12일 회의는 취소됨",
        "```\nexpires: 2026-06-12\n```",
        "<!--\ndue 2026-06-12\n-->",
        "Run `report --until 2026-06-12`.",
        "Dates look like this, e.g. due 2026-06-12.",
        "The tests freeze the clock at 2026-12-31.",
        "Open rows end on 2099-12-31.",
        "Sam's birthday is June 12.",
        "Taxes are due every June 15.",
        "The Q3 2026 roadmap is in the wiki.",
        "Passed 6/12 checks.",
        "- [ ] Rename the jobs, 10-15 min",
        "Reviewed by June.",
        "Code quality: 6/10",
        'The banner says "Offer ends June 12".',
        "The tutorial uses a deadline of 2026-06-12.",
        "Pass --before 2026-06-12 to the export.",
        "So 6/12/26 means 2026-06-12.",
        "The charter dates to 12 June 1701.",
        "Got it in ahead of the June 12 deadline.",
        "Paid the June 12 invoice early.",
        "Lesson from the May 22 deadline: start sooner.",
        "The cert was going to expire June 12.",
        "Deadline: June 12\nStatus: done",
        "| Form | Due | Sent |\n|---|---|---|\n| Tax | 2026-06-12 | 2026-05-28 ✅ |",
        "Decisão (01/06/2026): usar pnpm.",
        "Send it by Friday.",
        "**Posts unscheduled:**\n- a1 (June 5) — Tulips\n- a2 (June 6) — Roses",
        "We withdrew all of these last night:\n- Talk on June 12",
        "## Cancelled deadlines\n- Permit expires June 12",
        "Cancelled\n---------\n- Talk on June 12",
        "- [x] Offsite\n  - Book the room by June 12",
    ],
)
def test_history_and_settled_items(text):
    assert due(text) == []


@pytest.mark.parametrize("text", ["- [ ] Send it by May 22", "It was due May 22 and is overdue.", "Deadline: May 22"])
def test_a_passed_date_that_is_still_open(text):
    assert due(text) == ["2026-05-22"]


def test_place_and_text():
    assert find_commitments("# Plan\n\n- Freeze runs June 8 to June 12, all repos", WRITTEN) == [
        Commitment(3, 24, 31, "2026-06-12", None, "Freeze runs June 8 to June 12, all repos")
    ]


def test_a_long_line_is_cut_around_its_date():
    (found,) = find_commitments("word " * 200 + "due June 12" + " word" * 200, WRITTEN)
    assert "due June 12" in found.text
    assert len(found.text) <= 202


def test_an_ambiguous_date_falls_due_on_the_later_reading():
    (found,) = find_commitments("Due 07/08/2026", WRITTEN)
    assert (found.due, found.other) == ("2026-08-07", "2026-07-08")


@pytest.mark.parametrize("words", ["next Friday", "June 12", "下周五"])
def test_a_date_that_was_written_out_is_one_commitment(words):
    text = write_out_dates(f"Reply by {words}", WRITTEN)
    (found,) = find_commitments(text, CLONED, written_known=False)
    assert (found.due, text[found.start : found.end]) == ("2026-06-12", f"{words} (2026-06-12)")


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Hold the change until 2026-10-15.", ["2026-10-15"]),
        ("We pasted the log until 2026-10-15.", []),
        ("Board meeting 2026-10-15", []),
        ("Board meeting 2027-01-15", ["2027-01-15"]),
        ("Deadline: Mar 20", ["2026-03-20"]),
        ("Started 2025-10-06. It expires Nov 5.", ["2025-11-05"]),
        ("## 2025-12-20\n- Board meeting Jan 8", ["2026-01-08"]),
        ("Calls (checked 2026-03-29): Heron Prize 2026-04-14", ["2026-04-14"]),
        ("- 2026-02-26 12:00 flying out on 2026-03-07", ["2026-03-07"]),
    ],
)
def test_after_a_clone_the_text_dates_itself(text, days):
    assert due(text, CLONED, written_known=False) == days


@pytest.mark.parametrize(
    "text",
    [
        "The projector goes back to the library on Oct 15.",
        "Visa appointment: Oct 15",
        "Site visit, Thu 15 Oct, 08:30",
        "Send the keys on 15 October.",
        "Drill moved from Oct 8 to Oct 15.",
        "Delete the backup after 2026-10-15.",
        "Review Oct 15 (9 days away)",
        "Upcoming talks\n- Oct 15: imports",
        "| Week | Date | Topic |\n|---|---|---|\n| 2 | 10/15 | TBD |",
        "# Plan\n> 日期：2026-10-01\n\n## 步骤\n- 公告 2026-10-15",
        "**Why:** our contract ends 2026-10-15.",
        "10月15日再议",
    ],
)
def test_with_no_day_of_writing_the_wording_announces_an_event(text):
    assert due(text, CLONED, written_known=False) == ["2026-10-15"]


@pytest.mark.parametrize(
    "text",
    [
        "## Next steps (2026-10-15)",
        "Must use pnpm (owner, 2026-10-15).",
        "Token expiry fix, 2026-10-15.",
        "Rows before 2026-10-15 have no tenant.",
        "See the thread on 2026-10-15 for the full reasoning.",
        "# Paper\nDate: 2026-09-01\nRead date: 2026-10-15",
        "## Milestones\n- Oct 15: first customer",
        "## Wed 7 Jan",
        "2026-10-15 前端改用 Vite",
        "- 2026-10-15 修复到期提醒重复发送",
        "## 다음 작업 (2026-10-15 기준)",
        "2026-10-15까지 수집한 데이터",
        "Funcionou até 15/10/2026.",
    ],
)
def test_with_no_day_of_writing_a_stamp_beside_a_cue_is_history(text):
    assert due(text, CLONED, written_known=False) == []


@pytest.mark.parametrize(
    "text",
    [
        "**New rule (2026-06-12 01:04):** we must log each run",
        "Publication date: 2026-06-12",
        "Last year's deadline: June 12",
        "| 春季班 | 已截止 (6/12) |",
        "截止到2026年6月1日，还剩三箱。",
        "## Week 2 (June 8-12)",
        "本周（6/1-6/7）没有安排",
        "Rubric target 6/8",
        "Scanned the years 2011 through 2026.",
        "Data runs through 2026-06-01.",
        "2026-06-01 notes-on-the-renewal-of-leases",
        "2026-06-01 토큰 만료로 배포 실패",
        "Restarted the worker, 2026-06-02 00:30",
    ],
)
@pytest.mark.parametrize("known", [True, False])
def test_stamps_and_spans_are_history(text, known):
    assert due(text, written_known=known) == []


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Meet the plumber — 2026-06-02 10:00", ["2026-06-02"]),
        ("- Tue Jun 2: plumber", ["2026-06-02"]),
        ("The old certificate expires June 12.", ["2026-06-12"]),
        ("套餐到期：2026-06-12 ✅", ["2026-06-12"]),
        ("- [ ] 9/17 线上报名", ["2026-09-17"]),
        ("- **9/17**: 搬到新家", []),
        ("## March 2028\n- [ ] Renew by March 9", ["2028-03-31", "2028-03-09"]),
        (
            "- [ ] Draft by Oct 30\n- [ ] Edit by Dec 20\n- [ ] Print by Feb 10",
            ["2026-10-30", "2026-12-20", "2027-02-10"],
        ),
    ],
)
def test_plans_and_their_years(text, days):
    assert due(text) == days


@pytest.mark.parametrize("head", ["**2026-06-{} 09:15** scan", "=== Scan 2026-06-{} ==="])
def test_the_head_of_an_entry_dates_the_lines_below_it(head):
    entries = "".join(f"{head.format(day)}\n\nIssue of 2026-06-{day}\n\n" for day in (10, 15, 20))
    assert due(f"## 2026-06-01\n{entries}Audit 2026-06-25") == ["2026-06-25"]


def test_a_daily_page_is_dated_by_its_name():
    assert stated_day("memory/2026-06-12.md", {"date": "2026-06-01"}) == date(2026, 6, 12)
    assert stated_day("memory/launch-2026-06-12.md", {"date": "2026-06-01"}) == WRITTEN


def test_a_long_note_gains_dated_remarks_after_it_was_created():
    prose = "Keep the replies short and plain.\n" * 15
    assert due(prose + "## Second case 2026-06-20\nWe talked it over on June 22.\nAudit 2026-07-01") == ["2026-07-01"]


def test_a_file_edited_after_its_date_raises_no_alarm_for_what_it_gained():
    assert due("Outage notes, 2026-07-01\nFixed 2026-07-02.\nAudit 2026-08-01") == ["2026-08-01"]
    assert due("## 2026-07-01 import\nran\n## 2026-07-09 export\nretry on July 12") == ["2026-07-12"]
    assert due("## 2026-05-01\nThe cause, confirmed 2026-05-20, was DNS.\nAudit 2026-05-25") == ["2026-05-25"]


@pytest.mark.parametrize(
    ("text", "promised"),
    [
        ("Revisit later.", True),
        ("Caching is fine; revisit once traffic picks up.", True),
        ("Paused until further notice", True),
        ("这个以后再说", True),
        ('Never write "revisit later".', False),
        ("- [x] Revisit later", False),
        ("Users revisit the page after login.", False),
        ("We revisited it later.", False),
    ],
)
def test_undated_promises(text, promised):
    assert due(text) == [None] * promised


def test_quick_check_and_file_names():
    assert not may_hold_commitment("Prefers tabs, and Postgres 16.")
    assert may_hold_commitment("by the end of June")
    assert day_in_name("2026-10-12-weekly.md") == day_in_name("log_20261012T0900.md") == date(2026, 10, 12)
    assert day_in_name("2026-13-40.md") is None


PIECES = st.sampled_from([
    "due ", "by ", "done", "June 12", "6/12", "2026-06-12", "Q3", "6月12日", "revisit later", "\n",
    "\n\n", "# ", "- [ ] ", "  - ", "`", "```", "~~", "<!--", "-->", "(", ")", ". ", "updated ", "İ",
    "§", "\n|a|b|\n|-|-|\n", "|",
])  # fmt: skip


@given(st.lists(PIECES | st.text(max_size=3), max_size=14).map("".join), st.dates(), st.booleans())
def test_every_finding_points_into_its_line(text, written, known):
    for found in find_commitments(text, written, written_known=known):
        assert 0 <= found.start < found.end <= len(text.split("\n")[found.line - 1])


def test_the_labelled_notes():
    lines = (ROOT / "benchmarks/data/dates.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    read = [(row, set(due(row["body"], date.fromisoformat(row["written"]))) - {None}) for row in rows]
    assert [row["body"] for row, days in read if days != set(row["due"])] == []


@pytest.mark.parametrize("name", ["claude-style", "openclaw-style"])
def test_the_untidy_stores(name):
    store = ROOT / "tests/fixtures/stores" / name
    expected = json.loads((store / "expected.json").read_text(encoding="utf-8"))
    overdue = []
    for path in set(store.rglob("*.md")) - {store / "AGENTS.md"} - set(store.glob("research/*")):
        text = re.sub(r"(?s)\A---\n.*?\n---", "", path.read_text(encoding="utf-8-sig"))
        reviewed = max(re.findall(r"<!-- reviewed: (\S+)", text), default="")
        named = day_in_name(path.name)
        days = filter(None, due(text, named or CLONED, written_known=bool(named)))
        if any(reviewed < day < expected["now"] for day in days):
            overdue.append(path.relative_to(store).as_posix())
    assert sorted(overdue) == sorted(expected["overdue"])


def test_a_period_that_names_the_topic_is_not_due_beside_the_real_deadline():
    found = find_commitments("- [ ] 第三季度差异说明，2026年10月20日前交给会计", date(2026, 9, 3), written_known=False)
    assert [commitment.due for commitment in found] == ["2026-10-20"]
