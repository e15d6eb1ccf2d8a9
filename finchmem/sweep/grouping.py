"""Findings with one cause, as one entry for a person to read and answer. JSON keeps them apart."""

import re
from collections.abc import Hashable, Iterable, Sequence
from datetime import date, timedelta

from finchmem.sweep.evidence.verdict import LEFT_BEHIND, OPEN_STATUS
from finchmem.sweep.finding import Finding, in_a_log
from finchmem.sweep.memory_text import LONG_AGO
from finchmem.text.words import words

_FEW = 10  # findings, which are better read one by one
_MOST_COMPARED = 50
_MOST_NAMED = 4  # further lines
_LIKELY = 0.3  # a suspect's weight

Group = list[Finding]  # the most pressing one, and then the others with its cause


def grouped(findings: Sequence[Finding]) -> list[Group]:
    groups: list[Group] = []
    by_cause: dict[Hashable, Group] = {}
    by_day: dict[str, list[tuple[set[str], Group]]] = {}
    for finding in findings:
        causes = [
            *_things(finding),
            *filter(None, [_cause(finding) if len(findings) > _FEW else _on_its_line(finding)]),
        ]
        own = {word for word in words(finding.text) if not word.isdecimal()} if finding.due else set()
        same_day = by_day.setdefault(finding.due, []) if finding.due else []
        group = next(filter(None, map(by_cause.get, causes)), None) or _copied_from(finding, own, same_day) or []
        if not group:
            groups.append(group)
            same_day.append((own, group))
        group.append(finding)
        for cause in causes if len(group) == 1 else _things(finding):
            by_cause.setdefault(cause, group)
    return groups


def without_summaries(entries: list[Group]) -> list[Group]:
    """That the code has left a section behind adds nothing beside an entry that says what is gone from it."""
    proved = [entry[0] for entry in entries if entry[0].kind == "evidence"]

    def is_repeat(one: Finding) -> bool:
        lines = range(one.line or 0, (one.last_line or 0) + 1)
        return one.text.startswith(LEFT_BEHIND) and any(
            f.shown_path == one.shown_path and f.line in lines for f in proved
        )

    return [entry for entry in entries if not all(map(is_repeat, entry))]


def others_in(group: Group) -> str:
    """What stands behind a group's first finding."""
    first, others = group[0], len(group) - 1
    if first.due:
        is_one_line = all((other.shown_path, other.line) == (first.shown_path, first.line) for other in group)
        return f"and {others:,} more on its line" if is_one_line else f"and {others:,} more like it"
    files = len({finding.shown_path for finding in group})
    lines = sorted({one.line or 0 for one in group} - {first.line or 0})
    if files == 1 and 0 < len(lines) <= _MOST_NAMED and all({*_things(first)} & {*_things(one)} for one in group):
        return f"also on line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
    cause = "from that commit" if all(_commit(first) and _commit(one) == _commit(first) for one in group) else "like it"
    return f"and {others:,} more {cause}" + (f", in {files:,} files" if files > 1 else "")


def long_past(findings: Iterable[Finding], today: date) -> list[Finding]:
    before = str(today - timedelta(LONG_AGO))
    return [finding for finding in findings if finding.kind == "overdue" and (finding.due or before) < before]


def is_a_hint(finding: Finding) -> bool:
    """Such a suspect is more often true than stale. It is worth an agent's reading, and not a person's."""
    return finding.kind == "suspect" and finding.weight < _LIKELY


def _things(finding: Finding) -> list[Hashable]:
    """What it says is gone or wrong. A module's name and its path, which one commit took away, are one thing."""
    if finding.kind not in ("evidence", "suspect"):
        return []
    if OPEN_STATUS in finding.text:  # one look at the file settles them all
        return [(OPEN_STATUS, finding.shown_path)]
    gone, commit = re.match(r"(.+?) (?:was|names no file|may mean|is gone) ", finding.text), _commit(finding)
    if not gone or not commit:  # two sections of one name and age are still two
        return [] if finding.last_line or " ago" in finding.text else [finding.text]
    thing = gone[1].strip("`/")
    module = thing.rpartition("/")[2].partition(".")[0]
    return [thing, (commit, module)] if re.search(r"[a-z][A-Z_]", module) else [thing]


def _on_its_line(finding: Finding) -> Hashable:
    commit = _commit(finding)
    return (finding.shown_path, finding.line, commit) if commit and finding.line else None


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
