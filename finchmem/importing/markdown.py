"""Memories in Markdown: a fact file, and the notes of a page or of a file such as CLAUDE.md."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from finchmem.importing.entries import Entry, expiry, type_of
from finchmem.store.facts import describe, has_conflict_markers
from finchmem.store.layout import Layout
from finchmem.store.memory import Memory
from finchmem.store.naming import slug
from finchmem.store.notes import read_notes
from finchmem.store.types import LESSON_FIELDS
from finchmem.text.plain import one_line

_KEPT_FIELDS = ("id", "origin", "salience", "entities", "ttl_days", *LESSON_FIELDS)
_NOT_ACTIVE = ("retired", "archived", "deprecated", "superseded", "expired", "obsolete", "deleted")
_ITEM = re.compile(r"([ \t]{0,12})(?:[-*+]|\d{1,3}[.)]) ")
_DONE = re.compile(r"\[[xX]\] |~~[^~]+~~\W*$")
_NO_STATEMENT = re.compile(r"@\S+|\[[^\]]*\]\([^)]*\)\W*|[^:：]{1,60}[:：][\s*_]*(?:[*_]\([^)]*\)[*_])?")
_ASIDE = re.compile(r"> .*|_[^_].*_|\*[^*].*\*", re.DOTALL)
# Under such a heading an item means something else, or holds only sometimes.
_CONDITION = re.compile(r"(?i)\b(?:when|before|after|if|unless|only|ask first)\b")
_REVERSAL = re.compile(
    r"(?i)\b(?:never|not|don.?ts?|avoid|forbidden|banned|prohibited|anti-?patterns?|bad|wrong|deprecated|rejected"
    r")\b|不要|禁止|避免|금지|❌|🚫"
)
_TABLE_RULE = re.compile(r"[|: ]*+-[|: -]*+")
_FEW_WORDS = 4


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
    role = layout.role(path)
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
        for note, statement in _standing_alone(read_notes(layout, path, text), text.split("\n"), items_only)
    ]


def bullet_entries(name: str, text: str) -> list[Entry]:
    return [replace(entry, origin=name) for entry in note_entries(Layout(Path()), "notes.md", text, items_only=True)]


def _note_type(note: Memory, statement: str) -> str:
    found = "todo" if note.text.startswith("[ ] ") else type_of("", statement)
    return note.type if found == "fact" else found


def _standing_alone(notes: list[Memory], lines: list[str], items_only: bool) -> Iterator[tuple[Memory, str]]:
    """Each note with the words that govern it: under "Never:", the item "push to main" says the opposite."""
    leads: list[tuple[int, str]] = []  # the depth and words of each line that the next may stand under
    columns: list[str] = []
    for at, note in enumerate(notes):
        item, text = _ITEM.match(lines[note.line - 1]), one_line(note.text).removeprefix("[ ] ")
        depth = len(item[1].expandtabs(4)) if item else -1
        same_section = at and notes[at - 1].description == note.description
        leads = [lead for lead in leads if same_section and lead[0] < depth]
        context = [words for _, words in leads]
        is_lead = text.rstrip("*_ ").endswith((":", "：")) or bool(re.fullmatch(r"\*\*[^*]{1,40}\*\*", text))
        if is_lead or item:
            leads.append((depth, describe(text.replace("**", "")).rstrip(":：. ")))
        if text.startswith("|"):
            cells = _cells(text)
            if _TABLE_RULE.fullmatch("".join(lines[note.line : note.line + 1]).strip()):
                columns = cells
                continue
            text = "; ".join(f"{column}: {cell}" for column, cell in zip(columns, cells, strict=False) if cell) or text
        if (items_only and not item) or _NO_STATEMENT.fullmatch(text) or (not item and _ASIDE.fullmatch(text)):
            continue
        if is_lead and len(text.split()) <= 2 * _FEW_WORDS and not text.rstrip("*").endswith("."):
            continue
        if _governs(note.description, text, bool(context)):
            context.insert(0, note.description.rstrip(":："))
        yield note, ": ".join([*context, text])


def _governs(heading: str, text: str, has_lead: bool) -> bool:
    is_bare = len(text.split()) < _FEW_WORDS and len(text.encode()) < 30 and not re.search("[:：]", text)
    return bool(heading and (_REVERSAL.search(heading) or (not has_lead and (is_bare or _CONDITION.search(heading)))))


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip("|").split("|")]
