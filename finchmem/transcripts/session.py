"""What every reader yields."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Turn:
    """One message. A "user" turn holds only what the human typed, an "assistant" turn only its visible prose."""

    role: str
    text: str
    time: datetime | None = None


@dataclass(slots=True)
class Session:
    """One conversation, with what its file says about where it came from."""

    format: str
    turns: list[Turn] = field(default_factory=list)
    id: str | None = None
    cwd: str | None = None
    warnings: list[str] = field(default_factory=list)
