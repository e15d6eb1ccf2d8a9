"""The block that `finchmem export` keeps in an agent's rule file.

Its first marker holds a short hash of each line. So a later edit by hand is seen, line by line, on any machine.
"""

import re
from typing import NamedTuple

from finchmem.text import markdown
from finchmem.text.plain import digest, lines_of, one_line

_BEGIN, _END = "<!-- finchmem:begin", "<!-- finchmem:end -->"
_HASH_LENGTH = 4


class Block(NamedTuple):
    first: int  # the line of each marker, from 0
    last: int
    lines: list[str]  # between them
    hashes: list[str]  # of the lines as they were written

    @property
    def is_intact(self) -> bool:
        return _hashes(self.lines) == self.hashes

    @property
    def by_hand(self) -> list[str]:
        """The lines that somebody added or changed."""
        return [line for line in self.lines if line.strip() and _hash(line) not in self.hashes]


def wrapped(lines: list[str], newline: str = "\n") -> str:
    opening = f"{_BEGIN} (written by `finchmem export`; do not edit) {''.join(_hashes(lines))} -->"
    return newline.join([opening, *lines, _END])


def block_in(text: str) -> Block | None:
    """Raises ValueError where the markers do not make one block. A marker in a code example is none."""
    if "<!-- finchmem:" not in text:
        return None
    marks = [line for line in markdown.read(text) if line.kind != "code" and line.raw.startswith((_BEGIN, _END))]
    if not marks:
        return None
    if [mark.raw.startswith(_BEGIN) for mark in marks] != [True, False]:
        raise ValueError(f"its finchmem block (line {marks[0].number}) needs one begin and one end marker")
    first, last = (mark.number - 1 for mark in marks)
    listed = re.search(r" ([0-9a-f]+) -->", marks[0].raw)
    hashes = re.findall("." * _HASH_LENGTH, listed[1]) if listed else []
    return Block(first, last, lines_of(text)[first + 1 : last], hashes)


def without_export(text: str) -> str:
    """The text with the exported lines left empty, so that the others keep their numbers. May raise ValueError."""
    if not (block := block_in(text)):
        return text
    lines, kept = lines_of(text), set(block.by_hand if block.hashes else ())
    lines[block.first : block.last + 1] = [
        line if line in kept else "\n" for line in lines[block.first : block.last + 1]
    ]
    return "".join(lines)


def _hashes(lines: list[str]) -> list[str]:
    return [_hash(line) for line in lines if line.strip()]


def _hash(line: str) -> str:
    """Spacing and line ends do not count, since formatters and git change them."""
    return digest(one_line(line).encode("utf-8", "replace"))[:_HASH_LENGTH]
