"""Merging pages, daily logs and the store's other files, and keeping each fact's line in step with the fact."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from datetime import date
from functools import partial
from typing import NamedTuple

from finchmem.store.actions.disputes import MARK, with_mark, without_mark
from finchmem.store.actions.renaming import Renaming, with_new_links
from finchmem.store.formats import pages
from finchmem.store.formats.facts import describe, stem_of
from finchmem.store.formats.records import Record
from finchmem.store.layout import PAGE_ROLES, POLICY_FILE, Layout
from finchmem.store.listing import HEADINGS
from finchmem.store.memory import Memory
from finchmem.store.purging.erasing import facts_in
from finchmem.sync.merge.documents import merge_documents, parse
from finchmem.sync.merge.facts import Match, Sides
from finchmem.sync.merge.lines import merge_lines
from finchmem.sync.paths import Files
from finchmem.text.encoding import decode, edited
from finchmem.text.plain import lines_of

_SETTING = re.compile(r"\s*([\w-]+)\s*=")


class _Listed(NamedTuple):
    page: str
    line: str
    link: pages.Link


def merge_file(path: str, base: bytes, one: bytes, other: bytes, today: date) -> bytes:
    """A file that both sides changed. Raises ValueError if one of them is not text."""
    first, second = sorted([one, other], reverse=True)
    if not path.lower().endswith(".md"):
        was, ours, theirs = (decode(data)[0].replace("\r\n", "\n") for data in (base, first, second))
        text = merge_lines(was, ours, theirs).text
        return (_each_setting_once(text) if path == POLICY_FILE else text).encode()
    merged, lost = merge_documents(parse(base), parse(first), parse(second))
    noted = [
        Record("Earlier", today.isoformat(), f"{key}: {value}", "on another machine") for key, value in lost.items()
    ]
    return merged._replace(records=merged.records + noted).render()


def relinked(page: str, data: bytes, moves: Mapping[str, Renaming | None]) -> bytes:
    """A page whose links follow facts to their new paths. The line of a fact that moves to None is removed."""

    def change(text: str) -> str:
        gone = [link for link in pages.links_in(page, text) if link.target in moves and not moves[link.target]]
        text = pages.remove_lines(text, [at for link in gone if link.description is not None for at in link.lines])
        lines = lines_of(text)
        # Line by line, so that no link is moved twice where one fact takes the name that another had.
        for link in pages.links_in(page, text, definitions=True):
            if move := moves.get(link.target):
                lines[link.line - 1] = with_new_links(page, lines[link.line - 1], move)
        return "".join(lines)

    return edited(data, change) if moves else data


def places_listed(layout: Layout, files: Files) -> dict[str, str]:
    """For each fact that has a line on a page, that line as a `Retired` record keeps it for `restore`."""
    return {link.target: f"listed at {page}:{link.line}: {line}" for page, line, link in _listed(layout, files)}


def listed_once(layout: Layout, merged: Files, sides: Sides, facts: list[tuple[Memory, Match]]) -> Files:
    """The pages that change so that each of these merged facts has one line, in its place and in its words.

    A line that stood in the base is never the one to go.
    """
    lines_by_side = [{(page, line) for page, line, _ in _listed(layout, files)} for files in sides] if facts else []
    written: dict[str, list[_Listed]] = {fact.path: [] for fact, _ in facts}
    for listed in _listed(layout, merged) if facts else ():
        if listed.link.target in written and listed[:2] not in lines_by_side[0]:
            written[listed.link.target].append(listed)
    edits: dict[str, list[tuple[pages.Link, str | None]]] = {}
    arriving: list[tuple[str, Memory, str]] = []
    for fact, match in facts:
        places = {side: (version.fact.space, version.fact.type) for side in (1, 2) if (version := match[side])}
        placing = [lines_by_side[side] for side in places if places[side] == (fact.space, fact.type)]
        ranked = sorted(written[fact.path], key=partial(_misfit, fact, placing))
        outdated = {describe(version.fact.description) for version in match if version} - {describe(fact.description)}
        for page, _, link in ranked[1:]:
            edits.setdefault(page, []).append((link, None))
        for best in ranked[:1]:
            said = describe(fact.description) if best.link.description in outdated else best.link.description or ""
            # The side that moved the fact has no line for it if it then forgot it.
            home = _home_page(layout, fact, best.page) if all(best[:2] not in lines for lines in placing) else best.page
            if home != best.page and home in merged:
                edits.setdefault(best.page, []).append((best.link, None))
                title = best.link.title
                if best.link.is_statement:
                    title = said if pages.can_be_title(said, fact.path) else fact.name
                arriving.append((home, fact, pages.link_line(home, title, fact.path, said)))
            elif said != best.link.description:
                edits.setdefault(best.page, []).append((best.link, said))
    changed = {page: edited(merged[page], partial(_rewritten, edits=found)) for page, found in edits.items()}
    for page, fact, line in arriving:
        add = partial(pages.add_line, line=line, heading=HEADINGS.get(fact.type))
        changed[page] = edited(changed.get(page, merged[page]), add)
    return changed


def _home_page(layout: Layout, fact: Memory, page: str) -> str:
    """The page of the fact's space, for a line that stands on this one."""
    if layout.flat or fact.type == "lesson":
        return page
    if fact.space:
        return layout.space_page(fact.space)
    return layout.index_page if layout.role(page) == "space" else page


def _listed(layout: Layout, files: Files) -> Iterator[_Listed]:
    for page in sorted(path for path in files if layout.role(path) in PAGE_ROLES):
        with contextlib.suppress(ValueError):
            text = decode(files[page])[0]
            lines, links = text.split("\n"), pages.links_in(page, text)
            yield from (_Listed(page, lines[at.line - 1].rstrip(), at) for at in links if at.description is not None)


def _misfit(fact: Memory, placing: list[set[tuple[str, str]]], listed: _Listed) -> tuple[bool, bool, bool, str, int]:
    """The line of a side that gave the fact its space and type stands in the right place."""
    misplaced = all(listed[:2] not in lines for lines in placing)
    elsewhere = bool(fact.space) and stem_of(listed.page) != fact.space
    return misplaced, elsewhere, listed.link.description != describe(fact.description), listed.page, listed.link.line


def _rewritten(text: str, edits: list[tuple[pages.Link, str | None]]) -> str:
    """Each line gets its new description, or goes."""
    for link, description in edits:
        text = text if description is None else pages.set_description(text, link, description)
    return pages.remove_lines(text, [link.line for link, description in edits if description is None])


def with_disputes_marked(layout: Layout, files: Files) -> Files:
    """An agent reads a page without finchmem, and would take a disputed fact's line for true."""
    files = without_dispute_marks(layout, files)
    suspects = {path: data for path, data in files.items() if b"- **Disputed (" in data}
    disputed = {fact.path for fact in facts_in(layout, suspects) if fact.status == "disputed"}
    for page, _, link in list(_listed(layout, files)) if disputed else ():
        if link.target in disputed:
            files[page] = edited(files[page], partial(with_mark, link=link))
    return files


def without_dispute_marks(layout: Layout, files: Files) -> Files:
    # In UTF-16, zeros stand between the letters.
    listing = ((path, data) for path, data in files.items() if layout.role(path) in PAGE_ROLES)
    marked = {path: data for path, data in listing if MARK.encode() in data.replace(b"\0", b"")}
    unmarked = dict(files)
    for page, _, link in _listed(layout, marked):
        if MARK in (link.description or ""):
            unmarked[page] = edited(unmarked[page], partial(without_mark, link=link))
    return unmarked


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
