"""The lines of a message that may be worth a note, each with the title that it stands under."""

from collections.abc import Iterator
from typing import NamedTuple

from finchmem.text.markdown import read
from finchmem.text.phrases import compiled

_LEAD_IN = r"\*\*([^*]{1,60})\*\*[:：]?|([^.!?。*]{1,40})[:：]"


class Line(NamedTuple):
    text: str
    heading: str = ""
    is_item: bool = False
    language: str | None = None  # None for prose; for code the fence's label, which may be empty


def message_lines(text: str) -> Iterator[Line]:
    """Without tables, quotations and ticked boxes. A title covers the list under it, or one line of prose."""
    heading, is_first = "", True
    for line in read(text, cut_off=True):
        if line.quoted or line.box == "ticked" or not line.content:
            continue
        lead_in = compiled(_LEAD_IN).fullmatch(line.content) if line.kind == "text" else None
        if line.kind == "code":
            yield Line(line.content, language=line.language)
        elif line.level or lead_in:
            heading, is_first = (lead_in[1] or lead_in[2]) if lead_in else line.content[:80], True
        elif line.kind in ("item", "text"):
            heading = heading if line.kind == "item" or is_first else ""
            is_first = False
            yield Line(line.content.replace("**", ""), heading, line.kind == "item")
