"""Local state: a purge reaches whatever can hold the user's words, here and on a machine that learns of it by sync."""

import json

import pytest

from finchmem.store import state
from finchmem.store.store import Store

SAID = "The courier collects from the back door."


def holding(box, text):
    return {file.name for file in box.state.rglob("*") if file.is_file() and text.encode() in file.read_bytes()}


@pytest.fixture
def remote(box):
    box.git("init", "-q", "--bare", box.home / "remote.git")
    return box.home / "remote.git"


@pytest.mark.parametrize("purged_on", ["this machine", "another"])
def test_a_purge_reaches_every_kind_of_file(box, remote, purged_on):
    box.json("init", "--remote", remote)
    box.json("remember", SAID, "--name", "courier")
    box.json("sync")
    box.json("edit", "courier", "--tag", "post")
    box.json("stamp", "courier", "--verdict", "needs-user", "--note", "Still so?")
    box.json("sync")
    store = Store()
    state.WORKING_STATE.write(store, {"notes": [SAID]}, "one.json")
    state.WORKING_STATE.write(store, {"notes": ["Something else."]}, "other.json")
    state.DRAFT.path(store).write_text(SAID)
    (store.state / "of-a-later-release").write_text(SAID)
    state.HOOK_FAILURES.path().write_text(f"{json.dumps({'message': SAID})}\n{json.dumps({'message': 'Disk full'})}\n")
    assert holding(box, SAID) >= {"inbox.json", "cache.sqlite", "one.json", "hook-failures.jsonl"}

    if purged_on == "another":
        other = ("--store", box.home / "other")
        for command in (("init", "--remote", remote), ("forget", "courier", "--purge"), ("sync",)):
            box.json(*command, *other, env={"FINCHMEM_STATE": str(box.home / "other-state")})
        box.json("sync")
    else:
        box.json("forget", "courier", "--purge")
    assert holding(box, SAID) == set()
    assert holding(box, "Something else.") == {"other.json"}
    assert holding(box, "Disk full") == {"hook-failures.jsonl"}


def test_every_file_that_commands_leave_is_declared_and_private(box, remote):
    box.project()
    box.json("init", "--remote", remote)
    for command in (("remember", SAID), ("recall", "courier"), ("sweep", "--force"), ("sync",)):
        box.json(*command)
    declared = {kind.name: kind for kind in vars(state).values() if isinstance(kind, state.Kind)}
    folder = Store().state
    assert {file.name for file in folder.iterdir()} <= declared.keys()
    assert all(declared[name].words for name in holding(box, "courier") & declared.keys())
    assert folder.stat().st_mode & 0o077 == 0
