"""Conversations of no particular agent.

Either messages with a role and content, as the OpenAI and Anthropic APIs take them, or any other text: one user turn,
or a conversation where lines start with `user:` or `[assistant]:`.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from finchmem.text.plain import lazy_pattern
from finchmem.transcripts import markers, tags
from finchmem.transcripts.injected import feedback_in, typed_text, visible_prose
from finchmem.transcripts.records import Record, as_text, as_time, records_in
from finchmem.transcripts.session import Session, Turn

_USER = ("user", "human")
_ASSISTANT = ("assistant", "model", "ai")
_ROLES = (*_USER, *_ASSISTANT, "system", "developer", "tool", "function")

_SPEAKERS = {
    "user": ("user", "human", "me", "you", "用户"),
    "assistant": ("assistant", "ai", "agent", "model", "bot", "claude", "chatgpt", "gemini", "codex", "助手"),
    "system": ("system", "developer", "tool", "系统"),
}
_ROLE_OF_LABEL = {name: role for role, names in _SPEAKERS.items() for name in names}
_NAMES = "|".join(_ROLE_OF_LABEL)
_LABEL = lazy_pattern(
    rf"(?:#{{1,4}} )?(?:\*\*)?(?:\[({_NAMES})\](?!\()[:：]?|({_NAMES})(?: said)?(?:\*\*)?[:：])(?:\*\*:?)?[ \t]*"
    rf"|#{{1,4}} ({_NAMES})[ \t]*$",
    re.IGNORECASE,
)
_ROLE_KEY = lazy_pattern(r"""\brole["']?\s*:\s*["']?user\b""")


def recognises(record: Record) -> bool:
    return any(map(_is_message, (record, *records_in(record.get("messages")))))


def read(records: Iterable[Record]) -> Iterator[Session]:
    loose = Session("messages")
    wrapped = False
    for record in records:
        if "role" in record:
            loose.turns += turns_of(record)
        elif messages := records_in(record.get("messages")):
            wrapped = True
            turns = [turn for message in messages for turn in turns_of(message)]
            yield Session("messages", turns, started=_time_of(record))
    if loose.turns or not wrapped:
        yield loose


def turns_of(message: Record) -> list[Turn]:
    """What the human typed, or the assistant showed, in one message."""
    role = as_text(message.get("role")).strip().lower()
    content = message.get("content") or message.get("parts") or message.get("text")
    if role in _USER:
        text = typed_text(content)
        if isinstance(content, list):
            text = "\n".join((*feedback_in(content), text)).strip()
    else:
        text = visible_prose(content) if role in _ASSISTANT else ""
    if not text:
        return []
    return [Turn("user" if role in _USER else "assistant", text, _time_of(message))]


def _time_of(record: Record) -> datetime | None:
    stamp = record.get("timestamp") or record.get("time") or record.get("created_at")
    return as_time(stamp) if stamp else None


def _is_message(record: Record) -> bool:
    has_body = not record.keys().isdisjoint(("content", "parts", "text", "tool_calls"))
    return has_body and as_text(record.get("role")).strip().lower() in _ROLES


def read_text(head: str, lines: Iterable[str]) -> Iterator[Session]:
    is_labelled = _is_conversation(head)
    sections = _sections(lines) if is_labelled else [("user", "".join(lines))]
    session = Session("text", [turn for role, text in sections for turn in turns_of({"role": role, "content": text})])
    if not is_labelled and _ROLE_KEY.search(head):
        session.warnings.append(
            "This was read as one typed turn. If it is a list of messages, give that alone, as JSON."
        )
    yield session


def _role(label: re.Match[str]) -> str:
    return _ROLE_OF_LABEL.get(label[label.lastindex or 0].casefold(), "system")


def _is_conversation(head: str) -> bool:
    """A note may hold `user: postgres` or `model: small`, so one label counts only where it opens the text."""
    roles = {_role(label) for line in head.split("\n") if (label := _LABEL.match(line))}
    first = _LABEL.match(head.partition("\n")[0])
    opens = first is not None and ("user" in roles or "assistant" in first[0].lower())
    return opens or roles >= {"user", "assistant"}


def _sections(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each label's text. Labels inside a tagged block, such as a capsule, belong to the block."""
    role, closer = "user", ""
    body: list[str] = []
    for line in lines:
        if not closer and (label := _LABEL.match(line)):
            yield role, "".join(body)
            role, body, line = _role(label), [], line[label.end() :]
        body.append(line)
        if not closer and line.startswith("<"):
            tag = tags.tag_pattern(markers.CONTEXT_TAGS).fullmatch(line.rstrip())
            closer = f"</{tag[2]}>" if tag and not tag[1] else ""
        elif closer in line:
            closer = ""
    yield role, "".join(body)
