"""Finding the memories that share words with a query, and where in each the words stand."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from finchmem.recall.query import Term
from finchmem.store.cache import Cache, Spaces
from finchmem.store.memory import Memory
from finchmem.store.search import frequencies, locate_stems, search_terms
from finchmem.text.plain import one_line
from finchmem.text.words import words

SPACE_FACTOR = 2.0  # general memory comes first only where it matches more than twice as well


class Census(NamedTuple):
    """A query's terms against the whole store."""

    terms: list[Term]
    size: int
    holders: dict[str, int]  # for each stem, how many memories have it

    def rarity(self, term: Term) -> float:
        """BM25's inverse document frequency."""
        holders = self.holders[term.stem]
        return math.log(1 + (self.size - holders + 0.5) / (holders + 0.5))


class Shared(NamedTuple):
    """A term that a memory has, and how often in each of its parts."""

    term: Term
    label: int  # name and tags; of a note, its heading
    summary: int  # description
    trigger: int
    detail: int  # what the body says beyond the description
    position: int | None  # how many words stand before it in the description; of a note, in its text


class Overlap(NamedTuple):
    memory: Memory
    shared: list[Shared]
    summary_words: int
    detail_words: int


def take_census(cache: Cache, terms: list[Term]) -> Census:
    size, counts = frequencies(cache, [term.word for term in terms])
    return Census(terms, size, {term.stem: count for term, count in zip(terms, counts, strict=True)})


def shortlist(cache: Cache, census: Census, spaces: Spaces, size: int, effort: int) -> list[Memory]:
    """The best memories by BM25. Terms join from the rarest up, until about `effort` matches must be scored."""
    chosen: list[str] = []
    present = [term for term in census.terms if census.holders[term.stem]]
    for term in sorted(present, key=lambda term: census.holders[term.stem]):
        effort -= census.holders[term.stem]
        if chosen and effort < 0:
            break
        chosen.append(term.word)
    factor = 1.0 if spaces is None else SPACE_FACTOR
    return [match.memory for match in search_terms(cache, chosen, spaces, size, space_factor=factor)]


def overlaps(memories: Sequence[Memory], census: Census) -> list[Overlap]:
    if not memories:
        return []
    terms = {term.stem: term for term in census.terms if census.holders[term.stem]}
    parts = [[words(part) for part in _parts(memory)] for memory in memories]
    located = iter(locate_stems([" ".join(part) for four in parts for part in four], list(terms)))
    found = []
    for memory, (_, summary, _, detail) in zip(memories, parts, strict=True):
        places = [next(located) for _ in range(4)]
        stems = sorted({stem for place in places for stem in place})
        statement = places[1] if summary else places[3]
        shared = []
        for stem in stems:
            in_label, in_summary, in_trigger, in_detail = (len(place.get(stem, ())) for place in places)
            position = min(statement.get(stem, ()), default=None)
            shared.append(Shared(terms[stem], in_label, in_summary, in_trigger, in_detail, position))
        found.append(Overlap(memory, shared, len(summary), len(detail)))
    return found


def _parts(memory: Memory) -> tuple[str, str, str, str]:
    if memory.kind == "note":
        return memory.description, "", "", memory.body
    label = " ".join([memory.name, *memory.tags])
    detail = one_line(memory.body).removeprefix(memory.description.rstrip("…"))
    return label, memory.description, str(memory.meta.get("trigger", "")), detail
