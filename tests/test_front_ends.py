"""The command line, the Python API, the MCP tools and the hooks give the same answers."""

import json

import pytest

import finchmem
from finchmem.agents.tools import Tools


@pytest.fixture
def shop(box, monkeypatch):
    monkeypatch.chdir(box.project())
    return box


def test_all_serve_the_same_and_hold_back_what_the_repository_contradicts(shop):
    (shop.cwd / "src").mkdir()
    (shop.cwd / "src/tax.py").write_text("x")
    shop.git("add", ".")
    shop.git("commit", "-qm", "Add tax")
    shop.json("remember", "Tax rules live in src/tax.py.", "--name", "stale")
    shop.json("remember", "Never round tax before the invoice total.", "--name", "sound", "--new")
    shop.git("rm", "-q", "src/tax.py")
    shop.git("commit", "-qm", "Drop tax")
    query = "round tax rules invoice total"
    assert [hit["name"] for hit in shop.json("recall", query)["used"]] == ["sound"]
    for space in (None, "shop"):
        assert [hit.name for hit in finchmem.MemoryStore().recall(query, space=space).used] == ["sound"]
    event = {"hook_event_name": "UserPromptSubmit", "prompt": query, "cwd": str(shop.cwd), "session_id": "s"}
    for served in (Tools(None, None).recall(query), shop.run("hook", stdin=json.dumps(event)).stdout):
        assert "Never round tax" in served and "Tax rules live" not in served


def test_a_purge_warns_of_git_history_from_python_too(box):
    for number, name in enumerate(("one", "two")):
        box.add_fact(name, f"Host db{number} is behind the bastion.")
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        box.git(*command, cwd=box.store)
    (warning,) = box.json("forget", "one", "--purge")["warnings"]
    assert "git history" in warning
    assert finchmem.MemoryStore().forget("two", purge=True).warnings == (warning,)


def test_a_dispute_that_a_pull_brought_is_asked_over_mcp_too(box):
    box.add_fact("limit", "The rate limit is 200.", status="disputed")
    asked = Tools(None, None).review()["proposals"]
    assert [proposal["op"] for proposal in asked] == ["ASK"]
    assert box.json("review")["proposals"] == asked


def test_all_compare_a_statement_alike(shop):
    shop.json("remember", "The admin port is 8000.")
    text = "The admin port is 9000."
    (by_command,) = shop.json("remember", text, "--dry-run")["proposals"]
    (by_tool,) = Tools(None, None).propose(text=text)["proposals"]
    (by_api,) = finchmem.MemoryStore().remember(text)
    assert (by_command["op"], by_command["space"]) == ("UPDATE", "shop")
    assert by_command == by_api.to_json() | {"n": 1}
    assert by_tool == by_command | {"source": "user-inferred", "quote": ""}  # an agent's word for what the user said


def test_a_check_fails_on_a_missing_store_however_it_was_named(box):
    assert box.error("sweep", "--check")["code"] == "store"
    assert box.error("sweep", "--check", "--store", box.home / "typo")["code"] == "store"
    assert box.run("sweep", "--check", env={"FINCHMEM_STORE": ""}).returncode == 1
