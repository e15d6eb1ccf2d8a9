"""Telling a source's kind by its content, and reading it.

A memory folder is read straight from its files, so that no cache ever holds its secrets.
"""

import json
import re
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path

from finchmem.checkout import home_folder, main_checkout, real, repository_root
from finchmem.errors import InputError, NotFoundError, StoreError, UsageError
from finchmem.importing import documents, thalarch
from finchmem.importing.entries import Entry, Source
from finchmem.importing.graphs import read_graph
from finchmem.importing.lists import copied, read_list
from finchmem.importing.markdown import bullet_entries, closed_status, count_paragraphs, fact_entry, note_entries
from finchmem.store.fact_json import exported, listed_on
from finchmem.store.files import read_bytes, read_text
from finchmem.store.foreign import NOTE_FOLDERS
from finchmem.store.formats import frontmatter
from finchmem.store.formats.facts import has_conflict_markers, read_fact
from finchmem.store.layout import (
    FOREIGN_SUFFIXES,
    PAGE_ROLES,
    POLICY_FILE,
    Layout,
    detect_layout,
    is_claude_folder,
    is_team_store,
)
from finchmem.store.store import Store
from finchmem.text.encoding import decode
from finchmem.text.exported import without_export
from finchmem.text.markdown import unfenced
from finchmem.text.plain import count
from finchmem.transcripts import hosts
from finchmem.transcripts.hosts import claude_project_of

_JSON_START = re.compile(r'\s*+(?:\{|\[\s*+(?:[{\["]|\]\s*+\Z))')  # Markdown can open with a bracket too
_INSTRUCTION_FILES = ("claude.md", "claude.local.md", "agents.md", "gemini.md")
_RULES_FOLDERS = [folder for folder in NOTE_FOLDERS if folder not in documents.FOLDERS]


def own_folder(cwd: Path) -> Path:
    """This project's Claude Code memory folder."""
    top = repository_root(cwd) or real(cwd)
    if folder := hosts.claude_memory_dir(top):
        # Claude Code's names are lossy, so only the sessions beside the folder tell whose it is.
        started = map(hosts.claude_session_cwd, sorted(folder.parent.glob("*.jsonl")))
        own = main_checkout(top)
        homes = {main_checkout(repository_root(Path(each)) or real(each)) for each in started if each}
        others = sorted(home for home in homes - {own} if hosts.claude_name(home) == folder.parent.name)
        if not others:
            return folder
        raise NotFoundError(
            f"Claude Code keeps the memory of {others[0]} under the same name, so its notes may not be this "
            f"project's. To take them all the same: finchmem import {folder} --space NAME."
        )
    raise NotFoundError("This project has no Claude Code memory folder. Name a source: finchmem import SOURCE.")


def read_path(store: Store, path: Path) -> Source:
    place = real(path)
    if place == store.root:
        raise UsageError("That is the store itself. Name another source, or another store with --store.")
    source = _read_directory(place, store.today) if place.is_dir() else _read_file(place, store.today)
    home = home_folder()
    short = Path("~", place.relative_to(home)) if place.is_relative_to(home) else place
    source.place = short.as_posix() + "/" * place.is_dir()
    return source


def read_data(data: bytes, name: str, today: date, file: Path | None = None) -> Source:
    if data.startswith(thalarch.MAGIC):
        return thalarch.read_database(data, file, name, today)
    try:
        text = decode(data)[0]
        if _JSON_START.match(inner := unfenced(text)) and not name.lower().endswith(".md"):
            return read_graph(inner, name) or read_list(json.loads(inner), name, today)
    except (ValueError, RecursionError) as error:
        raise InputError(f"Cannot read {name}: {error}. Name a memory folder, Markdown, JSON or SQLite.") from None
    try:
        whole, text = text, without_export(text)
    except ValueError as error:
        raise InputError(f"Cannot read {name}: {error}. Mend it.", "bad_export") from None
    if kind := documents.kind_of(file or Path(), text):
        return Source(kind, documents.document_entries(name, text))
    if _is_fact_file(text) and name.lower() not in _INSTRUCTION_FILES:
        return Source("a memory file", [fact_entry(read_fact(name, text), today)])
    if entries := bullet_entries(name, text):
        prose = count_paragraphs(text)
        note = f"Left out {count(prose, 'paragraph')} of {name}. For prose, use `finchmem remember --from`."
        return Source("a list of instructions", entries, warnings=[note] if prose else [])
    if text != whole:
        return Source("a list of instructions", [], warnings=[f"{name} holds only what `finchmem export` wrote."])
    raise InputError(f"{name} has no bullets to import. For prose or a conversation, use `finchmem remember --from`.")


def _read_file(file: Path, today: date) -> Source:
    try:
        data = read_bytes(file)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {file}: {getattr(error, 'strerror', None) or error}. Check the path.") from None
    source = read_data(data, file.name, today, file)
    if file.suffix.lower() == ".md":
        homes = (Path.home(), hosts.claude_config_dir(), hosts.codex_home(), hosts.gemini_dir())
        source.general = file.parent in [real(home) for home in homes]
        source.project = repository_root(file.parent)
    return source


def _read_directory(folder: Path, today: date) -> Source:
    if found := documents.read_folder(folder):
        return found
    if any(map(folder.match, _RULES_FOLDERS)):
        return _read_rules(folder, today)
    try:
        return _read_folder(detect_layout(folder), today)
    except StoreError as error:
        if error.code != "not_a_store":
            raise InputError(error.message) from None
    files = [file for file in sorted(folder.iterdir()) if file.name.lower() in _INSTRUCTION_FILES]
    sources = [_read_file(file, today) for file in files if not file.is_symlink()]
    sources += filter(None, (documents.read_folder(folder / inner, f"{inner}/") for inner in documents.FOLDERS))
    rules = (folder / inner for inner in _RULES_FOLDERS if real(folder / inner) == folder / inner)
    sources += [_read_rules(inner, today, folder) for inner in rules if inner.is_dir()]
    if not sources:
        raise InputError(f"{folder} holds no memories, CLAUDE.md or AGENTS.md. Name a memory folder or a file.")
    sources[0].entries = [entry for source in sources for entry in source.entries]
    sources[0].warnings = [warning for source in sources for warning in source.warnings]
    return sources[0]


def _read_rules(folder: Path, today: date, top: Path | None = None) -> Source:
    """Each file of a host's rules. `top` is where the paths of its entries start."""
    source = Source("a folder of rules", [], repository_root(folder), folder.parent == real(hosts.claude_config_dir()))
    for file in documents.documents_in(folder, FOREIGN_SUFFIXES):
        path = file.relative_to(top or folder).as_posix()
        try:
            read = _read_file(file, today)
        except InputError as error:
            source.warnings.append(error.message)
            continue
        source.entries += [replace(entry, origin=path) for entry in read.entries]
        source.warnings += read.warnings if read.entries else []  # what `export` wrote is no news here
    return source


def _read_folder(layout: Layout, today: date) -> Source:
    source = _described(layout)
    is_finchmem = (layout.root / POLICY_FILE).exists() and not is_team_store(layout.root)
    unread: Counter[str] = Counter()
    about_user: set[str] = set()
    for path in sorted(prefix + file[0] for prefix, files in layout.scan() for file in files):
        role = layout.role(path)
        if role == "log" or (role == "archive" and not is_finchmem):
            unread["daily log" if role == "log" else "archived file"] += 1
        elif role and path.lower() not in (*_INSTRUCTION_FILES, "readme.md"):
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


def _is_fact_file(text: str) -> bool:
    return "name" in frontmatter.parse(text).meta


def _entries_in(layout: Layout, path: str, text: str, today: date, is_finchmem: bool) -> list[Entry] | None:
    """None for a document that is neither a page nor a fact."""
    role = layout.role(path)
    if has_conflict_markers(text):
        raise ValueError("it holds git conflict markers")
    if role in PAGE_ROLES:
        return note_entries(layout, path, text)
    if role != "fact" and not _is_fact_file(text):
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
    if is_team_store(root):
        return Source("a team store", [], repository_root(root))
    source = Source("a Claude Code memory folder", [])
    if is_claude_folder(root):
        source.project = claude_project_of(root)
        if not source.project:
            source.project = Path(root.parent.name.rstrip("-").rpartition("-")[2] or "project")
            source.warnings.append(
                f"Its project is not on this machine, and is taken to be {source.project}. --space names another."
            )
    elif ".claude" in root.parts:
        source.project = repository_root(root.parent)
    return source
