"""Findings that stay on a screen: those of the store and of the project's own files, their evidence, and verdicts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from finchmem.errors import ChangedError, FinchmemError, NotFoundError, UsageError
from finchmem.operations import history, inbox, stamping, sweeping
from finchmem.operations.place import Place
from finchmem.remember.outcome import Outcome
from finchmem.store.proposal import Proposal
from finchmem.sweep.checks.overdue import open_commitments
from finchmem.sweep.finding import Finding, ranked
from finchmem.text.secrets import redact

_AROUND, _MOST_LINES = 2, 30


class Seen(NamedTuple):
    finding: Finding
    digest: str  # of its file, as it was then


class Source(NamedTuple):
    """A line of a finding's file."""

    number: int
    text: str
    is_meant: bool


Changes = list[tuple[str, list[int]]]  # for each other store, the ids in its own journal


def open_findings(place: Place, *, force: bool = False) -> tuple[list[Seen], list[str]]:
    """The most pressing first, and notes on what could not be checked."""
    own = sweeping.sweep(place, force=force)
    others = sweeping.sweep_here(place.folder, place.store.now, force=force)
    found = own.findings + [finding for finding in others.findings if finding.store != str(place.store.address)]
    return _seen(place, ranked(found)), [*own.notes, *others.refused.values()]


def timeline(place: Place) -> list[Seen]:
    """Every open commitment of the store that has a date, the earliest first."""
    return _seen(place, open_commitments(place.store) if place.store.layout.exists else [])


def source_of(place: Place, finding: Finding) -> list[Source]:
    """The lines that it is about, with their neighbours, and without secrets."""
    if not finding.line or finding.kind == "secret":
        return []
    with store_of(place, finding.store) as holder:
        lines = redact(holder.store.read(finding.path)).replace("\r\n", "\n").split("\n")
    meant = range(finding.line, min(finding.last_line or finding.line, finding.line + _MOST_LINES) + 1)
    shown = range(max(1, meant.start - _AROUND), min(meant.stop + _AROUND, len(lines) + 1))
    return [Source(n, lines[n - 1], n in meant) for n in shown if lines[n - 1].strip() not in ("", "---")]


def give_verdict(place: Place, seen: Sequence[Seen], verdict: str, note: str, until: str = "") -> Changes:
    """`verdict` is a stamp's, or `retire`. A file that has changed since it was seen is refused."""
    note, day = stamping.checked_note(note), stamping.checked_until(place, until) if until else None

    def verdicts(holder: Place, members: Sequence[Seen]) -> list[stamping.Verdict]:
        given = []
        for finding, digest in members:
            subject = stamping.subject_of(holder, finding)
            if subject.digest != digest:
                raise ChangedError(f"{finding.shown_path} has changed, so nothing was written. Look at it again.")
            if day and not subject.commitment:
                raise UsageError(f"{finding.shown_path} has no commitment there to give a date.")
            retire = verdict == "retire" and subject.fact is not None
            given.append(stamping.Verdict([subject], "expired" if verdict == "retire" else verdict, note, day, retire))
        return given

    in_each_store(place, seen, verdicts)  # so that a refusal comes before the first store is written
    return in_each_store(place, seen, lambda holder, members: stamping.record(holder, verdicts(holder, members)))


def settle_proposals(place: Place, seen: Sequence[Seen], *, accept: bool, answer: str = "") -> Changes:
    """Accept or reject what would mend these findings. An `answer` is for the question of a single one."""

    def settle(holder: Place, members: Sequence[Seen]) -> None:
        shown: list[Proposal] = [proposal for finding, _ in members for proposal in finding.proposals]
        numbers = ",".join(str(proposal.n) for proposal in shown)
        if answer:
            inbox.settle(holder, answers={shown[0].n or 0: answer}, on_screen=shown)
        else:
            inbox.settle(holder, numbers * accept, numbers * (not accept), on_screen=shown)

    return in_each_store(place, seen, settle)


def in_each_store(place: Place, seen: Sequence[Seen], work: Callable[[Place, Sequence[Seen]], object]) -> Changes:
    """If one store refuses, what was done in the others is undone. The user's own is last."""
    changes: Changes = []
    try:
        for address in sorted({finding.store for finding, _ in seen}, reverse=True):
            with store_of(place, address) as holder:
                members = [each for each in seen if each.finding.store == address]
                made = history.recording(holder, partial(work, holder, members))[1]
            changes += [(address, made)] if address and made else []
    except FinchmemError:
        undo(place, changes)
        raise
    return changes


def undo(place: Place, changes: Changes) -> None:
    for address, numbers in changes:
        with store_of(place, address) as holder:
            history.undo_each(holder, numbers)


@contextmanager
def store_of(place: Place, address: str) -> Iterator[Place]:
    """Where a finding was made. One of the user's own store has no address."""
    if not address:
        yield place
        return
    with sweeping.opened(address, place.folder, place.store.now) as other:
        yield other


def _seen(place: Place, findings: Sequence[Finding]) -> list[Seen]:
    digests: dict[tuple[str, str], str] = {}
    for address in {finding.store for finding in findings}:
        with store_of(place, address) as holder:
            paths = {finding.path for finding in findings if finding.store == address}
            digests |= {(address, file.path): file.digest for file in holder.store.cache.files_at(paths)}
    return [Seen(finding, digests.get((finding.store, finding.path), "")) for finding in findings]


class Entry(NamedTuple):
    place: Place
    proposal: Proposal  # with its number in its own inbox
    number: int  # in the list

    @property
    def shown(self) -> Proposal:
        return replace(self.proposal, n=self.number)


class JointList:
    """The proposals of several places as one numbered list. Each place keeps its own inbox, and its own undo."""

    def __init__(self, waiting: Sequence[tuple[Place, Sequence[Proposal]]]) -> None:
        pairs = ((place, proposal) for place, proposals in waiting for proposal in proposals)
        self.open = {number: Entry(*pair, number) for number, pair in enumerate(pairs, 1)}

    def settle(self, selection: str, *, accept: bool) -> Iterator[tuple[Place, Outcome]]:
        """`selection` is like `1,3-5`, or `all`, which accepts only the safe ones. One change for each place."""
        from finchmem.remember.review import numbers_in

        numbers = numbers_in(selection, list(self.open))
        if unknown := [number for number in numbers if number not in self.open]:
            raise NotFoundError(f"No proposal {unknown[0]} is in this list.")
        by_store: dict[object, list[Entry]] = {}
        for number in numbers or self.open:
            by_store.setdefault(self.open[number].place.store.address, []).append(self.open[number])
        for entries in by_store.values():
            place, seen = entries[0].place, [entry.proposal for entry in entries]
            own = ",".join(str(proposal.n) for proposal in seen) if numbers else "all"
            outcome = inbox.settle(place, own if accept else "", "" if accept else own, on_screen=seen)
            for entry in entries:
                if entry.proposal.n in (*outcome.applied, *outcome.rejected):
                    del self.open[entry.number]
            yield place, outcome
