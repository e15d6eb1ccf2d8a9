"""What a host puts into the context itself: its instruction files and, for Claude Code, its own memory index."""

from functools import cached_property
from pathlib import Path

from finchmem.checkout import real, repository_root
from finchmem.recall.repeats import SaidSoFar
from finchmem.store.host_context import instructions, loaded_index, text_of
from finchmem.store.memory import Memory
from finchmem.text.plain import fold
from finchmem.text.words import words
from finchmem.transcripts import hosts

_LONGEST_LINE = 5000
_MOST_COMPARED = 20


class Loaded:
    """Files are read when the first memory is asked about."""

    def __init__(self, agent: str, folder: Path, store_root: Path, *, at_start: bool) -> None:
        self._agent = agent
        self._folder = folder
        self._store_root = store_root
        self._at_start = at_start

    def holds(self, memory: Memory) -> bool:
        """Whether the host has all that this memory states. One that says something else is never held back."""
        if self._at_start and self._is_host_store and memory.path in self._indexed:
            return True
        if self._is_host_store and memory.path == "MEMORY.md":
            return memory.line <= self._index.count("\n") + 1
        longest = max(words(memory.text), key=len, default=None)
        if not longest or not any(longest in folded for _, folded in self._lines):
            return False
        from finchmem.text.sentences import split_sentences

        return all(map(self._says, split_sentences(memory.text))) or self._says_under_a_heading(memory.text)

    def _says_under_a_heading(self, text: str) -> bool:
        """An imported line starts with the headings and lead-ins that govern it: "Do NOT: Edit generated files"."""
        *leads, last = text.split(": ")
        if not leads or not any(fold(last).strip(" .") in folded for _, folded in self._lines):
            return False
        from finchmem.store.formats.notes import read_statements
        from finchmem.store.layout import Layout

        pages = (page for page in self._instructions if fold(last).strip(" .") in fold(page))
        statements = (found for page in pages for found in read_statements(Layout(self._folder), "CLAUDE.md", page))
        return any(words(statement.text) == words(text) for statement in statements)

    @cached_property
    def _instructions(self) -> list[str]:
        return list(instructions(self._agent, self._folder))

    def _says(self, sentence: str) -> bool:
        from finchmem.text.sentences import split_sentences

        wanted = words(sentence)
        probes = sorted(dict.fromkeys(wanted), key=len)[-3:]
        near = [line for line, folded in self._lines if all(probe in folded for probe in probes)]
        theirs = [said for line in near[:_MOST_COMPARED] for said in split_sentences(_bare(line))]
        return any(words(said) == wanted for said in theirs) or any(_repeats(said, sentence) for said in theirs)

    @cached_property
    def _lines(self) -> list[tuple[str, str]]:
        texts = [*self._instructions, self._index]
        # In its own folder the host loads a fact's line alone, so there a prompt may still bring the fact's body.
        if self._memory_folder and not self._is_host_store:
            inside = (path for path in sorted(self._indexed) if not path.startswith(".."))
            texts += [text_of(self._memory_folder / path) for path in inside]
        lines = (line for text in texts for line in text.splitlines() if 0 < len(line) <= _LONGEST_LINE)
        return [(line, fold(line)) for line in lines]

    @cached_property
    def _memory_folder(self) -> Path | None:
        project = repository_root(self._folder) or self._folder
        return hosts.claude_memory_dir(project) if self._agent == "claude" else None

    @cached_property
    def _is_host_store(self) -> bool:
        return self._memory_folder is not None and real(self._memory_folder) == self._store_root

    @cached_property
    def _index(self) -> str:
        text = text_of(self._memory_folder / "MEMORY.md") if self._memory_folder else ""
        return loaded_index(text)

    @cached_property
    def _indexed(self) -> set[str]:
        from finchmem.store.formats.pages import links_in

        return {link.target for link in links_in("MEMORY.md", self._index)}


def _bare(line: str) -> str:
    """A line without its bullet, its leading link, its emphasis, or the key of a description."""
    from finchmem.text import links, markdown

    said = line[markdown.marks_end(line) :].removeprefix("description:")
    for link in links.links_on(said)[:1]:
        said = said if link.span[0] else said[link.span[1] :].lstrip(" —–:-") or link.title
    return said.replace("**", "").strip(' "')


def _repeats(theirs: str, ours: str) -> bool:
    said = SaidSoFar()
    said.add(theirs)
    return not said.add(ours)
