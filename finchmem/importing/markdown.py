"""Memories in Markdown: a fact file, and the notes of a page or of a file such as CLAUDE.md."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from finchmem.importing.entries import Entry, expiry, type_of
from finchmem.importing.outline import distinguishing, masked
from finchmem.store.facts import describe, has_conflict_markers
from finchmem.store.layout import Layout
from finchmem.store.lead_ins import LIST_ITEM, Outline, standing_alone
from finchmem.store.memory import Memory
from finchmem.store.naming import slug
from finchmem.store.notes import read_notes
from finchmem.store.types import LESSON_FIELDS

_KEPT_FIELDS = ("id", "origin", "salience", "entities", "ttl_days", *LESSON_FIELDS)
_NOT_ACTIVE = ("retired", "archived", "deprecated", "superseded", "expired", "obsolete", "deleted")
_DONE = re.compile(r"\[[xX]\] |~~[^~]+~~\W*$")
_NO_STATEMENT = re.compile(r"@\S+|\[[^\]]*\]\([^)]*\)\W*")
_ASIDE = re.compile(r"> .*|_[^_].*_|\*[^*].*\*", re.DOTALL)


def fact_entry(fact: Memory, today: date) -> Entry:
    fields = {key: fact.meta[key] for key in _KEPT_FIELDS if key in fact.meta}
    fields |= {"tags": fact.tags, "created": fact.created and fact.created.isoformat()}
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
    role, text = layout.role(path), masked(text)
    return [
        Entry(
            text=statement,
            origin=path,
            type="lesson" if role == "lessons" else _note_type(note, statement),
            space=note.space,
            about_user=role == "user",
            fields={"tags": [slug(note.description)] if note.description else []},
            left_out="it is done or struck out" if _DONE.match(note.text) else "",
        )
        for note, statement in _told_apart(list(_statements(layout, path, text, items_only)), Outline(text))
    ]


def bullet_entries(name: str, text: str) -> list[Entry]:
    return [replace(entry, origin=name) for entry in note_entries(Layout(Path()), "notes.md", text, items_only=True)]


def _note_type(note: Memory, statement: str) -> str:
    found = "todo" if note.text.startswith("[ ] ") else type_of("", statement)
    return note.type if found == "fact" else found


def _told_apart(found: list[tuple[Memory, str]], outline: Outline) -> Iterator[tuple[Memory, str]]:
    headings = [outline.headings_over(note.line) for note, _ in found]
    needed = distinguishing([statement for _, statement in found], headings)
    for (note, statement), over, wanted in zip(found, headings, needed, strict=True):
        missing = (heading for heading in over if heading in wanted and f"{heading}: " not in statement)
        yield note, ": ".join([*filter(None, missing), statement])


def _statements(layout: Layout, path: str, text: str, items_only: bool) -> Iterator[tuple[Memory, str]]:
    lines = text.split("\n")
    for note, statement in standing_alone(read_notes(layout, path, text), lines):
        is_prose = not LIST_ITEM.match(lines[note.line - 1])
        if not _NO_STATEMENT.fullmatch(note.text) and not (is_prose and (items_only or _ASIDE.fullmatch(note.text))):
            yield note, statement
