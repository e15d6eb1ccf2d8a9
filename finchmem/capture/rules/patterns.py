"""Compile the vocabulary's patterns on first use."""

import re
from functools import cache

from finchmem.capture.rules.vocabulary.cue import Phrases
from finchmem.capture.rules.vocabulary.words import SPELLINGS, WORDS

_CLASS = re.compile(r"<([A-Z_]+)>")
_MISTYPED = re.compile(rf"\b(?:{'|'.join(SPELLINGS)})\b")
_LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ’‘\t\u00a0", "abcdefghijklmnopqrstuvwxyz''  ")


def fold(text: str) -> str:
    """Lower case with plain apostrophes, and of the same length, so that offsets carry over."""
    return text.translate(_LOWER)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A plain regular expression."""
    return re.compile(source)


@cache
def phrase(source: str) -> re.Pattern[str]:
    """A pattern over folded text: `<NAME>` is a class of words, apostrophes are optional, key words may be mistyped.

    Word boundaries are ASCII, so that one falls between a Latin word and the Chinese beside it.
    """
    spelt = _MISTYPED.sub(lambda word: f"(?:{SPELLINGS[word[0]]})", source)
    return re.compile(_expand(spelt).replace("'", "'?"), re.ASCII)


@cache
def any_phrase(phrases: Phrases) -> re.Pattern[str]:
    """A pattern for any of `phrases`, never starting or ending inside a word."""
    joined = "|".join(phrases)
    return phrase(rf"(?!(?<=\w)\w)(?:{joined})(?!(?<=\w)\w)")


def _expand(source: str) -> str:
    return _CLASS.sub(lambda found: f"(?:{_expand(WORDS[found[1]])})", source)
