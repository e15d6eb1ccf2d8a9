"""Listing rejections, and taking them back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from finchmem.errors import NotFoundError
from finchmem.store import bookkeeping
from finchmem.store.inbox import Inbox
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.store.writing import journal
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import count, fingerprint, shorten
from finchmem.text.secrets import redact

_ID_LENGTH = 8


class Rejected(NamedTuple):
    """The store holds only a fingerprint of what was rejected. Its words are in this machine's journal, if anywhere."""

    key: str
    day: str
    proposal: Proposal | None

    @property
    def id(self) -> str:
        return self.key[:_ID_LENGTH]

    def to_json(self) -> dict[str, Any]:
        known = {key: getattr(self.proposal, key, None) for key in ("op", "name", "text", "type", "space")}
        return {"id": self.id, "day": self.day} | known


def rejected(store: Store) -> list[Rejected]:
    """Every rejection that stands, the latest first."""
    records = {record.get("key"): record for entry in journal.entries(store)[::-1] for record in entry["settled"]}
    days = {line.key: line.day for line in bookkeeping.standing_rejections(store)}
    found = [
        Rejected(key, day, Proposal.from_record(records[key]) if key in records else None) for key, day in days.items()
    ]
    return sorted(found, key=lambda rejection: rejection.day)[::-1]


def take_back(store: Store, given: Sequence[str]) -> tuple[list[Rejected], list[Proposal]]:
    """Each of `given` is a rejection's id or its exact wording. Returns them, and the proposals that wait again."""
    with store.lock():
        in_force = rejected(store)
        chosen = list({found.key: found for wanted in given for found in _meant(in_force, wanted)}.values())
        changes, inbox = Changes(store), Inbox(store)
        bookkeeping.take_back_rejections(changes, {rejection.key for rejection in chosen})
        returned = [rejection.proposal for rejection in chosen if rejection.proposal]
        occasions = {proposal.occasion for proposal in returned}
        inbox.accepted = [occasion for occasion in inbox.accepted if occasion not in occasions]
        returned = inbox.add(returned)
        journal.commit(changes, f"took back {count(len(chosen), 'rejection')}", inbox=inbox)
    return chosen, returned


def _meant(in_force: list[Rejected], wanted: str) -> list[Rejected]:
    if worded := [rejection for rejection in in_force if rejection.key == fingerprint(wanted)]:
        return worded
    ids = wanted.lower().replace(",", " ").split()
    found = [rejection for rejection in in_force if rejection.id in ids]
    if not ids or set(ids) - {rejection.id for rejection in found}:
        said = shorten(redact(wanted), 80)
        raise NotFoundError(f"No rejection matches {said!r}. `finchmem review --rejected` lists their ids.")
    return found
