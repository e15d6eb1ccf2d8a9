"""The lines of a message in Markdown, each with the heading and the code block that it stands in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_FENCE = re.compile(r"(`{3,}|~{3,})\s?([\w-]*)[^`]*$")
_HEADING = re.compile(r"#{1,6} (.{1,80})|\*\*([^*]{1,60})\*\*[:：]?|([^.!?。*]{1,40})[:：]")
_ITEM = re.compile(r"(?:[-*+•]|\d{1,3}[.)]) +(?:\[([ xX])\] +)?")


@dataclass(frozen=True, slots=True)
class Line:
    """`language` is None for prose, and the fence's label, which may be empty, for code."""

    text: str
    heading: str = ""
    is_item: bool = False
    language: str | None = None


def outline(text: str) -> Iterator[Line]:
    """Lines without their markers. Headings, tables, quotations and ticked boxes are not among them.

    A heading covers the list under it, or one line of prose.
    """
    heading = fence = language = ""
    under_heading = 0
    for line in filter(None, map(str.strip, text.splitlines())):
        item = _ITEM.match(line)
        if fence and line.startswith(fence):
            fence = ""
        elif fence:
            yield Line(line, language=language)
        elif opened := _FENCE.match(line):
            fence, language = opened[1], opened[2].lower()
        elif not item and (title := _HEADING.fullmatch(line)):
            heading, under_heading = title[1] or title[2] or title[3], 0
        elif not line.startswith(("|", ">", "---")) and not (item and item[1] in ("x", "X")):
            heading = heading if item or not under_heading else ""
            under_heading += 1
            yield Line(line[item.end() if item else 0 :].replace("**", ""), heading, bool(item))
