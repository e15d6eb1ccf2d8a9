"""The word lists, stemmed and indexed on first use."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from finchmem.extract.relations import chinese, grammar, lexicon

_IRREGULAR = {
    form: forms[0]
    for entry in grammar.IRREGULAR.replace("\n", ";").split(";")
    for forms in [entry.split()]
    for form in forms
}
# Stemming would turn these into other words: "one" into "on", "note" into "not".
_FIXED = grammar.DETERMINERS | grammar.PERSONS | grammar.PREPOSITIONS | grammar.FILLERS | {
    *("has", "is", "was", "does", "news", "unless", "always", "using", "staging", "windows", "rails", "ios", "https"),
    *("used", "retired", "stopped", "dropped", "handed", "ported", "doubled", "barred", "lifted", "promoted", "fine"),
    *("notes", "noted", "nothing", "being", "owns", "owned", "settings", "setting", "backed", "sometimes", "besides"),
}  # fmt: skip
_STEMS = {"notes": "notes", "noted": "notes", "owns": "own", "owned": "own", "settings": "setting", "backed": "backed"}


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    """A lower-case word without its inflection. Only equality of stems matters, not their spelling."""
    if word in _FIXED:
        return _STEMS.get(word, word)
    word = _IRREGULAR.get(word, word)
    if len(word) <= 3 or not (word.isascii() and word.isalpha()):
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


def _stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(stem, words))


def _entries(table: str, separator: str | None) -> Iterator[tuple[str, tuple[str, ...]]]:
    for line in table.strip().splitlines():
        reading, _, ways = line.partition(": ")
        for way in ways.split(separator):
            yield way, () if reading == "-" else tuple(reading.split())


def _families(table: str) -> dict[str, frozenset[str]]:
    """Each word with the others of its lines."""
    rivals: dict[str, frozenset[str]] = {}
    for line in table.strip().splitlines():
        members = _stems(line.split())
        for member in members:
            rivals[member] = rivals.get(member, frozenset()) | members - {member}
    return rivals


class Vocabulary:
    """Every list, keyed by stem."""

    def __init__(self) -> None:
        self.rewrites: dict[tuple[str, ...], tuple[str, ...]] = {}
        for way, reading in _entries(grammar.REWRITES + lexicon.SYNONYMS.lstrip(), ", "):
            self.rewrites[tuple(map(stem, way.split()))] = reading
        for cue in ("change", "drop", "prefer"):  # so that their inflections are cues too
            self.rewrites[(stem(cue),)] = (cue,)
        self.longest_rewrite: dict[str, int] = {}
        for phrase in self.rewrites:
            self.longest_rewrite[phrase[0]] = max(len(phrase), self.longest_rewrite.get(phrase[0], 0))
        self.glosses = dict(_entries(chinese.GLOSSES, None))
        self.longest_gloss = max(map(len, self.glosses))
        self.light_verbs = _stems([*grammar.LIGHT_VERBS, "used", "backed"])
        self.verbs = self.light_verbs | _stems(grammar.OTHER_VERBS)
        self.generic = _stems(grammar.GENERIC_WORDS)
        self.many_valued = _stems(grammar.MANY_VALUED)
        self.single_holders = _stems(grammar.SINGLE_HOLDERS)
        self.labels = _stems(grammar.LABELS)
        self.qualifiers = _families(lexicon.QUALIFIERS)
        self.products = _families(lexicon.RIVAL_PRODUCTS)
        self.rivals = _families(lexicon.RIVAL_WORDS + lexicon.RIVAL_PRODUCTS.lstrip())


@cache
def vocabulary() -> Vocabulary:
    """The one instance."""
    return Vocabulary()
