"""OpenCode's sessions, which are all rows of one SQLite database.

One session goes by the path `DATABASE/SESSION_ID`, so that it is found, ordered and read like any other's file.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from finchmem.transcripts.hosts import opencode_database
from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.openclaw import connect
from finchmem.transcripts.records import Record, as_record, as_text, as_time, parse_record
from finchmem.transcripts.session import Session, Turn
from finchmem.transcripts.source import Unreadable

# A session with a parent is a sub-agent's, whose prompts a model wrote.
_SESSIONS = "SELECT * FROM session WHERE parent_id IS NULL AND (?1 IS NULL OR id = ?1) ORDER BY time_created"
_PARTS = (
    "SELECT m.id, m.time_created, m.data AS message, p.data AS part FROM message m JOIN part p ON p.message_id = m.id "
    "WHERE m.session_id = ? ORDER BY m.time_created, m.id, p.id"
)
_LAST_CHANGE = "SELECT max(time_updated) AS time FROM part WHERE session_id = ?"
_TABLES = "SELECT name FROM sqlite_master WHERE name IN ('session', 'message', 'part')"


def names_a_session(path: Path) -> bool:
    return path.name.startswith("ses_") and os.path.isfile(path.parent)


def recognises(database: Path | bytes) -> bool:
    with suppress(Unreadable):
        return len(list(_rows(database, _TABLES))) == 3
    return False


def session_folders() -> dict[Path, str]:
    """Each session on this machine, with the folder in which it ran."""
    database = opencode_database()
    with suppress(Unreadable):
        rows = _rows(database, _SESSIONS, None) if os.path.isfile(database) else ()
        return {database / str(row["id"]): as_text(row.get("directory")) for row in rows}
    return {}


def last_change(path: Path) -> int | None:
    """In nanoseconds; None for a session in which nothing was said."""
    with suppress(Unreadable):
        (row,) = _rows(path.parent, _LAST_CHANGE, path.name)
        return row["time"] * 1_000_000 if isinstance(row["time"], int) else None
    return None


def read_database(database: Path | bytes, only: str | None = None) -> list[Session]:
    """Every session, the oldest first, or the one with this id."""
    sessions = [_session(database, row) for row in _rows(database, _SESSIONS, only)]
    if only and not sessions:
        raise Unreadable("the database has no such session. Check its id")
    return sessions or [Session("opencode")]


def _session(database: Path | bytes, row: Record) -> Session:
    session = Session("opencode", id=str(row["id"]), cwd=as_text(row.get("directory")) or None)
    undone_from = _json(row.get("revert")).get("messageID")
    # `opencode run` leaves no mark but this: it forbids questions, having nobody to ask.
    rules = _json(f'{{"rules": {row.get("permission") or "[]"}}}').get("rules") or []
    scripted = {"permission": "question", "pattern": "*", "action": "deny"} in rules
    for message_id, group in groupby(_rows(database, _PARTS, row["id"]), key=lambda part: part["id"]):
        if message_id == undone_from:
            break
        rows = list(group)
        message, parts = _json(rows[0]["message"]), [_json(each["part"]) for each in rows]
        for part in parts:
            session.visit_for_tool(as_record(as_record(part.get("state")).get("input")), session.cwd)
        if text := _said(message, parts):
            role = as_text(message["role"])
            session.turns.append(
                Turn(role, text, as_time(rows[0]["time_created"]), scripted=scripted and role == "user")
            )
    return session


def _said(message: Record, parts: list[Record]) -> str:
    """Synthetic parts hold attached files and what plugins add, finchmem's own capsules among them."""
    shown = (
        part for part in parts if part.get("type") == "text" and not (part.get("synthetic") or part.get("ignored"))
    )
    text = "\n".join(as_text(part.get("text")) for part in shown)
    if message.get("role") == "user":
        return typed_text(text)
    return visible_prose(text) if message.get("role") == "assistant" and message.get("summary") is not True else ""


def _json(cell: object) -> Record:
    return parse_record(as_text(cell))


def _rows(database: Path | bytes, query: str, *parameters: object) -> Iterator[dict[str, Any]]:
    try:
        with closing(connect(database)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.row_factory = sqlite3.Row
            yield from map(dict, connection.execute(query, parameters))
    except sqlite3.Error as error:
        raise Unreadable(f"it is a database, but not a readable one of OpenCode's ({error}). Check the path") from error
