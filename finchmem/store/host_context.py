"""What a host reads by itself when a session starts: its instruction files, and the top of its memory index."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from finchmem.checkout import real
from finchmem.store.files import read_text
from finchmem.transcripts import hosts

_INDEX_LINES, _INDEX_CHARACTERS = 200, 25_000  # what Claude Code loads of MEMORY.md
_MOST_CHARACTERS = 200_000  # of one instruction file
_MOST_FILES = 50
_SCOPED = r"---\r?\n(?:(?!---).*\n){0,50}?paths:"
_IMPORT = r"(?<!\S)@([^\s`@]{1,300}\.md)\b"


def loaded_index(text: str) -> str:
    cut = text.encode("utf-16-le", "replace")[: 2 * _INDEX_CHARACTERS].decode("utf-16-le", "ignore")
    return "\n".join(cut.split("\n")[:_INDEX_LINES])


def characters(text: str) -> int:
    """As Claude Code counts them: in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def instructions(agent: str, folder: Path) -> Iterator[str]:
    """The host's instruction files, and those that they import with `@path`."""
    files = _instruction_files(agent, folder)
    files = [file for file in dict.fromkeys(files) if os.path.isfile(file)]
    for file in files:
        text = text_of(file)
        if agent == "claude" and "rules" in file.parts and re.match(_SCOPED, text):
            continue  # it is loaded only once a matching file is read
        yield text
        for name in re.findall(_IMPORT, text) if "@" in text and agent in ("claude", "gemini") else ():
            imported = Path(os.path.normpath(file.parent / os.path.expanduser(name)))
            if imported not in files and len(files) < _MOST_FILES:
                files.append(imported)


def _instruction_files(agent: str, folder: Path) -> list[Path]:
    upwards = [folder, *folder.parents]
    if agent == "claude":
        names = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md")
        own = [place / name for place in upwards for name in names if os.path.isfile(place / name)]
        user = hosts.claude_config_dir()
        folders = (user / "rules", *(place / ".claude/rules" for place in upwards))
        rules = [file for place in folders if os.path.isdir(place) for file in islice(place.rglob("*.md"), _MOST_FILES)]
        in_project = any(file != user / "CLAUDE.md" for file in own)
        return [user / "CLAUDE.md", *own, *([] if in_project else [place / "AGENTS.md" for place in upwards]), *rules]
    top = next((depth for depth, place in enumerate(upwards) if os.path.exists(place / ".git")), 0)
    if agent == "gemini":
        return [place / "GEMINI.md" for place in (hosts.gemini_dir(), *upwards[: top + 1])]
    if agent != "codex":
        own = [hosts.opencode_config_dir()] if agent == "opencode" else []
        return [place / "AGENTS.md" for place in (*own, *upwards[: top + 1])]
    overrides = [place / "AGENTS.override.md" for place in (hosts.codex_home(), *upwards[: top + 1])]
    return [file if os.path.isfile(file) else file.with_name("AGENTS.md") for file in overrides]


def text_of(file: Path) -> str:
    try:
        return read_text(real(file))[:_MOST_CHARACTERS]
    except (OSError, ValueError):
        return ""
