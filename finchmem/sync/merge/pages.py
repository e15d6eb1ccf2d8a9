"""Merging pages, daily logs and the store's other files, and keeping each fact's line in step with the fact."""

import re
from collections.abc import Mapping
from datetime import date

from finchmem.store import pages
from finchmem.store.facts import describe, stem_of
from finchmem.store.layout import PAGE_ROLES, POLICY_FILE, Layout
from finchmem.store.memory import Memory
from finchmem.store.records import Record
from finchmem.sync.merge.documents import edited, merge_documents, parse
from finchmem.sync.merge.lines import merge_lines
from finchmem.sync.paths import Files
from finchmem.text.encoding import decode
from finchmem.text.plain import lines_of

_SETTING = re.compile(r"\s*([\w-]+)\s*=")


def merge_file(path: str, base: bytes, one: bytes, other: bytes, today: date) -> bytes:
    """A file that both sides changed. Raises ValueError if one of them is not text."""
    first, second = sorted([one, other], reverse=True)
    if not path.lower().endswith(".md"):
        text = merge_lines(*(decode(data)[0].replace("\r\n", "\n") for data in (base, first, second))).text
        return (_each_setting_once(text) if path == POLICY_FILE else text).encode()
    merged, lost = merge_documents(parse(base), parse(first), parse(second))
    noted = [
        Record("Earlier", today.isoformat(), f"{key}: {value}", "on another machine") for key, value in lost.items()
    ]
    return merged._replace(records=merged.records + noted).render()


def relinked(page: str, data: bytes, moves: Mapping[str, str | None]) -> bytes:
    """A page whose links follow facts to their new paths. The line of a fact that moves to None is removed."""

    def change(text: str) -> str:
        lines = lines_of(text)
        for link in pages.links_in(page, text):
            if link.target not in moves:
                continue
            if (target := moves[link.target]) is not None:
                old, new = (pages.link_line(page, "", path, "").removeprefix("- [") for path in (link.target, target))
                line = lines[link.line - 1].replace(f"[{stem_of(link.target)}{old}", f"[{stem_of(target)}{old}")
                lines[link.line - 1] = line.replace(old, new)
            elif link.description is not None:
                lines[link.line - 1] = ""
        return "".join(lines)

    return edited(data, change) if moves else data


def places_listed(layout: Layout, files: Files) -> dict[str, str]:
    """For each fact that has a line on a page, that line as a `Retired` record keeps it for `restore`."""
    places: dict[str, str] = {}
    for page in sorted(path for path in files if layout.role(path) in PAGE_ROLES):
        text = files[page].decode("utf-8", "replace")
        lines = text.split("\n")
        owned = (link for link in pages.links_in(page, text) if link.description is not None)
        places |= {link.target: f"listed at {page}:{link.line}: {lines[link.line - 1].rstrip()}" for link in owned}
    return places


def listed_once(listing: Mapping[str, bytes], facts: Mapping[str, Memory], before: list[bytes]) -> dict[str, bytes]:
    """The pages, where each side wrote its own line for one of these facts, with only the line that fits it.

    `before` are the pages as they were: a line that stood there already is never the one to go.
    """
    old_lines = {line for data in before for line in data.decode("utf-8", "replace").splitlines()}
    found: dict[str, list[tuple[bool, bool, str, int]]] = {}
    for page, data in listing.items() if facts else ():
        text = data.decode("utf-8", "replace")
        lines = text.split("\n")
        for link in pages.links_in(page, text):
            fact, is_new = facts.get(link.target), lines[link.line - 1].rstrip("\r") not in old_lines
            if fact and is_new and link.description is not None:
                elsewhere = bool(fact.space) and stem_of(page) != fact.space
                outdated = link.description != describe(fact.description)
                found.setdefault(link.target, []).append((outdated, elsewhere, page, link.line))
    spare: dict[str, list[int]] = {}
    for *_, page, number in (line for lines_found in found.values() for line in sorted(lines_found)[1:]):
        spare.setdefault(page, []).append(number)
    return {page: _without(listing[page], numbers) for page, numbers in spare.items()}


def _without(data: bytes, numbers: list[int]) -> bytes:
    return edited(data, lambda text: pages.remove_lines(text, numbers))


def _each_setting_once(text: str) -> str:
    """TOML allows a key once, so the second of two values stays as a comment."""
    lines, seen = [], set[str | None]()
    for line in lines_of(text):
        if line.startswith("["):
            seen = set()
        key = match[1] if (match := _SETTING.match(line)) else None
        lines.append(f"# on another machine: {line}" if key and key in seen else line)
        seen.add(key)
    return "".join(lines)
