"""What each recent session was told, when and why. It holds names and reasons, and none of the session's words."""

import contextlib
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from finchmem.errors import NotFoundError, UsageError
from finchmem.operations.place import Place
from finchmem.store.files import append_private
from finchmem.store.memory import Memory
from finchmem.store.state import SERVED
from finchmem.text.plain import fingerprint

BY_RELEVANCE = ("prompt", "tool call", "failure")  # the events at which a memory is chosen for its match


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
            append_private(file, json.dumps(line).encode() + b"\n")


def served_sessions(place: Place, limit: int = 50) -> list[ServedSession]:
    """The latest first."""
    sessions = filter(None, (_session_in(place, member) for member in SERVED.members(place.store)))
    return sorted(sessions, key=lambda session: session.time, reverse=True)[:limit]


def mark_irrelevant(place: Place, told: Told, *, undo: bool = False) -> None:
    """Note that a memory did not bear on the prompt or action that brought it. `undo` drops all such notes on it."""
    from finchmem.recall.feedback import Feedback

    if told.event not in BY_RELEVANCE:
        raise UsageError(f"{told.name} was not chosen for a prompt or an action. Edit, unpin or forget it instead.")
    with place.store.lock(), place.with_team() as both:
        if not (memory := memory_told(both, told)):
            raise NotFoundError(f"{told.name} is no longer in the store, so it will not be served again.")
        if undo:
            Feedback(both.store).clear(memory)
        else:
            Feedback(both.store).add(memory, None if told.event == "prompt" else told.reason)


def memory_told(place: Place, told: Told) -> Memory | None:
    """As it is stored now."""
    cache, line = place.store.cache, told.name.rpartition(":")[2]  # a note is named by its line
    notes = cache.memories_at(told.path, int(line)) if line.isdecimal() else []
    return cache.fact_at(told.path) or next(iter(notes), None)


def _session_in(place: Place, member: str) -> ServedSession | None:
    found, told = None, list[Told]()
    with contextlib.suppress(OSError):
        for line in SERVED.path(place.store, member).read_bytes().splitlines():
            with contextlib.suppress(ValueError, TypeError, RecursionError):
                session, agent, folder, time, event, memories = json.loads(line)
                told += [Told(*map(str, (time, event, *memory))) for memory in memories]
                found = found or ServedSession(str(session), str(agent), str(folder), told)
    return found if told else None
