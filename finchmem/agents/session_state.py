"""What the hooks note about one session between calls. It holds fingerprints and sizes, never text."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from finchmem.agents.event import Event
from finchmem.operations.place import Place
from finchmem.recall.capsule import Capsule
from finchmem.store.memory import Memory
from finchmem.store.state import SERVED, SESSIONS
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint

if TYPE_CHECKING:
    from finchmem.recall.actions import Match


class SessionState:
    """A session without an id gets no notes, so that it shares none with another."""

    def __init__(self, store: Store, event: Event) -> None:
        self._store = store
        self._event = event
        self._stem = fingerprint(event.session) if event.session else None
        self._served: set[str] | None = None
        self._asked: list[Memory] = []

    def has_served(self, memory: Memory) -> bool:
        if self._served is None:
            self._served = set(self.note("served").split())
        self._asked.append(memory)
        return _key(memory) in self._served

    def count_served(self, capsule: Capsule) -> None:
        """Note what a capsule tells, which was made with `has_served` as its filter."""
        used = {(hit.name, hit.path) for hit in capsule.used}
        refused = {name for name, reason in capsule.rejected[: capsule.listed] if reason != "over budget"}
        keys = {_key(memory) for memory in self._asked if (memory.name, memory.path) in used or memory.name in refused}
        if keys:
            self._served = keys.union(self.note("served").split())
            self.set_note("served", "\n".join(sorted(self._served)))

    def forget_served(self) -> None:
        self._served = set()
        self.set_note("served", "")
        self.set_note("reminded", "")

    def was_reminded(self, moment: str, memory: Memory) -> bool:
        """Counted apart from `has_served`: a rule of the start capsule is long past by the time of the action."""
        return self._reminder(moment, memory) in self.note("reminded")

    def count_reminded(self, moment: str, memory: Memory) -> None:
        self._append("reminded", [self._reminder(moment, memory)])
        if not self._event.call.get("agent_id"):
            self._append("served", [_key(memory)])

    def _reminder(self, moment: str, memory: Memory) -> str:
        """A sub-agent has its parent's session, but a context of its own."""
        return fingerprint(moment, str(self._event.call.get("agent_id") or ""), _key(memory))

    def held_back(self, guards: Sequence["Match"]) -> list["Match"]:
        """For a host that cannot ask: a guard holds until the user has spoken, and then yields for that one turn."""
        answered = self.note("answered") if guards else ""
        held = [guard for guard in guards if _key(guard.memory) not in answered]
        self._append("held", [_key(guard.memory) for guard in held])
        return held

    def unnoticed(self, notices: Sequence[str]) -> list[str]:
        """Those that the session has not been given. From now on it has."""
        news = [notice for notice in notices if fingerprint(notice) not in self.note("noticed")]
        self._append("noticed", list(map(fingerprint, news)))
        return news

    def user_spoke(self) -> None:
        self.set_note("answered", self.note("held"))
        self.set_note("held", "")

    def record(self, place: Place, moment: str, told: Iterable[tuple[str, str, str]]) -> None:
        """Keep each memory's name, path and reason, for the user to look up."""
        if told := list(told):
            from finchmem.operations.served import note_served

            note_served(place, self._event.session, self._event.agent, moment, told)

    def _append(self, name: str, keys: Sequence[str]) -> None:
        """Tool calls run side by side, so none may write the whole note."""
        if keys and self._stem:
            with contextlib.suppress(OSError), SESSIONS.prepared(self._store, f"{self._stem}.{name}").open("a") as file:
                file.write("".join(f"\n{key}" for key in keys))

    def note(self, name: str) -> str:
        try:
            return self._file(name).read_bytes().decode("ascii", "replace") if self._stem else ""
        except OSError:
            return ""

    def set_note(self, name: str, value: str) -> None:
        """An empty value removes it. A note that is lost costs one repeat, so a full disk is no failure."""
        with contextlib.suppress(OSError):
            if value and self._stem:
                SESSIONS.prepared(self._store, f"{self._stem}.{name}").write_bytes(value.encode("ascii"))
            else:
                self._file(name).unlink()

    def _file(self, name: str) -> Path:
        return SESSIONS.path(self._store, f"{self._stem}.{name}")

    def lock_file(self) -> Path:
        return SESSIONS.prepared(self._store, f"{self._stem}.lock")


def drop_old_sessions(store: Store, days: int) -> None:
    import time

    for kind in (SESSIONS, SERVED):
        with contextlib.suppress(OSError), os.scandir(kind.path(store)) as entries:
            for entry in entries:
                if entry.stat().st_mtime < time.time() - days * 86_400:
                    os.unlink(entry)


def _key(memory: Memory) -> str:
    """By wording, so that a fact that was edited or disputed since is news again."""
    return fingerprint(memory.status, memory.description, memory.body)
