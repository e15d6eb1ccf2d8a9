"""One sync at a time, and clearing the lock files that git leaves when it is killed."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

from finchmem.store.files import locked
from finchmem.store.state import SYNC_LOCK, SYNC_RUNNING
from finchmem.store.store import Store
from finchmem.sync.repository import Repository

_PATIENCE = 2  # seconds for which a lock may be a live git's
_ONE_STEP = 30  # seconds from a sign of life within which the killed sync could have taken a lock
_ABANDONED = 600


@contextlib.contextmanager
def only_sync(store: Store) -> Iterator[None]:
    with locked(SYNC_LOCK.prepared(store)):
        try:
            yield
        finally:
            SYNC_RUNNING.prepared(store).unlink(missing_ok=True)


def note_alive(store: Store) -> None:
    """Call before a git command that takes a lock."""
    SYNC_RUNNING.prepared(store).touch(0o600)


def clear_stale_locks(store: Store, repository: Repository) -> None:
    """A lock that somebody else's git may hold, as while its editor is open, is left."""
    own, shared = repository.folders
    locks = [own / "index.lock", own / "HEAD.lock", shared / "config.lock", shared / "packed-refs.lock"]
    locks += [*own.glob("*_*.lock"), *(shared / "refs").rglob("*.lock")]
    deadline = time.monotonic() + _PATIENCE
    while any(_age(lock) is not None and (_age(lock) or 0) < _PATIENCE for lock in locks):
        if time.monotonic() > deadline:
            break
        time.sleep(0.05)
    killed = _age(SYNC_RUNNING.path(store))
    for lock in locks:
        if (age := _age(lock)) is not None:
            ours = killed is not None and abs(killed - age) < _ONE_STEP
            if ours or (repository.dedicated and (lock.name != "index.lock" or age > _ABANDONED)):
                lock.unlink(missing_ok=True)
    note_alive(store)


def _age(file: Path) -> float | None:
    try:
        return time.time() - file.stat().st_mtime
    except OSError:
        return None
