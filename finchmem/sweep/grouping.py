"""Findings with one cause, as one entry for a person to read and answer. JSON keeps them apart."""

import re
from collections.abc import Hashable, Iterable, Sequence
from datetime import date, timedelta

from finchmem.sweep.finding import Finding, in_a_log
from finchmem.sweep.memory_text import LONG_AGO
from finchmem.text.words import words

_FEW = 10  # findings, which are better read one by one
_MOST_COMPARED = 50
_LIKELY = 0.3  # a suspect's weight

Group = list[Finding]  # the most pressing one, and then the others with its cause


def grouped(findings: Sequence[Finding]) -> list[Group]:
    groups: list[Group] = []
    by_cause: dict[Hashable, Group] = {}
    by_day: dict[str, list[tuple[set[str], Group]]] = {}
    for finding in findings:
        cause = _cause(finding) if len(findings) > _FEW else None
        own = {word for word in words(finding.text) if not word.isdecimal()} if finding.due else set()
        same_day = by_day.setdefault(finding.due, []) if finding.due else []
        if group := by_cause.get(cause) or _copied_from(finding, own, same_day):
            group.append(finding)
            continue
        groups.append([finding])
        same_day.append((own, groups[-1]))
        if cause:
            by_cause[cause] = groups[-1]
    return groups


def others_in(group: Group) -> str:
    """What stands behind a group's first finding."""
    first, others = group[0], len(group) - 1
    if first.due:
        is_one_line = all((other.shown_path, other.line) == (first.shown_path, first.line) for other in group)
        return f"and {others:,} more on its line" if is_one_line else f"and {others:,} more like it"
    files = len({finding.shown_path for finding in group})
    cause = "from that commit" if _commit(first) else "like it"
    return f"and {others:,} more {cause}" + (f", in {files:,} files" if files > 1 else "")


def long_past(findings: Iterable[Finding], today: date) -> list[Finding]:
    before = str(today - timedelta(LONG_AGO))
    return [finding for finding in findings if finding.kind == "overdue" and (finding.due or before) < before]


def is_a_hint(finding: Finding) -> bool:
    """Such a suspect is more often true than stale. It is worth an agent's reading, and not a person's."""
    return finding.kind == "suspect" and finding.weight < _LIKELY


def _cause(finding: Finding) -> Hashable:
    """None where it stands alone."""
    if finding.kind == "overdue":
        return finding.shown_path, finding.line
    if finding.kind == "evidence":
        return _commit(finding) or finding.text
    if finding.kind in ("suspect", "unreadable"):
        return finding.kind, _commit(finding) or finding.text
    if finding.kind in ("orphan", "dangling", "stale"):
        return finding.kind, finding.store
    return (finding.kind, finding.shown_path) if finding.kind == "secret" else None


def _commit(finding: Finding) -> str | None:
    named = re.search(r" in ([0-9a-f]{7})[0-9a-f]* on \d{4}-", finding.text)
    return named[1] if named else None


def _copied_from(finding: Finding, own: set[str], same_day: list[tuple[set[str], Group]]) -> Group | None:
    """Daily logs copy a deadline forward from day to day."""
    earlier = same_day[:_MOST_COMPARED] if in_a_log(finding) else []
    return next((group for other, group in earlier if 2 * len(own & other) >= max(1, min(len(own), len(other)))), None)
