"""The cache's tables and connection. They follow every hand edit, and can be deleted at any time."""

import contextlib
import marshal
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

from finchmem.errors import StoreError, advice_for
from finchmem.store.files import read_bytes
from finchmem.store.layout import Layout, Listing, storable
from finchmem.store.memory import TEAM_PREFIX, Memory
from finchmem.store.rejections import rejections_version
from finchmem.text.plain import digest

# Raise it whenever the tables change, or anything that is derived from a file would come out differently.
VERSION = 25
_REJECTIONS = "/rejections"  # a row of `folders` that no folder can have
_SCAN = "/scan"  # another: how many files the last scan found, and when each folder had last changed
# A hook scans a store of up to so many files always, and one of up to so many when a file was added or removed.
_ALWAYS_SCANNED, _SCANNED_ON_CHANGE = 500, 5000

TOKENIZER = "porter unicode61 remove_diacritics 2"
_SCHEMA = f"""
CREATE TABLE folders (prefix TEXT PRIMARY KEY, listing BLOB);
CREATE TABLE files (path TEXT PRIMARY KEY, role TEXT, digest TEXT, size INTEGER, mtime INTEGER, problem TEXT,
                    secret INTEGER) WITHOUT ROWID;
CREATE INDEX files_by_role ON files (role);
CREATE TABLE memories (id INTEGER PRIMARY KEY, path TEXT, line INTEGER, kind TEXT, name TEXT, type TEXT, space TEXT,
                       status TEXT, text TEXT, description TEXT, body TEXT, digest TEXT, meta TEXT,
                       fingerprint TEXT, folded_name TEXT, folded_stem TEXT, fact_id TEXT, written TEXT);
CREATE INDEX memories_by_path ON memories (path);
CREATE INDEX memories_by_name ON memories (folded_name) WHERE folded_name IS NOT NULL;
CREATE INDEX memories_by_stem ON memories (folded_stem) WHERE folded_stem IS NOT NULL;
CREATE INDEX memories_by_id ON memories (fact_id) WHERE fact_id IS NOT NULL;
CREATE INDEX memories_by_wording ON memories (fingerprint);
CREATE INDEX memories_with_links ON memories (kind) WHERE instr(body, '[[');
CREATE INDEX memories_with_ttl ON memories (path) WHERE instr(meta, '"ttl_days"');
CREATE VIRTUAL TABLE search USING fts5 (head, body, tokenize = '{TOKENIZER}');
CREATE TABLE derived (path TEXT, key TEXT, value TEXT, PRIMARY KEY (path, key)) WITHOUT ROWID;
CREATE TABLE cues (key TEXT, space TEXT, memory INTEGER, cue TEXT, guard INTEGER,
                   PRIMARY KEY (key, space, memory, cue)) WITHOUT ROWID;
CREATE INDEX cues_by_memory ON cues (memory);
CREATE TABLE uncued (memory INTEGER PRIMARY KEY);
PRAGMA user_version = {VERSION};
"""

T = TypeVar("T")


class Database:
    """Only modules of `store` give it SQL. Everything else asks `Cache` by name."""

    def __init__(self, layout: Layout, file: Path) -> None:
        self._layout = layout
        self._file = file
        self.seed: Path | None = None  # a cache of mostly the same files, from which a missing one starts
        self._db: sqlite3.Connection | None = None
        self._trusting = False
        self.scan_state: Literal["trusted", "outdated"] | None = None  # where the scan was left out
        self.mended = False  # `is_current` found a file changed

    def trust_last_scan(self) -> None:
        """For a hook: leave out the scan of a large store. What is served must then pass `is_current`."""
        self._trusting = True

    def is_current(self, memory: Memory) -> bool:
        """Whether its file still has the bytes that it was read from. If not, the file is indexed again."""
        if not self.scan_state:
            return True
        with contextlib.suppress(OSError, ValueError, StoreError):
            if digest(read_bytes(self._layout.file(memory.path))) == memory.digest:
                return True
        from finchmem.store.cache.indexing import index_again

        def work(db: sqlite3.Connection) -> None:
            with writing(db):
                index_again(db, self._layout, memory.path)

        self.run(self._refresh if memory.path.startswith(TEAM_PREFIX) else work)  # a team's files have their own reader
        self.mended = True
        return False

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        return self.run(lambda db: db.execute(sql, parameters).fetchall())

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do something with the up-to-date database. Damage can show at any query, so it is mended here."""
        try:
            try:
                return work(self._db or self._open())
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    raise
                self.discard()
                return work(self._open())
        except sqlite3.DatabaseError as error:
            self.close()
            raise StoreError(f"Cannot use the cache {self._file}: {error}. {advice_for(error)}") from None

    def write(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        def work(db: sqlite3.Connection) -> None:
            with writing(db):
                db.executemany(sql, rows)

        self.run(work)

    def close(self) -> None:
        """The next query looks at the files again."""
        if self._db:
            self._db.close()
        self._db = None

    def discard(self) -> None:
        self.close()
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{self._file}{suffix}").unlink(missing_ok=True)

    def _open(self) -> sqlite3.Connection:
        if not self._file.exists():
            self._create()
        db = self._db = sqlite3.connect(self._file, timeout=120, isolation_level=None)
        db.execute("PRAGMA synchronous = OFF")  # a torn cache is rebuilt, so it is not worth waiting for the disk
        db.execute("PRAGMA cache_size = -32000")  # kB at most, or a large store's pages are read over and over
        db.execute("PRAGMA secure_delete = ON")  # or some builds of SQLite keep a removed text in the file's free pages
        if db.execute("PRAGMA user_version").fetchone()[0] != VERSION:
            with writing(db):
                version = db.execute("PRAGMA user_version").fetchone()[0]
                if version not in (0, VERSION):
                    raise sqlite3.DatabaseError("made by another version")
                for statement in _SCHEMA.split(";") if version == 0 else ():
                    db.execute(statement)
        self.scan_state = self._state_of_last_scan(db) if self._trusting else None
        if not self.scan_state:
            self._refresh(db)
        return db

    def _state_of_last_scan(self, db: sqlite3.Connection) -> Literal["trusted", "outdated"] | None:
        """None where the store must be scanned now."""
        row = db.execute("SELECT listing FROM folders WHERE prefix = ?", [_SCAN]).fetchone()
        scan = _unpack(self._layout, row[0]) if row else []
        files = sum(count for *_, count in scan)
        if files <= _ALWAYS_SCANNED:
            return None
        if all(changed == _changed_at(self._layout, prefix) for prefix, changed, *_ in scan):
            return "trusted"
        return "outdated" if files > _SCANNED_ON_CHANGE else None

    def _create(self) -> None:
        seed, self.seed = self.seed, None  # used once, since it may be damaged itself
        for file in filter(None, (seed, self._file)):
            file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._file.touch(0o600)
        if seed and seed.exists():
            old, new = sqlite3.connect(seed), sqlite3.connect(self._file, timeout=120)
            with contextlib.closing(old), contextlib.closing(new):
                old.backup(new)

    def _index(self, db: sqlite3.Connection, prefix: str, before: Listing, files: Listing, started: int) -> Listing:
        from finchmem.store.cache.indexing import index_folder

        return index_folder(db, self._layout, prefix, before, files, started)

    def _refresh_folder(self, db: sqlite3.Connection, prefix: str, scan: Callable[[], Listing]) -> None:
        """One folder, where the others are taken on trust."""
        started, files = time.time_ns(), scan()
        select = "SELECT listing FROM folders WHERE prefix = ?"
        if db.execute(select, [prefix]).fetchone() != (_pack(self._layout, files),):
            with writing(db):
                known = db.execute(select, [prefix]).fetchone()
                indexed = self._index(db, prefix, _unpack(self._layout, known[0]) if known else [], files, started)
                db.execute("INSERT OR REPLACE INTO folders VALUES (?, ?)", [prefix, _pack(self._layout, indexed)])

    def _refresh(self, db: sqlite3.Connection) -> None:
        started = time.time_ns()
        found = dict(self._layout.scan())
        listings = {storable(prefix): _pack(self._layout, files) for prefix, files in found.items()}
        rejections = rejections_version(self._layout)
        scan = _pack(self._layout, _summary(self._layout, found, started))
        if listings | {_REJECTIONS: rejections, _SCAN: scan} == dict(db.execute("SELECT prefix, listing FROM folders")):
            return
        from finchmem.store.cache.indexing import redact_anew

        with writing(db):
            known = dict(db.execute("SELECT prefix, listing FROM folders"))
            known.pop(_SCAN, None)
            db.execute("INSERT OR REPLACE INTO folders VALUES (?, ?)", [_SCAN, scan])
            if known.pop(_REJECTIONS, None) != rejections:
                redact_anew(db, self._layout)
                db.execute("INSERT OR REPLACE INTO folders VALUES (?, ?)", [_REJECTIONS, rejections])
            for prefix in sorted(found.keys() | (known.keys() - listings.keys())):
                key = storable(prefix)
                if known.get(key) != listings.get(key):
                    before = _unpack(self._layout, known[key]) if key in known else []
                    indexed = self._index(db, prefix, before, found.get(prefix, []), started)
                    db.execute("DELETE FROM folders WHERE prefix = ?", [key])
                    if prefix in found:
                        db.execute("INSERT INTO folders VALUES (?, ?)", [key, _pack(self._layout, indexed)])


def _summary(layout: Layout, found: dict[str, Listing], started: int) -> Listing:
    """A listing of the folders, with their numbers of files. One that changed during the scan will not be trusted."""
    if sum(map(len, found.values())) <= _ALWAYS_SCANNED:
        return []
    times = {prefix: _changed_at(layout, prefix) for prefix in sorted(found)}
    return [
        (prefix, 0 if started <= at <= time.time_ns() else at, 0, len(found[prefix])) for prefix, at in times.items()
    ]


def _changed_at(layout: Layout, prefix: str) -> int:
    try:
        return os.stat(layout.top(prefix) / prefix).st_mtime_ns
    except OSError:
        return -1


def _pack(layout: Layout, files: Listing) -> bytes:
    """A folder's listing as bytes, so that one comparison says whether anything in it changed."""
    return marshal.dumps((layout.flat, files), 2)  # format 2 does not depend on reference counts


def _unpack(layout: Layout, packed: bytes) -> Listing:
    with contextlib.suppress(ValueError, EOFError, TypeError):
        flat, files = marshal.loads(packed)
        if flat == layout.flat:
            return list(files)
    raise sqlite3.DatabaseError("made for another layout")


@contextlib.contextmanager
def writing(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """Whether starting the file afresh could help. It cannot while another process holds it, or the disk is full."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL)
