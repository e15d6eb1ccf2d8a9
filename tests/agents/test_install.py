import json
import os
import re
import stat
import subprocess
import sys
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.agents.hosts import HOSTS
from finchmem.agents.setup import planning
from finchmem.agents.setup.entries import line_runs, shell_line
from finchmem.agents.setup.json_text import rewritten
from finchmem.agents.setup.places import installed_agents
from finchmem.errors import ChangedError
from finchmem.store import host_files

USER_FILES = {
    "claude": [".claude/settings.json", ".claude.json", ".claude/skills/remember/SKILL.md"],
    "codex": [".codex/hooks.json", ".codex/config.toml", ".agents/skills/remember/SKILL.md"],
    "gemini": [".gemini/settings.json", ".agents/skills/remember/SKILL.md"],
    "opencode": [".config/opencode/plugins/finchmem.js", ".agents/skills/remember/SKILL.md"],
    "cursor": [".cursor/hooks.json", ".cursor/mcp.json", ".agents/skills/remember/SKILL.md"],
}
THEIRS = """{
\t"zeta": [1.50, 2e3, "caf\\u00e9"],
\t"hooks": {
\t\t"SessionStart": [
\t\t\t{"matcher": "startup", "hooks": [{"type": "command", "command": "finchmem hook; say hi"}]}
\t\t]
\t},
\t"mcpServers": {"db": {"command": "db", "env": {"PW": "plainword"}}},
\t"alpha": "é"
}"""


def put(box, path, text):
    file = box.home / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return file


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def hooks_in(file):
    return {event: groups[-1]["hooks"][-1] for event, groups in json.loads(file.read_bytes())["hooks"].items()}


CLAUDE_CALLS = {"PreToolUse": 10, "PostToolUseFailure": 10, "SubagentStart": 10}
CODEX_CALLS = {"PreToolUse": 10, "PostToolUse": 10, "SubagentStart": 10}
GEMINI_CALLS = {"BeforeTool": 10_000, "AfterTool": 10_000}


def test_only_tools_that_act_start_a_hook(box):
    box.json("install", "claude", "--yes")
    (group,) = json.loads((box.home / ".claude/settings.json").read_bytes())["hooks"]["PreToolUse"]
    assert {"Bash", "Edit", "Read"}.intersection(group["matcher"].split("|")) == {"Bash", "Edit"}
    assert "matcher" not in group["hooks"][0]


@pytest.mark.parametrize(
    ("host", "timeouts"),
    [
        ("claude", {"SessionStart": 20, "UserPromptSubmit": 10, "PreCompact": 30, "SessionEnd": 5} | CLAUDE_CALLS),
        ("codex", {"SessionStart": 20, "UserPromptSubmit": 10, "PreCompact": 30, "SessionEnd": 3} | CODEX_CALLS),
        (
            "gemini",
            {"SessionStart": 20_000, "BeforeAgent": 10_000, "PreCompress": 30_000, "SessionEnd": 5000} | GEMINI_CALLS,
        ),
    ],
)
def test_install_is_idempotent_and_uninstall_takes_it_back(box, host, timeouts):
    result = box.json("install", host, "--yes")
    written = files_in(box.home)
    assert sorted(written) == sorted(USER_FILES[host])
    assert {event: hook["timeout"] for event, hook in hooks_in(box.home / USER_FILES[host][0]).items()} == timeouts
    assert ("/hooks" in result["message"]) == (host == "codex")
    assert installed_agents() == [host]
    assert box.json("install", host, "--yes")["changes"] == []
    assert files_in(box.home) == written
    box.json("uninstall", host, "--yes")
    assert files_in(box.home) == {}
    assert installed_agents() == box.json("uninstall", host, "--yes")["changes"] == []


@pytest.mark.parametrize("host", HOSTS)
def test_project_settings_go_to_the_repositorys_root(box, host):
    root = box.project()
    box.cwd = root / "src"
    box.cwd.mkdir()
    box.json("install", host, "--project", "--yes")
    assert sorted(files_in(box.home)) == sorted(
        f"shop/{f}".replace(".claude.json", ".mcp.json").replace(".config/", ".") for f in USER_FILES[host]
    )


def test_the_hosts_own_variables_move_its_folder(box):
    box.json("install", "--yes", env={"CLAUDE_CONFIG_DIR": str(box.home / "c")})
    assert sorted(files_in(box.home)) == ["c/.claude.json", "c/settings.json", "c/skills/remember/SKILL.md"]


@pytest.mark.parametrize("options", [[], ["--dry-run", "--yes"]])
def test_without_a_yes_the_change_is_only_shown(box, options):
    put(box, ".gemini/settings.json", json.dumps(json.loads(THEIRS)))
    before = files_in(box.home)
    shown = box.run("install", "gemini", *options).stdout
    assert re.search(r'^\+ +"BeforeAgent"', shown, re.MULTILINE) and "Nothing was written" in shown
    assert "plainword" not in shown
    assert files_in(box.home) == before


@pytest.mark.parametrize(
    "data", [THEIRS.encode(), THEIRS.replace("\n", "\r\n").encode("utf-8-sig"), THEIRS.encode("utf-16")]
)
def test_every_other_byte_the_mode_and_a_link_survive(box, data):
    real = put(box, "dotfiles/gemini.json", data)
    real.chmod(0o640)
    link = box.home / ".gemini/settings.json"
    link.parent.mkdir()
    link.symlink_to(real)
    box.json("install", "gemini", "--yes")
    settings = json.loads(real.read_bytes())
    assert list(settings) == ["zeta", "hooks", "mcpServers", "alpha"]
    assert list(settings["mcpServers"]) == ["db", "finchmem"] and len(settings["hooks"]["SessionStart"]) == 2
    assert real.read_bytes().count(b"\r") in (0, real.read_bytes().count(b"\n"))
    box.json("uninstall", "gemini", "--yes")
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode), link.is_symlink()) == (data, 0o640, True)


@pytest.mark.parametrize(
    "text",
    [
        '# mine\nmodel = "o3"  # fast\n',
        'a = 1\r\n\r\n[mcp_servers.db]\r\ncommand = "db"\r\n\r\n[features]\r\nx = true\r\n',
        '[mcp_servers.a]\ncommand = "a"\n[tui]\nx = 1\n[mcp_servers.b]\ncommand = "b"',
        'mcp_servers = { db = { command = "db" } }\n',
        'mcp_servers.db.command = "db"\nmodel = "o3"\n',
    ],
)
def test_codexs_toml_keeps_its_form(box, text):
    file = put(box, ".codex/config.toml", text)
    box.json("install", "codex", "--yes")
    settings, before = tomllib.loads(file.read_text()), tomllib.loads(text)
    assert settings["mcp_servers"].pop("finchmem")["args"] == ["mcp"]
    assert settings == {"mcp_servers": {}} | before
    box.json("uninstall", "codex", "--yes")
    assert file.read_bytes().decode().replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("host", "path", "text"),
    [
        ("claude", ".claude/settings.json", '{"a": 1,}'),
        ("claude", ".claude/settings.json", '{"hooks": []}'),
        ("claude", ".claude/settings.json", '{"hooks": {"SessionEnd": {}}}'),
        ("claude", ".claude.json", "[]"),
        ("codex", ".codex/config.toml", "a = "),
        ("claude", ".claude/settings.json", "// mine\n{}"),
    ],
)
def test_one_file_that_cannot_be_parsed_stops_everything(box, host, path, text):
    put(box, path, text)
    error = box.error("install", host, "--yes")
    assert error["code"] == "bad_settings" and path in error["message"]
    assert files_in(box.home) == {path: text.encode()}


def test_the_command_runs_with_spaces_no_path_and_the_chosen_store(box):
    box.add_fact("rule", "Never deploy on Fridays.", type="constraint")
    store = box.store.rename(box.home / "my $memory's")
    program = box.home / "odd bin" / "finchmem"
    program.parent.mkdir()
    program.symlink_to(os.path.join(os.path.dirname(sys.executable), "finchmem"))
    box.json("install", "--yes")
    subprocess.run([program, "install", "--yes", "--store", store.name], check=True, capture_output=True)
    settings = box.home / ".claude/settings.json"
    assert settings.read_text().count("--agent claude") == 7
    line = hooks_in(settings)["SessionStart"]["command"]
    payload = '{"hook_event_name": "SessionStart"}'
    done = subprocess.run(line, shell=True, input=payload, env=box.env | {"PATH": ""}, capture_output=True, text=True)
    assert "odd bin" in line and "Fridays" in done.stdout
    server = json.loads((box.home / ".claude.json").read_text())["mcpServers"]["finchmem"]
    assert server == {"command": str(program), "args": ["mcp", "--store", str(store)]}


def test_another_skill_and_server_of_the_same_name_stay(box):
    skill = put(box, ".claude/skills/remember/SKILL.md", "Mine.")
    servers = put(box, ".claude.json", '{"mcpServers": {"finchmem": {"url": "x"}}}')
    assert len([text for text in box.json("install", "--yes")["warnings"] if " named " in text]) == 2
    assert "name: finchmem-remember" in (box.home / ".claude/skills/finchmem-remember/SKILL.md").read_text()
    box.json("uninstall", "--yes")
    assert os.listdir(skill.parent.parent) == ["remember"]
    assert skill.read_text() == "Mine." and "url" in servers.read_text()


def test_a_failed_write_leaves_every_file_as_it_was(box, monkeypatch):
    put(box, ".claude/settings.json", THEIRS)
    before, replace = files_in(box.home), os.replace

    def failing(source, target):
        if target.name == "SKILL.md":
            raise OSError("full")
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing)
    with pytest.raises(OSError, match="full"):
        host_files.write_all(planning.plan_install(HOSTS["claude"], None, None).edits)
    assert files_in(box.home) == before


def test_a_file_that_changed_after_the_question_is_not_overwritten(box):
    plan = planning.plan_install(HOSTS["claude"], None, None)
    put(box, ".claude.json", "{}")
    with pytest.raises(ChangedError):
        host_files.write_all(plan.edits)
    assert files_in(box.home) == {".claude.json": b"{}"}


def test_without_the_extra_there_is_no_server(box, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    plan = planning.plan_install(HOSTS["claude"], None, None)
    assert [edit.path.name for edit in plan.edits] == ["settings.json", "SKILL.md"]
    assert "finchmem[mcp]" in plan.warnings[0]


@pytest.mark.parametrize("host", HOSTS)
def test_a_windows_line_is_known_again(host):
    line = shell_line([r"C:\Program Files\py\finchmem.exe", "hook"], host, windows=True)
    assert line.removeprefix("& ") == '"C:/Program Files/py/finchmem.exe" hook'
    assert line_runs(line, "hook")


@pytest.mark.parametrize(
    "line", ["finchmem sync", "echo finchmem hook", "finchmem hook | tee x", "not-finchmem hook", "'"]
)
def test_other_commands_are_not_ours(line):
    assert not line_runs(line, "hook")


_KEYS = st.sampled_from(["a", "b", "c", '"é'])
_VALUES = st.recursive(
    st.integers() | st.text(max_size=3), lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner)
)


@given(st.dictionaries(_KEYS, _VALUES), st.dictionaries(_KEYS, _VALUES), st.sampled_from([None, 0, 2, "\t"]))
def test_rewritten_json_holds_the_new_value(old, new, indent):
    assert json.loads(rewritten(json.dumps(old, indent=indent), new)) == new


@pytest.mark.parametrize(
    ("host", "path", "text"),
    [
        ("claude", ".claude.json", '{\n  "a": 1,\n  "mcpServers": {},\n  "z": 2\n}\n'),
        ("claude", ".claude/settings.json", '{\n  "hooks": {\n    "PreCompact": []\n  }\n}'),
        ("gemini", ".gemini/settings.json", '{\r\n    "hooks": {},\r\n    "mcpServers": {}\r\n}\r\n'),
        ("codex", ".codex/hooks.json", "{}\n"),
        ("claude", ".claude/settings.json", "{}\n"),
        ("cursor", ".cursor/hooks.json", '{"version": 1, "hooks": {"sessionEnd": [{"command": "./mine"}]}}'),
        ("gemini", ".gemini/settings.json", '// mine\n{\n  "a": "//x", /* b */\n  // c\n  "z": [1] // d\n}\n'),
        ("gemini", ".gemini/settings.json", '{\n  "hooks": {\n    // off\n    "AfterModel": []\n  }\n}\n'),
        ("codex", ".codex/config.toml", 'model = "x"\n\n[mcp_servers]\n'),
    ],
)
def test_what_was_empty_before_the_install_is_there_after_the_uninstall(box, host, path, text):
    file = put(box, path, text)
    box.json("install", host, "--yes")
    box.json("install", host, "--yes", "--store", box.store)
    box.json("uninstall", host, "--yes")
    assert file.read_bytes() == text.encode()
    assert not files_in(box.state)


def test_the_home_folder_is_no_project(box):
    assert box.error("install", "--project", "--yes", status=2)["code"] == "usage"
    assert not files_in(box.home)
