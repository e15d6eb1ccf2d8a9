"""`stamp`, and a walk through a sweep's findings: recording what a review found."""

import os
import re
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from finchmem.checkout import real
from finchmem.operations.place import Place
from finchmem.store.memory import TEAM_PREFIX
from finchmem.store.proposal import Proposal
from finchmem.store.team import open_team, team_folder
from finchmem.sweep import stamping
from finchmem.sweep.checks.overdue import finding_for, unsettled_commitments
from finchmem.sweep.finding import Finding
from finchmem.sweep.settled import ABOUT_THE_CODE
from finchmem.sweep.stamping import Review, Subject

_COMMITMENTS = ("overdue", "upcoming", "undated")


class Stamped(NamedTuple):
    subject: Subject
    verdict: str
    until: date | None
    overdue: list[Finding]  # what is still overdue in that file
    proposals: list[Proposal]

    def to_json(self) -> dict[str, Any]:
        return {
            "path": self.subject.path,
            "line": self.subject.line,
            "verdict": self.verdict,
            "until": self.until and str(self.until),
            "overdue": [finding.to_json() for finding in self.overdue],
            "proposals": [proposal.to_json() for proposal in self.proposals],
        }


class StampedTogether(NamedTuple):
    dates: dict[str, int]  # how many were settled in each file
    proposals: list[Proposal]


class Verdict(NamedTuple):
    """The user's answer about one finding."""

    subjects: Sequence[Subject]  # the finding's own, then those of the others in its group
    verdict: str
    note: str
    until: date | None = None
    retire: bool = False


def stamp(place: Place, target: str, verdict: str, note: str, until: str | None = None) -> Stamped:
    """`target` is a fact's name or PATH[:LINE]."""
    store = place.store
    if target.startswith(TEAM_PREFIX) and (team := open_team(store, place.folder)):
        with team:
            return stamp(Place(team, place.folder), target.removeprefix(TEAM_PREFIX), verdict, note, until)
    note, day = checked_note(note), None if until is None else checked_until(place, until)
    subject = stamping.subject_named(store, target)
    waiting = record(place, [Verdict([subject], verdict, note, day)])
    findings = (finding_for(commitment, store.today) for commitment in unsettled_commitments(store, subject.path))
    return Stamped(subject, verdict, day, [finding for finding in findings if finding.kind == "overdue"], waiting)


def stamp_older(place: Place, age: str, verdict: str, note: str, within: str | None = None) -> StampedTogether:
    """One verdict on every open commitment whose date is more than `age` past, as one change."""
    from finchmem.remember.filters import cutoff

    store = place.store
    path = stamping.file_or_folder(store, within) if within else ""
    reviews = stamping.reviews_before(store, cutoff(age, store.today), verdict, checked_note(note), path)
    dates = {review.subject.path: 1 + len(review.also) for review in reviews}
    return StampedTogether(dates, stamping.record_reviews(store, reviews) if reviews else [])


def ignore(place: Place, target: str) -> tuple[str, str]:
    """Report nothing more of a file or a folder. Returns its path, and the id that `review --unreject` takes."""
    path = stamping.file_or_folder(place.store, target)
    return path, stamping.ignore(place.store, path)


def store_holding(place: Place, target: str) -> str | None:
    """Where PATH[:LINE] is none of this store's files but one that `sweep --here` lists: that place."""
    from finchmem.sweep.places import places_here

    name = re.sub(r":\d+$", "", target)
    with place.with_team() as both:
        found = both.store.cache.named(name) if both.store.layout.checkout else []
        if (live := [fact for fact in found if fact.status != "retired"]) and all(fact.of_team for fact in live):
            return str(team_folder(place.folder))
    file = real(place.folder / os.path.expanduser(name)) if "\0" not in name else None
    if not file or not os.path.exists(file) or place.store.cache.files_at([name]) or place.store.cache.named(name):
        return None
    return next((str(other) for other in places_here(place.folder) if file.is_relative_to(other)), None)


def takes_a_verdict(finding: Finding) -> bool:
    """The others have a proposal, which is settled by its number."""
    return finding.kind in _COMMITMENTS or (finding.kind in ABOUT_THE_CODE and not finding.proposals)


def subject_of(place: Place, finding: Finding) -> Subject:
    """Read it before asking the user, so that an edit made meanwhile is refused and not overwritten."""
    return stamping.subject_at(place.store, finding.path, finding.line, finding.key)


def checked_note(note: str) -> str:
    return stamping.checked_note(note)


def checked_until(place: Place, typed: str) -> date:
    return stamping.checked_until(place.store, typed)


def record(place: Place, verdicts: Sequence[Verdict]) -> list[Proposal]:
    """Write the verdicts as one change. Returns the proposals that follow from them."""
    reviews: list[Review] = []
    for (first, *repeats), verdict, note, until, retire in verdicts:
        reviews.append(Review(first, verdict, note, until, retire=retire))
        reviews += [Review(repeat, "superseded" if until else verdict, note) for repeat in repeats]
    once: dict[object, Review] = {}  # several findings on one line get one record
    for review in reviews:
        once.setdefault((review.subject.path, review.subject.line, review.subject.commitment), review)
    return stamping.record_reviews(place.store, list(once.values()))
