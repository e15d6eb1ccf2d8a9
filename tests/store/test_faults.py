"""Kills, full disks, rival writers, ruined caches and links: nothing is lost, and nothing leaves the store."""

import errno
import itertools
import os
import shutil
from functools import partial
from unittest import mock

import pytest
from sandbox import fork

from finchmem import MemoryStore, StoreError
from finchmem.remember import by_hand
from finchmem.store.files import read_bytes
from finchmem.store.store import Store


def forget_until_killed(step):
    store, calls = Store(), itertools.count()
    fact = store.cache.named("tabs")[0]

    def counted(call):
        return lambda *args, **options: call(*args, **options) if next(calls) < step else os._exit(9)

    for name in ("replace", "fsync", "unlink"):
        setattr(os, name, counted(getattr(os, name)))
    by_hand.forget(store, [fact])


@pytest.fixture
def before_and_after(box):
    """A store with one fact, its bytes now, and its bytes once that fact is forgotten."""
    box.json("remember", "Never use tabs.", "--name", "tabs")
    before = box.snapshot()
    MemoryStore(box.store).forget("tabs")
    after = box.snapshot()
    box.json("undo")
    assert box.snapshot() == before != after
    return before, after


def undo_if_done(box, before, after):
    from finchmem.store.writing.journal import undo

    with Store() as store:  # any command recovers first
        assert box.snapshot() in (before, after)
        done = box.snapshot() == after
        if done:
            undo(store)
    assert box.snapshot() == before
    return done


def test_a_kill_at_each_step_leaves_all_or_nothing(box, before_and_after):
    outcomes = []
    for step in itertools.count():
        status = fork(partial(forget_until_killed, step))()
        outcomes.append(undo_if_done(box, *before_and_after))
        if status != 9:
            break
    assert status == 0
    assert outcomes == sorted(outcomes) and outcomes.count(False) > 3 and outcomes.count(True) > 3


def test_a_full_disk_at_each_step_leaves_all_or_nothing(box, before_and_after, monkeypatch):
    def failing(call, calls, step):
        def wrapper(*args, **options):
            if next(calls) >= step:
                raise OSError(errno.ENOSPC, "No space left on device")
            return call(*args, **options)

        return wrapper

    for step in itertools.count():
        calls = itertools.count()
        with monkeypatch.context() as patch:
            for name in ("replace", "fsync"):
                patch.setattr(os, name, failing(getattr(os, name), calls, step))
            try:
                MemoryStore(box.store).forget("tabs")
                break
            except StoreError as error:
                assert "No space left" in error.message
        undo_if_done(box, *before_and_after)
    assert step > 8


def test_sixteen_writers_lose_nothing(box):
    tools = "ant bee cat dog eel fox gnu hen ibis jay koi lark mole newt owl pig".split()
    texts = [f"The {tool} service belongs to team {tool}s." for tool in tools]
    box.run("remember", texts[0], "--store", box.home / "other")  # so that no writer is held up by its imports
    writers = [fork(lambda text=text: box.run("remember", text).returncode) for text in texts]
    assert [wait() for wait in writers] == [0] * 16
    assert box.texts() == sorted(texts)
    assert all(box.read("MEMORY.md").count(text) == 1 for text in texts)
    assert len(box.json("log")["changes"]) == 16


@pytest.mark.parametrize("ruin", ["delete", "garbage", "truncate", "middle"])
def test_a_ruined_cache_is_rebuilt_and_the_inbox_and_undo_survive(box, ruin):
    box.json("remember", "Never use tabs.")
    box.json("remember", "--from", box.session("Never commit directly to main."))
    (cache,) = box.state.rglob("cache.sqlite")
    data = cache.read_bytes()
    damaged = {"garbage": b"junk" * 999, "truncate": data[:5000], "middle": data[:8192] + b"\xff" * (len(data) - 8192)}
    cache.unlink() if ruin == "delete" else cache.write_bytes(damaged[ruin])
    assert box.texts() == ["Never use tabs."]
    assert len(box.json("review")["proposals"]) == 1
    box.json("undo")
    assert box.texts() == []


def test_an_edit_of_the_same_size_and_time_is_seen(box):
    file, store = box.add_fact("port", "The port is 1000."), MemoryStore(box.store)
    for port in range(1001, 1030):
        stat = file.stat()
        file.write_text(file.read_text().replace(str(port - 1), str(port)))
        os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        assert store.list()[0].text == f"The port is {port}."


@pytest.mark.parametrize("linked", ["memory/facts", "memory", "MEMORY.md", ".finchmem", "memory/archive"])
def test_a_link_never_leads_outside_the_store(box, linked):
    box.json("remember", "Never use tabs.", "--name", "tabs")
    outside = box.home / "outside"
    outside.mkdir()
    (outside / "private.md").write_text("---\nname: private\ndescription: Private words\n---\n")
    place = box.store / linked
    shutil.rmtree(place) if place.is_dir() else place.unlink(missing_ok=True)
    place.symlink_to(outside / "private.md" if linked.endswith(".md") else outside)
    session = box.session("Never commit directly to main.")
    commands = [
        ("list", "--all"),
        ("recall", "private words"),
        ("remember", "Builds run on Mondays."),
        ("forget", "tabs"),
    ]
    for command in [*commands, ("remember", "--from", session), ("review", "--reject", "all")]:
        done = box.run(*command)
        assert "Private words" not in done.stdout and "Traceback" not in done.stderr
    assert [(file.name, file.stat().st_size) for file in outside.iterdir()] == [("private.md", 49)]


def test_paths_inside_a_retired_fact_cannot_lead_outside(box):
    box.json("init")
    record = "- **Retired (2026-01-01):** x\n  > from: memory/facts/../../../evil.md\n"
    box.write("memory/archive/a.md", f"---\nname: a\nspace: ../../evil\n---\nWords.\n\n{record}")
    assert box.json("restore", "a")["path"] == "memory/facts/a.md"
    assert not list(box.home.glob("evil*"))


def test_a_newer_format_is_refused_by_name(box):
    box.write("finchmem.toml", 'format = 2\nlog_days = "a week"\n')
    before = box.snapshot()
    error = box.error("remember", "Never use tabs.")
    assert error["code"] == "newer_format" and "format 2" in error["message"]
    assert box.snapshot() == before


def test_a_read_only_store_gets_one_line_and_loses_nothing(box, monkeypatch):
    box.json("remember", "Never use tabs.", "--name", "tabs")
    before = box.snapshot()
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere, so permission bits prove nothing
    with pytest.raises(StoreError, match=r"read-only\. Nothing was changed\. Check its permissions.*sandbox"):
        MemoryStore(box.store).forget("tabs")
    assert box.snapshot() == before


def test_local_state_is_the_users_alone(box):
    box.json("remember", "Never use tabs.")
    box.json("remember", "--from", box.session("Never commit directly to main."))
    (state,) = box.state.iterdir()
    assert [file.name for file in [state, *state.rglob("*")] if file.stat().st_mode & 0o077] == []


def test_a_pipe_in_a_files_place_is_not_read(box):
    os.mkfifo(pipe := box.home / "MEMORY.md")
    waits = mock.patch("builtins.open", side_effect=AssertionError("this would wait for ever"))
    with pytest.raises(ValueError, match="not a regular file"), waits:
        read_bytes(pipe)
