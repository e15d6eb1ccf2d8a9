"""Passed, coming and undated commitments, and the day that each is weighed against."""

import os
from datetime import UTC, date, datetime

from finchmem.clock import resolve_now
from finchmem.store.store import Store
from finchmem.sweep.checks.overdue import open_commitments, overdue_dates

COMMITMENTS = ("overdue", "upcoming", "undated")


def found(box, *options):
    findings = box.json("sweep", "--force", *options)["findings"]
    return sorted((f["kind"], f["path"], f["line"], f["due"]) for f in findings if f["kind"] in COMMITMENTS)


def test_passed_coming_and_undated_are_told_from_history(box):
    body = "Hold the release until 2026-10-01.\nThe cert expires 2026-12-10.\nThe lease expires 2027-06-01.\n"
    box.add_fact("plans", body + "We migrated on 2026-08-01.\nRevisit the queue later.", created="2026-09-01")
    path = "memory/facts/plans.md"
    assert found(box) == [
        ("overdue", path, 7, "2026-10-01"),
        ("undated", path, 11, None),
        ("upcoming", path, 8, "2026-12-10"),
    ]


def test_a_fact_saved_after_its_date_is_overdue_in_its_own_file(box):
    box.json("remember", "--yes", "The certificate must be renewed by 2026-06-01.")
    ((kind, path, _, due),) = found(box)
    assert (kind, path.rpartition("/")[0], due) == ("overdue", "memory/facts", "2026-06-01")


def test_the_day_itself_is_not_yet_overdue(box):
    box.add_fact("cert", "The cert expires 2026-12-01.", created="2026-09-01")
    assert [kind for kind, *_ in found(box)] == ["upcoming"]


def test_a_closing_stamp_counts_only_from_the_due_date(box):
    for name, day in (("early", "2026-09-30"), ("on-time", "2026-10-01")):
        box.add_fact(name, f"Hold {name} until 2026-10-01.\n\n<!-- reviewed: {day} -->", created="2026-09-01")
    assert [path for _, path, *_ in found(box)] == ["memory/facts/early.md"]


def test_a_page_line_is_reported_only_for_what_its_fact_does_not_say(box):
    box.add_fact("cert", "The cert expires 2026-10-01.", created="2026-09-01")
    box.add_fact("trial", "We are trying the vendor.", created="2026-09-01")
    lines = "- [cert](memory/facts/cert.md) — expires 2026-10-01\n- [t](memory/facts/trial.md) — due 2026-11-01\n"
    box.write("MEMORY.md", lines)
    assert found(box) == [
        ("overdue", "MEMORY.md", 2, "2026-11-01"),
        ("overdue", "memory/facts/cert.md", 7, "2026-10-01"),
    ]


def test_a_commitment_that_only_the_description_holds(box):
    box.add_fact("trial", "We are trying the vendor.", description="Trial expires 2026-10-01", created="2026-09-01")
    assert found(box) == [("overdue", "memory/facts/trial.md", 3, "2026-10-01")]


def test_an_ambiguous_date_shows_both_readings(box):
    box.add_fact("tax", "The form is due 03/04/2026.", created="2026-01-10")
    (finding,) = [f for f in box.json("sweep")["findings"] if f["kind"] == "overdue"]
    assert "2026-03-04 or 2026-04-03" in finding["text"]


def test_a_log_is_dated_by_its_name_and_the_archive_is_left_alone(box):
    box.write("memory/2025-09-20.md", "- Send the invoice by Oct 3.\n")
    box.write("memory/archive/old.md", "---\nname: old\n---\nHold until 2026-10-01.\n")
    assert found(box) == [("overdue", "memory/2025-09-20.md", 1, "2025-10-03")]


def test_git_dates_a_file_whose_mtime_a_clone_has_reset(box):
    box.write("MEMORY.md", "- Send the invoice by Oct 3.\n")
    box.git("init", "-q", cwd=box.store)
    box.git("add", ".", cwd=box.store)
    box.git("commit", "-qm", "Notes", "--date", "2024-09-20T12:00", cwd=box.store)
    assert found(box) == [("overdue", "MEMORY.md", 1, "2024-10-03")]


def test_a_repository_cannot_make_the_sweep_run_a_program(box):
    box.write("MEMORY.md", "- Send the invoice by Oct 3.\n")
    box.git("init", "-q", cwd=box.store)
    box.git("add", ".", cwd=box.store)
    box.git("commit", "-qm", "Notes", cwd=box.store)
    for key in ("core.fsmonitor", "core.pager", "diff.external", "gpg.program"):
        box.git("config", key, f"touch {box.home / 'ran'}", cwd=box.store)
    assert found(box)
    assert not (box.home / "ran").exists()


def test_the_mtime_is_followed_and_a_stamp_does_not_move_it(box):
    file = box.write("MEMORY.md", "- Send the invoice by Oct 3.\n- Renew the domain by Oct 9.\n")
    for year in (2025, 2024):
        moment = datetime(year, 9, 20, tzinfo=UTC).timestamp()
        os.utime(file, (moment, moment))
        assert [due for *_, due in found(box)] == [f"{year}-10-03", f"{year}-10-09"]
    box.json("stamp", "MEMORY.md:1", "--verdict", "expired", "--note", "Sent.")
    assert [due for *_, due in found(box)] == ["2024-10-09"]


def test_the_dates_that_recall_and_status_ask_for(box):
    box.add_fact("cert", "The cert expires 2026-11-01.\nHold the release until 2026-10-01.", created="2026-09-01")
    box.add_fact("lease", "The lease expires 2027-06-01.", created="2026-09-01")
    with Store(box.store, resolve_now("2026-12-01")) as store:
        assert overdue_dates(store, store.cache.facts()) == {"memory/facts/cert.md": date(2026, 10, 1)}
        assert [finding.due for finding in open_commitments(store)] == ["2026-10-01", "2026-11-01", "2027-06-01"]
