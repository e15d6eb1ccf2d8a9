"""Proposals for the facts of an export. Each is copied whole, and none is merged with another of the export."""

from dataclasses import replace

from finchmem.compare.neighbours import neighbours
from finchmem.importing.entries import Entry
from finchmem.remember.proposing import Proposer, skip
from finchmem.store.bookkeeping import rejections
from finchmem.store.facts import records_in
from finchmem.store.memory import Memory
from finchmem.store.naming import name_for, slug
from finchmem.store.payloads import Copy, frozen
from finchmem.store.proposal import Proposal, payload_of
from finchmem.store.spaces import Space
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint, one_line


class Copier:
    def __init__(self, store: Store, entries: list[Entry], chosen: Space | None) -> None:
        self._store, self._chosen = store, chosen
        self._rejected = rejections(store)
        self._wordings = {fingerprint(entry.text) for entry in entries}

    def propose(self, entry: Entry) -> Proposal:
        draft = self._draft(entry)
        if draft.key in self._rejected:
            return skip(draft, "rejected before")
        if known := self._same_fact(draft):
            return self._beside_itself(draft, known)
        if payload_of(draft, Copy).status == "retired":
            return replace(draft, reason=f"{draft.reason}; retired there, so it goes to the archive")
        for near in neighbours(self._store, draft.text, [draft.space]):
            fact = near.memory
            if fact.kind != "fact" or fact.space != draft.space or fingerprint(fact.text) in self._wordings:
                continue
            if near.relation.kind == "same":
                return replace(skip(draft, f"already in {fact.name}"), target=fact.name)
            if near.relation.kind == "conflicts":
                return self._question(draft, fact, f"{near.relation.reason} ({fact.name})")
        return draft

    def _draft(self, entry: Entry) -> Proposal:
        space = self._chosen or Space(one_line(entry.space or "") or None)
        name = slug(entry.name) if entry.name else name_for(entry.text)
        fact = Copy(name, title=one_line(entry.name), project_keys=tuple(space.keys), about_user=entry.about_user)
        return Proposal(
            op="ADD",
            name=name,
            text=entry.text,
            type=entry.type,
            reason=f"from {entry.origin or 'the export'}",
            space=space.name,
            source="import",
            action="copy",
            meta=entry.fields,
            payload=replace(fact, **frozen(entry.copy or {})),
            key=fingerprint("copy", str(entry.fields.get("id") or entry.origin), entry.text),
            maker="import",
        )

    def _same_fact(self, draft: Proposal) -> Memory | None:
        cache, fact_id = self._store.cache, draft.meta.get("id")
        by_id = [fact for fact in cache.named(str(fact_id)) if fact.meta.get("id") == fact_id] if fact_id else []
        twins = [fact for fact in cache.worded(draft.text) if fact.kind == "fact" and fact.space == draft.space]
        title = payload_of(draft, Copy).title
        namesakes = cache.named(title) if not fact_id and title else []
        reworded = [fact for fact in namesakes if _once_said(fact, draft.text)]
        return next(iter(by_id + twins + reworded), None)

    def _beside_itself(self, draft: Proposal, known: Memory) -> Proposal:
        if known.status == "retired" and payload_of(draft, Copy).status != "retired":
            return skip(draft, f"forgotten before; `finchmem restore {known.name}` brings it back")
        is_retired = payload_of(draft, Copy).status == "retired"
        if is_retired or fingerprint(known.text) == fingerprint(draft.text) or _once_said(known, draft.text):
            return replace(skip(draft, f"already in {known.name}"), target=known.name)
        return self._question(draft, known, f"{known.name} has the same id, and other words")

    def _question(self, draft: Proposal, fact: Memory, reason: str) -> Proposal:
        change = Proposer(self._store).replacement(draft, fact)
        choices = {"both": "copy", "replace": change.action}
        reason += ": keep both, or replace it?"
        return replace(change, op="ASK", action="copy", name=draft.name, reason=reason, choices=choices)


def _once_said(fact: Memory, text: str) -> bool:
    earlier = (record.text.partition("\nDescription: ")[0] for record in records_in(fact, "Earlier"))
    return fingerprint(text) in map(fingerprint, earlier)
