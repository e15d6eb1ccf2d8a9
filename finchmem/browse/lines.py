"""Text laid out in terminal cells. Nothing here reads markup, so stored text stays text."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from finchmem.text.plain import one_line, printable

LABEL_WIDTH = 10
_LONGEST_DIFFED = 1500  # characters; comparing takes their square
# A line may break after a space, and after any character of a script that has no spaces.
_WIDE = "\u2e80-\ua4cf\uf900-\ufaff\uff00-\uffef"
_PIECE = re.compile(rf"[{_WIDE}][，。、；：！？）」]?|[^\s{_WIDE}]{{1,400}}|\s")
_WORD = re.compile(rf"(?s)[^\W{_WIDE}]+|.")


class Part(NamedTuple):
    text: str
    style: str = ""  # as Rich spells it
    click: Callable[[], object] | None = None


Line = list[Part]


def width_of(line: Iterable[Part]) -> int:
    return sum(cell_len(part.text) for part in line)


def flat(text: str) -> str:
    """As much of a text as a row can need, on one line."""
    return one_line(text[:600])


def brief(text: str) -> str:
    """Short enough to be named in a message of one line."""
    return "".join(part.text for part in _cut([Part(flat(text))], 50))


def fit(left: Sequence[Part], width: int, right: Sequence[Part] = (), fill: str = " ") -> Line:
    """Exactly `width` cells, with `right` at the far end. What is too long ends in an ellipsis."""
    end = _cut(right, width // 2)
    start = _cut(left, width - width_of(end))
    return [*start, Part(fill * (width - width_of(start + end)), "" if fill == " " else "dim"), *end]


def _cut(parts: Sequence[Part], room: int) -> Line:
    shown = [part._replace(text=_visible(part.text).replace("\n", " ")) for part in parts if part.text]
    if width_of(shown) <= room:
        return shown
    line: Line = []
    for part in shown if room > 0 else ():
        if cell_len(part.text) >= room:
            return [*line, part._replace(text=set_cell_size(part.text, room - 1).rstrip() + "…")]
        line.append(part)
        room -= cell_len(part.text)
    return line


def _visible(text: str) -> str:
    return printable(text).replace("\t", "    ")


def wrap(parts: Iterable[Part], width: int) -> Iterator[Line]:
    """Lazily, since a screen shows only the start of a long file."""
    line: Line = []
    room = width = max(width, 2)
    for part in parts:
        for piece in _pieces(_visible(part.text), width):
            size = cell_len(piece)
            if piece == "\n" or size > room:
                yield line
                line, room = [], width
                if piece.isspace():
                    continue
            if line and line[-1][1:] == part[1:]:
                line[-1] = Part(line[-1].text + piece, *part[1:])
            else:
                line.append(Part(piece, *part[1:]))
            room -= size
    yield line


def _pieces(text: str, width: int) -> Iterator[str]:
    for found in _PIECE.finditer(text):
        yield from found[0] if cell_len(found[0]) > width else (found[0],)


class Field(NamedTuple):
    """A paragraph of the details, with its label in the margin. Without a label it takes the whole width."""

    label: str | None
    parts: Sequence[Part]


GAP = Field(None, ())


def field(label: str | None, text: str, style: str = "") -> list[Field]:
    """None if there is no text."""
    return [Field(label, [Part(text, style)])] if text else []


def laid_out(fields: Iterable[Field], width: int) -> Iterator[Line]:
    for label, parts in fields:
        if label is None:
            yield from wrap(parts, width)
            continue
        for number, line in enumerate(wrap(parts, width - LABEL_WIDTH)):
            yield [*fit([Part("" if number else label, "dim")], LABEL_WIDTH - 1), Part(" "), *line]


@functools.lru_cache(4)
def _compared(old: str, new: str) -> tuple[Line, Line]:
    from difflib import SequenceMatcher

    before, after = _WORD.findall(old), _WORD.findall(new)
    was, now = [], []
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        # A lone space or mark that both share would only chop a changed passage into bits.
        is_same = change == "equal" and (end - start > 1 or not 0 < start < len(before) - 1 or before[start].isalnum())
        was.append(Part("".join(before[start:end]), "" if is_same else "red underline"))
        now.append(Part("".join(after[new_start:new_end]), "" if is_same else "green underline"))
    return was, now


def difference(old: str, new: str) -> list[Field]:
    """Both wordings. The words that differ are underlined, so that they show without colour too."""
    if len(old + new) > _LONGEST_DIFFED:
        return field("- was", old, "red") + field("+ now", new, "green")
    was, now = _compared(old, new)
    return [Field("- was", was), Field("+ now", now)]
