"""What a round of proposing or reviewing came to."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from finchmem.store.proposal import Proposal

if TYPE_CHECKING:
    from finchmem.remember.guards import GuardOffer


@dataclass(slots=True)
class Outcome:
    proposals: list[Proposal] = field(default_factory=list)
    applied: list[int] = field(default_factory=list)  # the `n` of each proposal that was written
    rejected: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    change: int | None = field(default=None, kw_only=True)  # its id in the log, where settling wrote something

    @property
    def guard_offers(self) -> "list[GuardOffer]":
        """The rules just saved that could be guards."""
        if not self.applied:
            return []
        from finchmem.remember.guards import guard_offer

        return list(filter(None, (guard_offer(saved) for saved in self.proposals if saved.n in self.applied)))

    @property
    def settled(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if proposal.n in self.applied + self.rejected]

    def to_json(self) -> dict[str, Any]:
        proposals = [proposal.to_json() for proposal in self.proposals]
        data = {"proposals": proposals, "applied": self.applied, "rejected": self.rejected, "warnings": self.warnings}
        offers = [offer.to_json() for offer in self.guard_offers]
        return {**data, "guard_offers": offers} if offers else data
