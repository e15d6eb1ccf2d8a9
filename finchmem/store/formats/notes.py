"""The notes of a page or a daily log: each list item, table row or paragraph that is the user's own prose.

A note is served with the words that govern it: without its "Never:", the item "push to main" says the opposite.
"""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from finchmem.clock import day_of
from finchmem.store.formats import frontmatter, pages, records
from finchmem.store.formats.facts import describe, stem_of
from finchmem.store.layout import Layout
from finchmem.store.memory import Memory
from finchmem.text import markdown
from finchmem.text.markdown import Line
from finchmem.text.negation import is_negated
from finchmem.text.phrases import Rule
from finchmem.text.plain import lazy_pattern, one_line

MAX_NOTE_CHARACTERS = 1200

_FEW_WORDS = 4
_LOG_MARK = r" <!-- finchmem(?:: ([^<>]{1,100}))? -->$"
_BOLD_ALONE = lazy_pattern(r"\*\*[^*]{1,40}\*\*")
_EMPTY_FIELD = lazy_pattern(r"[^:：]{1,60}+[:：][\s*_]*(?:[*_]\([^)]*\)[*_])?")
# Under such a heading an item means something else, or holds only sometimes.
_CONDITION = r"(?i)\b(?:when|before|after|if|unless|only|ask first)\b"
_WARNING = Rule("a title over what not to do", "don.?ts|anti-?patterns?|bad|wrong|deprecated|rejected|❌|🚫", "Bad")


class Statement(NamedTuple):
    text: str  # the note, after the headings and lead-ins that govern it
    note: Memory  # as it is written
    line: Line  # its first


def log_line(text: str, space: str | None) -> str:
    """A daily-log entry. Its mark says that finchmem wrote it, so it expires; the user's own lines never do."""
    return f"- {records.escape(one_line(text))} {log_mark(space)}"


def log_mark(space: str | None) -> str:
    return f"<!-- finchmem{f': {space}' if space else ''} -->"


def is_expired_entry(note: Memory, today: date, log_days: int) -> bool:
    return bool(note.meta.get("_logged") and note.created and (today - note.created).days > log_days)


def read_notes(layout: Layout, path: str, text: str) -> list[Memory]:
    """Derived keys: `_logged` on an entry that finchmem wrote; `created` is a daily log's day."""
    return [note for note, _ in _notes(layout, path, text, "")]


def read_statements(layout: Layout, path: str, text: str, digest: str = "") -> Iterator[Statement]:
    """Each note, made to stand alone. A lead-in, or a field that was left empty, says nothing and is left out."""
    leads: list[tuple[int, str]] = []  # the depth and words of each line that the next may stand under
    section: tuple[markdown.Heading, ...] = ()
    columns: tuple[str, ...] = ()
    for note, line in _notes(layout, path, text, digest):
        if note.meta.get("_logged"):
            yield Statement(note.text, note, line)
            continue
        said, depth = one_line(note.text).removeprefix("[ ] "), depth_of(line)
        leads = [lead for lead in leads if lead[0] < depth] if line.headings == section else []
        section, context = line.headings, [describe(lead.replace("**", "")).rstrip(":：. ") for _, lead in leads]
        is_lead = said.rstrip("*_ ").endswith((":", "：")) or bool(_BOLD_ALONE.fullmatch(said))
        if is_lead or line.kind == "item":
            leads.append((depth, said))
        columns = line.columns or columns
        # People go on adding rows to a table after a blank line or a remark.
        if line.columns or (line.kind == "row" and len(markdown.cells(said)) == len(columns)):
            cells = zip(columns, markdown.cells(said), strict=False)
            said = "; ".join(f"{column}: {cell}" if column else cell for column, cell in cells if cell) or said
        is_short_lead = is_lead and len(said.split()) <= 2 * _FEW_WORDS and not said.rstrip("*").endswith(".")
        if not is_short_lead and not _EMPTY_FIELD.fullmatch(said):
            yield Statement(
                ": ".join([*_governing(titles_over(line), said, bool(context)), *context, said]), note, line
            )


def titles_over(line: Line) -> list[str]:
    """Outermost first."""
    return [heading.title[:200].rstrip(":：") for heading in line.headings]


def depth_of(line: Line) -> int:
    """By indentation, since people indent an item under "1." by less than Markdown asks."""
    return len(line.raw.expandtabs(4)) - len(line.raw.expandtabs(4).lstrip()) if line.kind == "item" else -1


def _governing(titles: list[str], said: str, has_lead: bool) -> list[str]:
    """The headings that reverse a note or set a condition, and the nearest one if the note is a bare word or two."""
    found = [title for title in titles[:-1] if effect_of(title)]
    nearest = titles[-1] if titles else ""
    is_bare = len(said.split()) < _FEW_WORDS and len(said.encode()) < 30 and not re.search("[:：]", said)
    if nearest and (effect_of(nearest) == "reverses" or (not has_lead and (is_bare or effect_of(nearest)))):
        found.append(nearest)
    return found


@lru_cache(maxsize=64)
def effect_of(title: str) -> Literal["reverses", "limits", ""]:
    if is_negated(title) or _WARNING.found_in(title):
        return "reverses"
    return "limits" if re.search(_CONDITION, title) else ""


def _notes(layout: Layout, path: str, text: str, digest: str) -> Iterator[tuple[Memory, Line]]:
    role = layout.role(path)
    day = day_of(stem_of(path)) if role == "log" else None
    note_type = {"user": "identity", "lessons": "lesson"}.get(role or "", "fact")
    for lines in _passages(layout, path, text):
        first, said = lines[0], "\n".join(map(_written, lines))
        meta: dict[str, object] = {"created": day.isoformat()} if day else {}
        space = stem_of(path) if role == "space" else None
        if day and (mark := re.search(_LOG_MARK, said)):
            said, space, meta["_logged"] = said[: mark.start()], mark[1], True
        said, heading = records.unescape(said), first.headings[-1].title if first.headings else ""
        name = f"{path}:{first.number}"
        yield (
            Memory(path, first.number, "note", name, note_type, space, "active", said, heading, said, digest, meta),
            first,
        )


def _written(line: Line) -> str:
    """Without its bullet. A checkbox and the mark of a quote are part of what it says."""
    return line.raw.lstrip("> \t\xa0").split(None, 1)[-1].strip() if line.kind == "item" else line.raw.strip()


def _passages(layout: Layout, path: str, text: str) -> Iterator[list[Line]]:
    """The lines of each note. A bold label starts a new one, and a long paragraph is cut between two lines."""
    lines = markdown.read(records.blanked(text))
    definitions = markdown.definitions(lines) if "]: " in text else {}
    passage: list[Line] = []
    size, head_lines = 0, text.count("\n", 0, frontmatter.parse(text).body_start)
    for line in lines[head_lines:]:
        is_note = (
            line.kind != "blank"
            and _is_prose(line)
            and not ("]" in line.raw and _only_points(layout, path, line, definitions))
        )
        if passage and not (is_note and size <= MAX_NOTE_CHARACTERS and _goes_on(line, passage[-1])):
            yield passage
            passage, size = [], 0
        if is_note:
            passage.append(line)
            size += len(line.raw)
    if passage:
        yield passage


def _goes_on(line: Line, before: Line) -> bool:
    """A quote straight under a line is what that line announces."""
    is_announced = line.quoted and line.kind in ("text", "heading") and before.kind != "row"
    return is_announced or (line.continues and not line.raw.lstrip().startswith("**"))


def _is_prose(line: Line) -> bool:
    """A table's header only names its columns. A heading in a quote or a list heads no section, so it is a note."""
    is_text = line.kind in ("item", "text", "row") or (line.kind == "heading" and bool(line.quoted or line.parents))
    return is_text and any(map(str.isalnum, line.content))


def _only_points(layout: Layout, path: str, line: Line, definitions: dict[str, str]) -> bool:
    """True for a line that lists another file of the store, which speaks for itself.

    A wiki link may name no file at all, and a wide row holds more than a description, so those stay notes.
    """
    listed = (link for link in pages.links_on(path, line, definitions) if link.description is not None)
    is_pointer = any(link.form != "wiki" and layout.role(link.target) for link in listed)
    return is_pointer and (line.kind != "row" or len(markdown.cells(line.content)) <= 2)
