"""What the hooks note about one session between calls. It holds fingerprints and sizes, never text."""

import contextlib
import os
from pathlib import Path

from finchmem.recall.capsule import Capsule
from finchmem.store.memory import Memory
from finchmem.store.state import SESSIONS
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint


class Tally:
    """A session without an id gets no notes, so that it shares none with another."""

    def __init__(self, store: Store, session: str) -> None:
        self._store = store
        self._stem = fingerprint(session) if session else None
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


def drop_old_tallies(store: Store, days: int) -> None:
    import time

    with contextlib.suppress(OSError), os.scandir(SESSIONS.path(store)) as entries:
        for entry in entries:
            if entry.stat().st_mtime < time.time() - days * 86_400:
                os.unlink(entry)


def _key(memory: Memory) -> str:
    """By wording, so that a fact that was edited or disputed since is news again."""
    return fingerprint(memory.status, memory.description, memory.body)
