"""Claude Code and Codex as the model, played by scripts that record how they were started."""

import json
import sys

import pytest

from finchmem.capture.model_facts import SCHEMA
from finchmem.model import consent
from finchmem.model.exchange import Prompt
from finchmem.model.run import Run
from finchmem.model.settings import ModelSettings

ANSWER = {"facts": []}
CLAUDE = {"structured_output": ANSWER, "usage": {"input_tokens": 9, "cache_read_input_tokens": 800, "output_tokens": 7}}
CODEX = [
    {"type": "error", "message": "Reconnecting"},
    {"type": "item.completed", "item": {"type": "agent_message", "text": json.dumps(ANSWER)}},
    {"type": "turn.completed", "usage": {"input_tokens": 809, "cached_input_tokens": 800, "output_tokens": 7}},
]
SCRIPT = """#!{python} -S
import json, os, sys
if sys.argv[1] == "debug":
    print(json.dumps({{"models": [{{"slug": "gpt-6-luna", "tool_mode": "code"}}]}}))
    sys.exit()
call = dict(args=sys.argv[1:], stdin=sys.stdin.read(), env=dict(os.environ), cwd=os.getcwd(), files=os.listdir())
json.dump(call, open({record!r}, "w"))
print({output!r})
sys.exit({status})
"""


@pytest.fixture
def ask(box, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(box.home))
    record = box.home / "call.json"

    def ask(agent, output, status=0, folder=None):
        lines = "\n".join(map(json.dumps, output if isinstance(output, list) else [output]))
        (box.bin / agent).write_text(
            SCRIPT.format(python=sys.executable, record=str(record), output=lines, status=status)
        )
        (box.bin / agent).chmod(0o755)
        run = Run(ModelSettings.from_table({"agent": agent}))
        run.result.payload = run.ask(Prompt("The system text.", "See @/some/file", SCHEMA, folder))
        return run.result, json.loads(record.read_text())

    return ask


def value(call, option):
    return call["args"][call["args"].index(option) + 1]


@pytest.mark.parametrize(("agent", "output"), [("claude", CLAUDE), ("codex", CODEX)])
def test_an_agent_answers_from_an_empty_folder_with_its_own_counts(ask, agent, output):
    result, call = ask(agent, output)
    assert (result.payload, result.warnings) == (ANSWER, [])
    assert result.cost == "Model: 1 call, 809 tokens sent (cap 200,000), 7 received."
    assert (call["stdin"], call["files"], call["env"]["FINCHMEM_NESTED"]) == ("See @/some/file\n", [], "1")


def test_claude_has_no_tools_hooks_attachments_or_saved_session(ask):
    call = ask("claude", CLAUDE)[1]
    assert {"--safe-mode", "--no-session-persistence", "--strict-mcp-config"} <= set(call["args"])
    assert [value(call, option) for option in ("--tools", "--model", "--system-prompt")] == [
        "",
        "haiku",
        "The system text.",
    ]
    assert call["env"]["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"


def test_codex_keeps_the_users_provider_and_none_of_its_credentials(ask, box):
    provider = '[model_providers.own]\nbase_url = "https://example.org/v1"\nexperimental_bearer_token = "made-up"\n'
    (box.home / "config.toml").write_text(f'model_provider = "own"\n{provider}')
    line = " ".join(ask("codex", CODEX)[1]["args"])
    assert all(
        part in line for part in ("--ephemeral", "--disable hooks", "--disable shell_tool", "model_catalog_json")
    )
    assert "example.org" in line and "made-up" not in line


def test_with_a_folder_an_agent_may_only_read_there(ask, box):
    folder = box.home / "repository"
    folder.mkdir()
    claude, codex = ask("claude", CLAUDE, folder=folder)[1], ask("codex", CODEX, folder=folder)[1]
    assert claude["cwd"] == codex["cwd"] == str(folder)
    assert (value(claude, "--tools"), value(claude, "--permission-mode")) == ("Read,Grep,Glob", "dontAsk")
    assert f'"{folder}" = "read"' in " ".join(codex["args"])


@pytest.mark.parametrize(
    ("agent", "output"),
    [
        ("claude", {"is_error": True, "result": "Not logged in"}),
        ("codex", [{"type": "turn.failed", "error": {"message": "Not logged in"}}]),
    ],
)
def test_an_agents_own_error_is_shown(ask, agent, output):
    [warning] = ask(agent, output, status=1)[0].warnings
    assert warning == f"The model command `{agent}` failed (Not logged in). The offline rules are used instead."


def test_the_schema_is_strict_throughout():
    fact = SCHEMA["properties"]["facts"]["items"]
    for part in (SCHEMA, fact, SCHEMA["properties"]["handover"]):
        assert (part["required"], part["additionalProperties"]) == (list(part["properties"]), False)


@pytest.mark.parametrize("agreed", [True, False])
def test_the_offer_is_made_once_and_keeps_the_rest_of_the_config(ask, box, monkeypatch, agreed):
    config = box.home / "own.toml"
    config.write_bytes(b"# mine\r\nauto_sync = true")
    monkeypatch.setenv("FINCHMEM_CONFIG", str(config))
    assert consent.agent_to_offer() is None
    ask("codex", CODEX)
    assert consent.agent_to_offer("claude") == "codex"
    consent.record_answer("codex", agreed=agreed)
    assert config.read_bytes().startswith(b'# mine\r\nauto_sync = true\r\n\r\n[model]\r\nagent = "codex"\r\n')
    assert consent.agent_to_offer() is None
    assert bool(ModelSettings.from_table(consent.read_toml(config)["model"])) == agreed
