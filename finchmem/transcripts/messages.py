"""Plain messages with a role and content, as the OpenAI and Anthropic APIs take them."""

from collections.abc import Iterable, Iterator

from finchmem.transcripts.fields import Record, as_text, as_time, records_in
from finchmem.transcripts.injected import feedback_in, typed_text, visible_prose
from finchmem.transcripts.session import Session, Turn

_USER = ("user", "human")
_ASSISTANT = ("assistant", "model", "ai")
_ROLES = (*_USER, *_ASSISTANT, "system", "developer", "tool", "function")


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
            yield Session("messages", [turn for message in messages for turn in turns_of(message)])
    if loose.turns or not wrapped:
        yield loose


def turns_of(message: Record) -> list[Turn]:
    """What the human typed, or the assistant showed, in one message."""
    role = as_text(message.get("role")).lower()
    content = message.get("content") or message.get("parts") or message.get("text")
    if role in _USER:
        text = typed_text(content)
        if isinstance(content, list):
            text = "\n".join((*feedback_in(content), text)).strip()
    else:
        text = visible_prose(content) if role in _ASSISTANT else ""
    if not text:
        return []
    stamp = message.get("timestamp") or message.get("time") or message.get("created_at")
    return [Turn("user" if role in _USER else "assistant", text, as_time(stamp) if stamp else None)]


def _is_message(record: Record) -> bool:
    has_body = not record.keys().isdisjoint(("content", "parts", "text", "tool_calls"))
    return has_body and as_text(record.get("role")).lower() in _ROLES
