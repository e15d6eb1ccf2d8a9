"""What a check finds, the order in which that deserves attention, and what a sweep returns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from finchmem.sweep.memory_text import is_history

if TYPE_CHECKING:
    from finchmem.store.proposal import Proposal

KINDS = (
    "secret",
    "invisible",
    "overdue",
    "conflict",
    "unreadable",
    "space",
    "over-budget",
    "evidence",
    "expired",
    "dangling",
    "drift",
    "duplicate",
    "upcoming",
    "suspect",
    "orphan",
    "recurring",
    "stale",
    "undated",
)
_PLACES = {kind: place for place, kind in enumerate(KINDS)}
_OLD_LOG = _PLACES["upcoming"] + 0.5


@dataclass(slots=True)
class Finding:
    """Something in a store that needs attention. The attributes down to `due` are public."""

    kind: str
    path: str
    text: str
    line: int | None = None  # 1-based
    due: str | None = None  # an ISO date
    verdict: str | None = None  # of the evidence: STILL TRUE, SUPERSEDED, EXPIRED or NEEDS USER
    key: str = ""  # the fingerprint by which it stays settled
    proposals: list[Proposal] = field(default_factory=list)  # what would mend it
    weight: float = 0  # within its kind, the higher first
    last_line: int | None = None  # where it is about a section
    links: Sequence[tuple[str, int]] = ()  # the page and line of each link that has no file
    # In a sweep of several places: what --store takes, and the file as the user would name it.
    store: str = ""
    file: str = ""

    @property
    def shown_path(self) -> str:
        return self.file or self.path

    def to_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in ("kind", "path", "line", "due", "text", "verdict")}
        start = self.shown_path.removesuffix(self.path)
        links = [{"file": start + page, "line": line} for page, line in self.links]
        return fields | {name: value for name, value in (("last_line", self.last_line), ("links", links)) if value}


@dataclass(slots=True)
class SweepReport:
    """`ran` is False where no full pass was due, and the findings are those still open from the last one."""

    ran: bool
    findings: list[Finding] = field(default_factory=list)  # the most pressing first
    proposals: list[Proposal] = field(default_factory=list)
    size: dict[str, int] = field(default_factory=lambda: {"files": 0, "bytes": 0, "index_tokens": 0})
    notes: list[str] = field(default_factory=list)  # such as what could not be checked

    def to_json(self) -> dict[str, Any]:
        return {
            "ran": self.ran,
            "findings": [
                one.to_json() | ({"path": one.file, "file": one.file, "store": one.store} if one.store else {})
                for one in self.findings
            ],
            "proposals": [proposal.to_json() for proposal in self.proposals],
            "size": self.size,
            "notes": self.notes,
        }


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """By kind; the latest passed date and the nearest coming one first. A log matters less than what is loaded."""
    return sorted(findings, key=_rank)


def in_a_log(finding: Finding) -> bool:
    return is_history(finding.path)


def _rank(finding: Finding) -> tuple[float, float, int, str, int]:
    place: float = _PLACES.get(finding.kind, len(KINDS))
    day = int(finding.due.replace("-", "")) if finding.due else 0
    if finding.kind == "overdue":
        place, day = _OLD_LOG if in_a_log(finding) else place, -day
    return place, -finding.weight, day, finding.shown_path, finding.line or 0
