"""Making a note stand alone. Under "Never:", the item "push to main" would otherwise say the opposite."""

import re
from bisect import bisect
from collections.abc import Iterator

from finchmem.store import frontmatter
from finchmem.store.facts import describe
from finchmem.store.memory import Memory
from finchmem.store.pages import prose_lines
from finchmem.text.plain import one_line

LIST_ITEM = re.compile(r"([ \t]{0,12})(?:[-*+]|\d{1,3}[.)]) ")
_EMPTY_FIELD = re.compile(r"[^:：]{1,60}[:：][\s*_]*(?:[*_]\([^)]*\)[*_])?")
# Under such a heading an item means something else, or holds only sometimes.
_CONDITION = re.compile(r"(?i)\b(?:when|before|after|if|unless|only|ask first)\b")
_REVERSAL = re.compile(
    r"(?i)\b(?:never|not|don.?ts?|avoid|forbidden|banned|prohibited|anti-?patterns?|bad|wrong|deprecated|rejected"
    r")\b|不要|禁止|避免|금지|❌|🚫"
)
_TABLE_RULE = re.compile(r"[|: ]*+-[|: -]*+")
_HEADING = re.compile(r" {0,3}(#{1,6}) (.*)")
_FEW_WORDS = 4


class Outline:
    def __init__(self, text: str) -> None:
        head_lines = text.count("\n", 0, frontmatter.parse(text).body_start)
        self._starts: list[int] = []
        self._chains: list[list[tuple[int, str]]] = [[]]
        for number, line in prose_lines(text):
            if number > head_lines and (found := _HEADING.match(line)):
                outer = [heading for heading in self._chains[-1] if heading[0] < len(found[1])]
                self._starts.append(number)
                self._chains.append([*outer, (len(found[1]), found[2][:200].strip("# \t").rstrip(":："))])

    def headings_over(self, line: int) -> list[str]:
        """Outermost first."""
        return [words for _, words in self._chains[bisect(self._starts, line)]]


def standing_alone(notes: list[Memory], lines: list[str]) -> Iterator[tuple[Memory, str]]:
    """Each note with the words that govern it: its lead-ins, its headings or its table's columns.

    A lead-in, or a field that was left empty, says nothing by itself and is left out.
    """
    leads: list[tuple[int, str]] = []  # the depth and words of each line that the next may stand under
    columns: list[str] = []
    outline = Outline("\n".join(lines) if notes else "")
    for at, note in enumerate(notes):
        if note.meta.get("_logged"):
            yield note, note.text
            continue
        item, text = LIST_ITEM.match(lines[note.line - 1]), one_line(note.text).removeprefix("[ ] ")
        depth = len(item[1].expandtabs(4)) if item else -1
        same_section = at and notes[at - 1].description == note.description
        leads = [lead for lead in leads if same_section and lead[0] < depth]
        context = [words for _, words in leads]
        is_lead = text.rstrip("*_ ").endswith((":", "：")) or bool(re.fullmatch(r"\*\*[^*]{1,40}\*\*", text))
        if is_lead or item:
            leads.append((depth, describe(text.replace("**", "")).rstrip(":：. ")))
        if text.startswith("|"):
            if note.line > 2 and _TABLE_RULE.fullmatch(lines[note.line - 2].strip()):
                columns = _cells(lines[note.line - 3].strip())
            cells = zip(columns, _cells(text), strict=False)
            text = "; ".join(f"{column}: {cell}" for column, cell in cells if cell) or text
        is_short_lead = is_lead and len(text.split()) <= 2 * _FEW_WORDS and not text.rstrip("*").endswith(".")
        if is_short_lead or _EMPTY_FIELD.fullmatch(text):
            continue
        if _governs(note.description, text, bool(context)):
            context.insert(0, note.description.rstrip(":："))
        outer = outline.headings_over(note.line)[:-1]
        context[:0] = [heading for heading in outer if _REVERSAL.search(heading) or _CONDITION.search(heading)]
        yield note, ": ".join([*context, text])


def _governs(heading: str, text: str, has_lead: bool) -> bool:
    is_bare = len(text.split()) < _FEW_WORDS and len(text.encode()) < 30 and not re.search("[:：]", text)
    return bool(heading and (_REVERSAL.search(heading) or (not has_lead and (is_bare or _CONDITION.search(heading)))))


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip("|").split("|")]
