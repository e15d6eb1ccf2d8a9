"""The word lists, stemmed and indexed on first use."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from finchmem.compare import chinese, grammar, lexicon, senses

_VERB_FORMS = [entry.split() for entry in grammar.IRREGULAR.strip().replace("\n", ";").split(";")]
_IRREGULAR = {form: forms[0] for forms in _VERB_FORMS for form in forms[1:]}
_UNSTEMMED = grammar.DETERMINERS | grammar.PERSONS | grammar.PREPOSITIONS | grammar.FILLERS | grammar.UNINFLECTED


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    """A lower-case word without its inflection. Only equality of stems matters, not their spelling."""
    word = _IRREGULAR.get(word, word)
    if word in _UNSTEMMED or len(word) <= 3 or not (word.isascii() and word.isalpha()):
        return word
    if word.endswith(("ies", "ied")):
        word = word[:-3] + "y"
    elif word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        root = word.removesuffix(ending)
        if root != word and len(root) >= 3 and not word.endswith("eed") and any(v in root for v in "aeiouy"):
            word = root
            break
    if len(word) > 3 and word[-1] == word[-2] and word[-1] != "s":
        word = word[:-1]
    return (word.removesuffix("e") if len(word) > 3 else word).replace("iz", "is")


def is_participle(word: str) -> bool:
    """Whether a verb is in a past form."""
    return word.endswith("ed") or (word in _IRREGULAR and not word.endswith("s")) or word in ("set", "put", "run")


def _stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(stem, words))


def entries(table: str, separator: str | None) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each way to write something in a table, with what it is read as."""
    for line in table.strip().splitlines():
        reading, _, ways = line.partition(": ")
        for way in ways.split(separator):
            yield way, () if reading == "-" else tuple(reading.split())


def families(table: str) -> dict[str, frozenset[str]]:
    """Each word with the others of its lines."""
    rivals: dict[str, frozenset[str]] = {}
    for line in table.strip().splitlines():
        members = _stems(line.split())
        for member in members:
            rivals[member] = rivals.get(member, frozenset()) | members - {member}
    return rivals


class Rewrite(NamedTuple):
    """What a phrase is read as."""

    reading: tuple[str, ...]
    fixed: tuple[str, ...]  # words that are listed inflected, and match only so: "detailed" is not "details"


class Vocabulary:
    """Every list, keyed by stem."""

    def __init__(self) -> None:
        self.rewrites: dict[tuple[str, ...], list[Rewrite]] = {}
        for way, reading in entries(grammar.REWRITES + lexicon.SYNONYMS.lstrip(), ", "):
            fixed = tuple(word for word in way.split() if word.endswith(("ed", "ing")) or word in _IRREGULAR)
            ways = self.rewrites.setdefault(tuple(map(stem, way.split())), [])
            ways.insert(0 if fixed else len(ways), Rewrite(reading, fixed))
        for cue in ("change", "drop", "prefer"):  # so that their inflections are cues too
            self.rewrites.setdefault((stem(cue),), []).append(Rewrite((cue,), ()))
        self.longest_rewrite: dict[str, int] = {}
        for phrase in self.rewrites:
            self.longest_rewrite[phrase[0]] = max(len(phrase), self.longest_rewrite.get(phrase[0], 0))
        self.glosses = dict(entries(chinese.GLOSSES, None))
        self.longest_gloss = max(map(len, self.glosses))
        self.light_verbs = _stems(grammar.LIGHT_VERBS)
        self.verbs = self.light_verbs | _stems(grammar.OTHER_VERBS)
        self.generic = _stems(grammar.GENERIC_WORDS)
        self.many_valued = _stems(grammar.MANY_VALUED)
        self.single_holders = _stems(grammar.SINGLE_HOLDERS)
        self.undoing = _stems(grammar.UNDOING)
        self.deciding = _stems(senses.DECIDING.split()) | {"change"}
        self.refusing = _stems(senses.REFUSING.split())
        self.opposites = families(grammar.OPPOSITES)
        self.labels = _stems(grammar.LABELS)
        self.qualifiers = families(lexicon.QUALIFIERS)
        self.products = families(lexicon.RIVAL_PRODUCTS)
        self.rivals = families(lexicon.RIVAL_WORDS + lexicon.RIVAL_PRODUCTS.lstrip())


@cache
def vocabulary() -> Vocabulary:
    """The one instance."""
    return Vocabulary()
