"""The `history.jsonl` files in which Claude Code and Codex list the prompts of every session."""

from collections.abc import Iterable, Iterator

from finchmem.transcripts.injected import typed_text, without_command
from finchmem.transcripts.records import Record, as_text, as_time
from finchmem.transcripts.session import Session, Turn


def recognises(record: Record) -> bool:
    return record.keys() >= {"display", "project"} or record.keys() >= {"session_id", "ts", "text"}


def read(records: Iterable[Record]) -> Iterator[Session]:
    sessions: dict[tuple[str, str], Session] = {}
    for record in filter(recognises, records):
        name, cwd = as_text(record.get("sessionId") or record.get("session_id")), as_text(record.get("project"))
        session = sessions.setdefault((name, cwd), Session("history", id=name or None, cwd=cwd or None))
        text = without_command(typed_text(record.get("display") or record.get("text")))
        if text and not text.startswith("!"):  # a shell command
            session.turns.append(Turn("user", text, as_time(record.get("timestamp") or record.get("ts"))))
    yield from sessions.values()
