"""Vectors on disk, each under a digest of its model and its text. The file can be deleted at any time."""

import sqlite3
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from finchmem.errors import StoreError, advice_for
from finchmem.store.cache.database import is_damage

T = TypeVar("T")


class VectorFile:
    def __init__(self, file: Path) -> None:
        self._file = file

    def read(self) -> dict[str, bytes]:
        return self._run(lambda db: dict(db.execute("SELECT key, vector FROM vectors")))

    def add(self, vectors: Mapping[str, bytes]) -> None:
        self._run(lambda db: db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", vectors.items()))

    def remove(self, keys: Collection[str]) -> None:
        if keys:
            self._run(lambda db: db.executemany("DELETE FROM vectors WHERE key = ?", [(key,) for key in keys]))

    def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            try:
                return self._attempt(work)
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    raise
                self._file.unlink(missing_ok=True)
                return self._attempt(work)
        except (sqlite3.DatabaseError, OSError) as error:
            raise StoreError(f"Cannot use {self._file}: {error}. {advice_for(error)}") from None

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if not self._file.exists():
            self._file.touch(0o600)
        with closing(sqlite3.connect(self._file, timeout=2)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute("PRAGMA secure_delete = ON")
            db.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB)")
            return work(db)
