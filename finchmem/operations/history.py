"""`log` and `undo`: the changes made on this machine."""

from typing import Any, NamedTuple

from finchmem.operations.place import Place
from finchmem.store import journal


class Change(NamedTuple):
    id: int
    time: str
    summary: str
    undone: bool
    paths: list[str]

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


def log(place: Place, limit: int = 20) -> list[Change]:
    """Newest first."""
    return [_change(entry) for entry in journal.entries(place.store)[:limit]]


def undo(place: Place, number: int | None = None) -> Change:
    """Reverse one change, by default the latest that still stands."""
    from finchmem.store import journal

    return _change(journal.undo(place.store, number))._replace(undone=True)


def _change(entry: journal.Entry) -> Change:
    paths = [file["path"] for file in entry["files"]]
    return Change(entry["id"], entry["time"], entry["summary"], entry["undone"], paths)
