"""The fields of a request, checked and redacted. An error names the field and never repeats its value."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from finchmem.capture.kinds import classify
from finchmem.capture.rules.privacy import without_private
from finchmem.capture.salience import score
from finchmem.errors import UsageError
from finchmem.text.secrets import find_secrets, redact

Json = dict[str, Any]
_LARGEST_COUNT = 10**9


@dataclass(frozen=True, slots=True)
class Message:
    """A turn of the conversation, without its secrets and private spans."""

    role: str
    text: str


@dataclass(frozen=True, slots=True)
class Memory:
    """A stored memory. `sensitive` says that its text held a secret, which is redacted here."""

    id: str
    text: str
    type: str
    salience: float
    created_at: datetime | None = None
    last_used_at: datetime | None = None
    use_count: int = 0
    ttl_days: float | None = None
    sensitive: bool = False
    size: int = 0  # bytes of the text as it was given


def memory_id(text: str) -> str:
    """The same statement gets the same id, whatever its case and with or without its full stop."""
    plain = " ".join(text.lower().split()).rstrip(".。")
    return "m_" + hashlib.sha1(plain.encode(), usedforsecurity=False).hexdigest()[:10]


def stamp(time: datetime) -> str:
    """A UTC time as the protocol writes it."""
    return time.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def read_time(value: object, field: str) -> datetime | None:
    """An ISO date or time, in UTC. One without a zone is taken as UTC, so that the machine's zone has no effect."""
    if value is None:
        return None
    try:
        time = datetime.fromisoformat(_string(value, field).strip())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (UsageError, ValueError, OverflowError):
        raise UsageError(f"{field} is not an ISO time. Write it as 2026-03-14T09:00:00Z.", "invalid_time") from None


def read_roles(request: Json) -> list[str]:
    """The roles whose turns may become memories."""
    if request.get("memory_roles") is None:
        return ["user"]
    return [_label(role, f"memory_roles[{i}]") for i, role in enumerate(_list(request, "memory_roles"))]


def read_messages(request: Json) -> list[Message]:
    """The conversation. A message's content is a string, or a list of parts of which only the text ones count."""
    messages = []
    for index, item in enumerate(_list(request, "messages")):
        where = f"messages[{index}]"
        message = _object(item, where)
        text = _content(message.get("content"), f"{where}.content")
        messages.append(Message(_label(message.get("role"), f"{where}.role"), redact(without_private(text))))
    return messages


def read_memories(request: Json, field: str, *, required: bool) -> list[Memory]:
    """The memories under `field`. Only `text` is needed: the id, type and salience follow from it."""
    if request.get(field) is None and not required:
        return []
    return [_memory(item, f"{field}[{index}]") for index, item in enumerate(_list(request, field))]


def _memory(item: object, where: str) -> Memory:
    keys = _object(item, where)
    given = _string(keys.get("text"), f"{where}.text")
    if not given.strip():
        raise _invalid(f"{where}.text", "a statement")
    text = redact(given)
    kind = classify(text) if keys.get("type") is None else _label(keys["type"], f"{where}.type")
    salience = _number(keys, "salience", where, 1)
    return Memory(
        id=memory_id(text) if keys.get("id") is None else _id(keys["id"], f"{where}.id"),
        text=text,
        type=kind,
        salience=score(text, kind).value if salience is None else salience,
        created_at=read_time(keys.get("created_at"), f"{where}.created_at"),
        last_used_at=read_time(keys.get("last_used_at"), f"{where}.last_used_at"),
        use_count=int(_number(keys, "use_count", where, _LARGEST_COUNT) or 0),
        ttl_days=_number(keys, "ttl_days", where, _LARGEST_COUNT),
        sensitive=text != given,
        size=len(given.encode()),
    )


def _id(value: object, field: str) -> str:
    name = _string(str(value) if type(value) is int else value, field)
    # An id may well look random, or be a long number. Only what is certainly a credential is taken out.
    return redact(name) if any(found.kind not in ("token", "card") for found in find_secrets(name)) else name


def _content(value: object, field: str) -> str:
    if value is None:  # a turn that only calls a tool
        return ""
    if not isinstance(value, list):
        return _string(value, field)
    parts = [_object(part, f"{field}[{index}]") for index, part in enumerate(value)]
    spoken = [part for part in parts if part.get("type") in ("text", "input_text", "output_text")]
    return "\n".join(_string(part.get("text"), f"The text of a part of {field}") for part in spoken)


def _label(value: object, field: str) -> str:
    return redact(redact(_string(value, field)).strip().lower())


def _string(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise _invalid(field, "a string")
    return value.encode("utf-8", "replace").decode()  # JSON can spell half of a surrogate pair


def _number(keys: Json, key: str, where: str, most: int) -> float | None:
    value = keys.get(key)
    if value is not None and (type(value) not in (int, float) or not 0 <= value <= most):
        raise _invalid(f"{where}.{key}", f"a number from 0 to {most}")
    return value


def _object(value: object, field: str) -> Json:
    if not isinstance(value, dict):
        raise _invalid(field, "an object")
    return value


def _list(request: Json, field: str) -> list[Any]:
    if field not in request:
        raise UsageError(f"The request has no {field}. Add that list; it may be empty.", "missing_field")
    value = request[field]
    if not isinstance(value, list):
        raise _invalid(field, "a list")
    return value


def _invalid(field: str, expected: str) -> UsageError:
    return UsageError(f"{field} is not {expected}. Correct it and send the request again.", "invalid_input")
