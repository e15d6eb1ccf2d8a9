"""Whether a text speaks of the program being written, or of the world around it."""

from collections.abc import Iterator
from typing import NamedTuple

from finchmem.extract.gate.patterns import pattern
from finchmem.extract.gate.vocabulary.lexicon import ENDINGS, EVERYDAY, PROGRAMMING

_TOKEN = r"[a-z0-9_@/]+(?:\.[a-z0-9_/]+)*"
_BLANKED = "xx"  # how a quotation begins in a folded sentence


class Diction(NamedTuple):
    """How many words of a text are programming words or identifiers, and how many are neither that nor everyday."""

    programming: int
    worldly: int


def diction(folded: str) -> Diction:
    """Count the Latin words of folded text."""
    everyday = programming = worldly = 0
    for token in pattern(_TOKEN).findall(folded):
        if len(token) < 3 or token[0].isdigit():
            continue
        forms = set(_entries(token))
        if not forms.isdisjoint(EVERYDAY):
            everyday += 1
        elif not token.isalpha() or token.startswith(_BLANKED) or not forms.isdisjoint(PROGRAMMING):
            programming += 1
        else:
            worldly += 1
    # With no everyday word, the text is not English and its other words prove nothing.
    return Diction(programming, worldly if everyday else 0)


def _entries(word: str) -> Iterator[str]:
    """Each entry that `word` may be a form of."""
    yield word
    for ending, replacement in ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1:
            yield stem + replacement
            if stem[-1] == stem[-2]:
                yield stem[:-1]
