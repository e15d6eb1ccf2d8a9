"""Words that a query does not have but may mean. Strict recall does without them."""

import re

from finchmem.recall.terms import Term, weight_of
from finchmem.store.cache import Cache
from finchmem.store.search import stems, stems_holding, stems_starting
from finchmem.text.words import CJK, IRREGULAR_FORMS

_LONGEST_QUERY = 16  # terms; a longer one has enough words of its own
_SHORTEST_PREFIX = 4
_SHARE = 0.4


def widened(cache: Cache, terms: list[Term]) -> list[Term]:
    if len(terms) > _LONGEST_QUERY:
        return terms
    found = {term.stem: term for term in terms}
    guesses = [guess for term in terms for guess in _guesses(cache, term)]
    for word, stem in zip(guesses, stems(guesses), strict=True):
        if stem:
            found.setdefault(stem, Term(word, stem, weight_of(word), _SHARE))
    return list(found.values())


def _guesses(cache: Cache, term: Term) -> list[str]:
    """`wrote` for `write`, `postgresql` for `postgres` and back, and the pairs that hold a lone CJK character."""
    if len(term.word) == 1 and re.match(f"[{CJK}]", term.word):
        return stems_holding(cache, term.word)
    guesses = list(IRREGULAR_FORMS.get(term.word, ()))
    if term.weight and term.stem.isalpha() and _SHORTEST_PREFIX <= len(term.stem) < 20:
        guesses += stems_starting(cache, term.stem)
        guesses += [term.stem[:end] for end in range(_SHORTEST_PREFIX, len(term.stem))]
    return guesses
