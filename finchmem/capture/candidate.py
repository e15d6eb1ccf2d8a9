"""A statement that may become a memory."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

Scope = Literal["ignore", "session", "project", "general"]
Question = Literal["context", "date", "sensitive", "unsupported"]


@dataclass(slots=True)
class Candidate:
    """What capture made of one statement, before it is compared with a store. Its texts are already redacted."""

    text: str  # the memory, standing alone, with relative dates written out
    quote: str  # the speaker's own words
    reason: str  # why it is kept, asked about or ignored
    type: str = "fact"
    scope: Scope = "project"  # "ignore" becomes a SKIP, and "session" a line in the daily log
    turn: int | None = None  # counts the input's human turns from 0
    said: date | None = None
    salience: float = 0.5
    why: str = ""  # the reason that the speaker gave
    source: str = "user"  # or "user-inferred", "assistant", "import"
    question: Question | None = None  # set where only the user can settle it
    forget: bool = False  # the user asked to forget what `text` describes
    about_user: bool = False  # identity, or how they like to be answered: it is listed in USER.md
    fields: dict[str, Any] = field(default_factory=dict)  # further frontmatter, such as tags or a lesson's trigger
    own_words: bool = True  # `text` is what the user said, and not another's wording of it
    by_model: bool = False  # a model or an agent found it
    doubts: tuple[str, ...] = ()  # what the checks suspect, and cannot prove
    before: str = ""  # the end of the turn before the quote
    times: int = 1  # how often it was said
    repeats: str = ""  # the name of a known statement that a model says it repeats
    replaces: str = ""  # or makes untrue
    key: str = ""  # the fingerprint of its first wording, where it was said before in other words
