"""Reading a transcript of any format, told by its content and never by its name."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from finchmem.errors import InputError
from finchmem.transcripts import (
    aider,
    chatgpt,
    claude_ai,
    claude_code,
    codex,
    cursor,
    gemini,
    history,
    messages,
    pi,
    plain,
    specstory,
)
from finchmem.transcripts.fields import Record, as_list, as_record
from finchmem.transcripts.injected import well_formed
from finchmem.transcripts.records import Records, looks_like_json
from finchmem.transcripts.session import Session
from finchmem.transcripts.source import Unreadable, check_size, lines_of, open_text

_SQLITE_MAGIC = b"SQLite format 3\0"
# The first reader to recognise a record takes the file, so the loosest shapes come last.
_JSON_READERS = (codex, pi, cursor, gemini, chatgpt, claude_ai, history, messages, claude_code)


def read_session(path: Path) -> Session:
    """The conversation in a file; several are joined into one. Raises InputError for what cannot be read."""
    return _joined(read_sessions(path))


def read_sessions(path: Path) -> list[Session]:
    """Each conversation in a file: at least one, and several for exports, histories and OpenClaw's database."""
    with _reporting(str(path)):
        if path.is_dir():
            raise Unreadable("it is a folder. Name one transcript in it")
        with path.open("rb") as file:
            if not file.seekable():
                return _read(io.BytesIO(file.read()))
            check_size(path.stat().st_size)
            return _read(file, path)


def read_bytes(data: bytes, name: str = "stdin") -> Session:
    """As `read_session`, for a transcript in memory. Errors call it `name`."""
    with _reporting(name):
        return _joined(_read(io.BytesIO(data)))


def read_messages(data: bytes, name: str = "stdin") -> tuple[list[Record], Record | None]:
    """A message array untouched, with the other keys of the object around it, if there is one.

    Any other format gives its turns as plain messages.
    """
    session = read_bytes(data, name)
    if session.format != "messages":
        return [{"role": turn.role, "content": turn.text} for turn in session.turns], None
    if session.warnings:  # a part of the array would pass for the whole
        raise InputError(f"Cannot read {name}: its JSON is cut off or damaged. Save or export it again.")
    head, stream = open_text(io.BytesIO(data))
    text = stream.read()
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        document = list(Records().in_stream(head, io.StringIO(text)))
    envelope = None
    if isinstance(document, dict) and "role" not in document:
        envelope = {key: value for key, value in document.items() if key != "messages"}
        document = document.get("messages", document.get("conversations"))
    found = [as_record(item) for item in (document if isinstance(document, list) else [document])]
    flat = chain.from_iterable([item] if "role" in item else as_list(item.get("messages", [item])) for item in found)
    return [item for item in map(as_record, flat) if "role" in item or "type" in item], envelope


@contextmanager
def _reporting(name: str) -> Iterator[None]:
    shown = name if name.isprintable() else ascii(name)
    try:
        yield
    except Unreadable as error:
        raise InputError(f"Cannot read {shown}: {error.message}.") from error
    except OSError as error:
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else (error.strerror or str(error))
        raise InputError(f"Cannot read {shown}: {cause.lower()}. Check the path.") from error


def _read(file: IO[bytes], path: Path | None = None) -> list[Session]:
    if file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC:
        from finchmem.transcripts import openclaw_db

        return openclaw_db.read(path or _SQLITE_MAGIC + file.read()) or [Session("openclaw")]
    head, stream = open_text(file)
    with stream:
        sessions = _read_json(head, stream) if looks_like_json(head) else list(_read_text(head, lines_of(stream)))
    for session in sessions:
        session.id = session.id and well_formed(session.id)
        session.cwd = session.cwd and well_formed(session.cwd)
    return sessions


def _read_text(head: str, lines: Iterator[str]) -> Iterator[Session]:
    if aider.recognises_text(head):
        return aider.read_text(head, lines)
    if cursor.recognises_text(head):
        return cursor.read_text(lines)
    if specstory.recognises_text(head):
        return specstory.read_text(lines)
    return plain.read_text(head, lines)


def _read_json(head: str, stream: IO[str]) -> list[Session]:
    source = Records()
    records = source.in_stream(head, stream)
    sessions: list[Session] = []
    for first in records:
        if reader := next((each for each in _JSON_READERS if each.recognises(first)), None):
            sessions = list(reader.read(chain([first], records)))
    if sessions:
        sessions[-1].warnings += source.warnings()
        return sessions
    if source.too_deep:
        raise Unreadable("its JSON is nested too deeply to be a transcript. Check the file")
    if source.cut_off or source.skipped:
        raise Unreadable("its JSON is cut off or damaged before the first whole message. Save or export it again")
    raise Unreadable('it is JSON, but holds no conversation of a known shape. Give messages with "role" and "content"')


def _joined(sessions: list[Session]) -> Session:
    if len(sessions) == 1:
        return sessions[0]
    folders = {session.cwd for session in sessions}
    return Session(
        sessions[0].format,
        [turn for session in sessions for turn in session.turns],
        cwd=folders.pop() if len(folders) == 1 else None,
        warnings=list(dict.fromkeys(warning for session in sessions for warning in session.warnings)),
    )
