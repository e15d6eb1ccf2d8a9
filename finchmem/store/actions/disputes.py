"""Answers to a dispute that a merge left in a fact. Each removes its `Disputed` record, so it travels as an edit."""

from collections.abc import Callable
from dataclasses import replace

from finchmem.store import listing
from finchmem.store.actions.adding import add
from finchmem.store.actions.retiring import archive
from finchmem.store.actions.revising import edit_fact
from finchmem.store.bookkeeping import add_rejections
from finchmem.store.formats import facts, frontmatter, pages, records
from finchmem.store.formats.naming import name_for
from finchmem.store.payloads import Dispute
from finchmem.store.proposal import Proposal, payload_of, target_of
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import lines_of
from finchmem.text.secrets import redact

# What a `Disputed` record's detail starts with. These are part of the store's format.
EDITED, FIELD, FORGOTTEN, CONTRADICTS = "edited", "field", "forgotten", "contradicts"
MAY_BE_TWIN = "a memory in much the same words was purged on another machine"  # a text of FORGOTTEN
MARK = "(disputed, do not rely on it) "  # leads the description on a disputed fact's page line


def keep(changes: Changes, proposal: Proposal) -> None:
    """The fact stands as it is. A rival wording moves to its history, and a rival fact is retired."""
    rival = _remove_records(changes, proposal)
    if proposal.other:
        archive(changes, proposal.other, f"{proposal.target} was kept instead")
    elif rival and rival.detail.startswith((EDITED, FIELD)):
        text = rival.text if rival.detail == EDITED else f"{_field_of(rival)}: {rival.text}"
        earlier = records.Record("Earlier", changes.store.today.isoformat(), text, "on another machine")
        _edit(changes, proposal, lambda content: records.add_record(content, earlier))


def take_other(changes: Changes, proposal: Proposal) -> None:
    rival = _remove_records(changes, proposal)
    if proposal.other:
        archive(changes, target_of(proposal), f"{facts.stem_of(proposal.other)} was kept instead")
    elif rival and rival.detail == EDITED:
        _edit(changes, proposal, lambda content: _reworded(changes, content, rival.text))
    elif rival:
        _edit(changes, proposal, lambda content: frontmatter.set_key(content, _field_of(rival), rival.text or None))


def keep_both(changes: Changes, proposal: Proposal) -> None:
    """Both are true. A rival wording becomes a fact of its own, and no sweep asks about the pair again."""
    rival = _remove_records(changes, proposal)
    if rival and not proposal.other:
        add(changes, replace(proposal, name=name_for(rival.text), text=rival.text, payload=None))
    add_rejections(changes, [payload_of(proposal, Dispute).pair])


def forget(changes: Changes, proposal: Proposal) -> None:
    _remove_records(changes, proposal)
    archive(changes, target_of(proposal), "forgotten to settle a dispute")


def with_mark(text: str, link: pages.Link) -> str:
    """A line without a description claims nothing, and stays as it is."""
    lines, start = lines_of(text), link.described[0]
    line = lines[link.line - 1]
    lines[link.line - 1] = line[:start] + MARK + line[start:] if link.description else line
    return "".join(lines)


def without_mark(text: str, link: pages.Link) -> str:
    lines = lines_of(text)
    lines[link.line - 1] = lines[link.line - 1].replace(MARK, "", 1)
    return "".join(lines)


def _remove_records(changes: Changes, proposal: Proposal) -> records.Record | None:
    """Remove the records that the proposal marks. Returns the target's."""
    removed = {}
    for path, mark in payload_of(proposal, Dispute).marks.items():

        def unmarked(text: str, path: str = path, mark: tuple[str, str] = mark) -> str:
            disputes = [record for record in records.records_of(text) if record.kind == "Disputed"]
            text = records.remove_records(text, "Disputed")
            for record in disputes:
                if (record.detail, redact(record.text)) == mark:
                    removed[path] = record
                else:
                    text = records.add_record(text, record)
            flagged = str(frontmatter.parse(text).meta.get("status")).lower() == "disputed"
            return frontmatter.set_key(text, "status", None) if flagged else text

        if edit_fact(changes, path, unmarked).status != "disputed":
            for page, link in listing.lines_for(changes, path):
                changes.write(page, without_mark(changes.read(page), link))
    return removed.get(target_of(proposal))


def _reworded(changes: Changes, content: str, wording: str) -> str:
    fact = facts.read_fact("", content)
    edited = facts.reword(content, fact.text, wording, changes.store.today)
    # The quote was the other wording's.
    return frontmatter.set_key(edited, "quote", facts.describe(wording)) if "quote" in fact.meta else edited


def _edit(changes: Changes, proposal: Proposal, change: Callable[[str], str]) -> None:
    edit_fact(changes, target_of(proposal), change)


def _field_of(record: records.Record) -> str:
    return record.detail.removeprefix(f"{FIELD} ")
