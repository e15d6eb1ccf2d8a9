"""The hooks around a tool call: what the call is in each host's payload, guards, reminders and lessons."""

import re
from collections.abc import Sequence
from typing import Any

from finchmem.agents.event import Event, Reply
from finchmem.agents.hosts import ACTION, FAILURE
from finchmem.agents.session_state import SessionState
from finchmem.operations import acting
from finchmem.operations.place import Place
from finchmem.recall.actions import MOST_SERVED, Action, Match
from finchmem.recall.capsule import inert
from finchmem.text.cues import only_looks
from finchmem.text.plain import shorten
from finchmem.text.shell import Script, patched_files

_SHELL_TOOLS = ("Bash", "PowerShell", "Shell", "run_shell_command")
_EDIT_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit", "replace", "write_file")
# Codex passes a command's output without its exit status.
_FAILURE_SIGN = r"(?i)error|fail|fatal|panic|exception|denied|refused|cannot|could not|unable to|not found|timed? ?out"
_OF_TEAM = ", from this repository's team store"
_HELD = "It was not run. Ask the user whether to go on. Once they have answered, the same call is let through."


def before_call(event: Event, place: Place, state: SessionState) -> Reply:
    found = acting.matches(place, action_of(event))
    guards = [match for match in found if match.guards][:MOST_SERVED]
    if not event.host.can_ask:
        guards = state.held_back(guards)
    if guards:
        state.record(place, "guard", [(match.memory.name, match.memory.path, match.reason) for match in guards])
    # A call that is refused is not the moment for the rest, and a host that drops context here gets it afterwards.
    speaks = event.host.hears_before_call and (event.host.can_ask or not guards)
    return Reply(_remind(event, place, state, {ACTION: found}) if speaks else "", _question(event, guards))


def after_call(event: Event, place: Place, state: SessionState) -> Reply:
    action, found = action_of(event), {}
    if error := _error_of(event, action):
        found[FAILURE] = acting.matches(place, action, error)
    if not event.host.hears_before_call:
        found[ACTION] = acting.matches(place, action)
    return Reply(_remind(event, place, state, found))


def action_of(event: Event) -> Action:
    """Nothing, for a tool that only reads or searches."""
    tool, given = event.call.get("tool_name"), event.call.get("tool_input")

    def text(*keys: str) -> str:
        values = (given.get(key) for key in keys) if isinstance(given, dict) else ()
        return _plain(next((value for value in values if isinstance(value, str)), ""))

    if tool == "apply_patch":
        return Action(files=patched_files(text("command", "input")))
    if tool in _EDIT_TOOLS:
        return Action(files=list(filter(None, [text("file_path", "notebook_path")])))
    if tool not in _SHELL_TOOLS:
        return Action()
    folder = text("dir_path", "workdir", "working_directory").replace("'", "")
    return Action(f"cd '{folder}'\n{text('command')}" if folder else text("command"))


def _error_of(event: Event, action: Action) -> str:
    """Empty for a call that worked, or that the user broke off."""
    response: Any = event.call.get("tool_response")
    if isinstance(error := event.call.get("error"), str):
        return "" if event.call.get("is_interrupt") else _plain(error)
    if isinstance(response, dict):
        output = str(response.get("llmContent", ""))
        return _plain(output) if response.get("error") or re.search(r"(?m)^Exit Code: -?[1-9]", output) else ""
    if not isinstance(response, str) or all(map(only_looks, Script(action.command).runs)):
        return ""
    return _plain(response) if re.search(_FAILURE_SIGN, response[-5000:]) else ""


def _plain(text: str) -> str:
    return text.replace("\0", " ").encode("utf-8", "replace").decode()


def _remind(event: Event, place: Place, state: SessionState, found: dict[str, list[Match]]) -> str:
    """A lesson that came with the command comes once more with its error."""
    moments = {match.memory[:2]: moment for moment, matches in reversed(found.items()) for match in matches}
    if not moments:
        return ""
    matches = [match for matches in found.values() for match in matches]
    capsule, served = acting.remind(place, matches, lambda memory: state.was_reminded(moments[memory[:2]], memory))
    for hit, memory in zip(capsule.used, served, strict=True):
        state.count_reminded(moments[memory[:2]], memory)
        state.record(place, moments[memory[:2]], [(hit.name, hit.path, hit.explanation)])
    return capsule.render()


def _question(event: Event, guards: Sequence[Match]) -> str:
    rules = [
        f'"{inert(shorten(memory.text, 400))}" ({inert(memory.name)}{_OF_TEAM * memory.of_team})'
        for memory, _ in guards
    ]
    if not rules:
        return ""
    question = f"A rule saved in finchmem guards this: {' '.join(rules)}."
    return question if event.host.can_ask else f"{question} {_HELD}"
