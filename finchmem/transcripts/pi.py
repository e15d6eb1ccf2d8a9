"""Sessions of pi, and of OpenClaw, which builds on it."""

from collections.abc import Iterable, Iterator

from finchmem.transcripts.branches import ROOT, Branches
from finchmem.transcripts.fields import Record, as_record, as_text, as_time, joined_text, records_in
from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.session import Session, Turn

_JOB_OPENINGS = ("[cron:", "[hook:")  # before the prompt of a scheduled job or a webhook
_OPENCLAW_SIGNS = ("⟦openclaw:ctx⟧", "(untrusted metadata):", "HEARTBEAT.md", "[OpenClaw ", "<active_memory_plugin>")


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
