"""Each host's rule files: how a fact is written there, how a file is scoped to paths, and how much is loaded."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from finchmem.store.memory import LESSON_LABELS, Memory
from finchmem.text.cue_reading import listed
from finchmem.text.links import code_spans
from finchmem.text.mentions import expanded
from finchmem.text.plain import one_line, printable

Globs = tuple[str, ...]


class Limit(NamedTuple):
    most: int
    unit: Literal["bytes", "characters", "lines"]

    def holds(self, text: str) -> bool:
        size = {"bytes": len(text.encode()), "characters": len(text), "lines": text.count("\n")}[self.unit]
        return size <= self.most


class RulesFolder(NamedTuple):
    """A folder in which each file says which paths it is for."""

    path: str
    suffix: str
    limit: Limit
    head: Callable[[Globs], str]


def _cursor_head(globs: Globs) -> str:
    # Cursor reads this as no YAML parser does: the globs are bare, and a comma always parts two.
    joined = ",".join(each for glob in globs for each in expanded(glob))
    return f"---\ndescription: Team memory\nglobs: {joined}\nalwaysApply: {'false' if globs else 'true'}\n---\n"


def _claude_head(globs: Globs) -> str:
    joined = "".join(f"  - {json.dumps(glob, ensure_ascii=False)}\n" for glob in globs)
    return f"---\npaths:\n{joined}---\n" if globs else ""


def _copilot_head(globs: Globs) -> str:
    joined = ",".join(each for glob in globs for each in expanded(glob)) or "**"
    return f"---\napplyTo: {json.dumps(joined, ensure_ascii=False)}\n---\n"


_CODEX = Limit(32_768, "bytes")  # the rest is cut without a word. It also serves for hosts that state no limit
_CLAUDE = Limit(40_000, "characters")
_COPILOT = Limit(4_000, "characters")  # what its code review reads
RULES_FOLDERS = (
    RulesFolder(".cursor/rules", ".mdc", Limit(500, "lines"), _cursor_head),
    RulesFolder(".claude/rules", ".md", _CLAUDE, _claude_head),
    RulesFolder(".github/instructions", ".instructions.md", _COPILOT, _copilot_head),
)


def rules_folder_of(path: Path) -> RulesFolder | None:
    return next((folder for folder in RULES_FOLDERS if f"/{folder.path}/" in f"{path.as_posix()}/"), None)


def limit_of(file: Path) -> Limit:
    named = {"claude.md": _CLAUDE, "claude.local.md": _CLAUDE, "copilot-instructions.md": _COPILOT}
    return named.get(file.name.lower(), _CODEX)


def globs_of(fact: Memory) -> Globs:
    globs = {one_line(printable(glob)) for glob in listed(fact.meta.get("paths"))}
    return tuple(sorted(glob + "**" if glob.endswith("/") else glob for glob in globs if glob))


def lines_for(facts: Sequence[Memory], *, say_paths: bool) -> list[str]:
    return ["## Project memory", "", *(line for fact in facts for line in _item(fact, say_paths))]


def _item(fact: Memory, say_paths: bool) -> list[str]:
    lines = [_as_text(line.rstrip()) for line in printable(fact.body).split("\n") if line.strip()]
    # Without its conditions, a fact would read as an order for all times.
    conditions = [f"{label}: {fact.meta[key]}" for key, label in LESSON_LABELS.items() if fact.meta.get(key)]
    if scope := [*(globs_of(fact) if say_paths else ()), *listed(fact.meta.get("commands"), "\n")]:
        conditions.append(f"Applies to {', '.join(f'`{each}`' for each in scope)}.")
    lines += [_as_text(one_line(printable(condition))) for condition in conditions]
    return [f"{' ' if number else '-'} {line}" for number, line in enumerate(lines)]


def _as_text(line: str) -> str:
    """Outside code, a host would take `@path` for a file to load, and a comment would hide what follows."""
    code = code_spans(line)

    def defused(found: re.Match[str]) -> str:
        return found[0] if any(start <= found.start() < end for start, end in code) else f"`{found[0]}`"

    return re.sub(r"(?<![\w`])@[^\s`]*[\w/]|<!--", defused, line)
