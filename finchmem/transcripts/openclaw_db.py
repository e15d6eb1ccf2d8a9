"""OpenClaw's SQLite store, which holds the entries of many pi sessions."""

import io
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any

from finchmem.transcripts import pi
from finchmem.transcripts.fields import as_text
from finchmem.transcripts.records import Records, parse_record
from finchmem.transcripts.session import Session
from finchmem.transcripts.source import MAX_RECORD_CHARS, ZSTD_MAGIC, Unreadable, unpacked

_EVENTS = "SELECT session_id, event_json, * FROM transcript_events ORDER BY session_id, seq"
_HEADERS = "SELECT min(seq), event_json, * FROM transcript_events GROUP BY session_id"


def read(database: Path | bytes) -> list[Session]:
    """Every session, the oldest first."""
    sessions = []
    for session_id, rows in groupby(_rows(database, _EVENTS), key=lambda row: row[0]):
        records = Records()
        for session in pi.read(records.in_lines(f"{_entry(row)}\n" for row in rows)):
            session.format, session.id = "openclaw", session.id or str(session_id)
            session.warnings += records.warnings()
            sessions.append(session)
    return sorted(sessions, key=_started)


def folders(database: Path) -> list[str]:
    """The folders in which the sessions ran."""
    return [as_text(parse_record(_entry(row)).get("cwd")) for row in _rows(database, _HEADERS)]


def _started(session: Session) -> float:
    return next((turn.time.timestamp() for turn in session.turns if turn.time and turn.time.tzinfo), 0)


def _rows(database: Path | bytes, query: str) -> Iterator[Any]:
    try:
        with closing(connect(database)) as connection:
            connection.text_factory = lambda data: (
                data if data.startswith(ZSTD_MAGIC) else data.decode(errors="replace")
            )
            yield from connection.execute(query)
    except sqlite3.Error as error:
        raise Unreadable(f"it is a database, but not a readable one of OpenClaw's ({error}). Check the path") from error


def connect(database: Path | bytes) -> sqlite3.Connection:
    if isinstance(database, Path):
        return sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)
    connection = sqlite3.connect(":memory:")
    # Bytes 18 and 19 may ask for a write-ahead log, which a copy in memory cannot have.
    connection.deserialize(database[:18] + b"\1\1" + database[20:])
    return connection


def _entry(row: tuple[object, ...]) -> str:
    """A row's JSON. Compressed, it may stand in a column of its own."""
    value = row[1] or next((cell for cell in row if isinstance(cell, bytes) and cell.startswith(ZSTD_MAGIC)), "")
    if not isinstance(value, bytes):
        return str(value)
    try:
        return unpacked(io.BytesIO(value)).read(MAX_RECORD_CHARS).decode(errors="replace")
    except Unreadable:
        return "damaged"  # not JSON, so it is counted with the other unreadable entries
