"""What agents load by themselves when a session starts, in tokens. What they open only on demand costs nothing."""

from collections.abc import Iterator
from pathlib import Path

from finchmem.store.formats import frontmatter
from finchmem.store.host_context import instructions, loaded_index, text_of
from finchmem.store.store import Store
from finchmem.text.words import estimate_tokens
from finchmem.transcripts.hosts import claude_memory_dir


def loaded_by_agent(store: Store) -> int:
    """Of a store that an agent reads without finchmem. Foreign memory counts whole."""
    layout = store.layout
    if layout.flat and "index" in store.cache.roles().values():
        return estimate_tokens(loaded_index(store.read(layout.index_page)))
    paths = [file.path for file in store.cache.files()] if layout.flat else [layout.index_page, layout.user_page]
    return sum(estimate_tokens(store.read(path)) for path in paths)


def loaded_in_project(top: Path) -> dict[str, int]:
    """By each agent that is given anything, with the user's own instruction files and what those import."""
    memory = claude_memory_dir(top)
    texts = {
        "Claude Code": [*instructions("claude", top), loaded_index(text_of(memory / "MEMORY.md")) if memory else ""],
        "Codex": [*instructions("codex", top)],
        "Gemini CLI": [*instructions("gemini", top)],
        "Copilot": [*_texts(top, ".github/copilot-instructions.md")],
        "Cursor": [*_texts(top, ".cursorrules"), *filter(_always_applies, _texts(top, ".cursor/rules/**/*.mdc"))],
        "Cline": [*_texts(top, ".clinerules", ".clinerules/*.md", "memory-bank/*.md")],
    }
    return {agent: tokens for agent, given in texts.items() if (tokens := sum(map(estimate_tokens, given)))}


def _texts(top: Path, *patterns: str) -> Iterator[str]:
    return (text_of(file) for pattern in patterns for file in top.glob(pattern) if file.is_file())


def _always_applies(rule: str) -> bool:
    return "alwaysApply: true" in rule[: frontmatter.parse(rule).body_start]
