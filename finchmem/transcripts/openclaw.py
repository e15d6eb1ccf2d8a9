"""Sessions of OpenClaw, and of pi, whose format it uses: a log each, or many in one SQLite database."""

import io
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any

from finchmem.transcripts.branches import ROOT, Branches
from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.records import (
    Record,
    Records,
    as_record,
    as_text,
    as_time,
    joined_text,
    parse_record,
    records_in,
)
from finchmem.transcripts.session import Session, Turn
from finchmem.transcripts.source import MAX_RECORD_CHARS, ZSTD_MAGIC, Unreadable, unpacked

_JOB_OPENINGS = ("[cron:", "[hook:")  # before the prompt of a scheduled job or a webhook
_OPENCLAW_SIGNS = ("⟦openclaw:ctx⟧", "(untrusted metadata):", "HEARTBEAT.md", "[OpenClaw ", "<active_memory_plugin>")

_EVENTS = "SELECT session_id, event_json, * FROM transcript_events ORDER BY session_id, seq"
_HEADERS = "SELECT min(seq), event_json, * FROM transcript_events GROUP BY session_id"


def recognises(record: Record) -> bool:
    kind = record.get("type")
    if kind == "session":
        return "cwd" in record or "version" in record
    return kind == "message" and "role" in as_record(record.get("message"))


def read(records: Iterable[Record]) -> Iterator[Session]:
    session, tree, linked = Session("pi"), Branches(), False
    for record in records:
        if record.get("type") == "session":
            if turns := tree.live_turns():
                session.turns = turns
                yield session
            session, tree, linked = Session("pi"), Branches(), False
            session.id, session.cwd = as_text(record.get("id")) or None, as_text(record.get("cwd")) or None
            session.started = as_time(record.get("timestamp"))
            continue
        parent = tree.node_of(record.get("parentId"))
        linked |= parent is not None
        # In a log that links its entries, a second root is the first message written anew.
        is_root = linked and record.get("type") in ("message", "branch_summary") and record.get("parentId", "") is None
        tree.fork(ROOT if is_root else parent)
        tree.name(record.get("id"), tree.current)
        if record.get("type") == "message":
            message = as_record(record.get("message"))
            if turn := _turn(message, record.get("timestamp")):
                tree.add(turn)
            for block in records_in(message.get("content")):
                session.visit_for_tool(as_record(block.get("arguments")), session.cwd)
            if message.get("role") == "user" and session.format == "pi" and _is_openclaw(message):
                session.format = "openclaw"
    session.turns = tree.live_turns()
    yield session


def _turn(message: Record, stamp: object) -> Turn | None:
    role, text = message.get("role"), ""
    if role == "assistant":
        text = visible_prose(message.get("content"))
    elif role == "user" and as_record(message.get("provenance")).get("kind") in (None, "external_user"):
        text = typed_text(message.get("content"))
    if not text:
        return None
    time = as_time(stamp) or as_time(message.get("timestamp"))
    return Turn(as_text(role), text, time, scripted=role == "user" and text.startswith(_JOB_OPENINGS))


def _is_openclaw(message: Record) -> bool:
    text = joined_text(message.get("content"))
    return "provenance" in message or any(map(text.__contains__, _OPENCLAW_SIGNS))


def read_database(database: Path | bytes) -> list[Session]:
    """Every session, the oldest first."""
    sessions = []
    for session_id, rows in groupby(_rows(database, _EVENTS), key=lambda row: row[0]):
        records = Records()
        for session in read(records.in_lines(f"{_entry(row)}\n" for row in rows)):
            session.format, session.id = "openclaw", session.id or str(session_id)
            session.warnings += records.warnings()
            sessions.append(session)
    return sorted(sessions, key=_started)


def database_folders(database: Path) -> list[str]:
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
