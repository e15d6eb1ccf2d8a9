"""A sync that is killed at any step is finished by the next."""

import itertools
import os
import shutil
import subprocess

import pytest
from sandbox import fork
from sync.machines import SEEDS, Machine, bare_repository, pair, saving_during_sync, settle

from finchmem.sync import locks

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the sync that is killed runs in a fork")

LIMIT = "The API rate limit is {} requests a second."
FRIDAYS, TABS = "Never deploy on Fridays.", "Indent the Go code with tabs."
# The git commands that change something, with the lock that each would leave.
WRITERS = {
    "init": None,
    "fast-import": None,
    "push": None,
    "fetch": "refs/remotes/origin/main.lock",
    "update-ref": "refs/heads/main.lock",
    "update-index": "index.lock",
}


def killed_at(step, machine, *command):
    """Run a command that dies just before its nth write. False if it has fewer."""
    steps, start, rename = itertools.count(), subprocess.Popen, os.replace

    def counted(lock=None):
        if next(steps) == step:
            if lock:
                (machine.root / ".git" / lock).touch()
            os._exit(9)

    def popen(arguments, **options):
        for name in WRITERS.keys() & set(arguments):
            counted(WRITERS[name])
        return start(arguments, **options)

    def run():
        subprocess.Popen, os.replace = popen, lambda *paths: counted() or rename(*paths)
        machine.attempt(*command)

    return fork(run)() == 9


def test_a_sync_killed_at_any_write_recovers(box, monkeypatch, tmp_path):
    monkeypatch.setattr(locks, "_PATIENCE", 0)
    laptop, desktop = pair(box, ("limit", LIMIT.format(100)))
    desktop("edit", "limit", "--text", LIMIT.format(200))
    desktop.remember(TABS, "tabs")
    desktop.sync()
    laptop.remember(FRIDAYS)
    # The remote moves on before the next try. A merge that forgot its base would dispute or revive these.
    desktop("edit", "limit", "--text", LIMIT.format(300))
    desktop("forget", "tabs")
    desktop.commit_by_hand()
    shutil.copytree(box.home, tmp_path / "start")
    monkeypatch.chdir(tmp_path)
    for step in itertools.count(0, 1 if SEEDS > 1 else 3):  # every write only in a long run
        if not killed_at(step, laptop, "sync"):
            break
        desktop.sync()
        laptop.sync()
        assert laptop.texts() == [FRIDAYS, LIMIT.format(300)], step
        assert laptop.git("status", "--porcelain", "--branch") == "## main...origin/main", step
        shutil.rmtree(box.home)
        shutil.copytree(tmp_path / "start", box.home)
    assert step > 12


def noted_apart(box):
    laptop, desktop = pair(box, ("limit", LIMIT.format(100)))
    desktop.write("USER.md", desktop.read("USER.md") + "- From the desktop.\n")
    desktop("forget", "limit")
    desktop.sync()
    numbers = itertools.count()
    return laptop, desktop, lambda: laptop.write("USER.md", laptop.read("USER.md") + f"- Typed {next(numbers)}.\n")


@pytest.mark.parametrize("times", [1, 2])
def test_a_page_that_is_saved_while_sync_writes_keeps_both_sides(box, times):
    laptop, desktop, save = noted_apart(box)
    with saving_during_sync(save, times):
        assert "USER.md was saved during the sync" in laptop.sync()["warnings"][0]
    desktop.sync()
    assert desktop.files() == laptop.files() and desktop.read("USER.md").count("- Typed") == times
    assert "From the desktop" in desktop.read("USER.md")


def test_a_fact_that_is_reworded_while_sync_retires_it_is_a_question(box):
    laptop, _, _ = noted_apart(box)
    path = "memory/facts/limit.md"
    with saving_during_sync(lambda: laptop.write(path, laptop.read(path).replace("is 100", "is 200"))):
        assert laptop.sync()["disputed"] == ["limit"]
    assert laptop.texts("disputed") == [LIMIT.format(200)] and laptop.texts("retired") == []


def test_a_page_that_is_saved_after_a_kill_is_named_and_then_merged(box):
    laptop, desktop, save = noted_apart(box)
    with saving_during_sync(lambda: os._exit(9)):
        assert killed_at(None, laptop, "sync")
    save()
    assert laptop("status")["recovered"] == ["USER.md.recovered"]
    assert any("USER.md.recovered" in note for note in laptop("sweep")["notes"])
    settle(laptop, desktop)
    assert "From the desktop" in desktop.read("USER.md") and "Typed" in desktop.read("USER.md")
    assert laptop("status")["recovered"] == []


def test_joining_can_be_killed_and_run_again(box):
    laptop, _ = pair(box, ("fridays", FRIDAYS))
    for step in range(2):
        joining = Machine(box, f"new-{step}")
        assert killed_at(step, joining, "init", "--remote", box.home / "remote.git")
        joining("init", "--remote", box.home / "remote.git")
        assert joining.files() == laptop.files()


def test_an_index_that_another_git_holds_is_left_to_it(box, monkeypatch):
    monkeypatch.setattr(locks, "_PATIENCE", 0)
    laptop = Machine(box, "laptop", bare_repository(box))
    laptop.remember(FRIDAYS)
    (lock := laptop.root / ".git/index.lock").touch()
    assert "locked" in laptop.sync()["warnings"][0] and lock.exists()
    os.utime(lock, (0, 0))
    settle(laptop)
    assert laptop.git("status", "--porcelain") == ""
