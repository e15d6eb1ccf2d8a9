"""Actions that mend an index page. They find lines by what these say, so they work in any order."""

import re

from finchmem.errors import ChangedError
from finchmem.store import listing
from finchmem.store.formats import pages
from finchmem.store.formats.facts import read_fact
from finchmem.store.payloads import BrokenLink, Compaction
from finchmem.store.proposal import Proposal, payload_of, target_of
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import fold, lines_of, newline_of
from finchmem.text.secrets import redact


def list_orphan(changes: Changes, proposal: Proposal) -> None:
    path = target_of(proposal)
    if not changes.exists(path) or listing.lines_for(changes, path):
        return  # it was retired, or listed, while this waited
    listing.list_fact(changes, read_fact(path, redact(changes.store.read(path))))


def unlink(changes: Changes, proposal: Proposal) -> None:
    """Drop the lines that only link a missing file, if they still read as `lines`. In prose the title stays."""
    broken = payload_of(proposal, BrokenLink)
    page = broken.page
    lines = lines_of(changes.read(page))
    for link in reversed(_broken_links(changes, proposal)):
        line, (start, end) = lines[link.line - 1], link.span
        if link.description is not None and not link.in_table and redact(line).strip() in broken.lines:
            lines[link.line - 1] = ""
        else:
            lines[link.line - 1] = line[:start] + link.title + line[end:]
    if lines:
        changes.write(page, "".join(lines))


def repoint(changes: Changes, proposal: Proposal) -> None:
    """Let the links to a missing file lead to `other`, where it now is."""
    page, moved = payload_of(proposal, BrokenLink).page, proposal.other or ""
    if not changes.exists(moved):
        raise ChangedError(f"{moved} is gone too, so nothing was written. Run `finchmem sweep --force`.")
    lines = lines_of(changes.read(page))
    for link in reversed(_broken_links(changes, proposal)):
        if link.form == "reference":
            continue  # it follows its definition
        line, (start, end) = lines[link.line - 1], link.address
        tail = re.search(r"#[^\s<>]*", line[start:end])
        gap = " " if line[start:end].endswith(" ") else ""  # before a title in quotes
        lines[link.line - 1] = (
            line[:start] + pages.address_of(page, moved) + (tail[0] if tail else "") + gap + line[end:]
        )
    if lines:
        changes.write(page, "".join(lines))


def correct_line(changes: Changes, proposal: Proposal) -> None:
    """Put `text` on each of a fact's lines that still says `old`."""
    for page, link in listing.lines_for(changes, target_of(proposal)):
        if redact(link.description or "") == proposal.old:
            changes.write(page, pages.set_description(changes.read(page), link, proposal.text))


def compact(changes: Changes, proposal: Proposal) -> None:
    """Shorten some lines of a page, and move others to sub-indexes."""
    plan = payload_of(proposal, Compaction)
    page, shorten = plan.page, plan.shorten
    text = changes.read(page)
    lines, newline = lines_of(text), newline_of(text)
    homes = {target: group for group in plan.groups for target in group.targets}
    moved: dict[str, list[str]] = {}
    links = pages.links_in(page, text, definitions=True)
    linked = {link.target for link in links}
    for link in (
        link for link in links if link.description is not None and link.form == "inline" and not link.in_table
    ):
        line = lines[link.line - 1]
        if group := homes.get(link.target):
            subindex = group.page
            moved.setdefault(subindex, [group.title]).append(_readdressed(line, link, page, subindex))
            lines[link.line - 1] = "" if subindex in linked else group.line + newline
            linked.add(subindex)
        elif link.target in shorten and link.description == shorten[link.target][0]:
            lines[link.line - 1] = pages.set_description(line, link._replace(line=1), shorten[link.target][1])
    if lines:
        changes.write(page, "".join(lines))
    for subindex, (title, *entries) in moved.items():
        before = changes.read(subindex) or f"# {title}{newline}"
        changes.write(subindex, pages.add_line(before, newline_of(before).join(entries), None))


def _readdressed(line: str, link: pages.Link, page: str, new_page: str) -> str:
    """A line as it must read on another page."""
    line, (start, end) = line.rstrip("\r\n"), link.address
    if page.rpartition("/")[0] == new_page.rpartition("/")[0]:
        return line
    return line[:start] + pages.address_of(new_page, link.target) + line[end:]


def _broken_links(changes: Changes, proposal: Proposal) -> list[pages.Link]:
    broken = payload_of(proposal, BrokenLink)
    page, missing = broken.page, broken.missing
    if changes.exists(missing):
        raise ChangedError(f"{missing} is there again, so nothing was written. Run `finchmem sweep --force`.")
    links = pages.links_in(page, changes.read(page), definitions=True)
    return [link for link in links if fold(link.target) == fold(missing)]
