"""The notes of a page or a daily log: each list item, table row or paragraph that is the user's own prose."""

import re
from collections.abc import Iterator
from datetime import date

from finchmem.clock import day_of
from finchmem.store import frontmatter, pages, records
from finchmem.store.facts import stem_of
from finchmem.store.layout import Layout
from finchmem.store.memory import Memory
from finchmem.text.plain import one_line

MAX_NOTE_CHARACTERS = 1200

_ITEM = re.compile(r"\s{0,12}(?:[-*+]|\d{1,3}[.)]) +")
_FACT_LINE = re.compile(r"\n- \[[^\]\n]{1,200}\]\((?:\.\./|memory/)?facts/[^)\n]{1,300}\) — [^\n]*")
_LOG_MARK = re.compile(r" <!-- finchmem(?:: ([^<>]{1,100}))? -->$")
_WORD = re.compile(r"[^\W_]")


def log_line(text: str, space: str | None) -> str:
    """A daily-log entry. Its mark says that finchmem wrote it, so it expires; the user's own lines never do."""
    return f"- {records.escape(one_line(text))} <!-- finchmem{f': {space}' if space else ''} -->"


def without_fact_lines(page: str) -> str:
    """The page with finchmem's own lines blanked. They are no notes, and a large store has thousands."""
    return _FACT_LINE.sub("\n", page)


def read_notes(layout: Layout, path: str, text: str, digest: str = "") -> list[Memory]:
    """Derived keys: `_logged` on an entry that finchmem wrote; `created` is a daily log's day."""
    role = layout.role(path)
    day = day_of(stem_of(path)) if role == "log" else None
    page_space = stem_of(path) if role == "space" else None
    note_type = {"user": "identity", "lessons": "lesson"}.get(role or "", "fact")
    notes = []
    for number, heading, block in _blocks(layout, path, text):
        meta: dict[str, object] = {"created": day.isoformat()} if day else {}
        space = page_space
        if day and (mark := _LOG_MARK.search(block)):
            block, space, meta["_logged"] = block[: mark.start()], mark[1], True
        block = records.unescape(block)
        notes.append(
            Memory(
                path,
                number,
                "note",
                f"{path}:{number}",
                note_type,
                space,
                "active",
                block,
                heading,
                block,
                digest,
                meta,
            )
        )
    return notes


def is_expired_entry(note: Memory, today: date, log_days: int) -> bool:
    return bool(note.meta.get("_logged") and note.created and (today - note.created).days > log_days)


def _blocks(layout: Layout, path: str, text: str) -> Iterator[tuple[int, str, str]]:
    head_lines = text.count("\n", 0, frontmatter.parse(text).body_start)
    heading, start, block, size, in_comment = "", 0, list[str](), 0, False
    for number, raw in [*pages.prose_lines(records.blanked(text)), (0, "")]:
        if not block and not raw:
            continue
        line = raw.strip()
        in_comment = in_comment or line.startswith("<!--")
        is_heading = line.startswith("#") and line.lstrip("#").startswith(" ")
        is_text = not (in_comment or is_heading or number <= head_lines or _links_memory(layout, path, raw))
        is_text = is_text and bool(_WORD.search(line))
        item = _ITEM.match(raw)
        if block and "|" in line and "-" in line and not line.strip("|-: \t") and "|" in block[-1] and not item:
            block.pop()  # a table's header row only names its columns
            size = size if block else 0
        if block and (not is_text or item or line.startswith(("|", "**")) or size > MAX_NOTE_CHARACTERS):
            yield start, heading, "\n".join(block)
            block, size = [], 0
        if is_heading and not in_comment and number > head_lines:
            heading = line.strip("# ")
        elif is_text:
            start = start if block else number
            block.append(raw[item.end() :].strip() if item else line)
            size += len(line)
        in_comment = in_comment and "-->" not in line


def _links_memory(layout: Layout, path: str, line: str) -> bool:
    """True for a line that only points to another file of the store, which speaks for itself."""
    links = pages.links_on(path, 0, line)
    return bool(links) and links[0].description is not None and layout.role(links[0].target) is not None
