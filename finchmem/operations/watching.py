"""Cheap questions for a front end that stays open: has anything changed, and what is there to choose from."""

from pathlib import Path

from finchmem.operations.place import Place
from finchmem.store.spaces import keys_by_space
from finchmem.store.state import INBOX, SERVED
from finchmem.store.team import team_folder
from finchmem.store.team_files import list_files
from finchmem.text.plain import fold


def version(place: Place) -> object:
    """Differs after any change to the store, the team's, the inbox, what was served or the day, whoever made it."""
    store = place.store
    files = store.signature() if store.layout.exists else None
    team = team_folder(place.folder)
    local = [INBOX.path(store), *(SERVED.path(store, member) for member in sorted(SERVED.members(store)))]
    return files, team and list_files(team), list(map(_written, local)), store.today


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
