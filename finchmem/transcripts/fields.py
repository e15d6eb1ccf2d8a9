"""Values out of records that may hold anything: a wrong type reads as nothing."""

from datetime import UTC, datetime
from typing import Any

Record = dict[str, Any]

_TEXT_BLOCKS = ("text", "input_text", "output_text", "Text", None)
_LATEST_SECONDS = 1e11  # a larger number counts milliseconds


def as_record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def records_in(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_time(value: object) -> datetime | None:
    """An ISO time with the offset that it states, or Unix seconds or milliseconds as UTC."""
    try:
        if isinstance(value, str):
            return datetime.fromisoformat(value)
        if isinstance(value, int | float) and value > 1:
            return datetime.fromtimestamp(value / 1000 if value > _LATEST_SECONDS else value, UTC)
    except (ValueError, OverflowError, OSError):
        pass
    return None


def text_parts(content: object) -> list[str]:
    """A message's top-level text, without its thinking, images, documents and tool traffic."""
    if isinstance(content, str):
        return [content]
    parts = []
    for block in content if isinstance(content, list) else (content,):
        if isinstance(block, dict):
            text = block.get("text")
            if isinstance(text, str) and block.get("type") in _TEXT_BLOCKS and not block.get("thought"):
                parts.append(text)
        elif isinstance(block, str):
            parts.append(block)
    return parts


def joined_text(content: object) -> str:
    return content if isinstance(content, str) else "\n".join(text_parts(content))
