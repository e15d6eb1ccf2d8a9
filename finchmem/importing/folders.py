"""A memory folder or workspace, read straight from its files, so that no cache ever holds its secrets."""

from collections import Counter
from datetime import date
from pathlib import Path

from finchmem.importing.entries import Entry, Source
from finchmem.importing.lists import copied
from finchmem.importing.markdown import closed_status, fact_entry, note_entries
from finchmem.store import frontmatter
from finchmem.store.export import exported, listed_on
from finchmem.store.facts import has_conflict_markers, read_fact
from finchmem.store.files import read_text
from finchmem.store.layout import PAGE_ROLES, POLICY_FILE, Layout
from finchmem.store.projects import repository_root
from finchmem.text.plain import count
from finchmem.transcripts.hosts import claude_project_of

INSTRUCTION_FILES = ("claude.md", "claude.local.md", "agents.md", "gemini.md")


def read_folder(layout: Layout, today: date) -> Source:
    source = _described(layout)
    is_finchmem = (layout.root / POLICY_FILE).exists()
    unread: Counter[str] = Counter()
    about_user: set[str] = set()
    for path in sorted(prefix + file[0] for prefix, files in layout.scan() for file in files):
        role = layout.role(path)
        if role == "log" or (role == "archive" and not is_finchmem):
            unread["daily log" if role == "log" else "archived file"] += 1
        elif role and path.lower() not in (*INSTRUCTION_FILES, "readme.md"):
            try:
                text = read_text(layout.root / path)
                entries = _entries_in(layout, path, text, today, is_finchmem)
            except (OSError, ValueError) as error:
                source.warnings.append(f"{path} was left out: {getattr(error, 'strerror', None) or error}.")
                continue
            unread["other document"] += entries is None
            source.entries += entries or []
            if role == "user":
                about_user |= listed_on(path, text)
    for entry in source.entries:
        entry.about_user |= entry.origin in about_user
    if left := ", ".join(count(number, noun) for noun, number in sorted(unread.items()) if number):
        source.warnings.append(f"Left out: {left}. To import the bullets of one, name that file.")
    return source


def is_fact_file(text: str) -> bool:
    return "name" in frontmatter.parse(text).meta


def _entries_in(layout: Layout, path: str, text: str, today: date, is_finchmem: bool) -> list[Entry] | None:
    """None for a document that is neither a page nor a fact."""
    role = layout.role(path)
    if has_conflict_markers(text):
        raise ValueError("it holds git conflict markers")
    if role in PAGE_ROLES:
        return note_entries(layout, path, text)
    if role != "fact" and not is_fact_file(text):
        return None
    fact = read_fact(path, text, retired=role == "archive")
    if not fact.text:
        return []
    if is_finchmem:
        return [copied(exported(fact))]
    entry = fact_entry(fact, today)
    entry.left_out = entry.left_out or closed_status(frontmatter.parse(text).meta.get("status"))
    if "archive" in path.lower().split("/")[:-1]:
        entry.left_out = "it is archived there"
    return [entry]


def _described(layout: Layout) -> Source:
    root = layout.root
    if not layout.flat:
        return Source("a workspace", [], general=True)
    source = Source("a Claude Code memory folder", [])
    if root.name == "memory" and root.parent.parent.name == "projects":
        source.project = claude_project_of(root)
        if not source.project:
            source.project = Path(root.parent.name.rstrip("-").rpartition("-")[2] or "project")
            source.warnings.append(
                f"Its project is not on this machine, and is taken to be {source.project}. --space names another."
            )
    elif ".claude" in root.parts:
        source.project = repository_root(root.parent)
    return source
