"""Thalarch's SQLite store of lessons."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from finchmem.errors import InputError
from finchmem.importing.entries import Entry, Source, day_in
from finchmem.store.memory import LESSON_KINDS, canonical_type
from finchmem.transcripts.openclaw import connect

MAGIC = b"SQLite format 3\0"
_COLUMNS = {"trigger": "trigger_text", "description": "title", "origin": "source"}
_SAME_NAME = ("kind", "evidence", "transfer", "counterexample", "confidence")


def read_database(data: bytes, file: Path | None, name: str, today: date) -> Source:
    # Even a read-only connection leaves files beside the database, so the file is opened only for its pending log.
    has_log = file and Path(f"{file.resolve()}-wal").exists()
    try:
        with closing(connect(file if file and has_log else data)) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            if not database.execute(
                "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'memories'"
            ).fetchone():
                raise sqlite3.DatabaseError("it has no table `memories`")
            cursor = database.execute("SELECT * FROM memories")
            columns = [column[0].lower() for column in cursor.description]
            rows = [dict(zip(columns, map(_plain, row), strict=True)) for row in cursor]
        if "body" not in columns:
            raise sqlite3.DatabaseError("its memories have no `body`")
    except sqlite3.Error as error:
        raise InputError(f"{name} is no Thalarch store that can be read ({error}). Check the path.") from None
    return Source("a Thalarch store", [_entry(row, name, today) for row in rows])


def _entry(row: dict[str, Any], name: str, today: date) -> Entry:
    created, updated, expires = (day_in(row.get(f"{moment}_at")) for moment in ("created", "updated", "expires"))
    scope, status, kind = (str(row.get(column) or "").lower() for column in ("scope", "status", "kind"))
    fields = {key: row.get(key) for key in _SAME_NAME} | {key: row.get(column) for key, column in _COLUMNS.items()}
    fields |= {"tags": _tags(row.get("tags_json")), "generalizable": row.get("generalizable") in (1, "1") or None}
    fields |= {"created": (created or today).isoformat(), "updated": updated and updated.isoformat()}
    fields["ttl_days"] = expires and max((expires - (created or today)).days, 1)
    left_out = ""
    if status not in ("", "active"):
        left_out = f"it is {status} there"
    elif expires and expires < today:
        left_out = f"it expired on {expires}"
    elif scope in ("session", "ignore"):
        left_out = "it held for one session only"
    is_lesson = kind in LESSON_KINDS or row.get("trigger_text") or canonical_type(kind) == "fact"
    return Entry(
        text=str(row["body"] or row.get("title") or ""),
        origin=name,
        type="lesson" if is_lesson else canonical_type(kind),
        name=str(row.get("title") or ""),
        space=None if scope == "general" else _project_name(str(row.get("project") or "")),
        general=scope == "general",
        fields=fields,
        left_out=left_out,
    )


def _project_name(key: str) -> str | None:
    """A project's key may be its name, its folder or its remote."""
    return re.split(r"[/\\:]", key.rstrip("/\\"))[-1].removesuffix(".git") or None


def _tags(listed: object) -> list[str]:
    try:
        tags = json.loads(str(listed))
    except (ValueError, RecursionError):
        return []
    return [tag for tag in tags if isinstance(tag, str)] if isinstance(tags, list) else []


def _plain(cell: object) -> object:
    return cell.decode(errors="replace") if isinstance(cell, bytes) else cell
