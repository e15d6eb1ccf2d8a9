"""What a rule of the secret detector is, and the views of a text that all rules share."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

Span = tuple[int, int, bool]  # start, end, and whether it is doubtful


def mask_of(members: str) -> bytes:
    """A table for `bytes.translate` that turns these characters into `x`, and all others into blanks."""
    table = bytearray(b" " * 256)
    for member in members.encode():
        table[member] = ord("x")
    return bytes(table)


_DIGITS = mask_of("0123456789")


class Text:
    """A text, and copies of it that keep every character's position."""

    __slots__ = ("digits", "labels", "lower", "narrow", "numbers", "raw", "words")

    def __init__(self, raw: str) -> None:
        self.raw = raw = raw.replace("\xa0", " ").replace("\u202f", " ")
        self.narrow = raw.encode("ascii", "replace")
        self.digits = self.narrow.translate(_DIGITS) + b" "
        self.lower = raw.lower()
        if len(self.lower) != len(raw):
            self.lower = raw.replace("İ", "i").lower()
        self.labels: list[re.Match[str]] = []  # words such as "password", for the rules that start from one
        self.numbers: list[int] = []  # where long rows of digits start
        self.words: list[tuple[int, int]] = []  # runs of characters long enough to be a key


class Rule(NamedTuple):
    """One way in which a secret shows. tests/text/test_secrets.py runs every example.

    In an example the secrets stand in ⟦brackets⟧, and the test fills each slot, so that none is committed: `{pw}` is
    a password, and `{A20}`, `{U20}`, `{H20}` and `{D20}` are 20 letters and digits, capitals, hex digits and digits.
    """

    name: str
    kind: str
    example: str
    find: Callable[[Text], Iterator[Span]]
    hints: tuple[str, ...] = ()  # it runs, and its pattern is compiled, only where the text holds one of these


@cache
def compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled on first use, since most texts need few of the patterns. A Han character is no word character here."""
    return re.compile(pattern, flags | re.ASCII)


def matching(pattern: str, accepts: Callable[[str], object] = bool, flags: int = 0) -> Callable[[Text], Iterator[Span]]:
    """A rule's `find`, from a pattern with a group `value` and a test of that value."""

    def find(text: Text) -> Iterator[Span]:
        matches = compiled(pattern, flags).finditer(text.raw)
        return ((*match.span("value"), False) for match in matches if accepts(match["value"]))

    return find
