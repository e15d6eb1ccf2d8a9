"""What the index pages say and which files there are, read once for all the checks."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote

from finchmem.errors import StoreError
from finchmem.store.formats import records
from finchmem.store.formats.facts import stem_of
from finchmem.store.formats.pages import links_in
from finchmem.store.layout import PAGE_ROLES
from finchmem.store.store import Store
from finchmem.text import markdown
from finchmem.text.links import code_spans, wiki_names
from finchmem.text.plain import fold, lazy_pattern
from finchmem.text.secrets import redact

_NEED_LISTING = ("fact", "document", "subindex")
_FILE_NAME = lazy_pattern(r"(?<![\w./%+@&-])[\w./%+@&-]++")
_UNSPACED = lazy_pattern("[\u3040-\u9fff\uac00-\ud7af]+")  # these scripts run straight into a name
_URL = lazy_pattern(r"https?://\S+")
_INDEX_NAME = lazy_pattern(r"(?:^|[/_. -])(?:index|readme|memory|toc|contents)(?:[_. -][^/]*)?\.md$", re.IGNORECASE)


class Page(NamedTuple):
    """A page's links, as columns: thousands of them load faster than rows do."""

    path: str
    lines: list[int]
    titles: list[str]
    targets: list[str]
    descriptions: list[str | None]  # on a line that holds this link alone
    names: list[str]  # whatever else could name a file, folded


class Survey:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.roles: dict[str, str] = store.cache.roles()
        own = sorted(path for path, role in self.roles.items() if role in PAGE_ROLES)
        self.pages = self._read([path for path in own if self.roles[path] != "subindex"])
        self.linked: set[str] = set()
        self.absent: dict[str, bool] = {}  # each answer that came from the disk, and not from the cache
        self._follow(self.pages)

    def is_absent(self, path: str) -> bool:
        if path not in self.absent:
            self.absent[path] = is_absent(self.store, path)
        return self.absent[path]

    def resolve(self, target: str) -> str | None:
        """The file that a link means, whatever its letter case and the form of its accents."""
        if target in self.roles:
            return target
        return self._by_folded_path.get(fold(target)) or self._by_folded_path.get(fold(f"{target}.md"))

    def files_named(self, page: Page) -> Iterator[str]:
        """The files that a page names without a link."""
        folder = fold(page.path.rpartition("/")[0])
        for name in page.names:
            exact = self._by_folded_path.get(f"{folder}/{name}") or self._by_folded_path.get(name)
            yield from [exact] if exact else self._by_name.get(name.rpartition("/")[2].removesuffix(".md"), ())

    def has_file_named(self, name: str) -> bool:
        """As a wiki link names one."""
        return fold(name).rpartition("/")[2].removesuffix(".md") in self._by_name

    def _follow(self, pages: list[Page]) -> None:
        """Note what the pages lead to, and go on into each sub-index among it."""
        while pages:
            reached: set[str] = set()
            for page in pages:
                targets = set(page.targets)
                reached |= targets & self.roles.keys()
                reached.update(filter(None, map(self.resolve, targets - reached)))
            # Looking names up is dear, and adds nothing where links alone reach every file.
            if any(self.roles[path] in _NEED_LISTING for path in self.roles.keys() - reached - self.linked):
                reached.update(path for page in pages for path in self.files_named(page))
            fresh = reached - self.linked - {page.path for page in self.pages}
            self.linked |= reached
            pages = self._read(self._subindexes(fresh))
            self.pages = self.pages + pages

    def _subindexes(self, paths: set[str]) -> list[str]:
        own = [path for path in paths if self.roles[path] == "subindex"]
        documents = (path for path in paths if self.roles[path] == "document")
        likely = sorted({*documents, *(paths & self._facts_with_lists)})
        verdicts = self.store.cache.derive("is-index", likely, lambda path: _is_index(path, self.store.read(path)))
        return sorted(own + [path for path in likely if verdicts[path]])

    def _read(self, paths: list[str]) -> list[Page]:
        read = self.store.cache.derive("links", paths, lambda path: _columns(path, redact(self.store.read(path))))
        return [Page(path, *columns) for path, columns in read.items()]

    @cached_property
    def _facts_with_lists(self) -> set[str]:
        return self.store.cache.paths_of_possible_lists()

    @cached_property
    def _by_folded_path(self) -> dict[str, str]:
        return {fold(path): path for path in self.roles}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path, name in self.store.cache.folded_names().items():
            found.setdefault(name, []).append(path)
        for path in self.roles:
            found.setdefault(fold(stem_of(path)), []).append(path)
        return found


def _columns(path: str, text: str) -> list[Any]:
    links = links_in(path, text, definitions=True)
    lines = records.blanked(text).split("\n")
    for link in reversed(links):
        (start, end), line = link.span, lines[link.line - 1]
        lines[link.line - 1] = f"{line[:start]} {line[end:]}"
    columns = [[getattr(link, field) for link in links] for field in ("line", "title", "target", "description")]
    return [*columns, _names_in("\n".join(lines))]


def _names_in(text: str) -> list[str]:
    """File names, wiki links, and a stem where it is set as code or could be no ordinary word."""
    text = fold(_URL.sub(" ", text))
    words = {word.strip("./_") for word in _FILE_NAME.findall(f"{text} {_UNSPACED.sub(' ', text)}")}
    names = {unquote(word) for word in words if word.endswith(".md") or "_" in word or word.count("-") > 1}
    quoted = (line[start:end].strip("`") for line in text.split("\n") for start, end in code_spans(line))
    names |= {code.removeprefix("./") for code in quoted if " " not in code or code.endswith(".md")}
    return sorted(names | set(wiki_names(text)))


def _is_index(path: str, text: str) -> bool:
    """A file that is mostly a list of other files. A fact that refers to its neighbours is none."""
    lines = [line for line in markdown.read(text) if line.kind in ("item", "text", "row", "code", "definition")]
    entries = (line.raw for line in lines if line.kind in ("item", "row", "definition") or line.content[:1] == "[")
    listed = sum(".md" in entry or "[[" in entry for entry in entries)
    return listed >= 1 if _INDEX_NAME.search(path) else listed >= 2 and 3 * listed >= 2 * len(lines)


def is_absent(store: Store, path: str) -> bool:
    """False also for what lies outside the store or behind a link, where finchmem does not look."""
    try:
        if os.path.lexists(store.layout.file(path)):
            return False
        if store.layout.role(path) not in (None, "archive"):
            return True  # the survey has tried its other spellings
        found: list[str] = []
        for part in path.split("/"):
            names = os.listdir(store.layout.file("/".join(found)) if found else store.root)
            if not (match := next((name for name in names if fold(name) == fold(part)), None)):
                return True
            found.append(match)
    except NotADirectoryError:
        return True
    except (StoreError, OSError):
        pass
    return False
