"""One candidate and what the store holds become one proposal."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from finchmem.capture.candidate import Candidate
from finchmem.capture.doubts import turns_round
from finchmem.capture.literals import Source, identifiers, numbers
from finchmem.compare.neighbours import Neighbour, compare, has_other_clause, neighbours, related_names, team_neighbours
from finchmem.compare.relation import Relation
from finchmem.remember.drafts import about, joined, retirement, skip
from finchmem.store.bookkeeping import rejections
from finchmem.store.cache.search import search
from finchmem.store.formats.facts import describe
from finchmem.store.formats.naming import name_for
from finchmem.store.formats.notes import is_expired_entry
from finchmem.store.inbox import Inbox
from finchmem.store.memory import Memory
from finchmem.store.payloads import Statement
from finchmem.store.proposal import Proposal, Similar
from finchmem.store.spaces import Space
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint, shorten
from finchmem.text.words import content_stems

_OPS = {"refines": "UPDATE", "conflicts": "UPDATE", "extends": "MERGE"}
_ASKS = {
    "date": "by when? Without a date no sweep can find it",
    "context": "what does it refer to? A memory has to stand alone",
    "sensitive": "keep this personal detail?",
    "unsupported": "is this what you meant?",
}
_STRENGTHS = {"preference", "constraint"}
_MAX_QUOTE = 600
_MAX_SIMILAR = 200


@dataclass
class Proposer:
    store: Store
    space: Space = field(default_factory=Space)
    fixed_space: bool = False  # the user chose the space, so a candidate's own scope does not count
    origin: str | None = None
    host: Store | None = None  # the agent's own memory for this project, which need not be repeated
    team: Store | None = None  # the store joined to this project's team store, where it has one
    stated: bool = False  # the user asked outright, so an earlier rejection does not count

    def propose(self, candidate: Candidate) -> Proposal:
        draft = self.draft(candidate)
        if candidate.scope == "ignore":
            return skip(draft, candidate.reason)
        if candidate.forget:
            return self._deletion(draft)
        if reason := self._why_not_again(draft):
            return self._known_to_team(draft) or skip(draft, reason)  # a fact that was shared is in the archive too
        related = self.relate(draft)
        if related.op != "SKIP" and (fact := self._named(candidate.replaces)):
            return self._as_told(draft, fact, replaces=True)
        if related.op != "SKIP" and (fact := self._named(candidate.repeats)):
            return self._as_told(draft, fact, replaces=False)
        return related

    def draft(self, candidate: Candidate) -> Proposal:
        """The candidate as a new memory, whatever the store holds."""
        general = candidate.scope == "general" or self.store.layout.flat  # a flat store is one project's already
        space = self.space if self.fixed_space or not general else Space()
        said = candidate.said.isoformat() if candidate.said else None
        meta = {"created": said, "origin": self.origin, "salience": round(candidate.salience, 2), **candidate.fields}
        name = name_for(candidate.text)
        return Proposal(
            op="ASK" if candidate.question else "ADD",
            name=name,
            text=candidate.text,
            type=candidate.type,
            reason=candidate.reason,
            quote=candidate.quote if len(candidate.quote) <= _MAX_QUOTE else shorten(candidate.quote, _MAX_QUOTE),
            turn=candidate.turn,
            space=space.name,
            source=candidate.source,
            action="log" if candidate.scope == "session" else "add",
            question=candidate.question,
            meta={key: value for key, value in meta.items() if value is not None},
            payload=Statement(
                name,
                candidate.type,
                why=candidate.why,
                about_user=candidate.about_user,
                project_keys=tuple(space.keys),
                log=candidate.scope == "session",
            ),
            importance=candidate.salience,
            said_on=said,
            own_words=candidate.source == "user" and candidate.own_words,
            by_model=candidate.by_model,
            doubts=candidate.doubts,
            before=candidate.before,
            times=candidate.times,
            key=candidate.key or fingerprint(candidate.text),
        )

    def relate(self, draft: Proposal) -> Proposal:
        """What a draft becomes beside the user's memories and the team's. A team fact is never changed by it."""
        related = self._relate_to_own(draft)
        if related.op != "ADD" or not self.team:
            return related
        if known := self._known_to_team(draft):
            return known
        rival = next((n for n in team_neighbours(self.team, draft.text) if n.relation.kind == "conflicts"), None)
        if not rival or related.action != "add":
            return related
        return replace(
            related,
            reason=f"{related.reason}; it contradicts the team's {rival.memory.name}",
            conflict={"with": rival.memory.name, "differing_values": list(rival.relation.differing), "store": "team"},
            similar=(Similar(rival.memory.name, shorten(rival.passage, _MAX_SIMILAR)), *related.similar),
        )

    def _known_to_team(self, draft: Proposal) -> Proposal | None:
        """What the user wants to hold in every project is theirs to keep, whatever this one's team says."""
        if not self.team or (not draft.space and (self.fixed_space or draft.statement.about_user)):
            return None
        near = next((n for n in team_neighbours(self.team, draft.text) if n.relation.kind == "same"), None)
        if not near:
            return None
        name = near.memory.name
        return replace(skip(draft, f"the team has it, in {name}"), target=name, old=near.passage)

    def _relate_to_own(self, draft: Proposal) -> Proposal:
        found = [
            n for n in neighbours(self.store, draft.text, [draft.space, self.space.name]) if self._counts(n, draft)
        ]
        if found and found[0].relation.kind == "same":
            return self._already_known(draft, found[0])
        if twin := self._held_by_host(draft):
            return skip(draft, f"the agent's own memory has it, in {twin.path}")
        if draft.action == "log":
            return replace(draft, reason=f"{draft.reason}; for the daily log")
        if draft.type == "lesson" and (twin := self._lesson_elsewhere(draft)):
            return _make_general(draft, twin, f"the same lesson was learned in {twin.space} too")
        related = tuple(related_names(found))
        near = (Similar(n.memory.name, shorten(n.passage, _MAX_SIMILAR)) for n in found if n.memory.name in related)
        draft = replace(draft.with_statement(related=related), similar=tuple(near))
        facts = [n for n in found if n.memory.kind == "fact" and n.relation.kind != "distinct"]
        if draft.question or not facts:
            return replace(draft, reason=f"{draft.reason}: {_ASKS[draft.question]}") if draft.question else draft
        return self._change(draft, facts[0])

    def replacement(self, draft: Proposal, fact: Memory) -> Proposal:
        """The draft in place of a fact that the user named."""
        near = compare(fact, draft.text)
        change = _aimed_at(draft, near if near.relation.kind != "distinct" else near._replace(passage=fact.text))
        if self.fixed_space and draft.space != fact.space:
            change = change.with_statement(frontmatter={**change.statement.frontmatter, "space": draft.space})
        else:
            change = replace(change, space=fact.space)
        return replace(change, op="UPDATE", action=_replacing(fact), reason=f"replaces {fact.name}", question=None)

    def _named(self, name: str) -> Memory | None:
        """The stored fact that a model or an agent named, if it holds in this project."""
        facts = (fact for fact in (self.store.cache.named(name) if name else ()) if fact.status != "retired")
        return next((fact for fact in facts if fact.kind == "fact" and fact.space in (None, self.space.name)), None)

    def _as_told(self, draft: Proposal, fact: Memory, *, replaces: bool) -> Proposal:
        """A statement that is said to repeat or replace a fact. Where its words disagree, the user is asked."""
        near = compare(fact, draft.text)
        if replaces:
            relation = Relation("conflicts", "it makes the stored fact untrue", near.relation.differing)
        elif near.relation.kind == "conflicts" or turns_round(draft.text, near.passage):
            relation = near.relation._replace(kind="conflicts", reason="said to repeat the stored fact, but it differs")
        elif near.relation.kind == "refines":
            relation = near.relation
        elif near.relation.kind == "extends" or _has_new_values(draft.text, fact.body):
            relation = Relation("extends", "it repeats the stored fact, and adds a detail")
        else:
            return replace(skip(draft, f"repeats {fact.name}"), target=fact.name, old=near.passage, path=fact.path)
        unsure = bool(draft.question) or (relation.kind == "conflicts" and not replaces)
        draft = replace(draft, similar=(Similar(fact.name, shorten(near.passage, _MAX_SIMILAR)),))
        return self._change(draft, near._replace(relation=relation), unsure=unsure)

    def _counts(self, neighbour: Neighbour, draft: Proposal) -> bool:
        """A daily log is scratch, so an entry there keeps nothing from becoming a fact."""
        memory = neighbour.memory
        if self.store.layout.role(memory.path) != "log":
            return True
        return draft.action == "log" and not is_expired_entry(memory, self.store.today, self.store.policy.log_days)

    def _already_known(self, draft: Proposal, near: Neighbour) -> Proposal:
        known = near.memory
        if known.kind == "fact" and known.space and not draft.space and self.fixed_space:
            return _make_general(draft, known, f"{known.name} says it for {known.space} alone")
        return replace(skip(draft, f"already in {known.name}"), target=known.name, old=near.passage, path=known.path)

    def _change(self, draft: Proposal, near: Neighbour, *, unsure: bool = False) -> Proposal:
        fact, relation = near.memory, near.relation
        change = _aimed_at(draft, near)
        op = "ASK" if unsure else _OPS.get(relation.kind, "ASK")
        reason = f"{relation.reason} ({fact.name})"
        if (fact.space or "").lower() != (draft.space or "").lower():
            if relation.kind != "conflicts":
                return draft  # a project's detail leaves the general fact as it is, and the other way round
            op, reason = "ASK", f"{reason}, which holds {f'in {fact.space}' if fact.space else 'everywhere'}"
        elif fact.status == "disputed" or (draft.source == "assistant" and fact.meta.get("source") != "assistant"):
            op = "ASK"
        elif relation.kind == "conflicts" and _says_more(near.passage, draft.text):
            op, reason = "ASK", f"{reason}, which says more besides"
        if relation.kind == "conflicts" and fact.created and draft.said_on and draft.said_on < str(fact.created):
            reason += f"; the stored fact is newer, from {fact.created}"
        if fact.meta.get("_problem"):
            reason += f"; {fact.path} cannot be parsed, so it can only be kept beside it"
            return replace(change, op="ASK", name=draft.name, reason=reason, choices={"both": "add"})
        if op == "ASK":
            choices = {"both": "add", "replace": _replacing(fact)}
            return replace(
                change, op=op, name=draft.name, reason=f"{reason}: keep both, or replace it?", choices=choices
            )
        text = joined(near.passage, draft.text) if op == "MERGE" else draft.text
        change = change.with_statement(said=draft.text)
        return replace(change, op=op, text=text, reason=reason, action=_replacing(fact), choices={"both": "add"})

    def _deletion(self, draft: Proposal) -> Proposal:
        spaces = [draft.space, self.space.name]
        found = [n.memory for n in neighbours(self.store, draft.text, spaces) if n.relation.kind in ("same", "refines")]
        found += [hit.memory for hit in search(self.store.cache, draft.text, spaces, 5, every_word=True)]
        found += [n.memory for n in neighbours(self.store, draft.text, spaces) if n.relation.closeness >= 0.25]
        fact = next((memory for memory in found if memory.kind == "fact"), None)
        if not fact:
            return skip(draft, "asks to forget something that no stored fact says")
        proposal = replace(
            retirement(fact, "you asked to forget it"),
            quote=draft.quote,
            turn=draft.turn,
            meta=draft.meta,
            said_on=draft.said_on,
            own_words=draft.own_words,
        )
        reason = self._why_not_again(proposal)
        return skip(proposal, reason) if reason else proposal

    def _why_not_again(self, draft: Proposal) -> str | None:
        if self.stated:
            return None
        if draft.key in self._rejected:
            return "rejected before"
        if draft.op == "DELETE" or not any(twin.status != "retired" for twin in self.store.cache.worded(draft.text)):
            if draft.op != "DELETE" and (retired := self.store.cache.worded(draft.text)):
                return f"forgotten before; `finchmem restore {retired[0].name}` brings it back"
            if draft.occasion in self._accepted:
                return "accepted before"
        return None

    def _held_by_host(self, draft: Proposal) -> Memory | None:
        found = neighbours(self.host, draft.text, None) if self.host else []
        return found[0].memory if found and found[0].relation.kind == "same" else None

    def _lesson_elsewhere(self, draft: Proposal) -> Memory | None:
        found = neighbours(self.store, draft.text, None) if draft.space and not self.fixed_space else []
        return next((n.memory for n in found if n.relation.kind == "same" and n.memory.kind == "fact"), None)

    @cached_property
    def _rejected(self) -> set[str]:
        return rejections(self.store)

    @cached_property
    def _accepted(self) -> set[str]:
        return set(Inbox(self.store).accepted)


def _aimed_at(draft: Proposal, near: Neighbour) -> Proposal:
    from finchmem.compare.compare import relate

    fact, relation = near.memory, near.relation
    conflict = {"with": fact.name, "differing_values": list(relation.differing)}
    keys = {key: value for key, value in draft.meta.items() if key not in ("created", "origin", "salience", "id")}
    # The rules guess at types, so a stored one gives way only to the user's choice or to a change of strength.
    if draft.type != fact.type and (draft.statement.typed or {draft.type, fact.type} == _STRENGTHS):
        keys["type"] = draft.type
    # A fact is the user's own words only if all of it is.
    keeps_old_words = relation.kind == "extends" or near.passage != fact.text
    if draft.by_model and not draft.own_words and fact.meta.get("source") == "user" and "quote" not in fact.meta:
        keys |= {"source": draft.source, "quote": draft.quote}
    elif keeps_old_words and draft.source == "user" and fact.meta.get("source", "user") != "user":
        keys["source"] = fact.meta["source"]
    stale = near.passage != fact.text and relate(fact.description, draft.text).kind == "conflicts"
    if stale and fact.description != describe(fact.text.lstrip("# ").split("\n", 1)[0]):
        keys.setdefault("description", describe(draft.text))
    return replace(
        draft.with_statement(frontmatter=keys),
        name=fact.name,
        type=keys.get("type", fact.type),
        target=fact.name,
        conflict=conflict if relation.kind == "conflicts" else None,
        old=near.passage,
        path=fact.path,
        hashes={fact.path: fact.digest},
    )


def _says_more(stored: str, new: str) -> bool:
    """Whether the new statement is about a part of the stored one. With no word in common, it is about the whole."""
    return bool(content_stems(stored) & content_stems(new)) and has_other_clause(stored, new)


def _has_new_values(text: str, stored: str) -> bool:
    known = Source(stored)
    return not (all(map(known.has_number, numbers(text))) and all(map(known.has_identifier, identifiers(text))))


def _replacing(fact: Memory) -> str:
    return "supersede" if fact.type == "lesson" else "revise"


def _make_general(draft: Proposal, fact: Memory, reason: str) -> Proposal:
    change = about(fact, "UPDATE", "amend", f"{reason}: let it hold everywhere")
    return replace(change, space=None, old=fact.text, quote=draft.quote, turn=draft.turn, key=draft.key)
