"""`log` and `undo`: the changes made on this machine."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from finchmem.errors import FinchmemError
from finchmem.operations.place import Place
from finchmem.store.writing import journal

T = TypeVar("T")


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
    from finchmem.store.writing import journal

    return _change(journal.undo(place.store, number))._replace(undone=True)


def recording(place: Place, work: Callable[[], T]) -> tuple[T, list[int]]:
    """Run operations with no other writer between them. Returns their result, and the ids of their changes.

    If one is refused, those before it are undone.
    """
    with place.store.lock():
        last = journal.last_id(place.store) or 0

        def made() -> list[int]:
            return list(range(last + 1, (journal.last_id(place.store) or 0) + 1))

        try:
            return work(), made()
        except FinchmemError:
            undo_each(place, made())
            raise


def undo_each(place: Place, numbers: Sequence[int]) -> None:
    """Reverse what `recording` noted."""
    with place.store.lock():
        for number in reversed(numbers):
            undo(place, number)


def _change(entry: journal.Entry) -> Change:
    paths = [file["path"] for file in entry["files"]]
    return Change(entry["id"], entry["time"], entry["summary"], entry["undone"], paths)
