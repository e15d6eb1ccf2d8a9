"""A Markdown text as lines of prose, each with what stands above it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple


class Line(NamedTuple):
    number: int  # from 1
    text: str  # comments and struck words are blanked, so columns hold
    level: int  # of a heading; 0 for any other line
    box: Literal["", "open", "ticked"]
    titles: tuple[str, ...]  # the headings, lead-in and parent items above it, outermost first
    columns: tuple[str, ...]  # for a table row, the cells of the header
    carried: str  # the line before, when this one continues its sentence
    following: str  # the line after, when it continues this one, is nested under it or gives its status
    in_head: bool  # in the block under a document's title, where it gives its own date


_FENCE = re.compile(r"[ \t>]*(?:[-*+] )?(`{3,}(?!.*`)|~{3,})")
_HEADING = re.compile(r"\ufeff? {0,3}(#{1,6}|===(?= \S))\s")  # logs also head their entries with "=== title ==="
_ITEM = re.compile(r"[ \t>]*(?:[-*+•]|\d{1,3}[.)])\s+(?:\[([ xX✓✔~-])\](?!\())?")
_RULE = re.compile(r"[ \t|:]*-[-|: \t]*")
_STRUCK = re.compile(r"~~[^~\n]+(?:~[^~\n]+)?~~|<(s|del|strike)>[^<\n]*</\1>")
_CELL_WALL = re.compile(r"(?<!\\)\|")
_STATUS = re.compile(
    r"[-*>_ \t]{0,12}(?:status|state|update|result|outcome|状态|狀態|상태)[*_]{0,2}[:：]", re.IGNORECASE
)
_LINK_TARGET = re.compile(r"\[[^\[\]]{1,80}\]: https?://")
_HEAD = 7  # lines
_SENTENCE_ENDS = tuple(".!?:。！？：|*")


def outline(text: str) -> Iterator[Line]:
    """The lines outside code fences and comments."""
    rows = _prose_rows(text)
    headings: list[tuple[int, str]] = []
    parents: list[tuple[int, str]] = []  # by indent; a lead-in has -1
    columns: tuple[str, ...] = ()
    head_left, has_begun = 0, False
    for index, row in enumerate(rows):
        if not row.strip() or _RULE.fullmatch(row):
            columns = columns if "|" in row else ()
            parents = [] if index and _ITEM.match(rows[index - 1]) else parents
            continue
        before, after = rows[index - 1] if index else "", rows[index + 1] if index + 1 < len(rows) else ""
        heading, item = _HEADING.match(row), _ITEM.match(row)
        level = len(heading[1]) if heading else 0
        carried = before if _continues(before, row) else ""
        if heading:
            headings, parents = [above for above in headings if above[0] < level], []
        elif not carried:
            parents = [above for above in parents if above[0] < _indent(row) and (item or "|" in row or _indent(row))]
        box: Literal["", "open", "ticked"] = "" if not item or not item[1] else "open" if item[1] == " " else "ticked"
        titles = tuple(title for _, title in headings + parents)
        belongs = _continues(row, after) or (item and _indent(after) > _indent(row)) or _STATUS.match(after)
        following = after if belongs else ""
        head_left = _HEAD if level == 1 and not has_begun else 0 if level > 1 else head_left - 1
        has_begun = True
        yield Line(index + 1, row, level, box, titles, columns if "|" in row else (), carried, following, head_left > 0)
        if heading:
            headings.append((level, row[heading.end() :][:200]))
        elif "|" in row and "|" in after and _RULE.fullmatch(after):
            columns = tuple(row[start:end] for start, end in cells(row))
        elif item:
            parents.append((_indent(row), row[:200]))
        elif _leads_in(row, after):
            parents = [(-1, row[-200:])]


def cells(row: str) -> list[tuple[int, int]]:
    """The spans of a table row's cells."""
    walls = [-1, *(wall.start() for wall in _CELL_WALL.finditer(row)), len(row)]
    spans = [(left + 1, right) for left, right in pairwise(walls)]
    return spans[1:] if row.lstrip().startswith("|") else spans


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _leads_in(row: str, after: str) -> bool:
    is_a_caption = len(row.split()) <= 4 and not row.rstrip().endswith(_SENTENCE_ENDS) and _ITEM.match(after)
    is_bold = row.startswith("**") and row.rstrip().endswith("**")
    return bool(is_a_caption) or is_bold or row.rstrip("*_ ").endswith((":", "："))


def _continues(before: str, row: str) -> bool:
    """Whether `row` is the rest of a sentence that was wrapped."""
    if not before.strip() or before.rstrip().endswith(_SENTENCE_ENDS) or _HEADING.match(before):
        return False
    first = row.lstrip()[:1]
    return not _ITEM.match(row) and (
        first.islower() or (first.isalnum() and before.rstrip()[-1].islower() and ":" not in row[:30])
    )


def _prose_rows(text: str) -> list[str]:
    rows, fence, in_comment = [], "", False
    for row in text.split("\n"):
        mark = None if in_comment else _FENCE.match(row)
        if fence or mark:
            closes = fence and mark and mark[1].startswith(fence) and not row[mark.end() :].strip()
            fence = "" if closes else fence or (mark[1] if mark else "")
            row = ""
        elif _LINK_TARGET.match(row):
            row = ""
        elif in_comment or "<!--" in row:
            row, in_comment = _without_comments(row, in_comment)
        rows.append(_STRUCK.sub(lambda struck: " " * len(struck[0]), row) if "~~" in row or "</" in row else row)
    return rows


def _without_comments(row: str, in_comment: bool) -> tuple[str, bool]:
    pieces, at = [], 0
    while at < len(row):
        mark = row.find("-->" if in_comment else "<!--", at)
        stop = len(row) if mark < 0 else mark + 3 * in_comment
        pieces.append(" " * (stop - at) if in_comment else row[at:stop])
        if mark > 0 and not in_comment and row[mark - 1] == "`":  # the mark is quoted, not used
            pieces.append("<!--")
            stop += 4
        elif mark >= 0:
            in_comment = not in_comment
        at = stop
    return "".join(pieces), in_comment
