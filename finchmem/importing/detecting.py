"""Telling a source's kind by its content."""

import json
import os
import re
from datetime import date
from pathlib import Path

from finchmem.errors import InputError, NotFoundError, StoreError, UsageError
from finchmem.importing import thalarch
from finchmem.importing.entries import Source
from finchmem.importing.folders import INSTRUCTION_FILES, is_fact_file, read_folder
from finchmem.importing.lists import read_list
from finchmem.importing.markdown import bullet_entries, fact_entry
from finchmem.store.facts import read_fact
from finchmem.store.files import read_bytes
from finchmem.store.layout import detect_layout
from finchmem.store.projects import repository_root
from finchmem.store.store import Store
from finchmem.text.encoding import decode
from finchmem.transcripts import hosts

_JSON_START = re.compile(r'\s*+(?:\{|\[\s*+(?:[{\["]|\]\s*+\Z))')  # Markdown can open with a bracket too


def own_folder(cwd: Path) -> Path:
    """This project's Claude Code memory folder."""
    if folder := hosts.claude_memory_dir(repository_root(cwd) or cwd):
        return folder
    raise NotFoundError("This project has no Claude Code memory folder. Name a source: finchmem import SOURCE.")


def read_path(store: Store, path: Path) -> Source:
    place = Path(os.path.realpath(path))
    if place == store.root:
        raise UsageError("That is the store itself. Name another source, or another store with --store.")
    if place.is_dir():
        return _read_directory(place, store.today)
    return _read_file(place, store.today)


def read_data(data: bytes, name: str, today: date, file: Path | None = None) -> Source:
    if data.startswith(thalarch.MAGIC):
        return thalarch.read_database(data, file, name, today)
    try:
        text = decode(data)[0]
        if _JSON_START.match(text) and not name.lower().endswith(".md"):
            return read_list(json.loads(text), name, today)
    except (ValueError, RecursionError) as error:
        raise InputError(f"Cannot read {name}: {error}. Name a memory folder, Markdown, JSON or SQLite.") from None
    if is_fact_file(text) and name.lower() not in INSTRUCTION_FILES:
        return Source("a memory file", [fact_entry(read_fact(name, text), today)])
    if entries := bullet_entries(name, text):
        return Source("a list of instructions", entries)
    raise InputError(f"{name} has no bullets to import. For prose or a conversation, use `finchmem remember --from`.")


def _read_file(file: Path, today: date) -> Source:
    try:
        data = read_bytes(file)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {file}: {getattr(error, 'strerror', None) or error}. Check the path.") from None
    source = read_data(data, file.name, today, file)
    if file.suffix.lower() == ".md":
        homes = (Path.home(), hosts.claude_config_dir(), hosts.codex_home(), hosts.gemini_dir())
        source.general = file.parent in [Path(os.path.realpath(home)) for home in homes]
        source.project = repository_root(file.parent)
    return source


def _read_directory(folder: Path, today: date) -> Source:
    try:
        return read_folder(detect_layout(folder), today)
    except StoreError as error:
        if error.code != "not_a_store":
            raise InputError(error.message) from None
    files = [file for file in sorted(folder.iterdir()) if file.name.lower() in INSTRUCTION_FILES]
    sources = [_read_file(file, today) for file in files if not file.is_symlink()]
    if not sources:
        raise InputError(f"{folder} holds no memories, CLAUDE.md or AGENTS.md. Name a memory folder or a file.")
    sources[0].entries = [entry for source in sources for entry in source.entries]
    return sources[0]
