"""The one reader of Markdown's blocks: what each line is, and what stands above it. `links` reads within a line.

It follows CommonMark with GitHub's tables and checkboxes, except where that would hide or garble a hand-written note:

- A fence or a comment that is never closed hides nothing, or it would hide every line that is added later.
- Indentation alone does not make code, and HTML other than a comment is text.
- A no-break space counts as a space, and `•` as a bullet. Any number of up to three digits starts a list.
- A link's definition needs no blank line above it, but its address must look like one.
- Whole sentences over a line of dashes are prose above a rule, not a heading, unless the dashes are as long.
- An underlined title needs no blank line between it and the list above.
- A list item's code may be pasted without its indentation, if its closing fence lines up with the opening one.

markdown-it-py would take longer to import than a hook may run, so only the tests use it.
"""

import re
from bisect import bisect_left
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from finchmem.text.links import without_code
from finchmem.text.plain import lazy_pattern

Kind = Literal[
    "blank",
    "front",  # YAML frontmatter, with its dashes
    "fence",  # opens or closes code
    "code",
    "comment",  # holds nothing but an HTML comment, or a part of one
    "heading",
    "rule",  # a horizontal rule, a heading's underline, or the dashes under a table's header
    "item",  # the first line of a list item
    "text",  # a line of a paragraph
    "header",  # a table's first row
    "row",
    "definition",  # [label]: address
]
PROSE = frozenset({"heading", "item", "text", "header", "row"})

_SPACES = " \t\xa0\u202f"
_MAX_DEPTH = 32
_MAX_TITLE = 80  # characters over a line of dashes
_QUOTE = (0, 0)

_OPENING = lazy_pattern(r"(\ufeff?(?:[ \t]*(?:<!--[^\n]{0,200}-->)?\r?\n){0,9} {0,3})---[ \t\xa0]*\r?\n")
_CLOSING = lazy_pattern(r"\n(?:---|\.\.\.)[ \t\xa0]*(?:\r?\n|\Z)")
_ANY_KEY = lazy_pattern(r"(?m)^[^\s#:][^\n:]{0,100}:(?:\s|$)")
# The other patterns stay strings, and `re` compiles each on its first use: most prompts need few or none.
_MARKER = r"(?:[-*+•]|\d{1,3}[.)])(?: +|$)"
_BOX = r"\[([ xX✓✔~-])\](?: +|$)"
_FENCE = r"`{3,}+(?!.*`)|~{3,}"
_DEFINITION = r"\[([^\[\]^][^\[\]]{0,200})\]: {1,8}(<[^<>]{1,500}>|[^\s<]\S{0,500})(?: +[\"'(].*[\"')])?\s*"
_DELIMITER = r"\|? *:?-+:? *(?>(?:\| *:?-+:? *)*)\|?"


class Heading(NamedTuple):
    number: int
    level: int
    title: str


class Line(NamedTuple):
    number: int  # from 1
    kind: Kind
    raw: str  # as written, without its line end
    shown: str  # the same with comments blanked, so that columns hold
    start: int  # the column after the marks of quotes, items, a checkbox and a heading
    headings: tuple[Heading, ...]  # above it, outermost first; a heading is not above itself
    parents: tuple[int, ...]  # the numbers of the list items that it stands in, outermost first
    quoted: bool = False
    continues: bool = False  # it goes on with the paragraph, item, heading or code of the line before
    level: int = 0  # of a heading
    box: Literal["", "open", "ticked"] = ""
    language: str = ""  # of a fence and its code, in lower case
    columns: tuple[str, ...] = ()  # of a row: its table's header

    @property
    def content(self) -> str:
        """What it says, without marks and comments."""
        content = self.shown[self.start :].strip()
        bare = content.rstrip("#")
        return bare.rstrip() if self.level and bare[-1:] in _SPACES else content


class Block(NamedTuple):
    """A paragraph, a heading, a piece of code, a table row, or a list item with all that is nested in it."""

    lines: list[Line]  # those of its children too; never a blank one first or last
    children: list["Block"]  # of a list item: the blocks after its first paragraph

    @property
    def kind(self) -> Kind:
        return self.lines[0].kind


def read(text: str, *, cut_off: bool = False) -> list[Line]:
    """One `Line` for each of `text.split("\\n")`. In a `cut_off` text, such as a message, an open fence is code."""
    return _Reader(text, cut_off).read()


def blocks(lines: list[Line]) -> list[Block]:
    """The outermost blocks, in order. The blank lines between them belong to none."""
    found: list[Block] = []
    items: dict[int, Block] = {}
    last: Block | None = None  # the innermost block of the line before
    for line in lines:
        if line.kind == "blank":
            continue
        around = [items[number] for number in line.parents if number in items]
        if last is None or not _belongs(line, last):
            last = Block([], [])
            (around[-1].children if around else found).append(last)
        for block in around if around and around[-1] is last else [*around, last]:
            first = block.lines[-1].number + 1 if block.lines else line.number
            block.lines.extend(lines[first - lines[0].number : line.number + 1 - lines[0].number])
        if line.kind == "item":
            items[line.number] = last
    return found


def _belongs(line: Line, block: Block) -> bool:
    is_next = block.lines[-1].number + 1 == line.number
    return line.continues or (is_next and line.kind == block.kind and line.kind in ("front", "comment"))


def definitions(lines: list[Line]) -> dict[str, str]:
    """The address of each label that reference links can use. Labels are in lower case, and the first one counts."""
    found = (definition_on(line) for line in reversed(lines) if line.kind == "definition")
    return {" ".join(match[1].lower().split()): match[2].strip("<>") for match in found if match}


def definition_on(line: Line) -> re.Match[str] | None:
    """Its groups are the label and the address."""
    return re.compile(_DEFINITION).fullmatch(line.shown, line.start)


def cell_spans(row: str) -> list[tuple[int, int]]:
    walls = [-1, *(wall.start() for wall in re.finditer(r"(?<!\\)\|", row)), len(row)]
    spans = [(left + 1, right) for left, right in pairwise(walls)]
    is_open = bool(row[slice(*spans[-1])].strip())
    return spans[row.lstrip().startswith("|") : None if is_open else -1]


def cells(row: str) -> list[str]:
    return [row[start:end].strip() for start, end in cell_spans(row)]


def marks_end(line: str) -> int:
    """For a line out of its context: the column after its marks of quotes, an item, a checkbox or a heading."""
    found = re.match(r"\s*+(?:>\s*+){0,4}(?:(?:[-*+•‣◦]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?|#{1,6}\s+)?", line)
    return found.end() if found else 0


def fence_after(line: str, fence: str) -> str:
    """For text that arrives line by line: the fence that is open after this line, given the one before it, or ""."""
    line = line.strip()
    if fence:
        return "" if _closes(line, fence) else fence
    found = re.match(_FENCE, line) if line.startswith(("```", "~~~")) else None
    return found[0] if found else ""


def _closes(line: str, fence: str) -> bool:
    return line.startswith(fence) and not line.strip(fence[0])


def frontmatter_span(text: str) -> tuple[int, int, int] | None:
    """Where a file's YAML starts and ends, and where the body starts. Blanks or a comment may come first."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end() - 1)
    if not opening or not closing:
        return None
    head = text[opening.end() : closing.start() + 1]
    if "\n" in opening[1]:  # further down, dashes are more often a rule
        is_yaml = bool(re.match(r"[a-z_][\w-]*:\s", head))
    else:
        is_yaml = head.lstrip()[:1] in "{" or bool(_ANY_KEY.search(head))
    return (opening.end(), closing.start() + 1, closing.end()) if is_yaml else None


def _flat(line: str) -> str:
    """The line with plain spaces only, in which a position is a column."""
    if not line.isascii():
        line = line.replace("\xa0", " ").replace("\u202f", " ").replace("\ufeff", " ")
    return (line.expandtabs(4) if "\t" in line else line).rstrip()


def _position(line: str, column: int) -> int:
    if "\t" not in line[:column]:
        return column
    return bisect_left(range(column), column, key=lambda at: len(line[:at].expandtabs(4)))


def _indent(flat: str, column: int) -> int:
    return len(flat) - column - len(flat[column:].lstrip(" "))


def _is_rule(rest: str) -> bool:
    return rest[0] in "-*_" and not rest.strip(rest[0] + " ") and rest.count(rest[0]) > 2


class _Reader:
    def __init__(self, text: str, cut_off: bool) -> None:
        self._text, self._cut_off = text, cut_off
        self._raw = text.split("\n")
        if "\r" in text:
            self._raw = [line.rstrip("\r") for line in self._raw]
        self._shown = self._raw.copy()
        self._lines: list[Line] = []
        self._headings: tuple[Heading, ...] = ()
        self._open: list[tuple[int, int]] = []  # quotes, and each item's number and width, outermost first
        self._paragraph = 0  # the number of the line that began the open paragraph
        self._never_closed: list[str] = []  # fences sought to the end in vain, or each would be a scan of the rest
        self._marker = re.compile(_MARKER).match
        self._is_plain_item = re.compile(r"[-*+] (?:[^\W\d_]|\[..[^ ]|\*\*\w)(?<!\[.\].)").match

    def read(self) -> list[Line]:
        if span := frontmatter_span(self._text):
            for _ in range(self._text.count("\n", 0, span[1]) + 1):
                self._add("front", 0)
        while (at := self._read_plain_lines()) < len(self._raw):
            self._read_line(at)
        return self._lines

    def _read_plain_lines(self) -> int:
        """A short cut through empty lines and plain items, of which a page has thousands. Returns its end."""
        lines, new, headings = self._lines, tuple.__new__, self._headings
        rest = ((), False, False, 0, "", "", ())
        for at in range(len(lines), len(self._raw)):
            raw = self._raw[at]
            if not raw and not self._open:
                lines.append(new(Line, (at + 1, "blank", raw, raw, 0, headings, *rest)))
                self._paragraph = 0
            elif raw is self._shown[at] and self._is_plain_item(raw) and "<!--" not in raw:
                lines.append(new(Line, (at + 1, "item", raw, raw, 2, headings, *rest)))
                self._open, self._paragraph = [(at + 1, 2)], at + 1
            else:
                break
        return len(lines)

    def _add(self, kind: Kind, column: int, *, continues: bool = False) -> Line:
        at = len(self._lines)
        parents = tuple([number for number, _ in self._open if 0 < number <= at])
        shown, quoted = self._shown[at], _QUOTE in self._open
        start = _position(shown, column)
        line = Line(at + 1, kind, self._raw[at], shown, start, self._headings, parents, quoted, continues)
        self._lines.append(line)
        return line

    def _read_line(self, at: int) -> None:
        if "<!--" in self._shown[at]:
            self._blank_comments(at)
        flat = _flat(self._shown[at])
        if not flat and self._shown[at] != self._raw[at]:
            if self._raw[at].startswith("<!--"):
                self._open = []
            self._paragraph = 0
            self._add("comment", 0)
            return
        column, kept = self._inside(flat)
        column, opened = self._openings(flat, column, kept)
        indent = _indent(flat, column)
        column += indent
        rest = flat[column:]
        kind = self._kind(rest, indent, is_in_place=kept == len(self._open) and not opened)
        if kind == "text" and self._paragraph and not opened and not (self._open and self._is_title(at, flat)):
            self._add("text", column, continues=True)
            return
        self._open[kept:] = opened
        is_item = any(number for number, _ in opened)
        if (
            is_item
            and kind != "blank"
            and not (kind == "fence" and self._end_of_code(fence_after(rest, ""), column)[1])
        ):
            kind = "text"  # "- # of retries" is no heading
        paragraph, self._paragraph = self._paragraph, at + 1 if kind == "text" else 0
        if kind == "underline":
            self._read_underline(paragraph, rest, column)
        elif kind == "heading":
            self._read_heading(flat, column)
        elif kind == "fence":
            self._read_code(rest, column)
        elif is_item:
            self._read_item(rest, column)
        else:
            self._add(kind, column)
            if kind == "row" and at:
                self._amend(columns=self._lines[-2].columns)

    def _is_title(self, at: int, flat: str) -> bool:
        """Whether a short line at the margin, under a list item, is underlined and no part of that item's sentence."""
        below = _flat(self._raw[at + 1]) if at + 1 < len(self._raw) else ""
        is_underlined = len(below) > 2 and below[0] in "-=" and not below.strip(below[0])
        return is_underlined and flat[0].isalpha() and not flat[0].islower() and _QUOTE not in self._open

    def _amend(self, **fields: Any) -> None:
        self._lines[-1] = self._lines[-1]._replace(**fields)

    def _inside(self, flat: str) -> tuple[int, int]:
        """The column after the open quotes and items that a line stays in, and how many those are."""
        column = 0
        for kept, (number, width) in enumerate(self._open):
            indent = _indent(flat, column)
            if not number:
                if indent > 3 or not flat.startswith(">", column + indent):
                    return column, kept
                column += indent + 1 + flat.startswith(" ", column + indent + 1)
            elif indent >= width:
                column += width
            elif column < len(flat):
                return column, kept
        return column, len(self._open)

    def _openings(self, flat: str, column: int, kept: int) -> tuple[int, list[tuple[int, int]]]:
        """The quotes and items that a line opens, and the column after their marks."""
        opened: list[tuple[int, int]] = []
        while column < len(flat) and kept + len(opened) < _MAX_DEPTH:
            start = column + _indent(flat, column)
            if flat[start] == ">":
                opened.append(_QUOTE)
                column = start + 1 + flat.startswith(" ", start + 1)
                continue
            marker = self._marker(flat, start)
            if not marker or _is_rule(flat[start:]):
                break
            is_empty = marker.end() == len(flat)
            if is_empty and self._paragraph and kept == len(self._open) and not opened:
                break  # a lone dash under a line of text underlines it
            width = len(marker[0].rstrip()) + 1
            end = start + width if is_empty or len(marker[0]) > width + 3 else marker.end()
            opened.append((len(self._lines) + 1, end - column))
            column = min(end, len(flat))
        return column, opened

    def _kind(self, rest: str, indent: int, is_in_place: bool) -> Kind | Literal["underline"]:
        """What a line is after its quotes and items. It `is_in_place` if those are the same as on the line before."""
        if not rest:
            return "blank"
        first = rest[0]
        if first in "-=|:" and is_in_place and self._underlines(rest):
            return "underline"
        if first in "-*_" and _is_rule(rest):
            return "rule"
        if first == "#" and indent < 4 and re.match(r"#{1,6}(?: |$)", rest):
            return "heading"
        if first in "`~" and fence_after(rest, ""):
            return "fence"
        if first == "[" and "]: " in rest and _defines(rest):
            return "definition"
        is_row = first == "|" or ("|" in rest and is_in_place and self._lines and self._lines[-1].columns)
        return "row" if is_row else "text"

    def _underlines(self, rest: str) -> bool:
        if "|" not in rest:
            return bool(self._paragraph) and rest[0] in "-=" and not rest.strip(rest[0])
        above = self._lines[-1] if self._lines else None
        if not above or above.kind not in ("text", "row") or above.columns or "|" not in above.shown:
            return False
        return bool(re.fullmatch(_DELIMITER, rest))

    def _read_underline(self, paragraph: int, rest: str, column: int) -> None:
        """Dashes make the lines above them a heading, or a table's header."""
        if "|" in rest:
            self._amend(kind="header", continues=False)
            self._add("rule", column)
            self._amend(columns=tuple(cells(self._lines[-2].content)))
            return
        above = self._lines[paragraph - 1 :]
        title, level = " ".join(line.content for line in above), 1 if rest[0] == "=" else 2
        is_prose = len(title) > _MAX_TITLE or (title.endswith((".", "。")) and len(title.encode()) > 20)
        is_prose = is_prose and abs(len(rest) - len(title)) > 2
        is_title = above[0].kind != "item" and not (is_prose and level == 2)
        if is_title:
            outer = self._enter(Heading(paragraph, level, title))
            self._lines[paragraph - 1 :] = [
                line._replace(kind="heading", level=level, headings=outer) for line in above
            ]
        self._add("rule", column, continues=is_title)

    def _read_heading(self, flat: str, column: int) -> None:
        level = len(flat) - column - len(flat[column:].lstrip("#"))
        self._add("heading", column + level + _indent(flat, column + level))
        self._amend(level=level)
        self._amend(headings=self._enter(Heading(len(self._lines), level, self._lines[-1].content)))

    def _enter(self, heading: Heading) -> tuple[Heading, ...]:
        """Start a heading's section, unless it is quoted or in a list. Returns the headings above it."""
        if self._open:
            return self._headings
        outer = tuple(above for above in self._headings if above.level < heading.level)
        self._headings = (*outer, heading)
        return outer

    def _read_item(self, rest: str, column: int) -> None:
        box = re.match(_BOX, rest) if rest[2:3] == "]" else None
        self._add("item", column + box.end() if box else column)
        if box:
            self._amend(box="open" if box[1] == " " else "ticked")

    def _read_code(self, rest: str, column: int) -> None:
        fence = fence_after(rest, "")
        language = "".join(rest[len(fence) :].lower().replace("{", " ").split()[:1])
        end, is_closed = self._end_of_code(fence, column)
        self._add("fence", column)
        self._amend(language=language)
        while len(self._lines) < end:
            at = len(self._lines)
            kind: Kind = "fence" if is_closed and at == end - 1 else "code"
            self._shown[at] = self._raw[at]
            self._add(kind, self._inside(_flat(self._raw[at]))[0], continues=True)
            self._amend(language=language)

    def _end_of_code(self, fence: str, fence_column: int) -> tuple[int, bool]:
        """The number of the last line of the code that starts here, and whether that line is a closing fence."""
        first = len(self._lines) + 1
        if any(map(fence.startswith, self._never_closed)):
            return first, False
        left = 0  # where the code leaves its item or quote
        for at in range(first, len(self._raw)):
            flat = _flat(self._raw[at])
            column, kept = self._inside(flat)
            indent = _indent(flat, column)
            if kept < len(self._open):
                left = left or at
                if _QUOTE in self._open or self._marker(flat, column + indent) or fence_after(flat, ""):
                    break
            elif _closes(flat[column + indent :], fence) and (indent < 4 or column + indent <= fence_column):
                return (left, False) if left and column + indent != fence_column else (at + 1, True)
        if left or self._cut_off:
            return left or len(self._raw), False
        self._never_closed.append(fence)
        return first, False

    def _blank_comments(self, at: int) -> None:
        """Blank the comments that start on a line, to their ends."""
        line, start = without_code(self._shown[at]), 0
        while (start := line.find("<!--", start)) >= 0:
            end = None if line[start - 1 : start] in ("\\", "`") else self._end_of_comment(at, start)
            if not end:
                start += 4
                continue
            for number in range(at, end[0] + 1):
                old = self._shown[number]
                left, right = start if number == at else 0, end[1] if number == end[0] else len(old)
                self._shown[number] = old[:left] + " " * (right - left) + old[right:]
            start = end[1] if end[0] == at else len(line)

    def _end_of_comment(self, first: int, start: int) -> tuple[int, int] | None:
        """Its last line and the column after it. One that starts within a paragraph must end there."""
        is_inline = start > marks_end(self._raw[first])
        for at in range(first, len(self._raw)):
            line, offset = self._raw[at], start + 2 if at == first else 0
            again = line.find("<!--", offset)
            if (end := line.find("-->", offset, len(line) if again < 0 else again)) >= 0:
                return at, end + 3
            if again >= 0 or (is_inline and not line.strip()):
                break
        return None


def _defines(rest: str) -> bool:
    """`[Note]: important` is a note, though CommonMark reads an address in it."""
    found = re.fullmatch(_DEFINITION, rest)
    return bool(found and re.search(r"[.#/]\w", found[2]))


def unfenced(text: str) -> str:
    """What stands inside a code fence that is all of the text, as a chat gives JSON. Any other text is left alone."""
    first, _, rest = text.strip().partition("\n")
    inner, _, last = rest.rpartition("\n")
    return inner if first.startswith("```") and last.strip() == "```" else text
