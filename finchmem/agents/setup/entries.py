"""finchmem's entries in an agent's parsed settings: the command that they run, and finding and setting them."""

import os
import re
import shlex
import sys
from collections.abc import Container, Mapping, MutableMapping, Sequence
from typing import Any

from finchmem.agents.hosts import ACTION, COMPACT, END, FAILURE, PROMPT, START, SUBAGENT, Host

SERVER = "finchmem"
_TIMEOUT_SECONDS = {START: 20, PROMPT: 10, COMPACT: 30, ACTION: 10, FAILURE: 10, SUBAGENT: 10}
_NAMES = ("finchmem", "finchmem.exe")
_AS_MODULE = ["-P", "-m", "finchmem"]
# Codex hands a server only the variables that its entry names.
_PASSED_ON = ["FINCHMEM_STORE", "FINCHMEM_STATE", "FINCHMEM_CONFIG", "FINCHMEM_PRIVATE", "FINCHMEM_SEMANTIC"]
_PASSED_ON += ["CODEX_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"]
# Cursor does not start a server in the project's folder.
_SERVER_EXTRAS: dict[str, dict[str, Any]] = {
    "codex": {"env_vars": _PASSED_ON},
    "cursor": {"env": {"CLAUDE_PROJECT_DIR": "${workspaceFolder}"}},
}

Settings = MutableMapping[str, Any]


def program() -> list[str]:
    """By its full path: a host that was started from a desktop has no virtual environment on its PATH."""
    import sysconfig

    scripts = [sys.argv[0], *(os.path.join(sysconfig.get_path("scripts"), name) for name in _NAMES)]
    runnable = (path for path in scripts if _is_ours(path) and os.path.isfile(path) and os.access(path, os.X_OK))
    script = next(runnable, None)
    return [os.path.abspath(script)] if script else [sys.executable, *_AS_MODULE]


def shell_line(words: Sequence[str], agent: str, windows: bool = os.name == "nt") -> str:
    if not windows:
        return shlex.join(words)
    # Bash, cmd and PowerShell all take forward slashes and double quotes. Gemini CLI uses PowerShell, which needs `&`.
    forward = (word.replace("\\", "/") for word in words)
    line = " ".join(word if re.fullmatch(r"[\w:/.-]+", word) else f'"{word}"' for word in forward)
    return f"& {line}" if agent == "gemini" and line.startswith('"') else line


def runs(words: Sequence[object], command: str) -> bool:
    """Whether these words start that command of finchmem, wherever it is installed."""
    if not words or not isinstance(words[0], str):
        return False
    rest = [word for word in words[1:] if word != "-P"]
    return rest[:1] == [command] if _is_ours(words[0]) else rest[:3] == ["-m", "finchmem", command]


def line_runs(line: object, command: str) -> bool:
    """The same for a shell line. One that does anything else besides is the user's own."""
    if not isinstance(line, str):
        return False
    words = words_of(line)
    return runs(words, command) and "\n" not in line and all(word.strip("();<>|&") for word in words)


def words_of(line: str) -> list[str]:
    lexer = shlex.shlex(line.removeprefix("& "), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        return list(lexer)
    except ValueError:
        return []


def _is_ours(path: str) -> bool:
    return re.split(r"[/\\]", path)[-1].lower() in _NAMES


def server_for(agent: str, words: Sequence[str]) -> dict[str, Any]:
    return {"command": words[0], "args": list(words[1:]), **_SERVER_EXTRAS.get(agent, {})}


def hooks_for(host: Host, line: str) -> dict[str, dict[str, Any]]:
    """One hook for each event. Only a tool event has a `matcher`; none means every source and trigger."""
    seconds = _TIMEOUT_SECONDS | {END: host.end_seconds}
    return {
        name: {"type": "command", "command": line, "timeout": seconds[kind] * host.ticks_per_second}
        | ({"matcher": host.tools[kind]} if kind in host.tools else {})
        for kind, name in host.events.items()
    }


def our_hooks(settings: Settings) -> dict[str, list[Any]]:
    """Each event's groups, cut down to finchmem's hooks."""
    found: dict[str, list[Any]] = {}
    for event, groups in _table(settings, "hooks").items():
        for group in groups if isinstance(groups, list) else ():
            if ours := [hook for hook in _hooks_in(group) if _is_our_hook(hook)]:
                found.setdefault(event, []).append(group | {"hooks": ours})
            elif _is_our_hook(group):
                found.setdefault(event, []).append(group)
    return found


def empty_places(settings: Settings, servers: str) -> list[str]:
    """The tables and lists that our entries may go into and that hold nothing, named as `stay` below takes them."""
    hooks = settings.get("hooks")
    places = {"hooks": hooks, servers: settings.get(servers)}
    places |= {f"hooks.{event}": groups for event, groups in hooks.items()} if isinstance(hooks, Mapping) else {}
    return [name for name, value in places.items() if value in ({}, [])]


def set_hooks(
    settings: Settings, wanted: Mapping[str, dict[str, Any]], stay: Container[str], flat: bool = False
) -> None:
    """Leave exactly the `wanted` hooks of ours. One that is there keeps its place, by which Codex trusts it.

    Cursor's file is `flat`: an event lists hooks, and not groups of them.
    """
    table, had = _table(settings, "hooks"), our_hooks(settings)
    for event in [*wanted, *(event for event in had if event not in wanted)]:
        groups = table.get(event, [])
        if not isinstance(groups, list):
            raise ValueError(f"hooks.{event} is not a list")
        table[event] = (_with_flat_hook if flat else _with_hook)(groups, wanted.get(event))
        if not table[event] and f"hooks.{event}" not in stay:
            del table[event]
    if table:
        settings["hooks"] = table
    elif had and "hooks" not in stay:
        del settings["hooks"]


def our_server(settings: Settings, key: str) -> Settings | None:
    entry = _table(settings, key).get(SERVER)
    if not isinstance(entry, MutableMapping) or not isinstance(entry.get("args"), list):
        return None
    return entry if runs([entry.get("command"), *entry["args"]], "mcp") else None


def set_server(settings: Settings, key: str, wanted: Mapping[str, Any] | None, stay: Container[str]) -> bool:
    """What the user added to our entry stays. False where another server has the name."""
    table, ours = _table(settings, key), our_server(settings, key)
    if wanted is None:
        if ours:
            del table[SERVER]
            if not table and key not in stay:
                del settings[key]
    elif ours:
        ours.update({name: wanted[name] for name in ("command", "args") if ours[name] != wanted[name]})
    elif SERVER in table:
        return False
    elif key in settings:
        table[SERVER] = dict(wanted)
    else:
        settings[key] = {SERVER: dict(wanted)}
    return True


def _with_hook(groups: list[Any], wanted: dict[str, Any] | None) -> list[Any]:
    """A `matcher` belongs to the hook's group, and is set only in a group that is ours alone."""
    kept, matcher = [], {key: value for key, value in (wanted or {}).items() if key == "matcher"}
    wanted = wanted and {key: value for key, value in wanted.items() if key not in matcher}
    for group in groups:
        hooks = []
        for hook in _hooks_in(group):
            if not _is_our_hook(hook):
                hooks.append(hook)
            elif wanted:
                hooks.append(hook | wanted)
                wanted = None
                group = group | matcher if len(_hooks_in(group)) == 1 else group
        if hooks or not _hooks_in(group):
            kept.append(group | {"hooks": hooks} if hooks else group)
    return [*kept, matcher | {"hooks": [wanted]}] if wanted else kept


def _with_flat_hook(hooks: list[Any], wanted: dict[str, Any] | None) -> list[Any]:
    ours: dict[str, Any] = next(filter(_is_our_hook, hooks), {})
    return [hook for hook in hooks if not _is_our_hook(hook)] + ([ours | wanted] if wanted else [])


def _table(settings: Settings, key: str) -> Settings:
    table = settings.get(key, {})
    if not isinstance(table, MutableMapping):
        raise ValueError(f"{key} is not an object")
    return table


def _hooks_in(group: object) -> list[Any]:
    hooks = group.get("hooks") if isinstance(group, dict) else None
    return hooks if isinstance(hooks, list) else []


def _is_our_hook(hook: object) -> bool:
    return isinstance(hook, dict) and line_runs(hook.get("command"), "hook")
