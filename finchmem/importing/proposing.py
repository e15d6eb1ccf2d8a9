"""A source's entries and what the store holds become proposals."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from finchmem.capture.candidate import Candidate
from finchmem.capture.rules.privacy import without_private
from finchmem.capture.salience import score
from finchmem.checkout import home_folder
from finchmem.compare.neighbours import neighbours
from finchmem.importing.entries import Entry, Source
from finchmem.remember.batch import Found, without_repeats
from finchmem.remember.drafts import skip
from finchmem.remember.proposing import Proposer
from finchmem.store.bookkeeping import rejections
from finchmem.store.formats.facts import records_in
from finchmem.store.formats.naming import name_for, slug
from finchmem.store.memory import Memory
from finchmem.store.payloads import Copy, frozen
from finchmem.store.proposal import Proposal, payload_of
from finchmem.store.spaces import Space, current_space, named_space, space_for
from finchmem.store.store import Store
from finchmem.store.team import joined
from finchmem.store.writing.applier import holds_secret
from finchmem.text.plain import fingerprint, one_line, printable, shorten
from finchmem.text.secrets import redact


@dataclass
class _Importer(Proposer):
    """Drafts carry all that the entry being proposed has, beyond its statement."""

    entry: Entry = field(default_factory=lambda: Entry("", ""))

    def draft(self, candidate: Candidate) -> Proposal:
        draft = super().draft(candidate)
        name = slug(self.entry.name) if self.entry.name else draft.name
        draft = draft.with_statement(name=name, rest=self.entry.rest)
        key = fingerprint(draft.text, draft.space) if draft.space else draft.key
        return replace(draft, name=name, key=key, maker="import")

    def relate(self, draft: Proposal) -> Proposal:
        """A long fact is otherwise compared a sentence at a time, and would not be known again as a whole."""
        for twin in self.store.cache.worded(draft.text):
            if twin.kind == "fact" and twin.status != "retired" and twin.space == draft.space:
                return replace(skip(draft, f"already in {twin.name}"), target=twin.name)
        return super().relate(draft)


def propose(store: Store, source: Source, cwd: Path, chosen: Space | None = None) -> list[Proposal]:
    """`chosen` is the user's --space or --general, which outranks what the source says."""
    home = chosen or _home_of(store, source, cwd)
    importers: dict[str | None, _Importer] = {}
    entries = [_cleaned(_with_its_file(entry, source)) for entry in source.entries]
    _drop_repeated_ids(entries)
    copier, cleared = _Copier(store, entries, chosen), rejections(store)
    proposals = []

    def team_of(space: Space) -> Store | None:
        both = joined(store, space.checkout) if space.checkout else store
        return None if both is store else both

    for entry in (entry for entry in entries if entry.text):
        parts = [entry.text, entry.name, entry.origin, entry.space, entry.rest, entry.fields, entry.copy]
        if holds_secret(parts, cleared):
            proposals.append(_skipped(entry, "it holds a secret, and secrets are never stored"))
        elif entry.left_out:
            proposals.append(_skipped(entry, entry.left_out))
        elif entry.copy:
            proposals.append(copier.propose(entry))
        else:
            if entry.space not in importers:
                space = chosen or (space_for(store, cwd, entry.space) if entry.space else home)
                importers[entry.space] = _Importer(store, space, fixed_space=chosen is not None, team=team_of(space))
            proposals.append(_related(importers[entry.space], entry))
    return without_repeats([Found(proposal) for proposal in proposals])


def _related(importer: _Importer, entry: Entry) -> Proposal:
    importer.entry, importer.origin = entry, entry.origin
    candidate = Candidate(
        text=entry.text,
        quote=entry.text,
        reason=f"from {entry.origin}",
        type=entry.type,
        scope="general" if entry.general else "project",
        salience=score(entry.text[:2000], "constraint" if entry.type == "lesson" else entry.type, explicit=True).value,
        source="import",
        about_user=entry.about_user,
        fields=entry.fields,
    )
    proposal = importer.propose(candidate)
    if proposal.choices and (entry.rest or entry.type == "lesson"):
        # Rewording the stored fact would drop the rest of this entry, so by default both stay.
        choices = {"both": "add", "replace": "supersede"}
        return replace(proposal, op="ASK", action="add", name=proposal.statement.name, text=entry.text, choices=choices)
    if entry.doubt and proposal.op in ("ADD", "UPDATE", "MERGE"):
        return replace(proposal, op="ASK", reason=f"{redact(printable(entry.doubt))}; {proposal.reason}")
    return proposal


def _home_of(store: Store, source: Source, cwd: Path) -> Space:
    if source.general:
        return Space()
    if not source.project:
        return current_space(store, cwd)
    found = current_space(store, source.project) if source.project.is_absolute() else Space()
    if found.name or source.project == home_folder():
        return found
    return named_space(store, source.project.name)


def _drop_repeated_ids(entries: list[Entry]) -> None:
    """An id names one fact, so of several different entries that claim it only the first keeps it."""
    owners: dict[str, str] = {}
    for entry in entries:
        if "id" in entry.fields and owners.setdefault(str(entry.fields["id"]), entry.text) != entry.text:
            del entry.fields["id"]


def _skipped(entry: Entry, reason: str) -> Proposal:
    text, origin = shorten(redact(entry.text), 500), redact(entry.origin)
    name = slug(redact(entry.name)) if entry.name else origin
    return skip(
        Proposal("SKIP", name, text, entry.type, source="import", maker="import"), f"{origin}: {redact(reason)}"
    )


def _with_its_file(entry: Entry, source: Source) -> Entry:
    """`origin` may be the source's own, so the file has a key to itself. A copy gains nothing."""
    return entry if entry.copy else replace(entry, fields=entry.fields | {"imported_from": source.file_of(entry)})


def _cleaned(entry: Entry) -> Entry:
    """Without control characters, empty fields and, from another tool, private spans."""
    values = {name: _printable(getattr(entry, name)) for name in ("text", "origin", "name", "space", "rest", "copy")}
    fields = {key: _printable(value) for key, value in entry.fields.items() if value not in (None, "", [])}
    entry = replace(entry, fields=fields, **values)
    if not entry.copy and "<private" in f"{entry.text}{entry.rest}{fields}".lower():
        entry.text, entry.left_out = without_private(entry.text) or "(private)", "it is marked private"
    entry.text = entry.text.strip()
    return entry


def _printable(value: Any, depth: int = 0) -> Any:
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, list):
        return [_printable(item, depth + 1) for item in value if depth < 10]
    if isinstance(value, dict):
        return {printable(key): _printable(item, depth + 1) for key, item in value.items() if depth < 10}
    return value


class _Copier:
    """Each fact of an export is copied whole, and none is merged with another of that export."""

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
