"""Cheap questions for a front end that stays open: has anything changed, and what is there to choose from."""

from pathlib import Path

from finchmem.operations.place import Place
from finchmem.store.spaces import keys_by_space
from finchmem.store.state import INBOX, SESSIONS
from finchmem.text.plain import fold


def version(place: Place) -> object:
    """Differs after any change to the store's files, the inbox or the day, whoever made it."""
    store = place.store
    files = store.signature() if store.layout.exists else None
    return files, _written(INBOX.path(store)), _written(SESSIONS.path(store)), store.today


def proposals_waiting(place: Place) -> int:
    """As the inbox was last saved. Listing them may still withdraw some."""
    return len(INBOX.read(place.store).get("proposals", []))


def projects(place: Place) -> list[str]:
    """This folder's first."""
    store, here = place.store, place.project_to_read().name
    names = {*store.cache.spaces(), *keys_by_space(store)} if store.layout.exists else set()
    names |= {proposal.get("space") for proposal in INBOX.read(store).get("proposals", [])}
    return sorted(filter(None, {*names, here}), key=lambda name: (name != here, fold(name)))


def _written(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
