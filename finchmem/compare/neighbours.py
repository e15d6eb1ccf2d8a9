"""The shortlist: which few statements are worth comparing with a given one.

`nearest` asks a store's index, and `Shortlist` does the same for texts that are in no store yet. To compare all
facts with each other, `candidate_pairs` works from `blocking_keys`, which are small enough to cache for each file.
"""

import heapq
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from itertools import combinations, pairwise
from typing import NamedTuple

from finchmem.compare.compare import read, relate
from finchmem.compare.relation import STRONGEST_FIRST, Relation
from finchmem.compare.terms import Term
from finchmem.compare.vocabulary import has_rivals
from finchmem.store.cache.search import query_terms, search, search_one_store
from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.text.markdown import marks_end
from finchmem.text.plain import fingerprint, lazy_pattern
from finchmem.text.sentences import split_sentences

SHORTLIST = 12
MAX_RELATED = 3
SAMPLED_TERMS = 4
# Facts that share a key with more facts than this share a topic or a template, and meet only their neighbours.
LARGEST_BLOCK = 12
_LATEST_PER_WORD = 100  # a word that every text has should not make the work quadratic
_WHOLE_STATEMENT = 400  # a longer fact is compared, and changed, a sentence at a time
_RELATED_FROM = 0.17  # of closeness: about a third of the words are shared
_CLAUSE_BREAK = lazy_pattern(r" (?:and|but|while) |[.;] |[。；，]")


class Neighbour(NamedTuple):
    memory: Memory
    passage: str  # the part of it that was compared
    relation: Relation


class Shortlist:
    """Texts under numbers of the caller's choosing, found again by the words that they share with another."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, number: int, text: str) -> None:
        for key in self._keys(text):
            if number not in self._numbers[key][-_LATEST_PER_WORD:]:
                self._numbers[key].append(number)

    def nearest(self, text: str, limit: int = SHORTLIST) -> list[int]:
        """The closest first. A word counts for more the fewer texts have it."""
        weights: defaultdict[int, float] = defaultdict(float)
        for key in self._keys(text):
            numbers = self._numbers.get(key, ())
            for number in numbers[-_LATEST_PER_WORD:]:
                weights[number] += 1 / len(numbers)
        return heapq.nlargest(limit, weights, key=weights.__getitem__)

    @staticmethod
    def _keys(text: str) -> list[str]:
        """The whole wording is a key too, so that an exact repeat is found however common its words are."""
        return [fingerprint(text), *query_terms(text)]


def nearest(store: Store, text: str, spaces: Iterable[str | None] | None, limit: int = SHORTLIST) -> list[Memory]:
    """The stored memories most like a text, the closest first: general ones and those of `spaces` (None for all)."""
    within = None if spaces is None else {None, *spaces}
    exact = [m for m in store.cache.worded(text) if m.status != "retired" and (within is None or m.space in within)]
    found = [*exact, *(hit.memory for hit in search(store.cache, text, within, limit))]
    return list({(memory.name, memory.path): memory for memory in found}.values())[:limit]


def neighbours(store: Store, text: str, spaces: Iterable[str | None] | None) -> list[Neighbour]:
    """The nearest memories, each with how the text relates to it, the strongest relation first."""
    return sorted((compare(memory, text) for memory in nearest(store, text, spaces)), key=_strength)


def team_neighbours(both: Store, text: str) -> list[Neighbour]:
    """The same among the team facts of a joined store."""
    found = search_one_store(both.cache, text, None, SHORTLIST, of_team=True)
    return sorted((compare(fact, text) for fact in found), key=_strength)


def compare(memory: Memory, text: str) -> Neighbour:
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
        STRONGEST_FIRST.index(neighbour.relation.kind),
        neighbour.memory.kind != "fact",
        -neighbour.relation.closeness,
    )


def _passages(memory: Memory, text: str) -> list[str]:
    if fingerprint(memory.body) == fingerprint(text):  # the statement with its reason
        return [memory.body]
    if (len(memory.text) <= _WHOLE_STATEMENT and "\n\n" not in memory.text) or len(text) > _WHOLE_STATEMENT:
        return [memory.text]
    wanted = set(query_terms(text))
    sentences = [part[marks_end(part) :] for part in split_sentences(memory.text[:50_000])]
    return sorted(sentences, key=lambda sentence: -len(wanted.intersection(query_terms(sentence))))[:3] or [memory.text]


def blocking_keys(text: str) -> list[str]:
    """A few short strings, of which a duplicate or a contradiction nearly always shares one."""
    reading = read(text)
    if not reading.statements:
        return [_key([reading.wording])]
    lead = reading.statements[0]
    topic = _sample(term for term in lead.content if term.role != "value")
    groups = [
        sorted(term.key for term in lead.content if not _is_value(term))
        or lead.forms[:1],  # first: it sorts the blocks
        sorted(lead.keys),
        *combinations(topic if len(topic) <= 2 else (), 1),
        *combinations(topic, 2),
        [term.key for term in lead.content[:2]],
        *[[term.key] for term in lead.content if term.dimension == "name"][:2],
    ]
    return list(dict.fromkeys(_key(group) for group in groups if group))


def _is_value(term: Term) -> bool:
    """Whether a contradiction could have something else here."""
    return bool(term.dimension) or has_rivals(term.key)


def _sample(terms: Iterable[Term]) -> list[str]:
    """The terms that come first in a fixed shuffle: two like texts mostly draw the same ones."""
    ranks = {term.key: (_is_value(term), zlib.crc32(term.key.encode())) for term in terms}
    return sorted(sorted(ranks, key=ranks.__getitem__)[:SAMPLED_TERMS])


def _key(parts: Iterable[str]) -> str:
    return blake2b("\n".join(parts).encode(errors="replace"), digest_size=5).hexdigest()


def candidate_pairs(keys: Mapping[str, list[str]]) -> list[tuple[str, str]]:
    """Pairs of names that share a key: each once, the lesser name first, and a bounded number for each name."""
    blocks: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(keys, key=lambda name: (keys[name], name)):
        for key in dict.fromkeys(keys[name]):
            blocks[key].append(name)
    pairs: list[tuple[str, str]] = []
    for names in blocks.values():
        if len(names) > LARGEST_BLOCK:
            pairs += [(one, other) if one < other else (other, one) for one, other in pairwise(names)]
        elif len(names) > 1:
            pairs += combinations(sorted(names), 2)
    return list(dict.fromkeys(pairs))
