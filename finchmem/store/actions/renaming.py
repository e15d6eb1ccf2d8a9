"""Giving a fact another name: its file, its line on a page, and every link to it."""

import posixpath
import re
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from finchmem.errors import StoreError, UsageError
from finchmem.store.convention import convention_of, free_name
from finchmem.store.formats import frontmatter, naming
from finchmem.store.formats.facts import read_fact, records_in, stem_of
from finchmem.store.formats.pages import address_of, can_be_title
from finchmem.store.memory import Memory
from finchmem.store.payloads import Amendment
from finchmem.store.proposal import Proposal
from finchmem.store.writing.changes import Changes
from finchmem.text import markdown
from finchmem.text.links import Link, escaped_wiki_links, links_on
from finchmem.text.plain import fold, lines_of

_REWORDING = ("revise", "amend", "overwrite", "fold", "merge", "dispute-other")


class Renaming(NamedTuple):
    was: Memory
    name: str
    path: str


def follow_name(changes: Changes, proposal: Proposal) -> Proposal:
    """Rename a proposal's fact if the user asked for that, or if its new wording made a generated name false.

    This runs after every action of a transaction, since the others know the fact by its old path.
    """
    path = proposal.path
    rewords = proposal.action in _REWORDING or (proposal.action, proposal.op) == ("share", "UPDATE")
    if not rewords or not path or not changes.exists(path):
        return proposal
    fact, before = read_fact(path, changes.read(path)), changes.store.cache.fact_at(path)
    if isinstance(proposal.payload, Amendment) and proposal.payload.name not in ("", fact.name):
        name = _available(changes, fact, proposal.payload.name)
    elif before and _made_false(before, fact):
        name = free_name(changes, naming.name_for(fact.text), fact.type, convention_of(changes))[0]
        if fact.of_team and changes.exists(_path_for(changes, fact, name)):
            return proposal
    else:
        return proposal
    move = Renaming(fact, name, _path_for(changes, fact, name))
    _rename(changes, move)
    return replace(proposal, name=name, path=move.path)


def _made_false(before: Memory, fact: Memory) -> bool:
    """A name that somebody chose is theirs, true or not."""
    if before.text == fact.text or before.name != fact.name or not ("id" in fact.meta or fact.of_team):
        return False
    wordings = [before.text, *(record.text for record in records_in(before, "Earlier"))]
    return any(naming.is_made_from(fact.name, text) for text in wordings) and not naming.fits(fact.name, fact.text)


def _path_for(changes: Changes, fact: Memory, name: str) -> str:
    if fact.of_team:  # its file keeps the hash that sets it apart from another branch's
        stem = name + "".join(re.findall(r"-[0-9a-f]{6}$", stem_of(fact.path).removeprefix(fact.name)))
    else:
        stem = convention_of(changes).file_stem(name, fact.type)
    return posixpath.join(posixpath.dirname(fact.path), f"{stem}.md")


def _available(changes: Changes, fact: Memory, name: str) -> str:
    path, cache = _path_for(changes, fact, name), changes.store.cache
    holders = [other.path for other in cache.named(name) + cache.named(stem_of(path)) if other.path != fact.path]
    if holders or (fold(path) != fold(fact.path) and changes.exists(path)):
        raise UsageError(f"The name {name} is taken, by {holders[0] if holders else path}. Choose another.")
    if changes.store.layout.role(path) != changes.store.layout.role(fact.path):
        raise UsageError(f"{path} would not be read as a fact. Choose another name.")
    return name


def _rename(changes: Changes, move: Renaming) -> None:
    was, text = move.was, changes.read(move.was.path)
    if fold(move.path) == fold(was.path):  # on many disks the two are one file
        move = move._replace(path=was.path)
    try:
        if "name" in frontmatter.parse(text).meta or stem_of(move.path) != move.name:
            changes.write(was.path, frontmatter.set_key(text, "name", move.name))
    except ValueError as error:
        raise StoreError(f"Cannot rename {was.path}: {error}. Edit the file by hand.", "unreadable") from None
    if move.path != was.path:
        changes.move(was.path, move.path)
    signs = {fold(was.name), fold(stem_of(was.path))}
    # The same name in the user's own files means a fact of their own.
    teams = [fact.path for fact in changes.store.cache.team_facts()] if was.of_team else []
    for path in teams or _files_that_may_link(changes, signs):
        try:
            text = changes.read(path)
        except StoreError:  # not text, so it links nothing
            continue
        if any(sign in fold(unquote(text)) for sign in signs):
            changes.write(path, with_new_links(path, text, move))


def _files_that_may_link(changes: Changes, signs: set[str]) -> list[str]:
    """Facts are many, so the cache picks among them. A dispute links its rival outside the body."""

    def mentions_one(text: str) -> bool:
        return any(sign in fold(unquote(text)) for sign in signs)

    cache = changes.store.cache
    facts = {fact.path: fact for fact in cache.facts(retired=True)}
    linking = [
        path
        for path, fact in facts.items()
        if fact.status == "disputed" or ("]" in (said := fact.description + fact.body) and mentions_one(said))
    ]
    others = [file.path for file in cache.files() if file.path not in facts]
    return sorted(path for path in {*linking, *others, *changes.pending()} if path.lower().endswith(".md"))


def with_new_links(page: str, text: str, move: Renaming) -> str:
    lines = lines_of(text)
    for line in markdown.read(text):
        at = line.number - 1
        if line.kind == "definition":
            address = re.search(r"(?<=\]:)\s*(<[^<>]*>|\S+)", line.raw)
            if address and (new := _new_address(page, address[1], move)):
                lines[at] = lines[at][: address.start(1)] + new + lines[at][address.end(1) :]
        elif line.kind in markdown.PROSE or line.kind == "front":
            for find in (links_on, escaped_wiki_links):  # in turn, since one may stand in the other's title
                lines[at] = _relinked_line(page, lines[at], find(lines[at]), move)
    return "".join(lines)


def _relinked_line(page: str, line: str, found: list[Link], move: Renaming) -> str:
    was = move.was
    for link in reversed(found):
        (start, _), (first, last) = link.span, link.address_span
        if link.form == "wiki":
            folder, slash, name = link.address.rpartition("/")
            ending = name[-3:] if fold(name).endswith(".md") else ""
            names = {fold(was.name): move.name, fold(stem_of(was.path)): stem_of(move.path)}
            if (new := names.get(fold(name.removesuffix(ending)))) and posixpath.dirname(was.path).endswith(folder):
                line = line[:first] + folder + slash + new + ending + line[last:]
        elif new := _new_address(page, link.address, move):
            is_its_name = naming.is_title_of(link.title, was.name) or link.title == stem_of(was.path)
            is_its_name = is_its_name and not can_be_title(link.title, was.path)  # that is the statement itself
            title = naming.title_for(move.name, was.text) if is_its_name else link.title
            line = f"{line[:start]}[{title}]({new}{line[first:last][len(line[first:last].rstrip()) :]}{line[last:]}"
    return line


def _new_address(page: str, address: str, move: Renaming) -> str | None:
    file, mark, anchor = address.strip("<>").partition("#")
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(file)))
    return address_of(page, move.path) + mark + anchor if file and fold(target) == fold(move.was.path) else None
