"""The capsule for the start of a session: what holds whatever the task will be."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from finchmem.recall.capsule import MAX_LISTED, Capsule, Hit, Rejection, Room
from finchmem.recall.repeats import SaidSoFar
from finchmem.recall.serving import Offer, hits_for, vet, wording
from finchmem.store.bookkeeping import note_use
from finchmem.store.memory import Memory
from finchmem.store.store import Store

_TIERS = ("a hard rule", "about the user", "about this project", "general memory")
_BATCH = 40
_BYTES_A_TOKEN = 3
_WIDTH = 400  # characters of one memory; `recall` serves more


def context(
    store: Store,
    *,
    space: str | None,
    budget_characters: int = 9000,
    budget_tokens: int = 2200,
    notices: Sequence[str] = (),
    exclude: Callable[[Memory], bool] | None = None,
    checkout: Path | None = None,
    invites: bool = False,
    served: bool = True,
) -> Capsule:
    """Hard rules, then the user, then this space, then other general memory, as far as both budgets reach.

    A capsule that is only measured is not `served`, and counts as no use.
    """
    if not store.layout.exists:
        return Capsule([], [])
    order = store.cache.start_order(space, store.today, store.policy.log_days)
    if store.layout.checkout:
        order = _team_within(store, order, min(budget_characters, _BYTES_A_TOKEN * budget_tokens) // 2)
    frame = Capsule([], [], len(order), tuple(notices), invites=invites)
    room = Room(budget_tokens, budget_characters)
    room.reserve(frame)
    used: list[tuple[Memory, Hit]] = []
    rejected: list[Rejection] = []
    said, unread, unfitted = SaidSoFar(), len(order), 0
    for batch in _batches(store, order):
        unread -= len(batch)
        sound, refused = vet(store, [offer for offer in batch if not (exclude and exclude(offer.memory))], checkout)
        if refused and not rejected:
            room.reserve(Capsule([], refused, listed=MAX_LISTED))
        rejected += refused
        fresh = [offer for offer in sound if said.add(wording(offer.memory))]
        for offer, hit in zip(fresh, hits_for(store, fresh, _WIDTH), strict=True):
            # After the first that does not fit nothing is taken, so that no lesser memory stands in for a rule.
            if not unfitted and room.take(hit):
                used.append((offer.memory, hit))
            else:
                unfitted += 1
        if unfitted:
            break
    if served:
        note_use(store, [memory for memory, _ in used])
    capsule = frame._replace(used=[hit for _, hit in used], rejected=rejected, left_out=unread + unfitted)
    return room.with_rejections(capsule._replace(invites=invites and bool(used or rejected or notices)))


def _team_within(store: Store, order: list[tuple[int, int]], room: int) -> list[tuple[int, int]]:
    """The order with the team facts beyond `room` bytes at its end, so that no repository crowds out the user's own."""
    sizes, first, last = store.cache.team_sizes(_WIDTH), list[tuple[int, int]](), list[tuple[int, int]]()
    for number, tier in order:
        room -= sizes.get(number, 0)
        (last if number in sizes and room < 0 else first).append((number, tier))
    return first + last


def _batches(store: Store, order: Sequence[tuple[int, int]]) -> Iterator[list[Offer]]:
    """Memories are read a few at a time, because few of a large store will fit."""
    for start in range(0, len(order), _BATCH):
        tiers = dict(order[start : start + _BATCH])
        found = store.cache.by_row(tiers)
        yield [Offer(found[number], _TIERS[tier]) for number, tier in tiers.items() if number in found]
