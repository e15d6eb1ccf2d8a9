"""The proposals of several places as one numbered list. Each place keeps its own inbox, and its own undo."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from finchmem.errors import NotFoundError
from finchmem.operations import inbox
from finchmem.operations.place import Place
from finchmem.remember.outcome import Outcome
from finchmem.remember.review import numbers_in
from finchmem.store.proposal import Proposal


class Entry(NamedTuple):
    place: Place
    proposal: Proposal  # with its number in its own inbox
    number: int  # in the list

    @property
    def shown(self) -> Proposal:
        return replace(self.proposal, n=self.number)


class JointList:
    def __init__(self, waiting: Sequence[tuple[Place, Sequence[Proposal]]]) -> None:
        pairs = ((place, proposal) for place, proposals in waiting for proposal in proposals)
        self.open = {number: Entry(*pair, number) for number, pair in enumerate(pairs, 1)}

    def settle(self, selection: str, *, accept: bool) -> Iterator[tuple[Place, Outcome]]:
        """`selection` is like `1,3-5`, or `all`, which accepts only the safe ones. One change for each place."""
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
