"""Nothing is learned from a private project or session, and none of it reaches a model."""

import json

import pytest

from finchmem.agents.tools import Tools

RULE = "We always deploy with rsync."


def configure(box, text):
    file = box.home / ".config/finchmem/config.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def learns(box, *args):
    return bool(box.json("remember", "--dry-run", *args)["proposals"])


@pytest.mark.parametrize("where", ["worktree", "removed worktree", "cd", "clone", "renamed", "unrelated"])
def test_exclude_follows_the_repository(box, said, where):
    configure(box, 'exclude = ["~/client"]')
    other, client, there = box.project("other"), box.project("client", "git@example.org:c/portal.git"), box.home / "x"
    folders = {"cd": [other, client], "unrelated": [other]}.get(where, [there])
    if "worktree" in where:
        box.git("worktree", "add", "-q", there)
    if where == "removed worktree":
        there.rename(box.home / "trash")
    elif where == "clone":
        box.project("x", "https://example.org/c/portal")
    elif where == "renamed":
        box.json("spaces")
        client.rename(there)
    box.cwd = other
    assert learns(box, "--from", said(RULE, *folders)) == (where == "unrelated")


@pytest.mark.parametrize(
    "pattern",
    ["~/work/client/**", "~/work/client/*", "$HOME/work/client", "work/client", "git@example.org:c/portal.git"],
)
def test_every_way_to_write_a_project_excludes_it_and_no_other(box, said, pattern):
    configure(box, f'exclude = ["{pattern}"]')
    client, other = box.project("work/client", "https://example.org/c/portal"), box.project("work/client-two")
    assert not learns(box, "--from", said(RULE, client))
    assert learns(box, "--from", said(RULE, other))


def test_the_switch_covers_worktrees_and_what_ran_meanwhile_stays_private(box, said):
    shop = box.project()
    box.git("worktree", "add", "-q", box.home / "tree")
    assert box.json("private", "--now", "2026-11-10")["private"]
    during = said(RULE, box.home / "tree", session="a", time="2026-11-15T10:00:00Z")
    assert not learns(box, "--all")
    assert box.json("remember", "Carts last a day.")["applied"]
    assert box.json("private", "--off", "--now", "2026-11-18") == {
        "folder": str(shop),
        "private": False,
        "reason": None,
    }
    assert not learns(box, "--from", during)
    assert learns(box, "--from", said(RULE, shop, session="b", time="2026-11-20T10:00:00Z"))


def test_status_says_why_nothing_is_learned(box):
    box.project("client")
    assert box.json("status")["private"] is None
    box.json("private")
    assert "private --off" in box.json("status")["private"]


def test_off_says_what_still_holds(box):
    box.json("private")
    box.project()
    assert str(box.home) in box.json("private", "--off")["reason"]


def test_a_hook_that_sees_the_variable_marks_the_session_for_those_that_do_not(box, said, monkeypatch):
    shop = box.project()
    log = said(RULE, shop)
    assert learns(box)
    payload = {"hook_event_name": "UserPromptSubmit", "session_id": "s1", "cwd": str(shop), "prompt": RULE}
    box.run("hook", stdin=json.dumps(payload), env={"FINCHMEM_PRIVATE": "1"})
    assert not learns(box) and not learns(box, "--from", log, "--store", box.home / "another")
    monkeypatch.chdir(shop)
    tools = Tools(str(box.store), None)
    assert tools.propose()["proposals"] == tools.propose(text=RULE)["proposals"] == []


def test_no_model_is_started_in_a_private_project(box, said):
    model = box.bin / "model"
    model.write_text(f"#!/bin/sh\ntouch {box.home}/asked\n")
    model.chmod(0o755)
    configure(box, '[model]\ncommand = ["model"]')
    said(RULE, box.project())
    talk = box.session(*(f"Step {n} of the long migration is about the ledger tables." for n in range(80)))
    commands = [("remember",), ("remember", "--all"), ("compact", talk, "--budget", "300")]
    box.json("private")
    for command in commands:
        box.json(*command)
    assert not (box.home / "asked").exists()
    box.json("private", "--off")
    box.json(*commands[-1])
    assert (box.home / "asked").exists()
