"""Cursor's agent transcripts, as JSONL and as text."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, timezone
from functools import lru_cache

from finchmem.text.date_words import ENGLISH_MONTHS
from finchmem.text.plain import lazy_pattern
from finchmem.transcripts import markers, tags
from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.records import Record, as_record, joined_text
from finchmem.transcripts.session import Session, Turn

_TIME = lazy_pattern(
    r"\w{1,9}, (\w{3})\w{0,6} (\d\d?), (\d{4}),? (\d\d?):(\d\d)\s?([AP]M)?(?: \(UTC((?:[+-]\d\d?(?::\d\d)?)?)\))?"
)
_TIME_CHARS = 60
_LABELS = ("user:", "assistant:")
_HIDDEN_LINES = ("[Thinking]", "[Tool call]", "[Tool result]")
_QUERY, _QUERY_END = "<user_query>", "</user_query>"
_BLOCK_TAGS = ("user_query", *markers.CONTEXT_TAGS)


def recognises(record: Record) -> bool:
    return record.get("role") in ("user", "assistant") and "content" in as_record(record.get("message"))


def recognises_text(head: str) -> bool:
    return head.partition("\n")[0].rstrip() in _LABELS and (_QUERY in head or "\n[Tool call]" in head)


def read(records: Iterable[Record]) -> Iterator[Session]:
    yield _session((each.get("role"), joined_text(as_record(each.get("message")).get("content"))) for each in records)


def read_text(lines: Iterable[str]) -> Iterator[Session]:
    yield _session((role, "".join(body if role == "user" else _prose(body))) for role, body in _sections(lines))


def _session(messages: Iterable[tuple[object, str]]) -> Session:
    turns: list[Turn] = []
    unwrapped = set()
    wraps = False
    for role, content in messages:
        if role == "user":
            context, wrapper, query = content.rpartition(_QUERY)
            wraps = wraps or bool(wrapper)
            if text := typed_text(_query(context, query) if wrapper else content):
                if not wrapper:
                    unwrapped.add(len(turns))
                turns.append(Turn("user", text, _time(context.rpartition("<timestamp>")[2][:_TIME_CHARS])))
        elif role == "assistant" and (text := visible_prose(content.removesuffix("[REDACTED]"))):
            turns.append(Turn("assistant", text))
    # Where a file wraps what was typed, a message without the wrapper is context.
    return Session("cursor", [turn for n, turn in enumerate(turns) if n not in unwrapped] if wraps else turns)


def _query(context: str, rest: str) -> str:
    """The typed part of a message, given what stands before and after its last wrapper."""
    if _QUERY not in context and rest.rstrip().endswith(_QUERY_END):
        return rest.rpartition(_QUERY_END)[0]
    # An attached file may quote the wrapper.
    return tags.inside(tags.cut_elements(context + _QUERY + rest, markers.CONTEXT_TAGS), "user_query")


@lru_cache(maxsize=16)
def _time(stamp: str) -> datetime | None:
    found = _TIME.match(stamp)
    if not found:
        return None
    month, day, year, hour, minute, half, zone = found.groups()
    clock = int(hour) % 12 + 12 * (half == "PM") if half else int(hour)
    try:
        return datetime(int(year), ENGLISH_MONTHS[month.lower()], int(day), clock, int(minute), tzinfo=_zone(zone))
    except (KeyError, ValueError):
        return None


@lru_cache(maxsize=16)
def _zone(offset: str | None) -> timezone | None:
    """From what follows "UTC": nothing, `+1` or `-3:30`."""
    if offset is None:
        return None
    hours, _, minutes = offset[1:].partition(":")
    return timezone(timedelta(hours=int(hours or 0), minutes=int(minutes or 0)) * (-1 if "-" in offset else 1))


def _sections(lines: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Each label's lines. A label inside an attached file or a query is text."""
    role, closer = "", ""
    body: list[str] = []
    for line in lines:
        if not closer and line.rstrip() in _LABELS:
            yield role, body
            role, body = line.rstrip()[:-1], []
            continue
        body.append(line)
        if role == "user" and not closer and (tag := tags.tag_pattern(_BLOCK_TAGS).match(line)) and not tag[1]:
            closer = f"</{tag[2]}>"
        if closer in line:
            closer = ""
    yield role, body


def _prose(lines: list[str]) -> Iterator[str]:
    """Thinking and tool traffic run from their marker to the next line that is neither indented nor adjoining."""
    hidden = after_gap = False
    for line in lines:
        if line.startswith(_HIDDEN_LINES):
            hidden = True
        elif after_gap and not line[:1].isspace():
            hidden = False
        after_gap = line.isspace()
        if not hidden:
            yield line
