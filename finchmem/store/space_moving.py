"""Giving a space another name, or joining it to another. Pure, so that a command and a sync can both use it."""

import contextlib
import posixpath
from collections.abc import Mapping
from functools import partial

from finchmem.store.formats import frontmatter, pages, records
from finchmem.store.formats.facts import read_fact, stem_of
from finchmem.store.formats.notes import log_mark
from finchmem.store.layout import PAGE_ROLES, Layout
from finchmem.store.space_keys import keys_on_page
from finchmem.text.encoding import decode, edited
from finchmem.text.plain import fold, lines_of


def space_pages(layout: Layout, files: Mapping[str, bytes]) -> dict[str, list[str]]:
    """The keys of each readable space page, by its path."""
    found = {}
    for path in sorted(path for path in files if layout.role(path) == "space"):
        with contextlib.suppress(ValueError):
            found[path] = keys_on_page(decode(files[path])[0])
    return found


def with_space_moved(layout: Layout, files: Mapping[str, bytes], old: str, new: str) -> dict[str, bytes]:
    """The files with `old`'s page, facts and daily entries in `new`. Where that has a page, the two become one."""
    by_name = {fold(stem_of(path)): path for path in files if layout.role(path) == "space"}
    was, joined = by_name.get(fold(old)), by_name.get(fold(new))
    now = joined or layout.space_page(new)
    moved = dict(files)
    for path, data in files.items():
        role = layout.role(path)
        if role in ("fact", "archive"):
            moved[path] = edited(data, partial(_in_space, path, old, new))
        elif role == "log":
            moved[path] = edited(data, lambda text: text.replace(log_mark(old), log_mark(new)))
        elif role in PAGE_ROLES and was:
            moved[path] = edited(data, partial(_relinked, path, was, now, bool(joined)))
    if was and joined:
        moved[joined] = edited(moved[joined], partial(_joined, other=decode(moved.pop(was))[0], title=stem_of(was)))
    elif was:
        moved[now] = edited(moved.pop(was), partial(_retitled, stem_of(was), new))
    return moved


def _in_space(path: str, old: str, new: str, text: str) -> str:
    is_in = fold(old) in fold(text) and fold(read_fact(path, text).space or "") == fold(old)
    return frontmatter.set_key(text, "space", new) if is_in else text


def _relinked(page: str, was: str, now: str, is_listed: bool, text: str) -> str:
    lines = lines_of(text)
    bare = pages.link_line(page, stem_of(was), was, "")
    for link in reversed([link for link in pages.links_in(page, text, definitions=True) if link.target == was]):
        line = lines[link.line - 1]
        if line.strip() == bare and is_listed:
            lines[link.line - 1] = ""
        else:
            line = line.replace(f"[{stem_of(was)}]", f"[{stem_of(now)}]")
            lines[link.line - 1] = line.replace(posixpath.basename(was), posixpath.basename(now))
    return "".join(lines)


def _retitled(old: str, new: str, text: str) -> str:
    return "".join(line.replace(old, new) if line.strip() == f"# {old}" else line for line in lines_of(text))


def _joined(text: str, other: str, title: str) -> str:
    """The other page goes in whole, so that its notes keep the headings that govern them."""
    lines = lines_of(other[frontmatter.parse(other).body_start :])
    body = "".join(line for line in lines if line.strip() != f"# {title}").strip("\r\n")
    keys = list(dict.fromkeys([*keys_on_page(text), *keys_on_page(other)]))
    text = frontmatter.set_key(text, "keys", keys or None)
    return records.append_block(text, body if body.startswith("#") else f"## {title}\n\n{body}") if body else text
