"""`init` and `sync`: making a store, and keeping it in step with its remote."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from finchmem.errors import UsageError
from finchmem.operations.place import Place
from finchmem.store.store import Store
from finchmem.sync.remote import TIMEOUT

if TYPE_CHECKING:
    from finchmem.sync.syncing import SyncResult


class Asking(NamedTuple):
    """How a sync may involve the user. By default nobody is there, and it stops before much of the store would go."""

    confirm: Callable[[str], bool] = lambda situation: False
    interactive: bool = False  # git may ask for a password
    timeout: float = TIMEOUT


class Started(NamedTuple):
    store: str
    created: bool
    synced: SyncResult | None = None

    def to_json(self) -> dict[str, Any]:
        return {"store": self.store, "created": self.created} | (self.synced.to_json() if self.synced else {})


def init(place: Place, remote: str | None = None, asking: Asking | None = None) -> Started:
    """Make a store, or join the one at a git remote."""
    store = _own_store(place)
    if remote is None:
        from finchmem.store.writing import applier

        return Started(str(store.root), applier.initialise(store))
    from finchmem.sync.joining import join

    created = not store.layout.exists
    return Started(str(store.root), created, join(store, remote, **(asking or Asking())._asdict()))


def sync(place: Place, asking: Asking | None = None) -> SyncResult:
    from finchmem.operations.spaces import record_keys
    from finchmem.sync import syncing

    store = _own_store(place)
    record_keys(place)
    return syncing.sync(store, **(asking or Asking())._asdict())


def _own_store(place: Place) -> Store:
    if place.store.layout.team:
        raise UsageError("That is a team store, which finchmem never commits or pushes. Commit it with your code.")
    return place.store
