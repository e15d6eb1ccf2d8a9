"""Reading a transcript of any format, told by its content and never by its name."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO

from finchmem.errors import InputError
from finchmem.text.plain import one_or_many
from finchmem.transcripts import (
    aider,
    chat_exports,
    claude_code,
    codex,
    cursor,
    gemini,
    messages,
    openclaw,
    opencode,
    prompt_history,
    specstory,
)
from finchmem.transcripts.hosts import file_bytes
from finchmem.transcripts.injected import well_formed
from finchmem.transcripts.records import TOO_DEEP, Record, Records, as_list, as_record, as_time, looks_like_json
from finchmem.transcripts.session import Session, dated_and_identified
from finchmem.transcripts.source import (
    MAX_RECORD_CHARS,
    Unreadable,
    check_record_size,
    check_size,
    lines_of,
    open_text,
    spooled,
)

_SQLITE_MAGIC = b"SQLite format 3\0"
_MOST_FORKS = 20  # how far a fork of a fork is followed back
_WRAPPER = re.compile(r"(?>(?:(?:(?://|#|```|~~~)[^\n]*+\n|(?s:/\*.*?\*/|<!--.*?-->))\s*+)+)(?=\[\s*\{|\{)")
# The first reader to recognise a record takes the file, so the loosest shapes come last.
_JSON_READERS = (codex, openclaw, cursor, gemini, chat_exports, prompt_history, messages, claude_code)


def read_session(path: Path, scripts: bool = True) -> Session:
    """The conversation in a file; several are joined into one. Raises InputError for what cannot be read."""
    return _joined(read_sessions(path, scripts))


def read_sessions(path: Path, scripts: bool = True) -> list[Session]:
    """Each conversation in a file: at least one, and several for exports, histories and OpenClaw's database.

    Pass `scripts=False` for a file that the user did not name: it leaves out the prompts of scripts and scheduled jobs.
    """
    with _reporting(str(path)):
        sessions = _read_file(path)
        for session in sessions:
            _complete_from_disk(session, path)
        return [_finished(session, scripts) for session in sessions]


def read_bytes(data: bytes, name: str = "stdin") -> Session:
    """As `read_session`, for a transcript in memory. Errors call it `name`."""
    with _reporting(name):
        return _joined([_finished(session, scripts=True) for session in _read(io.BytesIO(data))])


def read_messages(data: bytes, name: str = "stdin") -> tuple[list[Record], Record | None]:
    """A message array untouched, with the other keys of the object around it, if there is one.

    Any other format gives its turns as plain messages.
    """
    session = read_bytes(data, name)
    if session.format != "messages":
        return [{"role": turn.role, "content": turn.text} for turn in session.turns], None
    if session.warnings:  # a part of the array would pass for the whole
        raise InputError(f"Cannot read {name}: its JSON is cut off or damaged. Save or export it again.")
    head, stream = _unwrapped(*open_text(io.BytesIO(data)))
    text = stream.read()
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        document = list(Records().in_stream(head, io.StringIO(text)))
    envelope = None
    if isinstance(document, dict) and "role" not in document:
        envelope = {key: value for key, value in document.items() if key != "messages"}
        document = document.get("messages", document.get("conversations"))
    found = [as_record(item) for item in one_or_many(document)]
    flat = chain.from_iterable([item] if "role" in item else as_list(item.get("messages", [item])) for item in found)
    return [item for item in map(as_record, flat) if "role" in item or "type" in item], envelope


@contextmanager
def _reporting(name: str) -> Iterator[None]:
    shown = name if name.isprintable() else ascii(name)
    try:
        yield
    except Unreadable as error:
        raise InputError(f"Cannot read {shown}: {error.message}.") from error
    except MemoryError:
        raise InputError(f"Cannot read {shown}: it does not fit in memory. Split it.") from None
    except OSError as error:
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else (error.strerror or str(error))
        raise InputError(f"Cannot read {shown}: {cause.lower()}. Check the path.") from error


def _read_file(path: Path) -> list[Session]:
    if opencode.names_a_session(path):
        return opencode.read_database(path.parent, path.name)
    if path.is_dir():
        raise Unreadable("it is a folder. Name one transcript in it")
    with path.open("rb") as file:
        if not file.seekable():
            with spooled(file) as copy:
                return _read(copy)
        check_size(path.stat().st_size)
        return _read(file, path)


def _complete_from_disk(session: Session, path: Path, forks: int = 0) -> None:
    """Add what only the file's name, its age and its neighbours tell."""
    session.file = os.path.abspath(path)
    if session.format == "specstory" or (session.format == "text" and len(session.turns) > 1):
        # The age of such a file is that of its checkout.
        session.started = session.started or specstory.start_in(path.name)
    elif session.format == "cursor" and not any(turn.time for turn in session.turns):
        session.started = as_time(path.stat().st_mtime)
    elif session.format == "gemini":
        session.visit(file_bytes(path.parent.parent / ".project_root").decode(errors="replace").strip())
    elif session.forked_from and forks < _MOST_FORKS and (origin := codex.parent_file(path, session.forked_from)):
        with suppress(InputError, OSError):
            parent = _read_file(origin)[0]
            _complete_from_disk(parent, origin, forks + 1)
            codex.date_copies(session, parent)


def _finished(session: Session, scripts: bool) -> Session:
    session.id = session.id and well_formed(session.id)
    session.cwd = session.cwd and well_formed(session.cwd)
    session.visit(session.cwd)
    session.folders = list(dict.fromkeys(map(well_formed, session.folders)))
    session.turns = [turn for turn in dated_and_identified(session) if scripts or not turn.scripted]
    if any(turn.scripted for turn in session.turns):
        session.warnings.append("A script or a scheduled job may have written the prompts of this session.")
    return session


def _read(file: IO[bytes], path: Path | None = None) -> list[Session]:
    if file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC:
        database = path or _SQLITE_MAGIC + file.read()
        if opencode.recognises(database):
            return opencode.read_database(database)
        return openclaw.read_database(database) or [Session("openclaw")]
    head, stream = _unwrapped(*open_text(file))
    with stream:
        return _read_json(head, stream) if looks_like_json(head) else list(_read_text(head, lines_of(stream)))


def _unwrapped(head: str, stream: IO[str]) -> tuple[str, IO[str]]:
    """The JSON alone, where a conversation was saved in a code fence or under comments and nothing else follows."""
    wrapper = _WRAPPER.match(head)
    if not wrapper or looks_like_json(head):
        return head, stream
    with stream:
        text = stream.read(MAX_RECORD_CHARS + 1)
    check_record_size(len(text))
    body = text.lstrip()[wrapper.end() :].rstrip().rstrip("`~")
    source = Records()
    with suppress(Unreadable):
        records = list(source.in_stream(body[: len(head)], io.StringIO(body)))
        known = [record for record in records if any(reader.recognises(record) for reader in _JSON_READERS)]
        is_example = body.startswith("{") and len(records) == 1 and "role" in records[0]
        if known and not is_example and not source.warnings():
            return body[: len(head)], io.StringIO(body)
    return head, io.StringIO(text)


def _read_text(head: str, lines: Iterator[str]) -> Iterator[Session]:
    if aider.recognises_text(head):
        return aider.read_text(head, lines)
    if cursor.recognises_text(head):
        return cursor.read_text(lines)
    if specstory.recognises_text(head):
        return specstory.read_text(lines)
    return messages.read_text(head, lines)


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
        raise Unreadable(TOO_DEEP)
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
        folders=list(dict.fromkeys(folder for session in sessions for folder in session.folders)),
        file=sessions[0].file,
    )
