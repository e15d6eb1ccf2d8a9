"""What each recent session was told, when and why. It holds names and reasons, and none of the session's words."""

import contextlib
import json
import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from finchmem.operations.place import Place
from finchmem.store.state import SERVED
from finchmem.text.plain import fingerprint


class Told(NamedTuple):
    time: str  # ISO
    event: str  # such as "session start", "prompt", "tool call", "guard", "failure" or "sub-agent"
    name: str
    path: str
    reason: str


class ServedSession(NamedTuple):
    id: str
    agent: str
    folder: str
    told: list[Told]  # the oldest first

    @property
    def time(self) -> str:
        return self.told[-1].time

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"time": self.time, "told": [told._asdict() for told in self.told]}


def note_served(place: Place, session: str, agent: str, event: str, told: Iterable[tuple[str, str, str]]) -> None:
    """Append each memory's name, path and reason. Hooks run side by side, and a lost line does no harm."""
    line = [session, agent, str(place.folder), place.store.now.isoformat(), event, list(told)]
    if line[-1] and session:
        with contextlib.suppress(OSError):
            file = SERVED.prepared(place.store, f"{fingerprint(session)}.jsonl")
            with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "wb") as stream:
                stream.write(json.dumps(line).encode() + b"\n")


def served_sessions(place: Place, limit: int = 50) -> list[ServedSession]:
    """The latest first."""
    sessions = filter(None, (_session_in(place, member) for member in SERVED.members(place.store)))
    return sorted(sessions, key=lambda session: session.time, reverse=True)[:limit]


def _session_in(place: Place, member: str) -> ServedSession | None:
    found, told = None, list[Told]()
    with contextlib.suppress(OSError):
        for line in SERVED.path(place.store, member).read_bytes().splitlines():
            with contextlib.suppress(ValueError, TypeError, RecursionError):
                session, agent, folder, time, event, memories = json.loads(line)
                told += [Told(*map(str, (time, event, *memory))) for memory in memories]
                found = found or ServedSession(str(session), str(agent), str(folder), told)
    return found if told else None
