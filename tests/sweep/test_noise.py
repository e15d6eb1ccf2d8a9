"""What keeps a sweep short: history, one finding for one cause, and one answer for many."""

import re
from datetime import date

import pytest
from commits import commit

from finchmem.sweep.finding import Finding
from finchmem.sweep.grouping import grouped, others_in
from finchmem.sweep.memory_text import history_lines, is_history


def findings(box, kind):
    return [finding for finding in box.json("sweep", "--force")["findings"] if finding["kind"] == kind]


def note(box, path, *days):
    lines = "".join(
        f"- The {name} licence expires on {day}.\n" for name, day in zip("abcdefghijkl", days, strict=False)
    )
    box.write(path, f"---\ndate: 2026-01-01\n---\n{lines}")
    box.write("MEMORY.md", "# Memory\n")


@pytest.mark.parametrize("path", ["memory/2026-03-01.md", "CHANGELOG.md", "work-journal.md", "notes/archive/a.md"])
def test_journals_are_history(path):
    assert is_history(path)


@pytest.mark.parametrize("path", ["never-log-secrets.md", "audit-log.md", "progress.md", "git-history.md"])
def test_a_fact_about_logs_is_not(path):
    assert not is_history(path)


def test_a_run_of_dated_sections_is_a_log_in_any_file():
    entries = "".join(f"## 2026-03-0{day}: work\nDone.\n" for day in (1, 2, 3))
    assert history_lines(f"# Progress\nNow.\n{entries}## Next\nMore.") == set(range(3, 9))
    assert history_lines("## 2026-03-01\nOne dated note.\n## Layout (2026-03-02)\nText.") == set()


def test_a_changelog_has_no_deadlines_and_an_old_log_no_loose_ends(box):
    note(box, "memory/changelog.md", "2026-02-01")
    for day in ("2026-03-01", "2026-11-28"):
        box.write(f"memory/{day}.md", "- Revisit the pricing later.\n")
    assert not findings(box, "overdue")
    assert [finding["path"] for finding in findings(box, "undated")] == ["memory/2026-11-28.md"]


def test_a_partial_copy_is_one_finding_and_loses_no_line(box):
    box.write("MEMORY.md", "".join(f"- [Note {n}](note-{n}.md)\n" for n in range(176)))
    report = box.json("sweep")
    (finding,) = report["findings"]
    assert finding["text"].startswith("176 links have no file: is this a partial copy?")
    assert finding["links"] == [{"file": "MEMORY.md", "line": number} for number in range(1, 177)]
    assert report["proposals"] == []


def test_a_line_with_its_own_summary_loses_only_its_link(box):
    box.write("MEMORY.md", "- [Deploys](deploys.md) — never deploy on a Friday\n- [Old](old.md) — notes\n")
    box.json("sweep")
    box.json("review", "--accept", "1,2")
    assert box.read("MEMORY.md") == "- Deploys — never deploy on a Friday\n"


def test_a_listed_wiki_link_needs_its_file(box):
    box.write("MEMORY.md", "- [[deploys]] — how we ship\n- [[lost]] — gone\n\nSee [[someday]] too.\n")
    box.write("deploys.md", "We ship from main.\n")
    assert [(finding["line"], finding["text"]) for finding in findings(box, "dangling")] == [
        (2, "[[lost]] names no file.")
    ]


def test_claude_code_cuts_its_index_by_characters(box):
    box.write("MEMORY.md", f"- {'я' * 117}\n" * 150)
    assert not findings(box, "over-budget")
    box.write("MEMORY.md", f"- {'😀' * 100}\n" * 150)
    assert "30,450 of 25,000 characters" in findings(box, "over-budget")[0]["text"]


def test_what_one_commit_removed_is_one_entry():
    gone = [Finding("evidence", f"{n % 2}.md", f"`f{n}` was removed in abcdef123 on 2026-03-01") for n in range(12)]
    (group,) = grouped(gone)
    assert others_in(group) == "and 11 more from that commit, in 2 files"
    assert len(grouped(gone[:3])) == 3


def test_one_vanished_thing_is_one_entry_however_few_there_are():
    texts = (
        "`CartView` was removed from a.ts",
        "ui/CartView.tsx was deleted",
        "a/index.ts was deleted",
        "b/index.ts was deleted",
    )
    gone = [Finding("evidence", "a.md", f"{text} in abcdef123 on 2026-03-01", n) for n, text in enumerate(texts, 1)]
    groups = grouped(gone)
    assert (list(map(len, groups)), others_in(groups[0])) == ([2, 1, 1], "also on line 2")


def test_what_one_commit_took_from_one_line_is_one_entry_and_its_section_is_not_summed_up(box):
    box.project()
    notes = "# Tests\n\n- They are in `test/chat/`, `test/pages/` and `test/forms/`.\n- Keep them quick.\n"
    files = {f"test/{name}/a.py": f"{name} = 1\n" for name in ("chat", "pages", "forms")}
    commit(box, files | {"AGENTS.md": notes})
    box.git("rm", "-r", "test")
    commit(box, {})
    screen, full = (" ".join(box.run("sweep", "--here", "--force", *more).stdout.split()) for more in ((), ("--full",)))
    assert (screen.count("was deleted"), "and 2 more from that commit" in screen, "behind" in screen) == (
        1,
        True,
        False,
    )
    assert (full.count("was deleted"), "behind" in full) == (3, True)


def test_the_open_statuses_of_one_file_are_one_entry():
    aged = [Finding("suspect", f"{n % 2}.md", f'"Part {n}" is an open status, 90 days ago', n) for n in range(1, 5)]
    assert [others_in(group) for group in grouped(aged)] == ["also on line 3", "also on line 4"]


@pytest.mark.parametrize(
    ("path", "text", "is_history"),
    [
        ("AGENTS.md", "## Recently completed (April 2026)\n\n- Tax in `src/tax.py`.\n", True),
        ("AGENTS.md", "RESOLVED as of 2026-04-01. `src/tax.py` now rounds.\n", True),
        ("memory-bank/decisionLog.md", "- Tax goes in `src/tax.py`.\n", True),
        ("AGENTS.md", "## Completed features\n\n- Tax in `src/tax.py`.\n", False),
        ("AGENTS.md", "Fixed rates are in `src/tax.py` since 2026.\n", False),
    ],
)
def test_work_closed_on_a_day_is_history(box, path, text, is_history):
    box.project()
    commit(box, {"src/tax.py": "rate = 1\n", path: text})
    commit(box, {"src/tax.py": None})
    kinds = [each["kind"] for each in box.json("sweep", "--here", "--force")["findings"]]
    assert ("evidence" not in kinds) == is_history


@pytest.mark.parametrize("path", ["AGENTS.md", ".agents/memory/deploys.md"])
def test_conflict_markers_in_a_checkout_are_not_left_to_sync(box, path):
    box.project()
    marked = "<<<<<<< HEAD\nFridays.\n=======\nMondays.\n>>>>>>> side\n"
    box.json("remember", "--team", "--yes", "Releases are tagged by the pipeline.")
    commit(box, {path: marked})
    (text,) = (each["text"] for each in box.json("sweep", "--here", "--force")["findings"] if each["file"] == path)
    assert "conflict marker" in text
    assert "sync" not in text


def test_a_team_store_alone_has_its_cost(box):
    box.project()
    box.json("remember", "--team", "--yes", "Releases are tagged by the pipeline.")
    box.store = box.home / "none"
    assert re.search(r"costs about [1-9]\d+ tokens", box.run("sweep", "--force").stdout)


def test_all_old_dates_are_settled_with_one_note_and_one_undo(box):
    note(box, "memory/plans.md", *(date(2026, 3, day) for day in range(1, 12)), "2026-11-20")
    note(box, "memory/other.md", "2026-04-01")
    assert "finchmem stamp --older-than 60 --verdict expired" in box.run("sweep").stdout
    before = box.snapshot()
    stamped = box.json("stamp", "--older-than", "60", "--verdict", "expired", "--note", "Last spring.")["stamped"]
    assert {row["path"]: row["dates"] for row in stamped} == {"memory/plans.md": 11, "memory/other.md": 1}
    assert box.read("memory/plans.md").count("Last spring.") == 1
    assert [finding["due"] for finding in findings(box, "overdue")] == ["2026-11-20"]
    box.json("undo")
    assert box.snapshot() == before


def test_an_ignored_folder_still_shows_its_secrets_and_is_not_stamped(box):
    note(box, "memory/raw/plans.md", "2026-03-01")
    box.write("memory/raw/keys.md", "The token is ghp_" + "a1B2c3D4e5F6" * 3 + "\n")
    box.json("sweep", "--ignore", "memory/raw")
    assert [finding["kind"] for finding in box.json("sweep", "--force")["findings"]] == ["secret"]
    assert box.json("stamp", "--older-than", "60", "--verdict", "expired", "--note", "Over.")["stamped"] == []


def test_a_recall_ends_a_stale_finding_before_the_next_full_pass(box):
    box.add_fact("typst", "Invoices are rendered with Typst.", salience=0.1, created="2026-01-01")
    box.write("MEMORY.md", "- [typst](memory/facts/typst.md)\n")
    box.json("sweep", "--now", "2026-01-02")
    assert [finding["kind"] for finding in box.json("sweep")["findings"]] == ["stale"]
    assert box.json("recall", "How are invoices rendered with Typst?")["used"]
    report = box.json("sweep")
    assert (report["ran"], report["findings"], report["proposals"]) == (False, [], [])
