"""A query as terms: its distinct words, how much each says about a subject, and the words that it may also mean."""

import re
from itertools import pairwise
from typing import NamedTuple

from finchmem.recall.vocabulary import is_widespread, other_words, weight_of
from finchmem.store.cache.queries import Cache
from finchmem.store.cache.search import stems, stems_holding, stems_starting
from finchmem.text.words import CJK, IRREGULAR_FORMS, STOPWORDS_OF, content_words, words
from finchmem.text.words import stem as root_of

# Of a long paste only the two ends count: the request is at one of them, and a log's error comes last.
END_CHARACTERS = 6000
END_WORDS = 100

_LONGEST_QUERY = 16  # terms; a longer one has enough words of its own
_SHORTEST_PREFIX = 4
_SHARE = 0.4
_WIDESPREAD = 0.75
_FURTHER_DOWN = 0.75  # past the first line come pastes and particulars
_IN_A_PATH = 0.5  # a folder or an ending, which unrelated files share
_FOLDERS = r"(?<![\w.@-])[\w.@-]*(?:/[\w.@-]+)*/([\w-]*)(\.\w+)?"
_MOST_PATHS = 6
_MOST_FORMS = 40  # indexed words that start as one word of the query does
_MOST_INFLECTED = 40  # terms; a longer query has enough words of its own
# A capsule that a host has put into the prompt, as it is or escaped.
_CAPSULE = r"(?s)(?:<|&lt;)finchmem-memory(?:>|&gt;).*(?:<|&lt;)/finchmem-memory(?:>|&gt;)|</?hook_context>"


class Term(NamedTuple):
    word: str
    stem: str
    weight: float  # TELLING, EVERYDAY or EMPTY
    share: float = 1.0  # less for a word that the query only suggests
    asked: str = ""  # where it stands for one of the query's words, that word's stem
    proof: float = 1.0  # less where a memory may well have it by chance; ranking ignores this

    @property
    def emphasis(self) -> float:
        """What it counts for in a ranking, where even an empty word is worth half."""
        return self.share * (1 + self.weight) / 2


def typed_part(query: str) -> str:
    """What is read of a query: without an earlier capsule, a long paste's middle, or colour codes."""
    if "finchmem-memory" in query[:END_CHARACTERS]:
        query = re.sub(_CAPSULE, " ", query[: 5 * END_CHARACTERS]) + query[5 * END_CHARACTERS :]
    if len(query) > 2 * END_CHARACTERS:
        query = f"{query[:END_CHARACTERS]} {query[-END_CHARACTERS:]}"
    if "\x1b" in query:  # a colour code ends in a letter, which would join the word after it
        query = re.sub(r"\x1b\[[0-9;]{0,30}[A-Za-z]", " ", query)
    return query


def terms_of(query: str) -> list[Term]:
    """One term for each stem. Words such as "the" count only in a query that has no others."""
    query = re.sub(r"\b[A-Z]{2,8}s\b", lambda plural: plural[0].lower(), query)  # "URLs" is not "UR" and "Ls"
    found = list(dict.fromkeys(content_words(query) or words(query)))
    weights = {word: weight_of(word) for word in found}
    if len(found) > 2 * END_WORDS:
        found = [word for word in found if weights[word] and not _is_serial(word)] or found
        found = list(dict.fromkeys(found[:END_WORDS] + found[-END_WORDS:]))
    terms: dict[str, Term] = {}
    proofs = _proofs(query, found)
    for word, stem in zip(found, stems(found), strict=True):
        if stem and (stem not in terms or weights[word] > terms[stem].weight):
            terms[stem] = Term(word, stem, weights[word], proof=proofs[word])
    return list(terms.values())


def _proofs(query: str, found: list[str]) -> dict[str, float]:
    opening, _, rest = query.strip().partition("\n")
    first = set(words(opening) if rest else found)
    outside = set(words(re.sub(_FOLDERS, _without_folders, query)) if "/" in query else found)
    return {
        word: (_WIDESPREAD if is_widespread(word) else 1)
        * (1 if word in first else _FURTHER_DOWN)
        * (1 if word in outside else _IN_A_PATH)
        for word in found
    }


def _without_folders(path: re.Match[str]) -> str:
    """A file's bare name. With no ending, it may be a choice such as "staging/production"."""
    return path[1] if path[2] else path[0]


def paths_of(query: str) -> list[str]:
    """The files and folders that a query names. Those of a pasted trace or listing are not what it is about."""
    if "/" not in query and "." not in query.rstrip(". "):
        return []
    lines = (line for line in query.split("\n") if not line[:1].isspace())
    tokens = (token.strip("`'\"()[]<>,;:!?@").rstrip(".") for line in lines for token in line.split())
    named = [token.partition(":")[0] for token in tokens if "://" not in token and _is_a_path(token)]
    return named if len(set(named)) <= _MOST_PATHS else []


def _is_a_path(token: str) -> bool:
    name, dot, ending = token.partition(":")[0].rpartition(".")
    has_ending = bool(dot) and ending.isalpha() and ending.islower() and len(name) != 1 and len(ending) <= 5
    return len(token) < 300 and (has_ending or ("/" in token[1:] and any(map(str.isalpha, token))))


def phrases_of(query: str, terms: list[Term]) -> set[tuple[str, str]]:
    """The stems of each two words that stand side by side, with no punctuation between, and both say something."""
    known = {term.word: term.stem for term in terms if term.weight and term.word.isalpha() and term.word[0] < "\u3040"}
    pairs = (pair for clause in re.split(r"[^\w -]", query) for pair in pairwise(words(clause)))
    return {(known[first], known[second]) for first, second in pairs if first in known and second in known}


def identifiers_in(text: str) -> set[str]:
    """The names of several words, each in one spelling: `seat_hold` and `SeatHold` are both `seathold`."""
    joint = re.compile(r"[a-z][A-Z]|[^_]_[^_]")
    return {name.replace("_", "").lower() for name in re.findall(r"\w+", text) if joint.search(name)}


def with_inflections(cache: Cache, query: str, terms: list[Term]) -> list[Term]:
    """The index stems English alone. For another language, the indexed words with the same root join the terms."""
    languages = _other_languages(query) if len(terms) <= _MOST_INFLECTED else []
    inflected = [term for term in terms if term.weight and term.word.isalpha() and term.word[0] < "\u0530"]
    found = {term.stem: term for term in terms}
    for language in languages:
        roots = [root_of(term.word, language) for term in inflected]
        for term, root, prefix in zip(inflected, roots, stems(roots), strict=True):
            same = {root, prefix, root_of(term.stem, language)}  # the index has dropped accents
            for form in [prefix, *stems_starting(cache, prefix, _MOST_FORMS)] if len(prefix) > 2 else ():
                if root_of(form, language) in same:
                    found.setdefault(form, term._replace(word=form, stem=form, asked=term.stem))
    return list(found.values())


def with_other_words(terms: list[Term]) -> list[Term]:
    """Short forms, irregular forms and synonyms join the terms. Each counts in place of its word, never beside it."""
    asked = terms if len(terms) <= _LONGEST_QUERY else []
    others = [(term, word, worth) for term in asked for word, worth in other_words(term.word).items()]
    if not others:
        return terms
    found = {term.stem: term for term in terms}
    for (term, word, worth), stem in zip(others, stems([word for _, word, _ in others]), strict=True):
        proof = worth * min(term.proof, _WIDESPREAD if is_widespread(word) else 1)
        found.setdefault(stem, Term(word, stem, min(term.weight, weight_of(word)), asked=term.stem, proof=proof))
    return [term for term in found.values() if term.weight]


def _other_languages(query: str) -> list[str]:
    """What a query may be written in, if not in English. A few words often fit several languages."""
    distinct = set(words(query))
    if not query.isascii() and any("\u0400" <= word[0] < "\u0530" for word in distinct):
        return ["russian"]
    counts = {language: len(distinct & listed) for language, listed in STOPWORDS_OF.items() if language != "russian"}
    english, most = counts.pop("english"), max(counts.values())
    accented = not query.isascii() and any("\u00c0" <= letter < "\u0250" for letter in query)
    is_foreign = most > english or (accented and not english)
    return [language for language, count in counts.items() if count == most] if is_foreign else []


def _is_serial(word: str) -> bool:
    """True for the counters, times and hashes that a log is full of."""
    return sum(map(str.isdigit, word)) > 3 or word[0].isdigit()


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
