"""Recording a review with `stamp`."""

import os

import pytest

CERT = "memory/facts/cert.md"
TWO = "Hold the release until 2026-10-01.\nThe cert expires 2026-11-01."


def stamp(box, target, verdict="still-true", *options, note="Asked the vendor.", status=0):
    return box.json("stamp", target, "--verdict", verdict, "--note", note, *options, status=status)


def overdue(box, *options):
    return sorted(f["due"] for f in box.json("sweep", "--force", *options)["findings"] if f["kind"] == "overdue")


@pytest.fixture
def cert(box):
    box.add_fact("cert", "The cert expires 2026-10-01.", created="2026-09-01")
    box.write("MEMORY.md", "- [cert](memory/facts/cert.md) — The cert expires 2026-10-01.\n")


def test_a_stamp_adds_a_note_and_a_closing_stamp_and_can_be_undone(box, cert):
    before = box.snapshot()
    stamp(box, "cert")
    added = "\n- **Reviewed (2026-12-01, still-true):** Asked the vendor.\n\n<!-- reviewed: 2026-12-01 -->\n"
    assert box.snapshot() == before | {CERT: before[CERT] + added.encode()}
    assert overdue(box) == []
    box.json("undo")
    assert box.snapshot() == before


def test_several_commitments_are_settled_one_at_a_time(box):
    box.add_fact("cert", TWO, created="2026-09-01")
    message = stamp(box, "cert", status=2)["error"]["message"]
    assert f"{CERT}:7 (2026-10-01), {CERT}:8 (2026-11-01)" in message
    stamp(box, "cert:8", "expired")
    assert overdue(box) == ["2026-10-01"]
    assert "<!-- reviewed" not in box.read(CERT)
    stamp(box, f"{CERT}:7", "expired")
    assert overdue(box) == []
    assert box.read(CERT).endswith("<!-- reviewed: 2026-12-01 -->\n")
    assert not [p for p in box.json("sweep")["proposals"] if p["op"] == "DELETE"]


def test_a_settled_line_stays_settled_when_it_moves_and_on_another_machine(box):
    box.write("MEMORY.md", f"# Notes\n{TWO}\n")
    stamp(box, "MEMORY.md:2")
    box.write("MEMORY.md", "A new first line.\n\n" + box.read("MEMORY.md"))
    box.env["FINCHMEM_STATE"] = str(box.home / "elsewhere")
    assert overdue(box) == ["2026-11-01"]


def test_a_review_before_the_day_does_not_hide_the_day(box, cert):
    stamp(box, "cert", "still-true", "--now", "2026-09-25")
    assert overdue(box) == ["2026-10-01"]


def test_until_moves_the_date_everywhere_and_notes_the_old_one(box, cert):
    stamp(box, "cert", "still-true", "--until", "2027-02-01")
    assert box.read(CERT).count("The cert expires 2027-02-01.") == 2
    assert "was 2026-10-01" in box.read(CERT)
    assert box.read("MEMORY.md") == "- [cert](memory/facts/cert.md) — The cert expires 2027-02-01.\n"
    assert overdue(box) == []
    assert overdue(box, "--now", "2027-02-02") == ["2027-02-01"]


@pytest.mark.parametrize(
    ("line", "moved"),
    [
        ("Ship it by the end of October.", "Ship it by 2027-02-01."),
        ("The freeze is planned for October 1-5.", "The freeze is planned for 2027-02-01."),
        ("Revisit the queue later.", "Revisit the queue later (due 2027-02-01)."),
        ("合同10月15日到期。", "合同2027-02-01到期。"),
    ],
)
def test_until_on_dates_as_people_write_them(box, line, moved):
    box.write("memory/2026-09-01.md", f"- {line}\n")
    stamp(box, "memory/2026-09-01.md", "still-true", "--until", "Feb 1")
    assert box.read("memory/2026-09-01.md").startswith(f"- {moved}\n")
    assert overdue(box, "--now", "2027-03-01") == ["2027-02-01"]


def test_an_expired_fact_is_proposed_for_retirement_and_not_removed(box, cert):
    (proposal,) = stamp(box, "cert", "expired")["proposals"]
    report = box.json("sweep")
    assert [f["kind"] for f in report["findings"]] == ["expired"]
    assert [(p["n"], p["op"]) for p in report["proposals"]] == [(proposal["n"], "DELETE")]
    box.json("review", "--accept", proposal["n"])
    assert box.texts() == []


@pytest.mark.parametrize("target", ["cert", "USER.md"])
def test_needs_user_leaves_a_question_until_it_is_answered(box, cert, target):
    box.write("USER.md", "- Passport expires 2026-11-02.\n")
    stamp(box, target, "needs-user", note="Was it renewed?")
    assert len(overdue(box)) == 1
    (question,) = box.json("review")["proposals"]
    assert question["op"] == "ASK"
    assert "Was it renewed?" in question["reason"]
    stamp(box, target)
    assert box.json("review")["proposals"] == box.json("sweep", "--force")["proposals"] == []


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf---\r\nname: cert # mine\r\nmetadata:\r\n  type: project\r\n---\r\nDue 2026-10-01.\r\n",
        b"---\nname: [cert\n---\nDue 2026-10-01.\n",
        b"Caf\xe9 lease: due 2026-10-01.",
        "Due 2026-10-01.\n".encode("utf-16"),
    ],
)
def test_any_file_only_gains_lines_in_its_own_form(box, content):
    box.write("MEMORY.md", "- [cert](cert.md)\n")
    box.write("cert.md", content)
    assert overdue(box) == ["2026-10-01"]
    stamp(box, "cert.md")
    after = box.snapshot()["cert.md"]
    assert after.startswith(content)
    assert after.count(b"\r\n") in (0, after.count(b"\n"))
    assert overdue(box) == []


def test_bad_input_changes_nothing(box, cert):
    before = box.snapshot()
    assert stamp(box, "cert", note=" ", status=2)
    assert stamp(box, "cert", note="Key: ghp_" + "a1B2c3" * 6, status=1)["error"]["code"] == "secret"
    for day in ("soonish", "2026-11-01", "03/04/2027"):
        assert stamp(box, "cert", "still-true", "--until", day, status=2)["error"]["code"] == "bad_date"
    for target in ("nothing", "cert:2", "cert:99", "../outside.md"):
        assert stamp(box, target, status=1)["error"]["code"] == "not_found"
    assert box.snapshot() == before


def test_a_stamp_settles_what_the_repository_said_against_a_fact(box):
    project = box.project()
    (project / "src").mkdir()
    (project / "src" / "cart.py").write_text("total = 0\n")
    box.git("add", ".")
    box.git("commit", "-qm", "Add the cart")
    name = box.json("remember", "The cart total is computed in src/cart.py.")["proposals"][0]["name"]
    box.git("rm", "-q", "src/cart.py")
    box.git("commit", "-qm", "Drop the cart")
    assert [f["kind"] for f in box.json("sweep")["findings"]] == ["evidence"]
    stamp(box, name)
    assert box.json("sweep", "--force")["findings"] == box.json("review")["proposals"] == []


def test_until_gives_a_plain_fact_a_date_and_never_touches_frontmatter(box):
    box.add_fact("vendor", "We use Plover for search.")
    assert stamp(box, "vendor:2", "still-true", "--until", "2027-02-01", status=2)
    stamp(box, "vendor", "still-true", "--until", "2027-02-01")
    assert overdue(box, "--now", "2027-03-01") == ["2027-02-01"]


def test_a_page_line_that_repeats_its_fact_is_stamped_at_the_fact(box, cert):
    assert stamp(box, "MEMORY.md:1", "still-true", "--until", "2027-02-01")["path"] == CERT
    assert box.read("MEMORY.md") == "- [cert](memory/facts/cert.md) — The cert expires 2027-02-01.\n"
    assert overdue(box) == []
    assert overdue(box, "--now", "2027-02-02") == ["2027-02-01"]


def test_a_file_can_be_named_as_the_shell_names_it(box, cert):
    assert stamp(box, f"{box.store}/memory/../{CERT}:7")["path"] == CERT
    assert stamp(box, os.path.relpath(box.store / CERT, box.cwd))["path"] == CERT
