"""Foreign memory: an agent's instruction file, or a folder of its rules or notes, which has no index and no facts.

finchmem checks it and records verdicts in it. It never adds a file there, so its bookkeeping stays in local state.
"""

import os
from pathlib import Path

from finchmem.checkout import real
from finchmem.store.layout import FOREIGN_SUFFIXES, POLICY_FILE, Layout, is_a_store

INSTRUCTION_FILES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "AGENTS.override.md", "GEMINI.md")
# These two lists are relative to a repository, or to one of its packages.
RULE_FILES = (".claude/CLAUDE.md", ".github/copilot-instructions.md", ".cursorrules", ".clinerules", ".windsurfrules")
NOTE_FOLDERS = (
    ".claude/rules",
    ".cursor/rules",
    ".github/instructions",
    ".clinerules",
    ".windsurf/rules",
    ".serena/memories",
    "memory-bank",
)
# A store where it has an index or facts, and otherwise loose notes.
STORE_FOLDERS = (".claude/memory", ".claude/agent-memory/*", ".claude/agent-memory-local/*", ".agents/memory")
MEMORY_PLACES = (*INSTRUCTION_FILES, *RULE_FILES, *NOTE_FOLDERS, *STORE_FOLDERS)


def foreign_layout(place: Path, state: Path) -> Layout | None:
    """How to read this file or folder. None if it is a store, or nothing that an agent is known to read."""
    if os.path.isfile(place):
        is_text = place.name.lower().endswith(FOREIGN_SUFFIXES) or place.name in RULE_FILES
        return _layout(place.parent, state, place.name) if is_text else None
    if not os.path.isdir(place) or os.path.exists(place / POLICY_FILE):
        return None
    if place == codex_memories() or any(map(place.match, NOTE_FOLDERS)):
        return _layout(place, state)
    return _layout(place, state) if any(map(place.match, STORE_FOLDERS)) and not is_a_store(place) else None


def codex_memories() -> Path:
    from finchmem.transcripts.hosts import codex_home

    return real(codex_home() / "memories")


def _layout(root: Path, state: Path, only: str = "") -> Layout:
    return Layout(root, flat=True, exists=True, index_page="", only=only, bookkeeping_in=state)
