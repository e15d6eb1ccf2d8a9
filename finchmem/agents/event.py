"""One call of a hook: its arguments and the host's payload, checked."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.agents.hosts import DEFAULT_HOST, EVENTS, HOSTS, Host
from finchmem.clock import resolve_now
from finchmem.errors import InputError, UsageError
from finchmem.store.store import Store
from finchmem.text.encoding import decode

_FLAGS = ("--json", "--plugin")
_CALL_KEYS = ("tool_name", "tool_input", "tool_response", "error", "is_interrupt", "agent_id")


class Reply(NamedTuple):
    context: str = ""  # for the agent
    question: str = ""  # a guard's, which stops the call until the user has had a say


class Event(NamedTuple):
    agent: str
    store: str | None  # as `--store` and `--now` gave them
    now: str | None
    name: str  # the host's word for it
    session: str
    transcript: str
    cwd: str
    cause: str  # a start's `source`, or a compaction's `trigger`
    prompt: str
    call: dict[str, Any]  # of a tool or a sub-agent, in the host's own form

    @property
    def host(self) -> Host:
        return HOSTS[self.agent]

    @property
    def kind(self) -> str | None:
        """None for an event that has no name, or that finchmem has no use for."""
        return next((ours for ours, name in self.host.events.items() if name == self.name), EVENTS.get(self.name))

    @property
    def folder(self) -> Path:
        """Where the session works. A worktree may be gone by the session's end, and then the folder above counts."""
        folder = Path(os.path.abspath(self.cwd))
        return next((place for place in (folder, *folder.parents) if os.path.isdir(place)), folder)

    def open_store(self) -> Store:
        return Store(self.store, resolve_now(self.now))


def read_event(arguments: Sequence[str], data: bytes) -> Event:
    options, payload = _options(arguments), _payload(data)

    def text(key: str) -> str:
        value = payload.get(key)
        return value.replace("\0", " ") if isinstance(value, str) else ""

    name = text("hook_event_name")
    return Event(
        agent="gemini"
        if name in ("BeforeTool", "AfterTool")
        else options["--agent"],  # its replies have their own form
        store=options.get("--store"),
        now=options.get("--now"),
        name=name,
        session=(text("session_id") or text("conversation_id"))[:200],
        transcript=os.path.expanduser(text("transcript_path")),
        cwd=text("cwd") or os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd(),
        cause=(text("source") or text("trigger"))[:200],
        prompt=text("prompt"),
        call={key: payload[key] for key in _CALL_KEYS if key in payload},
    )


def _options(arguments: Sequence[str]) -> dict[str, str]:
    options, rest = {"--agent": DEFAULT_HOST}, (argument for argument in arguments if argument not in _FLAGS)
    for argument in rest:
        name, joined, value = argument.partition("=")
        if name not in ("--agent", "--store", "--now"):
            raise UsageError(f"`finchmem hook` does not take {argument!r}. Run `finchmem install` again.")
        options[name] = value if joined else next(rest, "")
        if not options[name]:
            raise UsageError(f"{name} needs a value. Run `finchmem install` again.")
    if options["--agent"] not in HOSTS:
        raise UsageError(f"{options['--agent']!r} is not an agent. Use one of {', '.join(HOSTS)}.")
    return options


def _payload(data: bytes) -> dict[str, object]:
    try:
        text = decode(data)[0]
    except ValueError:  # a pasted log may hold any bytes
        text = data.decode("utf-8", "replace")
    try:
        payload = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        payload = None
    if not isinstance(payload, dict):
        raise InputError("The hook's standard input is not a JSON object. Give it the agent's payload.")
    return payload
