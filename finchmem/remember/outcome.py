"""What a round of proposing or reviewing came to."""

from dataclasses import dataclass, field
from typing import Any

from finchmem.store.proposal import Proposal


@dataclass(slots=True)
class Outcome:
    proposals: list[Proposal] = field(default_factory=list)
    applied: list[int] = field(default_factory=list)  # the `n` of each proposal that was written
    rejected: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    change: int | None = field(default=None, kw_only=True)  # its id in the log, where settling wrote something

    def to_json(self) -> dict[str, Any]:
        proposals = [proposal.to_json() for proposal in self.proposals]
        return {"proposals": proposals, "applied": self.applied, "rejected": self.rejected, "warnings": self.warnings}
