"""Memories against their repository: what it disproves, what is suspect, and what could not be checked."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from finchmem.config import env_flag
from finchmem.store.spaces import checkouts, current_space
from finchmem.store.store import Store
from finchmem.sweep.evidence.later import overtaken
from finchmem.sweep.evidence.reporting import findings_for
from finchmem.sweep.evidence.repository import Repository, UnansweredError
from finchmem.sweep.evidence.survey import Survey, survey
from finchmem.sweep.evidence.suspects import suspects
from finchmem.sweep.evidence.verdict import CONFIRMED, DOUBTFUL, HINT, STILL_TRUE
from finchmem.sweep.finding import Finding
from finchmem.sweep.memory_text import is_a_record, is_history
from finchmem.sweep.places import checkout_of
from finchmem.sweep.verify.checked import holding
from finchmem.sweep.verify.findings import with_verdicts
from finchmem.text.plain import count, fold

_NAMED = 5


class Examined(NamedTuple):
    findings: list[Finding]
    notes: list[str]  # on what the repositories bear out, and on what could not be checked
    surveys: list[Survey]


class _Share(NamedTuple):
    """The files of one space."""

    label: str
    checkout: Path | None
    paths: list[str]


def check(store: Store, cwd: Path | None) -> tuple[list[Finding], list[str]]:
    """With what an agent has verified, where that still holds."""
    findings, notes, surveys = examine(store, cwd)
    by_file: dict[str, list[Finding]] = {}
    for finding in findings:
        by_file.setdefault(finding.path, []).append(finding)
    for surveyed in surveys:
        name = surveyed.repository.root.name
        try:
            surveyed.repository.restart_clock()
            held = holding(store, surveyed)
        except UnansweredError as error:
            notes.append(f"{name}: earlier verdicts not checked, since {error}")
            continue
        for path, checked in held.items():
            by_file[path] = with_verdicts(store, path, surveyed.files[path].claims, checked, by_file.get(path, []))
        if true := sum(answer.verdict == STILL_TRUE for checked in held.values() for answer in checked.values()):
            notes.append(f"{name}: {count(true, 'statement')} {STILL_TRUE}, as verified by an agent")
    return [finding for found in by_file.values() for finding in found], notes


def examine(store: Store, cwd: Path | None) -> Examined:
    """By history alone."""
    findings: list[Finding] = []
    notes, surveys, elsewhere = [], [], []
    for label, checkout, paths in _shares(store, cwd):
        if not checkout:
            elsewhere.append(label)
            continue
        try:
            surveyed = survey(store, paths, _repository(store, checkout))
        except UnansweredError as error:
            notes.append(f"{label}: not checked, since {error}")
            continue
        surveys.append(surveyed)
        findings += [finding for path in paths for finding in _findings(store, surveyed, path)]
        notes += [f"{label}: {note}" for note in _notes(surveyed)]
    if elsewhere:
        more = f" and {len(elsewhere) - _NAMED:,} more" if len(elsewhere) > _NAMED else ""
        notes.insert(0, f"{', '.join(elsewhere[:_NAMED])}{more}: not checked, no git checkout here")
    flagged = {finding.path for finding in findings}
    return Examined([*findings, *(later for later in overtaken(store) if later.path not in flagged)], notes, surveys)


def _repository(store: Store, checkout: Path) -> Repository:
    """A pull request should fail its own check for the memory that it makes stale, and not the next one's."""
    is_under_review = env_flag("GITHUB_ACTIONS") and store.root.is_relative_to(checkout)
    return Repository(checkout, store.config.evidence_seconds, as_checked_out=store.layout.team or is_under_review)


def _findings(store: Store, surveyed: Survey, path: str) -> list[Finding]:
    """A line is suspected once, and not at all where something is proved against it."""
    answers = [(citation, verdict) for citation, verdict in surveyed.answers.get(path, ()) if verdict.name != DOUBTFUL]
    alarms = [(citation, verdict) for citation, verdict in answers if verdict != CONFIRMED]
    found = list(findings_for(store, path, alarms, alone=len(alarms) == len(answers)))
    taken = {finding.line for finding in found}
    for finding in sorted(suspects(store, surveyed, path), key=lambda finding: -finding.weight):
        if finding.line not in taken:
            taken.add(finding.line)
            found.append(finding)
    for finding in found if is_a_record(store, path) else ():
        finding.weight = finding.weight - 1 if finding.kind == "evidence" else min(finding.weight, HINT)
    return found


def _notes(surveyed: Survey) -> Iterator[str]:
    for cause, number in surveyed.left.items():
        yield f"{count(number, 'citation') if number else 'changes to cited files'} not checked, since {cause}"
    intact = {path for path, answers in surveyed.answers.items() if all(verdict == CONFIRMED for _, verdict in answers)}
    if intact and not surveyed.left:
        yield f"citations intact in {count(len(intact), 'file')}, which does not prove what they say"


def _shares(store: Store, cwd: Path | None) -> list[_Share]:
    """Facts, and the pages that hold notes. General memory has no repository, unless the store is one project's."""
    here = current_space(store, cwd) if cwd else None
    places: dict[str | None, Path | None] = {fold(name): root for name, root in checkouts(store).items()}
    if here and here.name:
        places[fold(here.name)] = here.checkout
    if store.layout.flat:
        places[None] = checkout_of(store, cwd)
    by_space: dict[str | None, list[str]] = {}
    for space, path in store.cache.paths_by_space(general=store.layout.flat):
        by_space.setdefault(space and fold(space), []).append(path)
    found = []
    for space in sorted(by_space, key=str):
        if not all(map(is_history, by_space[space])):
            checkout = places.get(space)
            paths = sorted(path for path in by_space[space] if not is_history(path)) if checkout else []
            found.append(_Share(space or (checkout.name if checkout else "this store"), checkout, paths))
    return found
