"""`review`: the proposals that wait, and settling them."""

from collections.abc import Mapping, Sequence

from finchmem.operations.place import Place
from finchmem.remember import review
from finchmem.remember.outcome import Outcome
from finchmem.store.proposal import Proposal
from finchmem.sync.disputes import dispute_notes, renew_disputes


def waiting(place: Place) -> Outcome:
    """What waits, brought up to date with the store. It becomes the list that `all` means."""
    renew_disputes(place.store)  # a plain `git pull` may have brought some, or settled them
    outcome = review.show_inbox(place.store)
    outcome.warnings += dispute_notes(place.store, [])
    return outcome


def settle(
    place: Place,
    accept: str = "",
    reject: str = "",
    answers: Mapping[int, str] | None = None,
    edits: Mapping[int, str] | None = None,
    on_screen: Sequence[Proposal] | None = None,
) -> Outcome:
    """Settle proposals as one change. `accept` and `reject` are like `1,3-5` or `all`.

    A prompt gives the proposals `on_screen`, since another command may have shown another list meanwhile.
    """
    renew_disputes(place.store)
    outcome = review.settle(place.store, accept, reject, answers, edits, on_screen)
    outcome.warnings += dispute_notes(place.store, [p for p in outcome.proposals if p.n in outcome.rejected])
    return outcome


def note_shown(place: Place, proposals: list[Proposal]) -> None:
    """A front end showed only these, so `all` must take no other."""
    from finchmem.sweep import running

    running.note_shown(place.store, proposals)
