"""Cursor's agent transcripts, as JSONL and as text."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, timezone

from finchmem.transcripts import markers, tags
from finchmem.transcripts.fields import Record, as_record, joined_text
from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.session import Session, Turn

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_TIME = re.compile(
    r"<timestamp>\w{1,9}, (\w{3})\w{0,6} (\d\d?), (\d{4}),? (\d\d?):(\d\d)\s?([AP]M)?"
    r"(?: \((UTC)(?:([+-])(\d\d?)(?::(\d\d))?)?\))?"
)
_LABELS = ("user:", "assistant:")
_HIDDEN_LINES = ("[Thinking]", "[Tool call]", "[Tool result]")
_QUERY = "<user_query>"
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
            wraps |= _QUERY in content
            # Prose can stand among the context, so mark the whole as context ahead of the query.
            if text := typed_text(f"<context>\n{content}" if _QUERY in content[1:] else content):
                if _QUERY not in content:
                    unwrapped.add(len(turns))
                turns.append(Turn("user", text, _time(content)))
        elif role == "assistant" and (text := visible_prose(content.removesuffix("[REDACTED]"))):
            turns.append(Turn("assistant", text))
    # Where a file wraps what was typed, a message without the wrapper is context.
    return Session("cursor", [turn for n, turn in enumerate(turns) if not (wraps and n in unwrapped)])


def _time(content: str) -> datetime | None:
    found = _TIME.search(content)
    if not found:
        return None
    month, day, year, hour, minute, half, utc, sign, hours, minutes = found.groups()
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0)) * (-1 if sign == "-" else 1)
    clock = int(hour) % 12 + 12 * (half == "PM") if half else int(hour)
    try:
        zone = timezone(offset) if utc else None
        return datetime(int(year), _MONTHS.index(month) + 1, int(day), clock, int(minute), tzinfo=zone)
    except ValueError:
        return None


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
