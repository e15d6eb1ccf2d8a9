"""The `sweep` command: its throttle, exit status, screen and walk-through."""

import os
import subprocess
import sys

import pytest

from finchmem.clock import resolve_now
from finchmem.store.store import Store
from finchmem.sweep.last_sweep import is_due, last_sweep


def deadline(box, name, day):
    box.add_fact(name, f"The {name} contract expires {day}.", created="2026-09-01")
    box.write("MEMORY.md", box.read("MEMORY.md") + f"- [{name}](memory/facts/{name}.md)\n")


def names(report):
    return sorted(finding["path"].rpartition("/")[2][:-3] for finding in report["findings"])


def test_a_missing_store_is_not_made(box):
    assert box.json("sweep")["findings"] == []
    assert not box.store.exists()


def test_a_full_pass_runs_once_in_seven_days_and_changes_nothing(box):
    deadline(box, "mail", "2026-10-01")
    assert box.json("sweep")["ran"]
    deadline(box, "chat", "2026-10-02")
    before = box.snapshot()
    throttled = box.json("sweep", "--now", "2026-12-07")
    assert (throttled["ran"], names(throttled)) == (False, ["mail"])
    assert names(box.json("sweep", "--now", "2026-12-08")) == ["chat", "mail"]
    assert box.json("sweep", "--now", "2026-11-01")["ran"]
    assert box.snapshot() == before


def test_a_throttled_sweep_repeats_only_what_is_still_open(box):
    for name in ("stamped", "forgotten", "edited", "untouched"):
        deadline(box, name, "2026-10-01")
    box.json("sweep")
    box.add_fact("edited", "Nothing is due.")
    box.json("forget", "forgotten")
    box.json("stamp", "stamped", "--verdict", "still-true", "--note", "Renewed.")
    assert names(box.json("sweep")) == ["untouched"]
    box.json("undo")
    assert names(box.json("sweep")) == ["stamped", "untouched"]
    with Store(box.store, resolve_now("2026-12-02")) as store:
        assert last_sweep(store) == {"day": "2026-12-01", "counts": {"overdue": 2}}
        assert not is_due(store)


def test_a_rejected_proposal_is_not_repeated(box):
    box.add_fact("lost", "Invoices are rendered with Typst.")
    box.write("MEMORY.md", "- [gone](memory/facts/gone.md) — Something else.\n")
    numbers = [str(proposal["n"]) for proposal in box.json("sweep")["proposals"]]
    assert [str(proposal["n"]) for proposal in box.json("sweep", "--force")["proposals"]] == numbers != []
    box.json("review", "--reject", ",".join(numbers))
    for options in ((), ("--force",)):
        report = box.json("sweep", *options)
        assert report["findings"] == report["proposals"] == []


def test_check_always_runs_and_a_coming_date_never_fails_it(box):
    deadline(box, "mail", "2026-12-03")
    assert box.json("sweep", "--check")["findings"][0]["kind"] == "upcoming"
    assert box.json("sweep", "--now", "2026-12-04")["findings"][0]["kind"] == "overdue"
    assert box.json("sweep", "--check", "--now", "2026-12-04", status=3)["ran"]


def test_a_throttled_sweep_loads_neither_rich_nor_the_checks(box):
    deadline(box, "mail", "2026-10-01")
    box.json("sweep")
    loaded = box.spawn("sweep", "--json", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "finchmem.sweep.running" in loaded
    heavy = (" rich", "finchmem.capture", "finchmem.compare", "finchmem.sweep.checks")
    assert not [name for name in heavy if name in loaded]


def test_one_broken_file_hides_nothing(box):
    deadline(box, "mail", "2026-10-01")
    box.write("memory/facts/binary.md", b"\x00\x01\xff" * 50)
    box.write("memory/facts/odd.md", "---\nname: odd\ncreated: 0001-01-01\nttl_days: nan\n---\nDue 9999-12-31.\n")
    assert {"overdue", "unreadable"} <= {finding["kind"] for finding in box.json("sweep")["findings"]}


def test_the_screen_is_capped_and_a_repeated_deadline_is_shown_once(box):
    box.write("MEMORY.md", "".join(f"- Invoice [bold]{n}\x1b[2J is due 2026-10-01.\n" for n in range(60)))
    for day in range(10, 15):
        box.write(f"memory/2026-09-{day}.md", "- The grant report is due 2026-11-05.\n")
    screen = box.run("sweep").stdout
    assert len(screen.splitlines()) < 40
    assert screen.count("grant report") == 1
    assert "65 overdue" in screen
    assert "tokens" in screen
    assert "\x1b" not in screen
    assert box.run("sweep", "--full").stdout.count("overdue 2026") == 65


def test_all_sweeps_every_store_and_goes_on_past_a_refused_one(box):
    deadline(box, "mail", "2026-10-01")
    claude, claw = box.home / ".claude/projects/-shop/memory", box.home / ".openclaw/workspace-b"
    for file in (claude / "MEMORY.md", claw / "MEMORY.md", box.home / ".openclaw/workspace/main.c"):
        file.parent.mkdir(parents=True)
        file.write_text("- The report is due 2026-10-01.\n")
    report = box.json("sweep", "--all", "--check", status=3)
    assert {finding["store"] for finding in report["findings"]} == {str(box.store), str(claude), str(claw)}
    assert ["error" in store for store in report["stores"]] == [False, False, False, True]
    assert "Swept 3 stores" in box.run("sweep", "--all").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_walk_through_is_one_transaction(box):
    for day, name in enumerate(("skipped", "retired", "moved", "true"), 1):
        deadline(box, name, f"2026-10-0{day}")
    before = box.snapshot()
    terminal, child = os.openpty()
    os.write(terminal, b"y\nt\nChecked.\nwhat\nd\nnever\n2027-03-01\nExtended.\nr\nCancelled.\ns\n")
    subprocess.run(["finchmem", "sweep"], stdin=child, stdout=child, stderr=child, env=box.env, cwd=box.cwd, timeout=60)
    os.close(child)
    os.close(terminal)
    assert names(box.json("sweep", "--force")) == ["skipped"]
    assert "The moved contract expires 2027-03-01." in box.texts()
    assert "Cancelled." in box.read("memory/archive/retired.md")
    box.json("undo")
    assert box.snapshot() == before


def test_check_fails_on_a_mistyped_store(box):
    assert "no store at" in box.error("sweep", "--check", "--store", box.home / "ntoes")["message"]
