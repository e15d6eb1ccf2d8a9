"""Memories in Markdown: a fact file, and the notes of a page or of a file such as CLAUDE.md."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from finchmem.capture.rules.privacy import without_private
from finchmem.compare.compare import relate
from finchmem.compare.neighbours import Shortlist
from finchmem.importing.entries import Entry, expiry, type_of
from finchmem.store.formats import frontmatter
from finchmem.store.formats.facts import describe, has_conflict_markers
from finchmem.store.formats.naming import slug
from finchmem.store.formats.notes import Statement, read_statements, titles_over
from finchmem.store.layout import Layout
from finchmem.store.memory import LESSON_FIELDS, Memory
from finchmem.text import links, markdown
from finchmem.text.cue_reading import globs_in, listed

_KEPT_FIELDS = ("id", "origin", "salience", "entities", "ttl_days", *LESSON_FIELDS)
_NOT_ACTIVE = ("retired", "archived", "deprecated", "superseded", "expired", "obsolete", "deleted")
_STRUCK = re.compile(r"~~[^~]+~~\W*$")
_EMPHASIZED = re.compile(r"_[^_].*_|\*[^*].*\*", re.DOTALL)
_MOST_COMPARED = 5


def fact_entry(fact: Memory, today: date) -> Entry:
    fields = {key: fact.meta[key] for key in _KEPT_FIELDS if key in fact.meta}
    fields |= {"tags": fact.tags, "created": fact.created and fact.created.isoformat()}
    fields |= _scope(fact.meta) | {"commands": listed(fact.meta.get("commands"), "\n")}
    fields["updated"] = fact.written.isoformat() if fact.written and fact.written != fact.created else None
    fields["description"] = fact.description if fact.description != describe(fact.text) else None
    left_out = expiry(fields, today)
    if fact.status != "active":
        left_out = f"it is {fact.status} there"
    elif has_conflict_markers(fact.body):
        left_out = "it holds git conflict markers"
    return Entry(
        text=fact.text,
        origin=fact.path,
        type=type_of(fact.meta.get("memory_type") or fact.meta.get("type"), fact.text),
        name=fact.name,
        space=fact.space,
        rest=fact.body.removeprefix(fact.text).strip(),
        fields=fields,
        left_out=left_out,
    )


def closed_status(status: object) -> str:
    """Why an entry with another tool's status is left out, if it is."""
    word = str(status).lower()
    return f"it is {word} there" if word in _NOT_ACTIVE else ""


def note_entries(layout: Layout, path: str, text: str, *, items_only: bool = False) -> list[Entry]:
    role, text = layout.role(path), without_private_lines(text)
    found = [statement for statement in read_statements(layout, path, text) if _is_wanted(statement, items_only)]
    return [
        Entry(
            text=whole,
            origin=path,
            type="lesson" if role == "lessons" else _note_type(note, line, whole),
            space=note.space,
            about_user=role == "user",
            fields={"tags": [slug(note.description)] if note.description else []},
            left_out="it is done or struck out" if line.box == "ticked" or _STRUCK.match(note.text) else "",
        )
        for (_, note, line), whole in zip(found, _told_apart(found), strict=True)
    ]


def bullet_entries(name: str, text: str) -> list[Entry]:
    entries = note_entries(Layout(Path()), "notes.md", text, items_only=True)
    scope = _scope(frontmatter.parse(text).meta)
    return [replace(entry, origin=name, fields=entry.fields | scope) for entry in entries]


def count_paragraphs(text: str) -> int:
    """Those that state something, which `bullet_entries` leaves out."""
    found = read_statements(Layout(Path()), "notes.md", without_private_lines(text))
    return sum(_is_wanted(each, items_only=False) and each.line.kind != "item" for each in found)


def _scope(meta: dict[str, Any]) -> dict[str, Any]:
    globs = globs_in(meta)
    is_for_all = str(meta.get("alwaysapply")).lower() == "true" or {"*", "**", "**/*"}.intersection(globs)
    return {"paths": globs} if globs and not is_for_all else {}


def _note_type(note: Memory, line: markdown.Line, statement: str) -> str:
    found = "todo" if line.box == "open" else type_of("", statement)
    return note.type if found == "fact" else found


def _is_wanted(statement: Statement, items_only: bool) -> bool:
    """An `@import` or a bare link states nothing, and a quote or a paragraph in italics is a remark on the page."""
    said, line = statement.note.text, statement.line
    is_link = any(not link.span[0] and not re.search(r"\w", said[link.span[1] :]) for link in links.links_on(said)[:1])
    if is_link or re.fullmatch(r"@\S+", said):
        return False
    is_quote = line.raw.lstrip().startswith(">")
    return not is_quote and (line.kind == "item" or not (items_only or _EMPHASIZED.fullmatch(said)))


def without_private_lines(text: str) -> str:
    """The text without the lines that start inside a `<private>` span. A list item leaves a mark, to be counted."""
    if "<private" not in text.lower():
        return text
    lines = markdown.read(text.replace("\0", " "))
    numbered = "\n".join(f"\0{line.number}\0{line.raw}" for line in lines)
    public = set(map(int, re.findall("\0([0-9]+)\0", without_private(numbered))))
    return "\n".join(line.raw if line.number in public else "- <private>" * (line.kind == "item") for line in lines)


def _told_apart(statements: list[Statement]) -> list[str]:
    """Each text, after those of its headings without which it would contradict one of another section."""
    texts, titles = [found.text for found in statements], [titles_over(found.line) for found in statements]
    needed: list[set[str]] = [set() for _ in texts]
    earlier = Shortlist()
    for at, text in enumerate(texts if len(set(map(tuple, titles))) > 1 else ()):
        for other in earlier.nearest(text, _MOST_COMPARED):
            if titles[other] != titles[at] and relate(texts[other], text).kind == "conflicts":
                needed[at] |= {*titles[at]} - {*titles[other]}
                needed[other] |= {*titles[other]} - {*titles[at]}
        earlier.add(at, text)
    return [
        ": ".join([*(title for title in over if title in wanted and title and f"{title}: " not in text), text])
        for text, over, wanted in zip(texts, titles, needed, strict=True)
    ]
