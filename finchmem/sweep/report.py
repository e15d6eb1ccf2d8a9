"""What a sweep returns."""

from dataclasses import dataclass, field
from typing import Any

from finchmem.store.proposal import Proposal
from finchmem.sweep.finding import Finding


@dataclass(slots=True)
class SweepReport:
    """`ran` is False where no full pass was due, and the findings are those still open from the last one."""

    ran: bool
    findings: list[Finding] = field(default_factory=list)  # the most pressing first
    proposals: list[Proposal] = field(default_factory=list)
    size: dict[str, int] = field(default_factory=lambda: {"files": 0, "bytes": 0, "index_tokens": 0})
    notes: list[str] = field(default_factory=list)  # such as what could not be checked

    def to_json(self) -> dict[str, Any]:
        return {
            "ran": self.ran,
            "findings": [finding.to_json() for finding in self.findings],
            "proposals": [proposal.to_json() for proposal in self.proposals],
            "size": self.size,
            "notes": self.notes,
        }
