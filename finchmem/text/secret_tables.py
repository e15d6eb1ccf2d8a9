"""The cells under a heading such as "password", in a Markdown table or in one pasted from a sheet or a terminal."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from finchmem.text.secret_rule import compiled

_ENDS_A_HEADING = r"[`*\"]{0,2}(?: ?\([^|\n]{1,20}\))?(?: {0,40}(?:[|\t,;]|\r?\n)|  )"
_RULE_LINE = r"[ \t]*[|+]?[ \t]*:?-[-:|+ \t]*\r?\n"
_SEPARATORS = (r"\|", r"\t", r",(?! )", r";(?! )", r"(?<=\S) {2,}(?=\S)")
_LONGEST_HEADER = 400


class Cell(NamedTuple):
    start: int
    end: int
    is_ruled: bool  # a line of dashes under the header says that this is a table


def cells_under(text: str, at: int) -> Iterator[Cell]:
    """The one-word cells in the column of the heading that ends at `at`."""
    if not compiled(_ENDS_A_HEADING).match(text, at):
        return
    start, end = (
        text.rfind("\n", max(0, at - _LONGEST_HEADER), at) + 1,
        text.find("\n", at, at + _LONGEST_HEADER),
    )
    if end < 0 or at - start > _LONGEST_HEADER:
        return
    separator = next((each for each in _SEPARATORS if compiled(each).search(text, start, end)), None)
    if not separator:
        return
    header, rule = _spans(text[start:end], separator), compiled(_RULE_LINE).match(text, end + 1)
    column, position = sum(start + right < at for _, right in header), rule.end() if rule else end + 1
    while row := compiled(r"([^\r\n]+)(?:\r?\n|$)").match(text, position):
        spans = _spans(row[1], separator)
        if not compiled(separator).search(row[1]) or (not rule and len(spans) != len(header)):
            return
        for left, right in spans[column : column + 1]:
            if cell := compiled(r"[ `*\"]*([^\s`\"]+?)[ `*\"]*").fullmatch(text, position + left, position + right):
                yield Cell(*cell.span(1), bool(rule))
        position = row.end()


def _spans(line: str, separator: str) -> list[tuple[int, int]]:
    if separator == _SEPARATORS[0]:
        from finchmem.text.markdown import cell_spans

        return cell_spans(line)
    marks = [(0, 0), *(mark.span() for mark in compiled(separator).finditer(line)), (len(line), len(line))]
    return [(before[1], after[0]) for before, after in pairwise(marks)]
