import asyncio
import json
import os
import shutil

import pytest
from mcp import Client, StdioServerParameters

from finchmem.agents.guidance import what_to_keep
from finchmem.agents.tools import Tools
from finchmem.capture.model_facts import SCHEMA
from finchmem.errors import FinchmemError, NotFoundError
from finchmem.transcripts.hosts import claude_name

RULE = {
    "text": "Never deploy on Fridays.",
    "quote": "We never deploy on Fridays.",
    "source": "user",
    "type": "constraint",
}
INVENTED = {"text": "The queue is Kafka.", "quote": "Our queue is Kafka these days.", "source": "user"}


def talk(box, conversation):
    """The server runs in the home folder, so only CLAUDE_PROJECT_DIR can tell it the project."""
    environment = box.env | {"CLAUDE_PROJECT_DIR": str(box.cwd)}
    server = StdioServerParameters(command=shutil.which("finchmem"), args=["mcp"], env=environment, cwd=box.home)

    async def main():
        async with Client(server) as client:

            async def call(tool, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                text = result.content[0].text
                assert bool(result.is_error) == fails, text
                return text if fails or tool == "recall" else json.loads(text)

            await conversation(client, call)

    asyncio.run(main())


def test_the_whole_loop_through_the_sdks_client(box, agent):
    agent.transcript = box.home / ".claude/projects" / claude_name(box.cwd) / "s1.jsonl"
    agent.say(RULE["quote"])

    async def conversation(client, call):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert list(tools) == ["recall", "propose", "review", "forget", "sweep", "stamp"]
        assert all(100 < len(tool.description.encode()) < 2000 for tool in tools.values())
        assert [name for name in tools if tools[name].annotations.read_only_hint] == ["recall"]
        assert [name for name in tools if tools[name].annotations.destructive_hint] == ["review", "forget", "stamp"]

        added, skipped = (await call("propose", facts=[RULE, INVENTED]))["proposals"]
        assert (added["op"], added["space"], skipped["op"]) == ("ADD", "shop", "SKIP")
        assert await call("recall", query="deploy") == "No memory matches."
        assert not box.store.exists()
        assert (await call("review"))["proposals"] == [added]
        assert (await call("review", accept=[1]))["applied"] == [1]
        assert RULE["text"] in await call("recall", query='deploy "/*:')

        box.add_fact("freeze", "Hold the billing freeze until 2026-11-15.")
        assert "overdue" in [finding["kind"] for finding in (await call("sweep", force=True))["findings"]]
        await call("stamp", target="freeze", verdict="still-true", note="Finance extended it.", until="2027-03-01")
        assert "overdue" not in [finding["kind"] for finding in (await call("sweep", force=True))["findings"]]

        assert "freeze" in await call("forget", fails=True, name="billing")
        await call("forget", name="freeze")
        assert box.texts() == [RULE["text"]]

        secret = "ghp_" + "a1B2" * 9
        assert secret not in await call("propose", fails=True, text=f"My token is {secret}")
        assert "No proposal 9" in await call("review", fails=True, accept=9)
        await call("stamp", fails=True, target="freeze", verdict="maybe", note="x")
        (stated,) = (await call("propose", text="The queue runs on NATS."))["proposals"]
        await call("review", edits={str(stated["n"]): "The queue runs on NATS 2."})
        assert "The queue runs on NATS 2." in box.texts()

    talk(box, conversation)


def test_propose_follows_the_models_prompt_and_takes_repeats_and_replaces(box, agent):
    agent.transcript = box.home / ".claude/projects" / claude_name(box.cwd) / "s1.jsonl"
    agent.say("no releases right before the weekend", "we moved the queue over to NATS")
    box.add_fact("fridays", "Never deploy on Fridays.", type="constraint")
    box.add_fact("queue", "Background jobs go through RabbitMQ.")
    said = {"source": "user", "importance": 8}
    again = said | {"quote": "no releases right before the weekend", "text": "No releases right before the weekend."}
    moved = said | {"quote": "we moved the queue over to NATS", "text": "We moved the queue over to NATS."}

    async def conversation(client, call):
        propose = next(tool for tool in (await client.list_tools()).tools if tool.name == "propose")
        keys = propose.input_schema["properties"]["facts"]["items"]["properties"]
        assert what_to_keep() in propose.description
        assert list(keys) == list(SCHEMA["properties"]["facts"]["items"]["properties"])
        assert "makes untrue" in keys["replaces"]["description"]

        result = await call("propose", facts=[again | {"repeats": "fridays"}, moved | {"replaces": "queue"}])
        by_text = {proposal["text"]: proposal for proposal in result["proposals"]}
        assert by_text[again["text"]]["op"] == "SKIP" and "fridays" in json.dumps(by_text[again["text"]])
        question = by_text[moved["text"]]
        assert question["op"] == "ASK" and "RabbitMQ" in json.dumps(question), question
        await call("review", answers={str(question["n"]): "replace"})
        assert box.texts() == ["Never deploy on Fridays.", moved["text"]]

    talk(box, conversation)


def test_facts_are_proved_against_the_session_that_holds_their_quotes(box, agent, monkeypatch):
    """Codex and Gemini CLI do not tell a server which of two open sessions it serves."""
    for age, (name, said) in enumerate({"mine": RULE["quote"], "other": "Please fix the header."}.items()):
        agent.transcript = box.home / ".claude/projects" / claude_name(box.cwd) / f"{name}.jsonl"
        agent.say(said)
        os.utime(agent.transcript, (1000 + age, 1000 + age))
    monkeypatch.chdir(box.cwd)
    assert [proposal["op"] for proposal in Tools(None, None).propose(facts=[RULE])["proposals"]] == ["ADD"]


def test_an_accepted_rule_comes_back_with_its_offer_of_a_guard(box):
    tools = Tools(None, None)
    (waiting,) = tools.propose(text="Never run terraform destroy.")["proposals"]
    (offer,) = tools.review(accept=waiting["n"])["guard_offers"]
    assert (offer["name"], offer["before"]) == (waiting["name"], "`terraform destroy`")


def test_auto_approve_does_not_take_words_that_no_session_vouches_for(box, monkeypatch):
    (box.home / "config.toml").write_text("auto_approve = true")
    monkeypatch.setenv("FINCHMEM_CONFIG", str(box.home / "config.toml"))
    assert Tools(None, None).propose(text="Never deploy on Fridays.")["applied"] == []


def test_all_takes_only_what_a_cut_list_showed(box, monkeypatch):
    monkeypatch.setattr("finchmem.agents.tools._MOST_LISTED", 1)
    tools = Tools(None, None)
    tools.propose(text="Never deploy on Fridays.")
    tools.propose(text="The queue runs on NATS.")
    assert tools.review()["left_out"] == 1
    assert tools.review(accept="all")["waiting"] == 1


def test_facts_need_a_session_and_text_stands_alone():
    with pytest.raises(NotFoundError):
        Tools(None, None).propose(facts=[RULE])
    with pytest.raises(FinchmemError, match="Give one"):
        Tools(None, None).propose(facts=[RULE], text="x")


def test_without_the_extra_the_error_names_it(box):
    (box.home / "mcp.py").write_text("raise ImportError('No module named mcp')")
    done = box.spawn("mcp", env={"PYTHONPATH": str(box.home)})
    assert (done.returncode, done.stdout) == (1, "")
    assert "finchmem[mcp]" in done.stderr
