"""Whether a text speaks of the program being written, or of the world around it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from finchmem.capture.rules.patterns import any_phrase, pattern, phrase
from finchmem.capture.rules.vocabulary.lexicon import ENDINGS, EVERYDAY, FOREIGN_PHRASES, PROGRAMMING, SMALL_WORD

_TOKEN = r"[a-z0-9_@/]+(?:\.[a-z0-9_/]+)*"
_HAN = r"[\u3400-\u9fff]"
_UNKNOWN_PER_PLAIN = 5
_BLANKED = "xx"  # how a quotation begins in a folded sentence


class Diction(NamedTuple):
    """How many words of a text are programming words or identifiers, and how many are neither that nor everyday."""

    programming: int
    worldly: int


def diction(folded: str) -> Diction:
    """Count the Latin words of folded text."""
    kinds = _kinds(folded)
    # With no everyday word, the text is not English and its other words prove nothing.
    return Diction(kinds.count("programming"), kinds.count("worldly") if "everyday" in kinds else 0)


def is_foreign(folded: str) -> bool:
    """Whether the text is in Latin letters, but not in English."""
    if any_phrase(FOREIGN_PHRASES).search(folded):
        return True
    kinds = _kinds(folded)
    plain = kinds.count("everyday") + len(phrase(SMALL_WORD).findall(folded))
    return kinds.count("worldly") >= _UNKNOWN_PER_PLAIN * max(1, plain) and not pattern(_HAN).search(folded)


def _kinds(folded: str) -> list[str]:
    return [_kind(token) for token in pattern(_TOKEN).findall(folded) if len(token) > 2 and not token[0].isdigit()]


@lru_cache(maxsize=1 << 14)
def _kind(token: str) -> str:
    forms = set(_entries(token))
    if not forms.isdisjoint(EVERYDAY):
        return "everyday"
    is_code = not token.isalpha() or token.startswith(_BLANKED) or not forms.isdisjoint(PROGRAMMING)
    return "programming" if is_code else "worldly"


def _entries(word: str) -> Iterator[str]:
    """Each entry that `word` may be a form of."""
    yield word
    for ending, replacement in ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1:
            yield stem + replacement
            if stem[-1] == stem[-2]:
                yield stem[:-1]
