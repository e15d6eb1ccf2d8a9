"""The /remember skill, as it is written for one machine."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path

from finchmem.agents.guidance import key_list, what_to_keep
from finchmem.resources import template
from finchmem.store.outside import Edit, current

_MARK = b"<!-- Written by finchmem"
_NAMES = ("remember", "finchmem-remember")  # the second is for users who have a /remember already
_COMMAND = re.compile(r"(?:(?<=`)|(?<=\| ))finchmem ([a-z]+)")
# Claude Code runs these unasked while the skill is in use. Accepting, forgetting and stamping keep its question.
_ALLOWED_COMMANDS = {"remember": "*", "recall": "*", "show": "*", "sweep": "--json", "review": "--json"}
_ALLOWED_TOOLS = ("recall", "propose", "sweep")


def skill_text(line_for: Callable[[str], str], name: str = _NAMES[0], server: str = "finchmem") -> str:
    """`line_for` gives the shell line of a command, and `server` is Claude Code's name for the MCP server."""
    allowed = [f"Bash({line_for(command)} {rest})" for command, rest in _ALLOWED_COMMANDS.items()]
    allowed += [f"mcp__{server}__{tool}" for tool in _ALLOWED_TOOLS]
    parts = {"allowed tools": json.dumps(allowed), "what to keep": what_to_keep(), "keys": key_list()}
    text = _COMMAND.sub(lambda match: line_for(match[1]), template("skill/SKILL.md"))
    text = re.sub(r"(?m)\{([a-z ]+)\}$", lambda match: parts[match[1]], text)
    return text.replace("name: remember", f"name: {name}", 1)


def installing(skills: Path, line_for: Callable[[str], str]) -> tuple[list[Edit], list[str]]:
    """The edit that writes the skill, and warnings. `line_for` gives the shell line of a command."""
    for name, file, data in _candidates(skills):
        if data is None or _MARK in data:
            text = skill_text(line_for, name)
            old = (data or b"").decode(errors="replace").replace("\r\n", "\n")
            edit = Edit(file, data, text.encode(), old, text if old else _outline(text))
            renamed = [] if name == _NAMES[0] else [f"You have a skill named remember, so this one is {name}."]
            return ([] if old == text else [edit]), renamed
        if b"finchmem" in data:
            break
    return [], [f"{file} is your own, so it stays as it is."]


def removing(skills: Path) -> list[Edit]:
    ours = ((file, data) for _, file, data in _candidates(skills) if data and _MARK in data)
    return [Edit(file, data, None, _outline(data.decode(errors="replace")), "") for file, data in ours]


def _candidates(skills: Path) -> list[tuple[str, Path, bytes | None]]:
    files = {name: Path(os.path.realpath(skills / name / "SKILL.md")) for name in _NAMES}
    found = [(name, file, current(file)) for name, file in files.items()]
    return sorted(found, key=lambda candidate: _MARK not in (candidate[2] or b""))


def _outline(text: str) -> str:
    return f"(the skill's procedure, {len(text.splitlines())} lines)"
