"""Bringing the cache's rows for one folder in step with its files. Secrets are redacted on the way in."""

import contextlib
import json
import os
import sqlite3
import time

from finchmem import progress
from finchmem.errors import StoreError
from finchmem.store import team_files
from finchmem.store.files import read_bytes
from finchmem.store.formats import frontmatter
from finchmem.store.formats.facts import CONFLICT_PROBLEM, has_conflict_markers, read_fact, records_in, stem_of
from finchmem.store.formats.notes import read_statements
from finchmem.store.formats.pages import without_own_lines
from finchmem.store.layout import PAGE_ROLES, Layout, Listing, storable
from finchmem.store.memory import Memory, searchable
from finchmem.store.rejections import rejected_keys
from finchmem.text.encoding import decode
from finchmem.text.plain import digest, fingerprint, fold
from finchmem.text.secrets import find_secrets, open_secrets, redact

_SECOND = 1_000_000_000


def index_folder(
    db: sqlite3.Connection, layout: Layout, prefix: str, before: Listing, files: Listing, started: int
) -> Listing:
    """Index what differs from `before`, and return the listing to compare with next time."""
    changed = sorted(set(files).difference(before))
    for name in {entry[0] for entry in before}.difference(entry[0] for entry in files):
        drop_file(db, storable(prefix + name))
    select = "SELECT path, digest FROM files WHERE path IN (SELECT value FROM json_each(?))"
    known = dict(db.execute(select, [json.dumps([storable(prefix + entry[0]) for entry in changed])]))
    for name, mtime, _, size in progress.track(changed, "Indexing"):
        _index_file(db, layout, prefix + name, size, mtime // _SECOND, known.get(storable(prefix + name)))
    return with_racy_marked(files, changed, started)


def with_racy_marked(files: Listing, changed: Listing, started: int) -> Listing:
    """Another edit could hide behind the timestamp of a very fresh file, so it is listed as one to read again."""
    racy = {name for name, mtime, ctime, _ in changed if _is_racy(mtime, ctime, started)}
    return [(entry[0], 0, 0, -1) if entry[0] in racy else entry for entry in files] if racy else files


def redact_anew(db: sqlite3.Connection, layout: Layout) -> None:
    """Index the files with a secret again, after the user's answers about secrets may have changed."""
    for path, size, mtime in db.execute("SELECT path, size, mtime FROM files WHERE secret").fetchall():
        if os.path.isfile(os.path.join(layout.root, path)):
            drop_file(db, path)
            _index_file(db, layout, path, size, mtime)


def index_again(db: sqlite3.Connection, layout: Layout, path: str) -> None:
    """One file, between scans. The next scan still sees that it changed."""
    drop_file(db, path)
    with contextlib.suppress(OSError, StoreError):
        info = layout.file(path).stat()
        _index_file(db, layout, path, info.st_size, int(info.st_mtime))


def _index_file(
    db: sqlite3.Connection, layout: Layout, real_path: str, size: int, mtime: int, old_digest: str | None = None
) -> None:
    path = storable(real_path)
    data, problem = _read(layout, real_path)
    new_digest = digest(data)
    if old_digest == new_digest and data:
        db.execute("UPDATE files SET mtime = ? WHERE path = ?", [mtime, path])
        return
    if old_digest:
        drop_file(db, path)
    role, memories, text_problem, secret = _parse(layout, path, data, new_digest)
    row = [path, role, new_digest, size, mtime, problem or text_problem, secret]
    db.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    for memory in memories:
        insert_memory(db, memory, cued=role == "fact" or role in PAGE_ROLES)  # logs and documents are history


def _is_racy(mtime: int, ctime: int, started: int) -> bool:
    tick = 2 * _SECOND if mtime % _SECOND == 0 else _SECOND // 40  # whole seconds betray a coarse file system
    return any(started - tick < moment and moment < time.time_ns() + tick for moment in (mtime, ctime))


def _read(layout: Layout, path: str) -> tuple[bytes, str | None]:
    try:
        return (team_files.read_whole if layout.team else read_bytes)(f"{layout.root}/{path}"), None
    except (OSError, ValueError) as error:
        return b"", cause_of(error)


def cause_of(error: OSError | ValueError) -> str:
    return f"it cannot be opened ({error.strerror})" if isinstance(error, OSError) else str(error)


def _parse(layout: Layout, path: str, data: bytes, file_digest: str) -> tuple[str, list[Memory], str | None, bool]:
    role: str = layout.role(path) or "document"
    problem = None
    try:
        original = decode(data)[0]
    except ValueError as error:
        problem = str(error)
        original = "" if b"\0" in data else data.decode("utf-8", "replace")
    if "\r" in original and "\n" not in original:
        original, problem = original.replace("\r", "\n"), "its lines end with CR alone"
    if not original.strip():
        return role, [], problem, False
    text, has_match = _redacted(layout, without_own_lines(original, layout.flat) if role in PAGE_ROLES else original)
    secret = has_match or text != original  # a page's own lines were not searched
    if role in ("fact", "archive") or (role == "document" and not layout.foreign and _is_named(text)):
        fact = read_fact(path, text, file_digest, retired=role == "archive")
        if text != original:  # redaction can break YAML that was sound
            fact.meta.pop("_problem", None)
            problem = problem or read_fact(path, original).meta.get("_problem")
        if problem := problem or fact.meta.get("_problem"):
            fact.meta["_problem"] = problem
        if role != "archive":
            return "fact", [team_files.as_the_teams(fact) if layout.team else fact], problem, secret
        was_fact = _is_named(text) or records_in(fact, "Retired")
        return role, [fact] if was_fact else [], None, secret
    problem = CONFLICT_PROBLEM if has_conflict_markers(text) else problem
    if not layout.foreign:  # Cursor's heads, such as `globs: *.ts`, are not YAML and are not meant to be
        problem = problem or frontmatter.parse(original).problem
    notes = [
        found.note._replace(text=found.text, body=found.text)
        for found in read_statements(layout, path, text, file_digest)
    ]
    return role, notes, problem, secret


def _redacted(layout: Layout, text: str) -> tuple[str, bool]:
    """The text less its secrets, and whether the detector matched at all. What the user called no secret stays."""
    if not (found := find_secrets(text)):
        return text, False
    cleared = rejected_keys(layout) if any(secret.doubtful for secret in found) else set()
    return redact(text, lambda rest: open_secrets(rest, cleared)), True


def _is_named(text: str) -> bool:
    return bool({"name", "description"} & frontmatter.parse(text).meta.keys())


def insert_memory(db: sqlite3.Connection, memory: Memory, cued: bool = True) -> None:
    of_fact: tuple[object, ...] = (None,) * 4
    if memory.kind == "fact":
        fact_id, written = memory.meta.get("id"), memory.written
        of_fact = fold(memory.name), fold(stem_of(memory.path)), fact_id and str(fact_id), written and str(written)
    row = (*memory[:11], json.dumps(memory.meta), fingerprint(memory.text), *of_fact)
    number = db.execute(f"INSERT INTO memories VALUES (NULL{', ?' * 17})", row).lastrowid
    if memory.status != "retired":
        db.execute("INSERT INTO search (rowid, head, body) VALUES (?, ?, ?)", (number, *searchable(memory)))
        if cued:
            db.execute("INSERT INTO uncued VALUES (?)", [number])


def drop_file(db: sqlite3.Connection, path: str) -> None:
    db.execute("DELETE FROM search WHERE rowid IN (SELECT id FROM memories WHERE path = ?)", [path])
    for table in ("cues", "uncued"):
        db.execute(f"DELETE FROM {table} WHERE memory IN (SELECT id FROM memories WHERE path = ?)", [path])
    for table in ("memories", "derived", "files"):
        db.execute(f"DELETE FROM {table} WHERE path = ?", [path])
