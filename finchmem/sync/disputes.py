"""One question for each dispute. It is derived from the files alone, so every machine asks the same."""

from collections.abc import Iterator
from dataclasses import replace

from finchmem.remember.drafts import about, pair_key
from finchmem.store.actions.disputes import CONTRADICTS, EDITED, FIELD, FORGOTTEN, MAY_BE_TWIN
from finchmem.store.bookkeeping import rejections
from finchmem.store.formats.facts import CONFLICT_PROBLEM, records_in
from finchmem.store.formats.records import Record
from finchmem.store.inbox import Inbox
from finchmem.store.memory import Memory
from finchmem.store.payloads import Dispute
from finchmem.store.proposal import Proposal, payload_of
from finchmem.store.store import Store
from finchmem.text.links import wiki_names
from finchmem.text.plain import fingerprint

MAKER = "sync"
_NEW_OR_OLD = {"new": "dispute-keep", "old": "dispute-other"}
_KEEP_OR_FORGET = {"keep": "dispute-keep", "forget": "dispute-forget"}


def disputed_facts(store: Store) -> list[Memory]:
    return store.cache.disputed_facts()


def dispute_proposals(store: Store) -> list[Proposal]:
    facts = [fact for fact in disputed_facts(store) if fact.meta.get("_problem") != CONFLICT_PROBLEM]
    by_name = {fact.name: fact for fact in facts}
    proposals = [proposal for fact in facts for proposal in _questions(fact, by_name)]
    rejected = rejections(store) if proposals else set()
    return [replace(proposal, key=_unrejected(proposal.key, rejected)) for proposal in proposals]


def _unrejected(key: str, rejected: set[str]) -> str:
    """A rejection is no answer: the fact would stay out of recall, with nothing left to ask about it."""
    while key in rejected:
        key = fingerprint(key)
    return key


def renew_disputes(store: Store) -> None:
    """Bring the inbox's questions in step with the files."""
    with store.lock():
        inbox = Inbox(store)
        inbox.renew(MAKER, dispute_proposals(store))
        inbox.save()


def dispute_notes(store: Store, rejected: list[Proposal]) -> list[str]:
    """What the inbox cannot settle: conflict markers, and a dispute that was only rejected."""
    marked = (file.path for file in store.cache.files_with_problems() if file.problem == CONFLICT_PROBLEM)
    notes = [f"{path}: {CONFLICT_PROBLEM}." for path in marked]
    unanswered = [proposal.name for proposal in rejected if proposal.maker == MAKER]
    if unanswered:
        renew_disputes(store)
    return notes + [f"{name} stays disputed, and is asked about again until you answer." for name in unanswered]


def _questions(fact: Memory, by_name: dict[str, Memory]) -> Iterator[Proposal]:
    for record in dict.fromkeys(records_in(fact, "Disputed") or [Record("Disputed", "", "")]):
        if record.detail == EDITED:
            yield _between(_ask(fact, record, "two machines changed it differently: which is true?"), record.text)
        elif record.detail.startswith(f"{FIELD} "):
            yield _about_field(fact, record)
        elif pair := _partner(fact, record, by_name):
            if _recency(fact) > _recency(pair[0]):
                yield _about_pair(fact, record, *pair)
        elif record.text == MAY_BE_TWIN:
            yield _ask(fact, record, f"{MAY_BE_TWIN}: keep it? To erase it too, run `finchmem forget --purge` on it.")
        elif record.detail == FORGOTTEN:
            yield _ask(fact, record, "one machine changed it, and another forgot it: keep it?")
        else:
            yield _ask(fact, record, "it is marked as disputed, and nothing stands against it now: keep it?")


def _ask(fact: Memory, record: Record, reason: str) -> Proposal:
    return replace(
        about(fact, "ASK", "dispute-keep", reason),
        conflict={"with": fact.name, "differing_values": []},
        choices=dict(_KEEP_OR_FORGET),
        payload=Dispute({fact.path: (record.detail, record.text)}),
        key=fingerprint("dispute", fact.key, fact.text, record.detail, record.text),
        maker=MAKER,
    )


def _between(question: Proposal, rival: str) -> Proposal:
    dispute = payload_of(question, Dispute)._replace(pair=pair_key(question.text, rival))
    return replace(question, old=rival, choices=_NEW_OR_OLD | {"both": "dispute-both"}, payload=dispute)


def _about_field(fact: Memory, record: Record) -> Proposal:
    key = record.detail.removeprefix(f"{FIELD} ")
    current = {"space": fact.space, "description": fact.description}.get(key, fact.meta.get(key))
    values = f"{current or 'none'} (new) or {record.text or 'none'} (old)"
    return replace(_ask(fact, record, f"two machines changed its {key}: {values}?"), choices=dict(_NEW_OR_OLD))


def _about_pair(fact: Memory, record: Record, other: Memory, mirror: Record) -> Proposal:
    question = _between(
        _ask(fact, record, f"{other.name}, from another machine, contradicts it: which is true?"), other.text
    )
    dispute = payload_of(question, Dispute)
    return replace(
        question,
        other=other.path,
        conflict={"with": other.name, "differing_values": []},
        hashes={**question.hashes, other.path: other.digest},
        payload=dispute._replace(marks={**dispute.marks, other.path: (mirror.detail, mirror.text)}),
    )


def _partner(fact: Memory, record: Record, by_name: dict[str, Memory]) -> tuple[Memory, Record] | None:
    """The fact that this record names, with its record that names this fact in turn."""
    named = wiki_names(record.text) if record.detail == CONTRADICTS else []
    other = by_name.get(named[0]) if named else None
    if not other or other.name == fact.name or by_name[fact.name] is not fact:
        return None
    mirrors = (noted for noted in records_in(other, "Disputed") if noted.detail == CONTRADICTS)
    return next(((other, noted) for noted in mirrors if wiki_names(noted.text)[:1] == [fact.name]), None)


def _recency(fact: Memory) -> tuple[str, str]:
    return str(fact.written or ""), fact.path
