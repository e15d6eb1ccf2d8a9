"""The day on which a file was written: by its own word, its name, git's history, or last of all its mtime."""

import re
from datetime import date
from functools import cached_property
from typing import Any

from finchmem.checkout import repository_root
from finchmem.clock import day_of
from finchmem.store.cache.queries import StoredFile
from finchmem.store.state import WRITTEN_DAYS
from finchmem.store.store import Store

_MOST_KEPT = 2000
_LAST_WRITTEN = "last written"
_BLAMED = r"(?m)^([0-9a-f]{40,64}) \d+ (\d+).*\nauthor .*\nauthor-mail .*\nauthor-time (\d+)"


def stated_day(path: str, meta: dict[str, Any]) -> date | None:
    """The day in a file's frontmatter or name. finchmem's own `updated` also moves when old words stay."""
    from finchmem.text.dates import day_in_name

    keys = (
        *(["created"] if "id" in meta else []),
        "updated",
        "updated_at",
        "modified",
        "created",
        "created_at",
        "date",
    )
    days = (day for key in keys if key in meta and (day := day_of(meta[key])) and 1970 <= day.year <= 9000)
    name = path.rpartition("/")[2]
    named = day_in_name(name)
    is_a_daily_page = name == f"{named}.md"  # it may be set up days before it is filled in
    return named if is_a_daily_page else next(days, named)


def modified_day(store: Store, mtime: int) -> date:
    return min(store.today, date.fromordinal(date(1970, 1, 1).toordinal() + max(0, min(mtime, 1 << 37)) // 86_400))


class History:
    """What is known of when a store's undated files were written. Git is asked once, and only if need be."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def day_of_file(self, file: StoredFile) -> date:
        """The latest day on which it can have been written."""
        known = day_of(self._before_stamps.get(file.digest)) or self._committed_day(file.path)
        return min(known or modified_day(self._store, file.mtime), self._store.today)

    def days_of_lines(self, path: str) -> dict[int, date]:
        """The day on which each line was committed, by its number. Empty where git cannot say."""
        from finchmem.git import ask_git

        status, output = ask_git(self._store.root, "blame", "--line-porcelain", "--no-textconv", "--", path)
        committed = re.findall(_BLAMED, output) if status == 0 else []
        return {
            int(line): modified_day(self._store, int(time)) for commit, line, time in committed if commit.strip("0")
        }

    def keep_days(self, days: dict[str, date]) -> None:
        """Note these days by file digest. A stamp changes a file's mtime, and makes none of its words newer."""
        if days:
            kept = [*self._before_stamps.items(), *((digest, str(day)) for digest, day in days.items())]
            WRITTEN_DAYS.write(self._store, dict(kept[-_MOST_KEPT:]))

    @cached_property
    def _before_stamps(self) -> dict[str, Any]:
        return WRITTEN_DAYS.read(self._store)

    def _committed_day(self, path: str) -> date | None:
        """The day on which the file was first committed as it is now; None if it never was."""
        if not self._days:
            return None
        import hashlib

        data = self._store.read_bytes(path) or b""
        blobs = (b"blob %d\0%s" % (len(form), form) for form in (data, data.replace(b"\r\n", b"\n")))
        names = (hashlib.new(kind, blob, usedforsecurity=False) for blob in blobs for kind in ("sha1", "sha256"))
        return next(filter(None, (day_of(self._days.get(name.hexdigest())) for name in names)), None)

    @cached_property
    def _days(self) -> dict[str, str]:
        """By content, so that a rename or a move does not make a file new."""
        from finchmem.sweep.evidence.repository import Repository

        root = self._store.root
        return Repository(root).first_committed(":(icase)*.md") if repository_root(root) else {}


def last_written(store: Store, paths: set[str]) -> dict[str, date]:
    """For hooks, which never ask git: by what a sweep has read of its history, since a clone makes every mtime new."""
    kept, days = store.cache.kept(_LAST_WRITTEN) if paths else {}, {}
    for file in store.cache.files_at(paths):
        digest, day = kept.get(file.path, ("", ""))
        days[file.path] = (digest == file.digest and day_of(day)) or modified_day(store, file.mtime)
    return days


def keep_last_written(store: Store, days: dict[StoredFile, date]) -> None:
    store.cache.keep(
        _LAST_WRITTEN,
        store.cache.kept(_LAST_WRITTEN) | {file.path: (file.digest, str(day)) for file, day in days.items()},
    )
