"""The hooks around a tool call, with payloads in the form that each host was seen to send."""

import json

import pytest

from finchmem.operations.place import Place
from finchmem.operations.served import served_sessions
from finchmem.store.cache import database
from finchmem.store.store import Store

NPM = "Use pnpm, never npm."
PORT = "Stop the old dev server first."


def send(box, event, host="claude", **fields):
    payload = {"hook_event_name": event, "session_id": "s1", "cwd": str(box.cwd), **fields}
    done = box.run("hook", "--agent", host, "--json", stdin=json.dumps(payload))
    reply = json.loads(done.stdout)
    assert done.returncode == 0
    assert "error" not in reply
    return reply.get("hookSpecificOutput", reply)


def run(box, command, event="PreToolUse", host="claude", **fields):
    tool = "run_shell_command" if host == "gemini" else "Bash"
    return send(box, event, host, tool_name=tool, tool_input={"command": command}, **fields)


def told(reply):
    return reply.get("additionalContext", "")


@pytest.fixture
def shop(box):
    box.project()
    box.add_fact("pnpm", NPM, type="constraint")
    box.add_fact("port", PORT, type="lesson", trigger="EADDRINUSE: address already in use")
    return box


def test_a_rule_comes_once_until_a_compaction_even_after_the_start(shop):
    assert NPM in told(send(shop, "SessionStart", source="startup"))
    assert NPM in told(run(shop, "npm install"))
    assert run(shop, "npm ci") == {}
    assert NPM in told(run(shop, "npm ci", agent_id="a1"))
    send(shop, "SessionStart", source="compact")
    assert NPM in told(run(shop, "npm ci"))


def test_three_come_at_a_time(box):
    for thing in ("colours", "fonts", "icons", "sizes"):
        box.add_fact(thing, f"Keep the {thing} sorted.", paths="theme/**")
    assert [told(run(box, "touch theme/a")).count("Keep the") for _ in range(3)] == [3, 1, 0]


def test_an_edit_matches_and_a_read_does_not(shop):
    shop.add_fact("gen", "Never edit api/generated.", type="constraint")
    file = {"file_path": str(shop.cwd / "api/generated/a.ts")}
    assert send(shop, "PreToolUse", tool_name="Read", tool_input=file) == {}
    assert send(shop, "PreToolUse", tool_name="Edit", tool_input={"file_path": "/elsewhere/api/generated/a"}) == {}
    assert "Never edit" in told(send(shop, "PreToolUse", tool_name="Edit", tool_input=file))
    patch = {"command": "*** Begin Patch\n*** Add File: api/generated/b.ts\n+x\n*** End Patch"}
    assert "Never edit" in told(
        send(shop, "PreToolUse", "codex", tool_name="apply_patch", tool_input=patch, session_id="2")
    )


def test_only_this_projects_trusted_facts_come(box):
    box.project()
    box.add_fact("ours", "Never run `make a`.", space="shop")
    box.add_fact("theirs", "Never run `make b`.", space="blog")
    box.add_fact("disputed", "Never run `make c`.", status="disputed")
    assert [bool(run(box, f"make {target}")) for target in "abc"] == [True, False, False]


def test_an_error_brings_its_lesson_in_each_host(shop):
    error = "Error: listen EADDRINUSE :::3000"
    assert run(shop, "node app", "PostToolUseFailure", error="Error: no such file") == {}
    assert PORT in told(run(shop, "node app", "PostToolUseFailure", error=error))
    assert run(shop, "cat log", "PostToolUse", "codex", tool_response=error, session_id="2") == {}
    assert PORT in told(run(shop, "node app", "PostToolUse", "codex", tool_response=error, session_id="2"))
    assert run(shop, "node app", "AfterTool", "gemini", tool_response={"llmContent": error}, session_id="3") == {}
    failed = {"llmContent": f"Output: {error}\nExit Code: 1"}
    assert PORT in told(run(shop, "node app", "AfterTool", "gemini", tool_response=failed, session_id="3"))


def test_gemini_is_reminded_after_the_call(shop):
    assert run(shop, "npm i", "BeforeTool", "gemini") == {}
    assert NPM in told(run(shop, "npm i", "AfterTool", "gemini", tool_response={"llmContent": ""}))


def test_a_sub_agent_gets_the_hard_rules(shop):
    send(shop, "SessionStart")
    text = told(send(shop, "SubagentStart", agent_id="a1"))
    assert NPM in text
    assert PORT not in text


def test_a_guard_is_offered_and_then_asks_every_time(box):
    offer = box.run("remember", "Never run terraform destroy.", "--name", "destroy").stdout
    assert "before `terraform destroy`:\n  finchmem edit destroy --guard" in offer
    assert "permissionDecision" not in run(box, "terraform destroy")
    assert "not a security boundary" in " ".join(box.json("edit", "destroy", "--guard")["warnings"])
    for _ in range(2):
        reply = run(box, "terraform destroy")
        assert reply["permissionDecision"] == "ask"
        assert "Never run terraform destroy." in reply["permissionDecisionReason"]
    assert run(box, "terraform plan") == {}


def test_a_program_gets_the_offer_as_data(box):
    box.run("remember", "--from", box.session("Never run terraform destroy."))
    (offer,) = box.json("review", "--accept", "1")["guard_offers"]
    assert offer["before"] == "`terraform destroy`"
    assert offer["command"] == f"finchmem edit {offer['name']} --guard"
    assert "guard_offers" not in box.json("remember", "Never guess.")


def test_no_guard_is_offered_without_a_pattern(box):
    assert "--guard" not in box.run("remember", "Never guess.", "--name", "guess").stdout
    assert "guards nothing" in box.json("edit", "guess", "--guard")["warnings"][0]


@pytest.mark.parametrize(
    ("host", "event", "key"), [("codex", "PreToolUse", "permissionDecision"), ("gemini", "BeforeTool", "decision")]
)
def test_where_the_host_cannot_ask_a_guard_holds_until_the_user_speaks(box, host, event, key):
    box.add_fact("pnpm", NPM, guard=True)  # as one would write it by hand
    decisions = []
    for _ in range(3):
        decisions += [run(box, "npm i", event, host).get(key) for _ in range(2)]
        send(box, "UserPromptSubmit", host, prompt="go on")
    assert decisions == ["deny", "deny", None, None, "deny", "deny"]


def test_a_failure_of_ours_lets_the_action_go_on(shop):
    shop.add_fact("guard", "Never use yarn.", guard="ask")
    shop.write("finchmem.toml", "format = 99")
    done = shop.run("hook", stdin=json.dumps({"hook_event_name": "PreToolUse", "tool_name": "Bash"}))
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("given", [None, 7, [], {"command": 7}, {"command": "rm \ud800\0 ~nobody/\0"}])
def test_an_odd_call_is_no_failure(shop, given):
    assert send(shop, "PreToolUse", tool_name="Bash", tool_input=given) == {}


def test_what_was_served_is_listed_without_the_sessions_words(shop, monkeypatch):
    send(shop, "SessionStart")
    run(shop, "npm install left-pad")
    monkeypatch.setenv("FINCHMEM_STATE", shop.env["FINCHMEM_STATE"])
    with Store(shop.store) as store:
        (session,) = served_sessions(Place(store, shop.cwd))
    assert [(told.event, told.reason) for told in session.told if told.name == "pnpm"][1:] == [
        ("tool call", "command npm")
    ]
    assert session.told[0].event == "session start"
    assert "left-pad" not in json.dumps(session.to_json())


def test_a_large_store_is_not_scanned_but_what_it_serves_is_checked(box, agent):
    box.add_fact("pnpm", NPM, type="constraint")
    for number in range(database._ALWAYS_SCANNED):
        box.add_fact(f"n{number}", f"Item {number} is blue.")
    box.run("list")
    box.add_fact("n1", "Never use yarn.")
    box.add_fact("pnpm", "Use bun, never npm.", type="constraint")
    assert run(box, "yarn") == {}
    assert "Use bun" in told(run(box, "npm i"))
    agent.wait_for(lambda: run(box, "yarn"))
    box.add_fact("new", "Never use conda.")
    assert run(box, "conda install x")


def test_a_rule_holds_as_last_written_whichever_command_indexed_it(shop):
    for rule in ("Never run yarn.", "Never run bun."):
        shop.add_fact("pnpm", rule, type="constraint")
        shop.json("list")
    assert run(shop, "npm install") == run(shop, "yarn install") == {}
    assert "Never run bun." in told(run(shop, "bun install"))
