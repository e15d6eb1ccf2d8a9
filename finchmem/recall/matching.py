"""Finding the memories that share words with a query, and where in each the words stand."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from finchmem.recall.query import Term, identifiers_in
from finchmem.store.cache.queries import Cache, Spaces
from finchmem.store.cache.search import frequencies, locate_stems, search_terms
from finchmem.store.memory import Memory
from finchmem.text.plain import one_line
from finchmem.text.words import STOPWORDS_OF, language_of, words

SPACE_FACTOR = 2.0  # general memory comes first only where it matches more than twice as well
_NAME = r"(?<=[a-z,(] )[A-Z]\w+|\b[A-Za-z][a-z0-9]*[A-Z0-9]\w*|(?<=`)\w+(?=`)"
_NAMED_CHARACTERS = 300
_READ_CHARACTERS = 600  # for identifiers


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
    label: int  # name, tags and keywords; of a note, its heading
    summary: int  # description
    trigger: int
    detail: int  # what the body says beyond the description
    position: int | None  # how many words stand before it in the description; of a note, in its text
    is_name: bool  # the statement writes it as one


class Overlap(NamedTuple):
    memory: Memory
    shared: list[Shared]
    summary_words: int
    detail_words: int
    phrases: list[str]  # the query's identifiers that it has, and the pairs of words that stand side by side in both


def take_census(cache: Cache, terms: list[Term]) -> Census:
    size, counts = frequencies(cache, [term.word for term in terms])
    return Census(terms, size, {term.stem: count for term, count in zip(terms, counts, strict=True)})


def shortlist(cache: Cache, census: Census, spaces: Spaces, size: int, effort: int, strict: bool) -> list[Memory]:
    """The best memories by BM25. Terms join from the rarest up, until about `effort` matches must be scored."""
    chosen: list[str] = []
    present = [term for term in census.terms if census.holders[term.stem]]
    present.sort(key=lambda term: census.holders[term.stem])
    factor = 1.0 if spaces is None else SPACE_FACTOR
    if strict and present and census.holders[present[0].stem] > effort:
        # So common a word is no evidence alone, and scoring all that have it would keep the prompt waiting.
        pair = [term.word for term in present[:2]] if present[1:] else []
        return [match.memory for match in search_terms(cache, pair, spaces, size, True, factor)]
    for term in present:
        effort -= census.holders[term.stem]
        if chosen and effort < 0:
            break
        chosen.append(term.word)
    return [match.memory for match in search_terms(cache, chosen, spaces, size, space_factor=factor)]


def overlaps(
    memories: Sequence[Memory], census: Census, phrases: set[tuple[str, str]], identifiers: set[str]
) -> list[Overlap]:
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
        shared: dict[str, Shared] = {}
        # A short query does not show its language, but the memory does.
        grammar = STOPWORDS_OF[language_of(summary + detail)] - STOPWORDS_OF["english"]
        names = _names_in(memory.description if summary else memory.text[:_NAMED_CHARACTERS])
        for stem, term in ((stem, terms[stem]) for stem in stems if terms[stem].word not in grammar):
            in_label, in_summary, in_trigger, in_detail = (len(place.get(stem, ())) for place in places)
            position = min(statement.get(stem, ()), default=None)
            one = Shared(term, in_label, in_summary, in_trigger, in_detail, position, term.word in names)
            word = term.asked or stem  # two forms of a word count once
            shared[word] = max(shared.get(word, one), one, key=_strength)
        together = [
            f"{terms[first].word} {terms[second].word}"
            for first, second in sorted(phrases)
            if any(at + 1 in place.get(second, ()) for place in places for at in place.get(first, ()))
        ]
        if identifiers:  # one that both spell alike is among the shared words already
            named = identifiers & identifiers_in(f"{memory.description} {memory.body[:_READ_CHARACTERS]}")
            together += sorted(named - {each.term.word for each in shared.values()})
        found.append(Overlap(memory, list(shared.values()), len(summary), len(detail), together))
    return found


def _strength(shared: Shared) -> tuple[float, ...]:
    return shared.term.proof, shared.summary, shared.label, shared.trigger


def _names_in(statement: str) -> set[str]:
    """The words that are written with a capital, though no sentence starts there, or stand alone as code."""
    return {word for name in re.findall(_NAME, statement) for word in words(name)[:1]}


def _parts(memory: Memory) -> tuple[str, str, str, str]:
    if memory.kind == "note":
        return memory.description, "", "", memory.body
    label = " ".join([memory.name, *memory.tags, str(memory.meta.get("keywords", ""))])
    detail = one_line(memory.body).removeprefix(memory.description.rstrip("…"))
    return label, memory.description, str(memory.meta.get("trigger", "")), detail
