"""What every reader of a source returns."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any

from finchmem.capture.kinds import classify
from finchmem.clock import day_of
from finchmem.store.memory import CLAUDE_TYPES, canonical_type


@dataclass(slots=True)
class Entry:
    """One memory as its source has it. Nothing in it is checked or redacted yet."""

    text: str
    origin: str
    type: str = "fact"
    name: str = ""
    space: str | None = None  # None leaves it to the source's project
    general: bool = False
    about_user: bool = False
    rest: str = ""  # what follows the statement, such as its reason
    fields: dict[str, Any] = field(default_factory=dict)
    left_out: str = ""  # why it is not imported
    doubt: str = ""  # why it waits for the user's own yes
    copy: dict[str, Any] | None = None  # for a fact of finchmem's own: its status, records and stamp


@dataclass(slots=True)
class Source:
    kind: str  # for the user: "a Claude Code memory folder"
    entries: list[Entry]
    project: Path | None = None  # the folder that it is about; None means the current one
    general: bool = False  # it is about no project
    warnings: list[str] = field(default_factory=list)
    place: str = ""  # its file or folder, as a person would write it; a folder ends with a slash

    def file_of(self, entry: Entry) -> str:
        return self.place + entry.origin if self.place.endswith("/") else self.place


def type_of(word: object, text: str) -> str:
    """Claude Code's types are coarse, so there, as where none is given, the wording decides."""
    word = str(word or "").lower()
    if word in ("", "feedback", "project"):
        found = classify(text.split("\n\n", 1)[0])
        if not word or CLAUDE_TYPES[found] == word:
            return found
    return canonical_type(word)


def day_in(value: object) -> date | None:
    """An ISO date or time, or seconds since 1970."""
    if isinstance(value, int | float) and 0 < value < 1e11:
        return datetime.fromtimestamp(value, UTC).date()
    return day_of(value)


def expiry(fields: dict[str, Any], today: date) -> str:
    """Why an entry with `created` and `ttl_days` is left out, if it is."""
    try:
        end = date.fromisoformat(str(fields["created"])[:10]) + timedelta(days=float(fields["ttl_days"]))
    except (KeyError, TypeError, ValueError, OverflowError):
        return ""
    return f"it expired on {end}" if end < today else ""
