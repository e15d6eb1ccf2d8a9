"""The Python API: the same rules as the command, behind one class."""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from finchmem.operations.place import Place
from finchmem.store.store import Store

if TYPE_CHECKING:
    from finchmem.recall.capsule import Capsule
    from finchmem.store.memory import Memory
    from finchmem.store.proposal import Proposal
    from finchmem.sweep.finding import SweepReport


class Fact(NamedTuple):
    """One stored fact. `path` is relative to the store."""

    name: str
    path: str
    type: str
    text: str
    status: str
    space: str | None
    warnings: tuple[str, ...] = ()  # after a purge, where its words remain


class MemoryStore:
    """A store, by its folder. Each call sees the files as they are then, and the project of the current folder."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        with Store(path) as store:
            self._root = store.root

    def remember(self, text: str, *, type: str | None = None, space: str | None = None) -> builtins.list[Proposal]:
        """How a statement relates to the store, as proposals. Nothing is written until they are given to `apply`."""
        from finchmem.operations.remembering import Statement, compare_statement

        with self._open() as place:
            return [compare_statement(place, Statement(text, {"type": type or None}, space))]

    def apply(self, proposals: Iterable[Proposal]) -> builtins.list[str]:
        """Write approved proposals as one transaction. Returns the names of the memories written."""
        from finchmem.operations.remembering import apply_proposals

        with self._open() as place:
            return apply_proposals(place, proposals)

    def forget(self, name: str, *, purge: bool = False) -> Fact:
        """Retire the fact with this name, path or id. With `purge`, erase it instead."""
        from finchmem.operations import facts

        with self._open() as place:
            fact = facts.named(place, name, retired=None if purge else False)
            warnings = facts.forget(place, [fact], purge=purge).warnings
        return _public(fact)._replace(status="retired", warnings=tuple(warnings))

    def recall(self, query: str, limit: int = 5, *, strict: bool = False, space: str | None = None) -> Capsule:
        """The best matches, from this project and general memory. With `strict`, only what is clearly relevant."""
        from finchmem.operations.recalling import recall

        with self._open() as place:
            return recall(place, query, space=space, limit=limit, strict=strict)

    def sweep(self, *, force: bool = False) -> SweepReport:
        """What needs attention. Its proposals join the inbox, and the store is left as it was."""
        from finchmem.operations.sweeping import sweep

        with self._open() as place:
            return sweep(place, force=force)

    def list(
        self, *, type: str | None = None, space: str | None = None, tag: str | None = None, retired: bool = False
    ) -> builtins.list[Fact]:
        """The facts that pass every filter given."""
        from finchmem.operations.facts import list_facts
        from finchmem.remember.filters import Filter

        with self._open() as place:
            found = list_facts(place, Filter(type=type, space=space, tag=tag), retired=retired)
        return [_public(fact) for fact in found]

    @contextmanager
    def _open(self) -> Iterator[Place]:
        with Store(self._root) as store:
            yield Place(store, Path.cwd())


def _public(fact: Memory) -> Fact:
    return Fact(fact.name, fact.path, fact.type, fact.text, fact.status, fact.space)
