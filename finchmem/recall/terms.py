"""A query as terms: its distinct words, each with how much it can say about a subject."""

import re
from typing import NamedTuple

from finchmem.recall.vocabulary import COMMON
from finchmem.store.search import stems
from finchmem.text.words import FILLER, STOP_CHARACTERS, STOPWORDS, base_forms, content_words, words

# Of a long paste only the two ends count: the request is at one of them, and a log's error comes last.
END_CHARACTERS = 6000
END_WORDS = 100

TELLING, EVERYDAY, EMPTY = 1.0, 0.4, 0.0


class Term(NamedTuple):
    word: str
    stem: str
    weight: float  # TELLING, EVERYDAY or EMPTY
    share: float = 1.0  # less for a word that the query only suggests

    @property
    def emphasis(self) -> float:
        """What it counts for in a ranking, where even an empty word is worth half."""
        return self.share * (1 + self.weight) / 2


def terms_of(query: str) -> list[Term]:
    """One term for each stem. Words such as "the" count only in a query that has no others."""
    if len(query) > 2 * END_CHARACTERS:
        query = f"{query[:END_CHARACTERS]} {query[-END_CHARACTERS:]}"
    if "\x1b" in query:  # a colour code ends in a letter, which would join the word after it
        query = re.sub(r"\x1b\[[0-9;]{0,30}[A-Za-z]", " ", query)
    query = re.sub(r"\b[A-Z]{2,8}s\b", lambda plural: plural[0].lower(), query)  # "URLs" is not "UR" and "Ls"
    found = list(dict.fromkeys(content_words(query) or words(query)))
    weights = {word: weight_of(word) for word in found}
    if len(found) > 2 * END_WORDS:
        found = [word for word in found if weights[word] and not _is_serial(word)] or found
        found = list(dict.fromkeys(found[:END_WORDS] + found[-END_WORDS:]))
    terms: dict[str, Term] = {}
    for word, stem in zip(found, stems(found), strict=True):
        if stem and (stem not in terms or weights[word] > terms[stem].weight):
            terms[stem] = Term(word, stem, weights[word])
    return list(terms.values())


def weight_of(word: str) -> float:
    if len(word) == 1 or word in STOPWORDS or not STOP_CHARACTERS.isdisjoint(word):
        return EMPTY
    if word.isdigit():
        return EVERYDAY if len(word) > 2 else EMPTY
    forms = list(base_forms(word))
    if not FILLER.isdisjoint(forms):
        return EMPTY
    return TELLING if COMMON.isdisjoint(forms) else EVERYDAY


def _is_serial(word: str) -> bool:
    """True for the counters, times and hashes that a log is full of."""
    return sum(map(str.isdigit, word)) > 3 or word[0].isdigit()
