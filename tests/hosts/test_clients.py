"""finchmem inside the makers' own clients, judged by what the model is sent. The model's replies are scripted."""

import json
import re
import shlex
from pathlib import Path

import pytest
from hosts.clients import Claude, Codex, Gemini, OpenCode
from hosts.stub import Call, text_of
from sandbox import ROOT, SCRIPT

RULE = "Never deploy on Fridays."
PORT = "The staging database listens on port 6543 behind pgbouncer."
REMINDER = "Log each `mkdir` in the folder register."
LESSON = "When the ledger mount is missing, restart the vault agent."
GUARD = "Never run `touch` in this repository."
SAID = "we keep invoices for seven years"
FACT = {"quote": SAID, "source": "user", "text": "Invoices are kept for seven years.", "type": "fact", "importance": 8}


def only(*kinds):
    return pytest.mark.parametrize("client", kinds, indirect=True, ids=lambda kind: kind.name)


def install(client):
    client.box.json("remember", "--type", "constraint", "--name", "fridays", RULE)
    client.box.json("install", client.name, "--yes")


def fill_the_start(box):
    """More rules than a start's capsule holds, so that any other fact must come another way."""
    box.json("edit", "fridays", "--pin")
    for n in range(150):
        box.add_fact(
            f"widget-{n}", f"Never rename widget W{n} unless its keeper K{n} agrees.", type="constraint", source="user"
        )


def inbox(client):
    return [proposal["text"] for proposal in client.box.json("review")["proposals"]]


def test_the_client_is_the_pinned_one(client):
    pinned = Path(__file__).with_name("clients.txt").read_text().split()
    (version,) = (line.rpartition("@")[2] for line in pinned if client.name in line)
    assert version in client.command("--version")


def test_memory_comes_at_the_start_a_prompt_a_call_and_a_failure_and_a_guard_stops_a_call(client, box):
    install(client)
    fill_the_start(box)
    box.json("remember", PORT, "--command", "psql")
    box.json("remember", REMINDER, "--command", "mkdir")
    box.json("remember", LESSON, "--type", "lesson", "--trigger", "ledger mount missing", "--command", "mount")
    box.json("remember", GUARD, "--name", "no-touch", "--command", "touch")
    box.json("edit", "no-touch", "--guard")
    (box.cwd / "check.sh").write_text("echo 'error: ledger mount missing'; exit 1")
    assert box.json("status")["setups"] == [{"agent": client.name, "upgrade": None, "last_fired": None}]

    calls = map(client.shell, ["mkdir made", "sh check.sh", "touch guarded"])
    first, called, failed, guarded = client.ask("Which port does the staging database listen on?", *calls)
    assert first.count(RULE) == 1 and first.count(client.listed_skill) == 1
    (start,) = (capsule for capsule in first.split("finchmem-memory") if RULE in capsule)
    assert PORT in first and PORT not in start
    assert called.count(REMINDER) == first.count(REMINDER) + 1 and (box.cwd / "made").is_dir()
    assert failed.count(LESSON) == called.count(LESSON) + 1
    assert "guards this" in guarded and not (box.cwd / "guarded").exists()
    assert box.json("status")["setups"][0]["last_fired"]


def test_mcp_recalls_and_proposes(client, box):
    install(client)
    fill_the_start(box)
    box.json("remember", PORT, "--command", "psql")
    calls = [client.mcp("recall", query="staging port"), client.mcp("propose", facts=[FACT])]
    if client.name in ("codex", "opencode"):  # a server is not told its session, and finds only a person's
        client.stub.replies.extend(calls)
        client.converse(SAID)
    else:
        client.ask(SAID, *calls)
    first, *_, last = map(text_of, client.stub.turns)
    assert PORT not in first and PORT in last
    assert FACT["text"] in inbox(client)


@only(Claude)
def test_the_skill_needs_no_permission_to_propose(client, box):
    install(client)
    skill = (box.home / ".claude/skills/remember/SKILL.md").read_text()
    example = re.search(r"```sh\n(.*?)\n```", skill)[1]
    line = re.sub(r"'\{.*\}'", lambda _: shlex.quote(json.dumps({"facts": [FACT]})), example)
    calls = [client.shell(line), client.shell(f"{SCRIPT} review --json"), client.mcp("recall", query="deploy")]
    calls.append(client.shell(f"{SCRIPT} review --accept 1"))
    first, proposed, listed, recalled, _ = client.ask(f"/remember {SAID}", *calls, trusting=False)
    assert "Look for four kinds" in first
    assert listed.count('"proposals"') == proposed.count('"proposals"') + 1 == 2
    assert recalled.count(RULE) > listed.count(RULE)
    assert inbox(client) == [FACT["text"]]  # accepting keeps the host's question


@only(Claude)
def test_the_agent_starts_the_skill_itself_once_that_is_allowed(client):
    install(client)
    starting = Call("Skill", {"skill": "remember"})
    assert "Look for four kinds" not in client.ask("wrap up", starting, trusting=False)[-1]
    assert "Look for four kinds" in client.ask("wrap up", starting)[-1]


@only(Codex)
def test_the_sandbox_points_from_the_skills_commands_to_the_tools(client, box):
    install(client)
    calls = [client.shell(f"{SCRIPT} {command}") for command in ("remember 'Never log tokens.'", "sweep --force")]
    first, *_, last = client.ask("$remember", *calls, trusting=False)
    assert "Look for four kinds" in first
    assert last.count("use finchmem's MCP tools") == 2 and "the disk, then" not in last


@only(Gemini, OpenCode)
def test_the_skill_loads(client):
    install(client)
    loading = Call("activate_skill" if client.name == "gemini" else "skill", {"name": "remember"})
    assert "Look for four kinds" in client.ask("wrap up", loading)[-1]
    assert "conflict" not in client.printed


@only(Claude, OpenCode)
def test_a_sub_agent_gets_the_hard_rules(client):
    install(client)
    kind = "general-purpose" if client.name == "claude" else "general"
    task = {"description": "Look", "prompt": "Count the widgets.", "subagent_type": kind}
    requests = client.ask("Please delegate this.", Call("Agent" if client.name == "claude" else "task", task))
    assert any(RULE in text and "Please delegate" not in text for text in requests)


@only(Claude, Codex)
def test_a_sessions_end_brings_a_nested_call_and_fills_the_inbox(client, box, stub):
    install(client)
    client.write(".config/finchmem/config.toml", f'[model]\nagent = "{client.name}"\n')
    empty = {"everywhere": False, "repeats": None, "replaces": None}
    empty |= {key: [] for key in ("also_said", "paths", "commands", "keywords")}
    stub.extraction = {"facts": [FACT | empty], "handover": {"goal": "Archive", "found": "", "unfinished": ""}}
    client.converse("look at the archive job", f"yes, {SAID}")
    assert client.wait_for(lambda: inbox(client)) == [FACT["text"]]
    (nested,) = map(text_of, stub.nested)
    assert SAID in nested and "<finchmem-memory" not in nested and client.listed_skill not in nested


@only(Claude, Codex, OpenCode)
def test_a_compaction_fills_the_inbox_and_brings_the_start_again(client, stub):
    install(client)
    before, after = "Always sign the release tags.", "Never log card numbers."
    client.converse("look at the archive job", before, client.compact, after)
    assert after in text_of(stub.turns[-1]) and RULE in text_of(stub.turns[-1])
    client.wait_for(lambda: sorted(inbox(client)) == [before, after])


@only(Gemini)
def test_a_sessions_end_fills_the_inbox(client):
    install(client)
    client.converse("Never log card numbers.")
    assert client.wait_for(lambda: inbox(client)) == ["Never log card numbers."]


@only(Claude, Codex)
def test_the_plugin_serves_alone_and_nothing_twice_beside_install(client, box):
    box.json("remember", "--type", "constraint", RULE)
    if client.name == "claude":
        client.command("plugin", "validate", "--strict", ROOT)
        client.command("plugin", "validate", "--strict", ROOT / "plugin")
    client.command("plugin", "marketplace", "add", ROOT)
    client.command("plugin", "install" if client.name == "claude" else "add", "finchmem@finchmem")
    for _ in ("alone", "beside install"):
        search = Call("ToolSearch", {"query": "finchmem propose", "max_results": 20})
        first, last = client.ask("hello", search if client.name == "claude" else client.mcp("recall", query="zebra"))
        assert (first.count(RULE), first.count(client.listed_skill)) == (1, 1)
        if client.name == "claude":
            assert len(set(re.findall(r"mcp__\w+__propose", last))) == 1, last[-3000:]
        else:
            assert "No memory matches" in last
        assert box.json("status")["agents"] == [client.name]
        box.json("install", client.name, "--yes")
