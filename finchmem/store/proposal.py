"""A change that waits for a yes. It is plain data, so it can sit in the inbox and be shown before it is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, Self, TypeVar

from finchmem.errors import StoreError
from finchmem.store import payloads
from finchmem.store.payloads import Compaction, Payload, Statement
from finchmem.text.plain import fingerprint

P = TypeVar("P", bound=Payload)


class Similar(NamedTuple):
    """A stored fact that is near a proposal."""

    name: str
    text: str


@dataclass(slots=True)
class Proposal:
    """The attributes down to `source` are public. The others may change.

    finchmem changes a proposal only by `replace`. It is not frozen because programs reword one before `apply`.
    """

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

    # What helps the user to decide.
    doubts: tuple[str, ...] = ()  # what the checks suspect, and cannot prove
    similar: tuple[Similar, ...] = ()
    importance: float = 0.5  # from 0 to 1
    times: int = 1  # how often it was said
    said_on: str | None = None  # the quote's day, as an ISO date
    before: str = ""  # the turn before the quote, redacted
    own_words: bool = False  # `text` is what the user said, and not another's wording of it
    by_model: bool = False  # a model found it

    # What the applier does.
    action: str = "none"  # what accepting does: a key of applier.ACTIONS
    choices: Mapping[str, str] = field(default_factory=dict)  # further answers, each with its action
    question: str | None = None  # "date" or "context" where the answer is free text
    path: str | None = None  # the target's file
    other: str | None = None  # a second file, as when two stored facts become one
    hashes: Mapping[str, str] = field(default_factory=dict)  # each file that must still be as it was read
    meta: Mapping[str, Any] = field(default_factory=dict)  # frontmatter to write
    payload: Payload | None = None  # whatever else its action needs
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

    @property
    def statement(self) -> Statement:
        """What was said; empty where the proposal was not made from a statement."""
        return self.payload if isinstance(self.payload, Statement) else Statement()

    @property
    def preview(self) -> tuple[str, ...]:
        """The lines that would change, where `old` and `text` cannot show them."""
        return self.payload.preview if isinstance(self.payload, Compaction) else ()

    def with_statement(self, **changes: Any) -> Self:
        return replace(self, payload=replace(self.statement, **changes))

    def to_json(self) -> dict[str, Any]:
        public = ("n", "op", "name", "text", "type", "reason", "quote", "turn", "target", "conflict", "space", "source")
        answers = list(self.choices) or ({"date": ["DATE"], "context": ["TEXT"]}.get(self.question or "", []))
        shown = {name: getattr(self, name) for name in public} | {"old": self.old or None, "answers": answers}
        shown |= {"doubts": list(self.doubts), "similar": [near._asdict() for near in self.similar]}
        return shown | ({"preview": list(self.preview)} if self.preview else {})

    def to_record(self) -> dict[str, Any]:
        """As the inbox and the journal hold it."""
        return {name: getattr(self, name) for name in _SAVED} | {"details": payloads.to_record(self.payload)}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        values, details = {name: record[name] for name in _SAVED if name in record}, record.get("details", {})
        if "own_words" not in record:  # saved by the first release
            stated = (record.get("source"), record.get("maker")) == ("user", "remember") and "name" in details
            values |= {"own_words": stated and not details.get("paraphrased"), "by_model": "paraphrased" in details}
        values["doubts"] = tuple(record.get("doubts", ()))
        values["similar"] = tuple(Similar(*near) for near in record.get("similar", ()))
        actions = [record.get("action", "none"), *record.get("choices", {}).values()]
        return cls(**values, payload=payloads.from_record(details, actions))


_SAVED = tuple(known.name for known in fields(Proposal) if known.name != "payload")


def payload_of(proposal: Proposal, kind: type[P]) -> P:
    if not isinstance(proposal.payload, kind):
        raise StoreError(f"The proposal for {proposal.name} is incomplete. Reject it, and make it again.")
    return proposal.payload


def target_of(proposal: Proposal) -> str:
    if not proposal.path:
        raise StoreError(f"The proposal for {proposal.name} names no file. Make it again.")
    return proposal.path
