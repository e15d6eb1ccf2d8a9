"""finchmem's entries in an agent's parsed settings: finding, setting and removing them, and nothing else."""

from collections.abc import Container, Mapping, MutableMapping
from typing import Any

from finchmem.agents.hosts import ACTION, COMPACT, END, FAILURE, PROMPT, START, SUBAGENT, Host
from finchmem.agents.setup.program import line_runs, runs

SERVER = "finchmem"
_TIMEOUT_SECONDS = {START: 20, PROMPT: 10, COMPACT: 30, ACTION: 10, FAILURE: 10, SUBAGENT: 10}

Settings = MutableMapping[str, Any]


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
    return found


def empty_places(settings: Settings, servers: str) -> list[str]:
    """The tables and lists that our entries may go into and that hold nothing, named as `stay` below takes them."""
    hooks = settings.get("hooks")
    places = {"hooks": hooks, servers: settings.get(servers)}
    places |= {f"hooks.{event}": groups for event, groups in hooks.items()} if isinstance(hooks, Mapping) else {}
    return [name for name, value in places.items() if value in ({}, [])]


def set_hooks(settings: Settings, wanted: Mapping[str, dict[str, Any]], stay: Container[str]) -> None:
    """Leave exactly the `wanted` hooks of ours. One that is there keeps its place, by which Codex trusts it."""
    table, had = _table(settings, "hooks"), our_hooks(settings)
    for event in [*wanted, *(event for event in had if event not in wanted)]:
        groups = table.get(event, [])
        if not isinstance(groups, list):
            raise ValueError(f"hooks.{event} is not a list")
        table[event] = _with_hook(groups, wanted.get(event))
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
