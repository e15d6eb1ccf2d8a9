"""Memories against their repository: what it disproves, what is suspect, and what could not be checked."""

from collections.abc import Iterator
from pathlib import Path

from finchmem.store.store import Store
from finchmem.sweep.evidence.checkouts import shares
from finchmem.sweep.evidence.later import overtaken
from finchmem.sweep.evidence.reporting import findings_for
from finchmem.sweep.evidence.repository import Repository, UnansweredError
from finchmem.sweep.evidence.survey import Survey, survey
from finchmem.sweep.evidence.suspects import suspects
from finchmem.sweep.evidence.verdict import CONFIRMED, DOUBTFUL
from finchmem.sweep.finding import Finding
from finchmem.text.plain import count

SECONDS = 30  # for one repository
_NAMED = 5


def check(store: Store, cwd: Path | None) -> tuple[list[Finding], list[str]]:
    """The findings, and notes on what the repositories bear out or what could not be checked."""
    findings, notes, elsewhere = [], [], []
    for label, checkout, paths in shares(store, cwd):
        if not checkout:
            elsewhere.append(label)
            continue
        try:
            surveyed = survey(store, paths, Repository(checkout, SECONDS))
        except UnansweredError as error:
            notes.append(f"{label}: not checked, since {error}")
            continue
        findings += [finding for path in paths for finding in _findings(store, surveyed, path)]
        notes += [f"{label}: {note}" for note in _notes(surveyed)]
    if elsewhere:
        more = f" and {len(elsewhere) - _NAMED:,} more" if len(elsewhere) > _NAMED else ""
        notes.insert(0, f"{', '.join(elsewhere[:_NAMED])}{more}: not checked, no git checkout here")
    flagged = {finding.path for finding in findings}
    return [*findings, *(finding for finding in overtaken(store) if finding.path not in flagged)], notes


def _findings(store: Store, surveyed: Survey, path: str) -> list[Finding]:
    """A line is suspected once, and not at all where something is proved against it."""
    answers = [(citation, verdict) for citation, verdict in surveyed.answers.get(path, ()) if verdict.name != DOUBTFUL]
    alarms = [(citation, verdict) for citation, verdict in answers if verdict != CONFIRMED]
    found = list(findings_for(store, path, alarms, alone=len(alarms) == len(answers)))
    for finding in sorted(suspects(store, surveyed, path), key=lambda finding: -finding.weight):
        if all(other.line != finding.line for other in found):
            found.append(finding)
    return found


def _notes(surveyed: Survey) -> Iterator[str]:
    for cause, number in surveyed.left.items():
        yield f"{count(number, 'citation') if number else 'changes to cited files'} not checked, since {cause}"
    intact = {path for path, answers in surveyed.answers.items() if all(verdict == CONFIRMED for _, verdict in answers)}
    if intact and not surveyed.left:
        yield f"citations intact in {count(len(intact), 'file')}, which does not prove what they say"
