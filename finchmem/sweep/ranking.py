"""The order in which findings deserve attention."""

from collections.abc import Iterable

from finchmem.sweep.finding import Finding
from finchmem.sweep.memory_text import is_history

KINDS = (
    "secret",
    "invisible",
    "overdue",
    "conflict",
    "unreadable",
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
