"""A change that waits for a yes. It is plain data, so it can sit in the inbox and be shown before it is made."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from finchmem.text.plain import fingerprint


@dataclass(slots=True)
class Proposal:
    """The attributes down to `source` are public. The rest tell the applier what to do, and may change."""

    op: str  # ADD, UPDATE, MERGE, SKIP, DELETE or ASK
    name: str
    text: str
    type: str = "fact"
    reason: str = ""
    quote: str = ""
    turn: int | None = None
    target: str | None = None  # the name of the stored fact that it is about
    conflict: dict[str, Any] | None = None
    n: int | None = None  # its number in the inbox; a SKIP has none
    space: str | None = None
    old: str = ""  # the stored wording that `text` would replace
    source: str = "user"

    action: str = "none"  # what accepting does: a key of store.actions.registry.ACTIONS
    choices: dict[str, str] = field(default_factory=dict)  # further answers, each with its action
    question: str | None = None  # "date" or "context" where the answer is free text
    path: str | None = None  # the target's file
    other: str | None = None  # a second file, as when two stored facts become one
    hashes: dict[str, str] = field(default_factory=dict)  # each file that must still be as it was read
    meta: dict[str, Any] = field(default_factory=dict)  # frontmatter to write
    details: dict[str, Any] = field(default_factory=dict)  # whatever else its action needs
    key: str = ""  # the fingerprint by which a rejection sticks
    maker: str = "remember"  # or "sweep", "sync", "import"

    @property
    def safe(self) -> bool:
        """Whether `all` takes it. Questions, removals and conflicts must be named by number."""
        return self.op in ("ADD", "UPDATE", "MERGE") and not self.conflict

    @property
    def occasion(self) -> str:
        """This statement in this session: once accepted it is not proposed again, whatever became of the fact."""
        return fingerprint(self.key, str(self.meta.get("origin", "")))

    def to_json(self) -> dict[str, Any]:
        public = ("n", "op", "name", "text", "type", "reason", "quote", "turn", "target", "conflict", "space", "source")
        answers = list(self.choices) or ({"date": ["DATE"], "context": ["TEXT"]}.get(self.question or "", []))
        preview = {"preview": self.details["preview"]} if "preview" in self.details else {}
        return {name: getattr(self, name) for name in public} | {"old": self.old or None, "answers": answers} | preview

    def to_record(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIELDS}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        return cls(**{name: record[name] for name in _FIELDS if name in record})


_FIELDS = tuple(known.name for known in fields(Proposal))
