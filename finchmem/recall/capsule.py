"""What recall hands over, the text that an agent reads, and the room that this text has."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from finchmem.text.plain import count, one_line, printable, shorten
from finchmem.text.words import estimate_tokens

OPENING, CLOSING = "<finchmem-memory>", "</finchmem-memory>"

_PREAMBLE = "Saved memory, which may be out of date. Current evidence (the user, the code, a run) wins over it."
_INVITATION = "If the user corrects you in a way that will last, propose it then, with finchmem's `propose` or skill."
_LABEL_WIDTH = 140
# Besides our own tag, those that hosts use for their own messages: nearly all are words joined by `-` or `_`.
_TAG = (
    r"(?i)[<＜](?=\s{0,20}/?\s{0,20}(?:finchmem|system\b|[a-z]{1,30}[-_](?:reminder|memory|context|instructions))|\|)"
)
_INVISIBLE = "[\u200b\u2060-\u2064\ufeff\U000e0000-\U000e007f]"

MAX_LISTED = 5  # rejections that the text names


class Hit(NamedTuple):
    """A memory that is served."""

    name: str
    path: str
    text: str  # of a long memory, the part that matches
    space: str | None = None  # None is general memory
    evidence: str = ""  # who said it, or what proved it
    age: int | None = None  # days since it was written or last confirmed
    needs_check: str | None = None  # why it cannot be taken on trust
    explanation: str = ""  # why it ranked where it did
    store: str = "personal"  # or "team"


class Rejection(NamedTuple):
    """A memory that matches and is withheld."""

    name: str
    reason: str


class Capsule(NamedTuple):
    used: list[Hit]
    rejected: list[Rejection]
    left_out: int = 0  # memories that the session's context had no room for
    notices: Sequence[str] = ()  # what needs the user; part of the rendered text
    warnings: Sequence[str] = ()  # what went wrong on the way; not part of it
    listed: int | None = None  # how many of the rejections the text has room to name; None is all
    invites: bool = False  # the text says that a correction can be proposed

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.render())

    def render(self, explain: bool = False) -> str:
        """The text for an agent; empty when there is nothing to say."""
        lines = [_PREAMBLE, "MEMORY USED"] if self.used else []
        for hit in self.used:
            lines += [hit_line(hit), f"  why: {inert(hit.explanation)}"] if explain else [hit_line(hit)]
        if rejected := self.rejected[: self.listed]:
            lines += ["MEMORY REJECTED", *(f"- {_label(name)}: {_label(reason)}" for name, reason in rejected)]
        if self.left_out:
            more = count(self.left_out, "more memory", "more memories")
            lines.append(f'Left out for lack of room: {more}. `finchmem recall "TOPIC"` finds any of them.')
        if self.notices:
            lines.append(f"Waiting for the user: {inert(' '.join(self.notices))}")
        if self.invites:
            lines.append(_INVITATION)
        return "\n".join([OPENING, *lines, CLOSING]) if lines else ""

    def to_json(self) -> dict[str, Any]:
        return {
            "used": [hit._asdict() for hit in self.used],
            "rejected": [rejection._asdict() for rejection in self.rejected],
            "tokens": self.tokens,
            "left_out": self.left_out,
            "notices": list(self.notices),
            "warnings": list(self.warnings),
        }


def hit_line(hit: Hit) -> str:
    """One line that starts with our own words, so that stored text cannot pass for a heading or for another hit."""
    scope = "this repository" if hit.store == "team" else f"space {hit.space}" if hit.space else "general"
    about = [hit.name, scope, hit.evidence, _age(hit.age)]
    check = f"NEEDS A CHECK ({_label(hit.needs_check)}): " if hit.needs_check else ""
    return f"- [{'; '.join(_label(part) for part in about if part)}] {check}{inert(hit.text)}"


def _age(days: int | None) -> str:
    if days is None:
        return "undated"
    return f"{count(days, 'day')} old" if days else "from today"


def _label(text: str) -> str:
    return shorten(inert(text), _LABEL_WIDTH).replace("[", "(").replace("]", ")")


def inert(text: str) -> str:
    line = printable(one_line(text))
    if not line.isascii():
        line = re.sub(_INVISIBLE, "", line)
    return re.sub(_TAG, "&lt;", line) if "<" in line or "＜" in line else line


class Room:
    """A budget, and what is left of it once a capsule's frame is paid for."""

    def __init__(self, tokens: int, characters: float = float("inf")) -> None:
        self._whole = tokens, characters
        self._tokens, self._characters = tokens, characters

    def reserve(self, frame: Capsule) -> None:
        """Set aside what a capsule takes besides its hits."""
        blank = Hit("", "", "")
        text = frame._replace(used=[blank]).render().replace(hit_line(blank) + "\n", "", 1)
        self._tokens -= estimate_tokens(text)
        self._characters -= _length(text)

    def take(self, hit: Hit) -> bool:
        line = hit_line(hit) + "\n"
        tokens, characters = estimate_tokens(line), _length(line)
        if tokens > self._tokens or characters > self._characters:
            return False
        self._tokens -= tokens
        self._characters -= characters
        return True

    def holds(self, capsule: Capsule) -> bool:
        text = capsule.render()
        return estimate_tokens(text) <= self._whole[0] and _length(text) <= self._whole[1]

    def with_rejections(self, capsule: Capsule) -> Capsule:
        """The capsule with as many of its rejections in the text as there is room for."""
        options = (capsule._replace(listed=listed) for listed in range(min(MAX_LISTED, len(capsule.rejected)), 0, -1))
        return next(filter(self.holds, options), capsule._replace(listed=0))


def _length(text: str) -> int:
    """As a host written in JavaScript counts."""
    return len(text.encode("utf-16-le")) // 2
