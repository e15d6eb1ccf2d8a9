"""The files that finchmem writes whole: the skill, OpenCode's plugin, and the plugin for Claude Code and Codex.

`python -m finchmem.agents.setup.own_files` writes the last one into this repository's `plugin/` folder.
"""

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from finchmem import __version__
from finchmem.agents.guidance import key_list, what_to_keep
from finchmem.agents.hosts import HOSTS
from finchmem.agents.setup.entries import SERVER, hooks_for, server_for, set_hooks
from finchmem.resources import template
from finchmem.store.host_files import Edit, current

_MARK = re.compile(rb"(?:<!--|//) Written by finchmem")
_NAMES = ("remember", "finchmem-remember")  # the second is for users who have a /remember already
_COMMAND = re.compile(r"(?:(?<=`)|(?<=\| ))finchmem ([a-z]+)")
# Claude Code runs these unasked while the skill is in use. Accepting, forgetting and stamping keep its question.
_ALLOWED_COMMANDS = ["remember *", "recall *", "show *", "review --json"]
_ALLOWED_COMMANDS += ["sweep --json", "sweep --questions", "sweep --verdicts - --json"]
_ALLOWED_TOOLS = ("recall", "propose", "sweep")

LineFor = Callable[[str], str]  # gives the shell line of one of finchmem's commands
Changes = tuple[list[Edit], list[str]]  # with warnings


def skill_text(line_for: LineFor, name: str = _NAMES[0], server: str = SERVER) -> str:
    """`server` is Claude Code's name for the MCP server."""
    commands = (command.partition(" ") for command in _ALLOWED_COMMANDS)
    allowed = [f"Bash({line_for(command)} {rest})" for command, _, rest in commands]
    allowed += [f"mcp__{server}__{tool}" for tool in _ALLOWED_TOOLS]
    text = _COMMAND.sub(lambda match: line_for(match[1]), template("skill/SKILL.md"))
    parts = {"allowed tools": json.dumps(allowed), "what to keep": what_to_keep(), "keys": key_list()}
    return _filled(text, parts).replace("name: remember", f"name: {name}", 1)


def writing_skill(skills: Path, line_for: LineFor) -> Changes:
    files = {name: skills / name / "SKILL.md" for name in _NAMES}
    for name, file in sorted(files.items(), key=lambda item: not _is_ours(item[1])):
        if _is_ours(file) or (data := current(file)) is None:
            renamed = [] if name == _NAMES[0] else [f"You have a skill named remember, so this one is {name}."]
            return _writing(file, skill_text(line_for, name))[0], renamed
        if b"finchmem" in data:
            break
    return _writing(file, "")


def removing_skill(skills: Path) -> list[Edit]:
    return [edit for name in _NAMES for edit in removing(skills / name / "SKILL.md")]


def writing_script(file: Path, hook: Sequence[str], server: Sequence[str] | None) -> Changes:
    """OpenCode's plugin, given the words of the two commands."""
    parts = {"hook": json.dumps(hook), "server": json.dumps(server)}
    return _writing(file, _filled(template("opencode/finchmem.js"), parts))


def removing(file: Path) -> list[Edit]:
    data = current(file) if _is_ours(file) else None
    return [Edit(_real(file), data, None, _outline(data.decode(errors="replace")), "")] if data else []


def plugin_files() -> dict[str, str]:
    """By their paths in `plugin/`. A plugin cannot know finchmem's path, so these find it on the PATH."""
    about = {"name": SERVER, "version": __version__, "description": "Long-term memory as Markdown, kept true."}
    about_all: dict[str, Any] = about | {"author": {"name": "The finchmem authors"}, "license": "MIT"}
    files: dict[str, Any] = {}
    for agent in ("claude", "codex"):
        hooks: dict[str, Any] = {}
        set_hooks(hooks, hooks_for(HOSTS[agent], f"finchmem hook --agent {agent} --plugin"), stay=())
        # In Codex a server of the settings takes the place of a plugin's with the same name.
        words = ["finchmem", "mcp", "--plugin"] if agent == "claude" else ["finchmem", "mcp"]
        files[f"{agent}/hooks.json"] = hooks
        files[f"{agent}/mcp.json"] = {"mcpServers": {SERVER: server_for(agent, words)}}
        own = {"hooks": f"./{agent}/hooks.json", "mcpServers": f"./{agent}/mcp.json"}
        files[f".{agent}-plugin/plugin.json"] = about_all | own
    skill = skill_text(lambda command: f"finchmem {command}", server=f"plugin_{SERVER}_{SERVER}")
    texts = {path: json.dumps(value, indent=2) + "\n" for path, value in files.items()}
    return texts | {"skills/remember/SKILL.md": re.sub(r"<!-- Written by finchmem.*\n", "", skill)}


def _writing(file: Path, text: str) -> Changes:
    data = current(file)
    if data is not None and not _is_ours(file):
        return [], [f"{file} is your own, so it stays as it is."]
    old = (data or b"").decode(errors="replace").replace("\r\n", "\n")
    return [] if old == text else [Edit(_real(file), data, text.encode(), old, text if old else _outline(text))], []


def _filled(text: str, parts: dict[str, str]) -> str:
    return re.sub(r"(?m)\{([a-z ]+)\}$", lambda match: parts.get(match[1], match[0]), text)


def _is_ours(file: Path) -> bool:
    return bool(_MARK.search(current(file) or b""))


def _real(file: Path) -> Path:
    return Path(os.path.realpath(file))


def _outline(text: str) -> str:
    return f"(finchmem's own text, {len(text.splitlines())} lines)"


if __name__ == "__main__":
    for relative, content in plugin_files().items():
        Path("plugin", relative).parent.mkdir(parents=True, exist_ok=True)
        Path("plugin", relative).write_text(content, encoding="utf-8", newline="\n")
