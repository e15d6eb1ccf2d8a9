"""The Python API: the same rules as the command, behind one class."""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from finchmem.errors import UsageError
from finchmem.store.spaces import Space, current_space, named_space
from finchmem.store.store import Store
from finchmem.store.types import TYPES

if TYPE_CHECKING:
    from finchmem.recall.capsule import Capsule
    from finchmem.store.memory import Memory
    from finchmem.store.proposal import Proposal
    from finchmem.sweep.report import SweepReport


class Fact(NamedTuple):
    """One stored fact. `path` is relative to the store."""

    name: str
    path: str
    type: str
    text: str
    status: str
    space: str | None


class MemoryStore:
    """A store, by its folder. Each call sees the files as they are then, and the project of the current folder."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        with Store(path) as store:
            self._root = store.root

    def remember(self, text: str, *, type: str | None = None, space: str | None = None) -> builtins.list[Proposal]:
        """How a statement relates to the store, as proposals. Nothing is written until they are given to `apply`."""
        from finchmem.remember.stating import propose_statement
        from finchmem.remember.surroundings import chosen_space, proposer_for

        if type and type not in TYPES:
            raise UsageError(f"{type!r} is not a type. Use one of {', '.join(TYPES)}.")
        with Store(self._root) as store:
            proposer = proposer_for(store, Path.cwd(), chosen_space(store, Path.cwd(), space, general=False))
            return [propose_statement(proposer, text, fields={"type": type} if type else None)]

    def apply(self, proposals: Iterable[Proposal]) -> builtins.list[str]:
        """Write approved proposals as one transaction. Returns the names of the memories written."""
        from finchmem.store import applier

        approved = [proposal for proposal in proposals if proposal.op != "SKIP"]
        with Store(self._root) as store:
            applier.apply(store, approved)
        return [proposal.name for proposal in approved]

    def forget(self, name: str, *, purge: bool = False) -> Fact:
        """Retire the fact with this name, path or id. With `purge`, erase it instead."""
        from finchmem.remember import by_hand
        from finchmem.remember.lookup import fact_named
        from finchmem.store.purge import purge as erase

        with Store(self._root) as store:
            fact = fact_named(store, name, retired=None if purge else False)
            if purge:
                erase(store, fact)
            else:
                by_hand.forget(store, fact)
        return _public(fact)._replace(status="retired")

    def recall(self, query: str, limit: int = 5, *, strict: bool = False, space: str | None = None) -> Capsule:
        """The best matches, from this project and general memory. With `strict`, only what is clearly relevant."""
        from finchmem.recall.retrieval import recall

        with Store(self._root) as store:
            here: Space = named_space(store, space) if space else current_space(store, Path.cwd())
            return recall(store, query, spaces=[here.name], limit=limit, strict=strict, checkout=here.checkout)

    def sweep(self, *, force: bool = False) -> SweepReport:
        """What needs attention. Its proposals join the inbox, and the store is left as it was."""
        from finchmem.sweep.running import sweep

        with Store(self._root) as store:
            return sweep(store, force=force, cwd=Path.cwd())

    def list(
        self, *, type: str | None = None, space: str | None = None, tag: str | None = None, retired: bool = False
    ) -> builtins.list[Fact]:
        """The facts that pass every filter given."""
        from finchmem.remember.lookup import list_facts

        with Store(self._root) as store:
            return [_public(fact) for fact in list_facts(store, type=type, space=space, tag=tag, retired=retired)]


def _public(fact: Memory) -> Fact:
    return Fact(fact.name, fact.path, fact.type, fact.text, fact.status, fact.space)
