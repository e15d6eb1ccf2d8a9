"""Finding the stored memory that a new statement is about."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from finchmem.compare.relation import Relation
from finchmem.store.memory import Memory
from finchmem.store.search import query_terms, search
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint
from finchmem.text.sentences import split_sentences

SHORTLIST = 12
MAX_RELATED = 3
_WHOLE_STATEMENT = 400  # a longer fact is compared, and changed, a sentence at a time
_RELATED_FROM = 0.17  # of closeness: about a third of the words are shared
_STRONGEST_FIRST = ("same", "conflicts", "refines", "extends", "unsure", "distinct")
_CLAUSE_BREAK = re.compile(r" (?:and|but|while) |[.;] |[。；，]")
_LIST_MARK = re.compile(r"\s*(?:[-*+]|\d{1,3}[.)]|#{1,6}) +")


class Neighbour(NamedTuple):
    memory: Memory
    passage: str  # the part of it that was compared
    relation: Relation


def neighbours(store: Store, text: str, spaces: Iterable[str | None] | None) -> list[Neighbour]:
    """The memories most like a text, the strongest relation first."""
    within = None if spaces is None else {None, *spaces}
    exact = [m for m in store.cache.worded(text) if m.status != "retired" and (within is None or m.space in within)]
    shortlist = {memory.name + memory.path: memory for memory in exact}
    shortlist |= {hit.memory.name + hit.memory.path: hit.memory for hit in search(store.cache, text, within, SHORTLIST)}
    return sorted((compare(memory, text) for memory in shortlist.values()), key=_strength)


def compare(memory: Memory, text: str) -> Neighbour:
    from finchmem.compare.compare import relate

    return min((Neighbour(memory, part, relate(part, text)) for part in _passages(memory, text)), key=_strength)


def has_other_clause(stored: str, new: str) -> bool:
    """Whether a stored passage also says something that the new statement does not touch."""
    said = set(query_terms(new))
    clauses = (query_terms(clause) for clause in _CLAUSE_BREAK.split(stored))
    return any(len(terms) >= 3 and said.isdisjoint(terms) for terms in clauses)


def related_names(found: Iterable[Neighbour]) -> list[str]:
    """The facts near enough to link."""
    near = (n.memory for n in found if n.memory.kind == "fact" and n.relation.closeness >= _RELATED_FROM)
    return [fact.name for fact in near if not re.search(r"[\[\]|#]", fact.name)][:MAX_RELATED]


def _strength(neighbour: Neighbour) -> tuple[int, bool, float]:
    return (
        _STRONGEST_FIRST.index(neighbour.relation.kind),
        neighbour.memory.kind != "fact",
        -neighbour.relation.closeness,
    )


def _passages(memory: Memory, text: str) -> list[str]:
    if fingerprint(memory.body) == fingerprint(text):  # the statement with its reason
        return [memory.body]
    if (len(memory.text) <= _WHOLE_STATEMENT and "\n\n" not in memory.text) or len(text) > _WHOLE_STATEMENT:
        return [memory.text]
    wanted = set(query_terms(text))
    sentences = [
        _LIST_MARK.sub("", part, 1) if _LIST_MARK.match(part) else part
        for part in split_sentences(memory.text[:50_000])
    ]
    return sorted(sentences, key=lambda sentence: -len(wanted.intersection(query_terms(sentence))))[:3] or [memory.text]
