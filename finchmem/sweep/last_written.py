"""The age of a file that gives no date. Hooks import this, so it never asks git: a sweep has done that."""

from datetime import date

from finchmem.clock import day_of
from finchmem.store.cache.queries import StoredFile
from finchmem.store.store import Store
from finchmem.sweep.written import modified_day

_KEY = "last written"


def last_written(store: Store, paths: set[str]) -> dict[str, date]:
    """By the history of its lines where a sweep has read that, since a clone makes every mtime new."""
    kept, days = store.cache.kept(_KEY) if paths else {}, {}
    for file in store.cache.files_at(paths):
        digest, day = kept.get(file.path, ("", ""))
        days[file.path] = (digest == file.digest and day_of(day)) or modified_day(store, file.mtime)
    return days


def keep_last_written(store: Store, days: dict[StoredFile, date]) -> None:
    store.cache.keep(_KEY, store.cache.kept(_KEY) | {file.path: (file.digest, str(day)) for file, day in days.items()})
