"""The prose lines of a Markdown text, each with the titles above it and the neighbours that finish its sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from finchmem.text import markdown
from finchmem.text.phrases import Rule, compiled

_STATUS_LINE = Rule(
    "a line that gives the status of the one above",
    r"(?:status|state|update|result|outcome|状态|狀態|상태)[*_]{0,2}[:：]",
    "Status: done",
)
_STRUCK = r"~~[^~\n]+(?:~[^~\n]+)?~~|<(s|del|strike)>[^<\n]*</\1>"
_SENTENCE_ENDS = tuple(".!?:。！？：|*")
_HEAD = 7  # lines
_LONGEST_TITLE = 200


class Line(NamedTuple):
    number: int  # from 1
    text: str  # comments and struck words are blanked, so columns hold
    level: int  # of a heading; 0 for any other line
    box: str  # "open" or "ticked"; a line under a ticked item is ticked, unless it has a box of its own
    titles: tuple[str, ...]  # the headings, lead-in and parent items above it, outermost first
    columns: tuple[str, ...]  # for a table row, the cells of the header
    carried: str  # the line before, when this one continues its sentence
    following: str  # the line after, when it continues this one, is nested under it or gives its status
    in_head: bool  # in the block under a document's title, where it gives its own date


def prose_lines(text: str) -> Iterator[Line]:
    """The lines outside code and comments."""
    lines = markdown.read(text)
    lead_in, head_left, has_begun = "", 0, False
    for index, line in enumerate(lines):
        before, after = lines[max(0, index - 1)], lines[min(index + 1, len(lines) - 1)]
        if line.kind not in markdown.PROSE:
            lead_in = "" if before.kind == "item" else lead_in
            continue
        carried = _unstruck(before.shown) if _wraps(before, line) else ""
        if line.kind in ("heading", "text") and not (line.parents or carried):
            lead_in = ""
        parents = [lines[number - 1] for number in line.parents]
        above = (*(heading.title for heading in line.headings), lead_in, *(item.content for item in parents))
        level = line.level or 3 * line.shown.startswith("=== ")  # logs also head their entries with "=== title ==="
        head_left = _HEAD if level == 1 and not has_begun else 0 if level > 1 else head_left - 1
        has_begun = True
        yield Line(
            line.number,
            _unstruck(line.shown),
            level,
            line.box or ("ticked" if parents and parents[-1].box == "ticked" else ""),
            tuple(title[:_LONGEST_TITLE] for title in above if title),
            line.columns,
            carried,
            _unstruck(after.shown) if _belongs_to(line, after) else "",
            head_left > 0,
        )
        if line.kind == "text" and _leads_in(line.content, after):
            lead_in = line.content[-_LONGEST_TITLE:]


def _unstruck(row: str) -> str:
    return compiled(_STRUCK).sub(lambda struck: " " * len(struck[0]), row) if "~~" in row or "</" in row else row


def _leads_in(words: str, after: markdown.Line) -> bool:
    is_a_caption = after.kind == "item" and len(words.split()) <= 4 and not words.endswith(_SENTENCE_ENDS)
    is_bold = words.startswith("**") and words.endswith("**")
    return is_a_caption or is_bold or words.rstrip("*_ ").endswith((":", "："))


def _belongs_to(line: markdown.Line, after: markdown.Line) -> bool:
    if after is line or after.kind not in markdown.PROSE:
        return False
    is_nested = line.number in after.parents and after.shown[:1].isspace()
    return is_nested or _wraps(line, after) or bool(_STATUS_LINE.match(after.content[:30].lstrip("*_")))


def _wraps(before: markdown.Line, line: markdown.Line) -> bool:
    """Whether `line` is the rest of a sentence. Notes also put one statement on each line of a paragraph."""
    if not line.continues or not before.content or before.content.endswith(_SENTENCE_ENDS):
        return False
    first = line.content[:1]
    return first.islower() or (first.isalnum() and before.content[-1].islower() and ":" not in line.content[:30])
