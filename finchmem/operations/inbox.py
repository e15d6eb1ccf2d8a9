"""`review`: the proposals that wait, and settling them. Comparing is imported late: a quick look needs none."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from finchmem.errors import NotFoundError, UsageError
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter, matching_proposals
from finchmem.remember.outcome import Outcome
from finchmem.store.inbox import Inbox
from finchmem.store.memory import TYPES, Memory
from finchmem.store.proposal import Proposal
from finchmem.store.spaces import GENERAL, Space

if TYPE_CHECKING:
    from finchmem.remember.rejected import Rejected


class TakenBack(NamedTuple):
    rejections: list["Rejected"]
    proposals: list[Proposal]  # those that wait again

    def to_json(self) -> dict[str, Any]:
        return Outcome(self.proposals).to_json() | {"taken_back": [taken.to_json() for taken in self.rejections]}


def waiting(place: Place, wanted: Filter | None = None, *, shown: bool = True) -> Outcome:
    """What waits, by project and best first: this project's, then general memory's, then the others'.

    It is brought up to date with the store. If it is `shown`, it becomes the list that `all` means.
    """
    from finchmem.remember import review
    from finchmem.sync.disputes import dispute_notes, renew_disputes

    store = place.store

    def choose(proposals: list[Proposal]) -> list[Proposal]:
        return _in_order(place, matching_proposals(store, proposals, wanted or Filter()))

    with store.lock():  # once, since each taking of it scans the store
        renew_disputes(store)  # a plain `git pull` may have brought some, or settled them
        ask_about_team(place)
        outcome = review.show_inbox(store, choose, shown=shown)
    outcome.warnings += dispute_notes(store, [])
    return outcome


def as_saved(place: Place) -> list[Proposal]:
    """A quick look at what waits. It is not compared with the store, as `waiting` and `settle` do."""
    return _in_order(place, Inbox(place.store).proposals)


def _in_order(place: Place, proposals: list[Proposal]) -> list[Proposal]:
    here = place.project().name if len({proposal.space for proposal in proposals}) > 1 else None
    return sorted(proposals, key=lambda proposal: (proposal.space != here, proposal.space or "", *_merit(proposal)))


def ask_about_team(place: Place) -> list[Proposal]:
    """The questions about the user's facts that the checked-out team store contradicts, put in the inbox."""
    from finchmem.remember import team

    with place.with_team() as both:
        if both.store is place.store and all(p.maker != team.MAKER for p in Inbox(place.store).proposals):
            return []
        return team.renew_questions(place.store, both.store, place.project().name)


def _merit(proposal: Proposal) -> tuple[bool, bool, int, float]:
    """Lowest first. A conflict leads, since until it is settled the agent is told the old fact, or neither."""
    is_doubted = bool(proposal.doubts) or proposal.source == "assistant" or bool(proposal.question)
    return not proposal.conflict, is_doubted, -proposal.times, -proposal.importance


def were_shown(place: Place, proposals: Sequence[Proposal]) -> bool:
    """Whether all of these were in the list last shown."""
    return {proposal.n for proposal in proposals} <= set(Inbox(place.store).shown)


def settle(
    place: Place,
    accept: str = "",
    reject: str = "",
    answers: Mapping[int, str] | None = None,
    edits: Mapping[int, str] | None = None,
    on_screen: Sequence[Proposal] | None = None,
    merges: Mapping[int, str] | None = None,
) -> Outcome:
    """Settle proposals as one change. `accept` and `reject` are like `1,3-5` or `all`.

    `merges` names the stored fact that a proposal joins; an empty name means the nearest.
    A prompt gives the proposals `on_screen`, since another command may have shown another list meanwhile.
    """
    from finchmem.remember import review
    from finchmem.store.writing import journal
    from finchmem.sync.disputes import dispute_notes, renew_disputes

    renew_disputes(place.store)
    ask_about_team(place)
    with place.store.lock():
        last = journal.last_id(place.store)
        outcome = review.settle(place.store, accept, reject, answers, edits, on_screen, merges)
        outcome.change = latest if (latest := journal.last_id(place.store)) != last else None
    outcome.warnings += dispute_notes(place.store, [p for p in outcome.proposals if p.n in outcome.rejected])
    return outcome


def change_scope(place: Place, numbers: str, scope: str) -> Outcome:
    """`scope` is `general`, `project` for this folder's, or a project's name."""
    from finchmem.remember import review

    # `review` has no --general, so here the word is general memory even beside an older space of that name.
    space = place.project() if scope == "project" else Space() if scope == GENERAL else place.chosen(scope)
    if not space or (scope == "project" and not space.name):
        raise UsageError("This folder is in no project. Give a project's name, or general.")
    return review.reclassify(place.store, numbers, space=space)


def change_type(place: Place, numbers: str, type: str) -> Outcome:
    from finchmem.remember import review

    if type not in TYPES:
        raise UsageError(f"{type!r} is not a type. Use one of {', '.join(TYPES)}.")
    return review.reclassify(place.store, numbers, type=type)


def as_they_wait(place: Place, seen: Sequence[Proposal]) -> list[Proposal]:
    """Proposals that a screen has shown for a while. By now their numbers may be others'."""
    now = {proposal.key: proposal for proposal in Inbox(place.store).proposals}
    if any(proposal.key not in now for proposal in seen):
        raise NotFoundError("That proposal no longer waits. Another command has settled it.")
    return [now[proposal.key] for proposal in seen]


def put_back(place: Place, earlier: Sequence[Proposal]) -> None:
    """Take back a change of scope or type, which the journal does not hold."""
    with place.store.lock():
        inbox = Inbox(place.store)
        inbox.add(proposal for proposal in earlier if proposal.occasion not in inbox.accepted)
        inbox.save()


def accept_as_facts(place: Place, seen: Sequence[Proposal]) -> list[Memory]:
    """Accept proposals that each write a fact, for more to be done with those facts."""
    if unfit := next((p for p in seen if not p.safe or p.action not in ("add", "copy", "revise", "supersede")), None):
        raise UsageError(f"{unfit.name} is a question, a removal or a note. Settle it first.")
    outcome = settle(place, ",".join(str(proposal.n) for proposal in seen), on_screen=seen)
    paths = dict.fromkeys(proposal.path for proposal in outcome.proposals if proposal.n in outcome.applied)
    return [fact for path in paths if (fact := place.store.cache.fact_at(path or ""))]


def rejected(place: Place, wanted: Filter | None = None) -> list["Rejected"]:
    """The latest first. A filter passes only those whose words this machine still has."""
    from finchmem.remember import rejected as rejections

    found = rejections.rejected(place.store)
    if not (wanted and wanted.narrows):
        return found
    known = (rejection.proposal for rejection in found if rejection.proposal)
    keys = {proposal.key for proposal in matching_proposals(place.store, known, wanted)}
    return [rejection for rejection in found if rejection.key in keys]


def take_back(place: Place, given: Sequence[str]) -> TakenBack:
    """Withdraw rejections, each given by its id or its exact wording, on every machine."""
    from finchmem.remember import rejected as rejections

    return TakenBack(*rejections.take_back(place.store, given))


def note_shown(place: Place, proposals: list[Proposal]) -> None:
    """A front end showed only these, so `all` must take no other."""
    from finchmem.sweep import running

    running.note_shown(place.store, proposals)
