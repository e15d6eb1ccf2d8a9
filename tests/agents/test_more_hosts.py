"""OpenCode's sessions, Cursor's hooks, the plugin, and set-ups that are out of date."""

import json
import sqlite3
from contextlib import closing

import pytest
from sandbox import ROOT, SCRIPT

from finchmem.agents.setup.own_files import plugin_files

RULE = "Never deploy on Fridays."
START = json.dumps({"hook_event_name": "SessionStart", "session_id": "s1"})


@pytest.fixture
def database(box):
    """OpenCode's tables, cut down to the columns that are read."""
    file = box.home / ".local/share/opencode/opencode.db"
    file.parent.mkdir(parents=True)
    here, no_questions = str(box.project()), json.dumps([{"permission": "question", "pattern": "*", "action": "deny"}])
    sessions = [
        ("ses_old", None, here, None, None, [{"text": "Always squash merges."}]),
        (
            "ses_new",
            None,
            here,
            '{"messageID": "ses_new2"}',
            None,
            [{"text": RULE}, {"text": "Never use tabs.", "synthetic": True}, {"text": "Never use Go."}],
        ),
        ("ses_child", "ses_new", here, None, None, [{"text": "Never edit the tests."}]),
        ("ses_script", None, here, None, no_questions, [{"text": "Never print colours."}]),
        ("ses_far", None, str(box.home / "other"), None, None, [{"text": "Never use Rust."}]),
    ]
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("CREATE TABLE session (id, parent_id, directory, revert, permission, time_created)")
        db.execute("CREATE TABLE message (id, session_id, time_created, data)")
        db.execute("CREATE TABLE part (id, message_id, session_id, time_updated, data)")
        for order, (name, *columns, parts) in enumerate(sessions):
            time = 1_790_000_000_000 + order
            db.execute("INSERT INTO session VALUES (?, ?, ?, ?, ?, ?)", (name, *columns, time))
            for n, part in enumerate(parts):
                key, data = f"{name}{n}", json.dumps({"type": "text", **part})
                db.execute("INSERT INTO message VALUES (?, ?, ?, ?)", (key, name, time, '{"role": "user"}'))
                db.execute("INSERT INTO part VALUES (?, ?, ?, ?, ?)", (key, key, name, time, data))
    return file


def proposed(box, *arguments):
    return sorted(proposal["text"] for proposal in box.json("remember", "--dry-run", *arguments)["proposals"])


def test_only_what_a_person_typed_in_this_project_is_read_from_opencode(box, database):
    assert proposed(box) == [RULE]
    assert proposed(box, "--all") == ["Always squash merges.", RULE]
    assert proposed(box, "--from", database / "ses_old") == ["Always squash merges."]
    assert "Never use Rust." in proposed(box, "--from", database)
    assert "no such session" in box.error("remember", "--from", database / "ses_none")["message"]


@pytest.mark.parametrize("size", [0, 50, 5000])
def test_a_damaged_opencode_database_hides_no_other_session(box, database, size):
    database.write_bytes(database.read_bytes()[:size])
    assert box.error("remember")["code"] == "no_session"
    assert box.error("remember", "--from", database / "ses_old")["code"] == "bad_input"


def test_cursor_gets_flat_hooks_and_its_own_reply_and_claudes_hooks_are_silent_there(box):
    box.add_fact("rule", RULE, type="constraint")
    assert "not been run" in box.json("install", "cursor", "--yes")["warnings"][-1]
    settings = json.loads((box.home / ".cursor/hooks.json").read_text())
    assert settings["version"] == 1 and settings["hooks"]["sessionStart"][0]["command"].endswith("--agent cursor")
    payload = json.dumps({"hook_event_name": "sessionStart", "conversation_id": "c1"})
    assert RULE in box.json("hook", "--agent", "cursor", stdin=payload)["additional_context"]
    assert box.json("hook", "--agent", "claude", stdin=payload) == {}


@pytest.mark.parametrize("agent", ["cursor", "opencode"])
def test_uninstall_leaves_nothing(box, agent):
    box.json("install", agent, "--yes")
    assert box.json("status")["setups"] == [{"agent": agent, "upgrade": None, "last_fired": None}]
    assert {change["action"] for change in box.json("uninstall", agent, "--yes")["changes"]} == {"remove"}
    assert box.json("status")["agents"] == []


def test_the_plugin_is_as_generated():
    """If not, run `python -m finchmem.agents.setup.own_files`."""
    files = (file for file in (ROOT / "plugin").rglob("*") if file.is_file())
    assert {file.relative_to(ROOT / "plugin").as_posix(): file.read_text() for file in files} == plugin_files()


def test_the_plugins_hook_stands_aside_for_installs(box):
    box.add_fact("rule", RULE, type="constraint")
    assert RULE in box.run("hook", "--plugin", stdin=START).stdout
    box.json("install", "--yes")
    assert box.json("hook", "--plugin", stdin=START) == {}


def test_status_names_an_older_set_up_and_one_that_never_fired(box):
    box.add_fact("rule", RULE)
    hook = {"type": "command", "command": f"{SCRIPT} hook --agent gemini --store {box.store}"}
    old_skill = box.home / ".gemini/skills/remember/SKILL.md"
    old_skill.parent.mkdir(parents=True)
    old_skill.write_text("<!-- Written by finchmem -->")
    (box.home / ".gemini/settings.json").write_text(json.dumps({"hooks": {"SessionStart": [{"hooks": [hook]}]}}))
    upgrade = box.json("status")["setups"][0]["upgrade"]
    assert upgrade == f"finchmem install gemini --store {box.store}" and "out of date" in box.run("status").stdout
    box.json(*upgrade.split()[1:], "--yes")
    assert "never fired" in box.run("status").stdout and not old_skill.exists()
    box.run("hook", "--agent", "gemini", stdin=START)
    (setup,) = box.json("status")["setups"]
    assert setup["last_fired"] and not setup["upgrade"]
