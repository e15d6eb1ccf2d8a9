"""What a check returns."""

from dataclasses import dataclass, field
from typing import Any

from finchmem.store.proposal import Proposal


@dataclass(slots=True)
class Finding:
    """Something in a store that needs attention. The attributes down to `due` are public."""

    kind: str
    path: str
    text: str
    line: int | None = None  # 1-based
    due: str | None = None  # an ISO date
    verdict: str | None = None  # of the evidence: STILL TRUE, SUPERSEDED, EXPIRED or NEEDS USER
    key: str = ""  # the fingerprint by which it stays settled
    proposals: list[Proposal] = field(default_factory=list)  # what would mend it
    weight: float = 0  # within its kind, the higher first
    last_line: int | None = None  # where it is about a section
    # In a sweep of several places: what --store takes, and the file as the user would name it.
    store: str = ""
    file: str = ""

    @property
    def shown_path(self) -> str:
        return self.file or self.path

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("kind", "path", "line", "due", "text", "verdict")}
