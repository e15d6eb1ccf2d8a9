"""Memories kept as whole documents: Serena's, Cline's memory bank, and basic-memory's notes.

A bullet of such a document seldom stands alone ("Git for version control"), so a section is one memory.
"""

import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from finchmem.checkout import repository_root
from finchmem.importing.entries import Entry, Source, type_of
from finchmem.importing.markdown import closed_status, without_private_lines
from finchmem.store.files import read_text
from finchmem.store.formats import frontmatter
from finchmem.store.formats.facts import stem_of
from finchmem.store.formats.naming import name_for
from finchmem.store.formats.notes import titles_over
from finchmem.store.memory import canonical_type
from finchmem.text import markdown
from finchmem.text.exported import without_export
from finchmem.text.markdown import Line
from finchmem.text.plain import one_line

SERENA, MEMORY_BANK, BASIC_MEMORY = "Serena's memories", "a memory bank", "basic-memory notes"
FOLDERS = {".serena/memories": SERENA, "memory-bank": MEMORY_BANK}  # in a repository
_SAMPLED = 50
_STATUS_FILES = ("activecontext.md", "progress.md")

_OBSERVATION = re.compile(r"\[([^\[\]()]{2,40})\] +(\S.*)", re.DOTALL)
_LAST_TAG = re.compile(r" #([^\W\d][\w/-]*)(?=(?: \([^()]*\))?$)")  # a remark in brackets may follow the tags
_RELATION = re.compile(r"[\w -]*:? *\[\[[^\]]+\]\](?: \([^()]*\))?")


def kind_of(path: Path, text: str = "") -> str | None:
    """Whose document this is, by its folder or else by its head."""
    by_place = (kind for name, kind in FOLDERS.items() if f"/{name}/" in f"{path.as_posix()}/")
    return next(by_place, BASIC_MEMORY if _is_basic_memory(text) else None)


def read_folder(folder: Path, prefix: str = "") -> Source | None:
    """None for a folder of another kind. `prefix` goes before each file's path."""
    if folder.name == ".serena":
        return read_folder(folder / "memories", "memories/")
    if folder.is_symlink() or (folder / "MEMORY.md").exists():
        return None
    files = documents_in(folder, (".md",))
    sample = [kind_of(file, _head_of(file)) for file in files[:_SAMPLED]]
    kind = next(filter(None, sample), None)
    if not kind or sample.count(kind) * 2 <= len(sample) or (kind != BASIC_MEMORY and not kind_of(folder)):
        return None
    project = repository_root(folder)
    source = Source(kind, [], project, general=kind == BASIC_MEMORY and not project)
    for file in files:
        path = prefix + file.relative_to(folder).as_posix()
        if kind == MEMORY_BANK and file.name.lower() in _STATUS_FILES:
            source.warnings.append(f"Left out {path}, which is rewritten in every session. To import it, name it.")
            continue
        try:
            source.entries += document_entries(path, without_export(read_text(file)))
        except (OSError, ValueError) as error:
            source.warnings.append(f"{path} was left out: {getattr(error, 'strerror', None) or error}.")
    return source


def documents_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    found = []
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        found += [Path(place, name) for name in sorted(names) if name.endswith(suffixes)]
    return found


def _head_of(file: Path) -> str:
    try:
        return read_text(file)[:4000]
    except (OSError, ValueError):
        return ""


def _is_basic_memory(text: str) -> bool:
    """Pages of a static site have a title and a permalink too, but no type."""
    return {"title", "type", "permalink"} <= frontmatter.parse(text).meta.keys()


def document_entries(path: str, text: str) -> list[Entry]:
    """A note's observations, which sum it up; of any other document, its sections."""
    head = frontmatter.parse(text)
    lines = [line for line in markdown.read(without_private_lines(text)) if line.kind != "front"]
    title = re.sub(r"[_-]+", " ", str(head.meta.get("title") or stem_of(path)))
    observed = list(_observations(path, title, lines)) if _is_basic_memory(text) else []
    entries = observed or list(_sections(path, title, lines))
    for entry in entries:
        entry.left_out = closed_status(head.meta.get("status"))
    return entries


def _observations(path: str, title: str, lines: list[Line]) -> Iterator[Entry]:
    for block in markdown.blocks(lines):
        said = one_line(" ".join(line.content for line in block.lines))
        if block.kind != "item" or not (found := _OBSERVATION.fullmatch(said)):
            continue
        category, said = found.groups()
        tags: list[str] = []
        while tag := _LAST_TAG.search(said):
            said, tags = said[: tag.start()] + said[tag.end() :], [tag[1], *tags]
        kind = canonical_type(category.lower().rpartition("-")[2])
        # The category is part of the meaning: "[idea] Drop the cache" is no order.
        yield Entry(f"{title} ({category}): {said}", path, kind, name_for(said), fields={"tags": tags})


def _sections(path: str, title: str, lines: list[Line]) -> Iterator[Entry]:
    under_headings = (line for line in lines if line.kind != "heading" or line.quoted or line.parents)
    for _, group in groupby(under_headings, key=lambda line: line.headings):
        section = [line for line in group if line.kind not in ("rule", "comment") and not _is_relation(line)]
        if body := "\n".join(line.raw for line in section).strip("\n").rstrip():
            titles = titles_over(section[0]) or [title]
            said = f"{': '.join(titles)}:\n{body}"
            yield Entry(said, path, type_of("", said), name=" ".join(titles[1:][-2:] or titles))


def _is_relation(line: Line) -> bool:
    return line.kind == "item" and bool(_RELATION.fullmatch(line.content))
