"""Actions that move a fact to the archive, and back."""

import contextlib
import re
from dataclasses import replace

from finchmem.errors import StoreError
from finchmem.store import listing
from finchmem.store.actions.adding import add
from finchmem.store.actions.revising import revise
from finchmem.store.convention import free_path
from finchmem.store.formats import records
from finchmem.store.formats.facts import read_fact, stem_of
from finchmem.store.formats.frontmatter import parse, set_key
from finchmem.store.proposal import Proposal, target_of
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import lazy_pattern, one_line

_ORIGIN = "from: "
_LISTED = lazy_pattern(r"listed at (.+?\.md):(\d{1,9}): (.*)", re.IGNORECASE)


def retire(changes: Changes, proposal: Proposal) -> None:
    archive(changes, target_of(proposal), proposal.reason)


def retire_other(changes: Changes, proposal: Proposal) -> None:
    archive(changes, proposal.other or "", f"{proposal.target} was kept instead")


def fold_in(changes: Changes, proposal: Proposal) -> None:
    """Two stored facts become one: the target takes `text`, and the other is retired."""
    if proposal.text != proposal.old:
        revise(changes, proposal)
    archive(changes, proposal.other or "", f"now part of {proposal.target}")


def supersede(changes: Changes, proposal: Proposal) -> Proposal:
    """A lesson is never overwritten: it is retired, and its successor added."""
    successor = add(changes, replace(proposal, name=proposal.statement.name))
    archive(changes, target_of(proposal), f"superseded by {successor.name}")
    return replace(proposal, name=successor.name)


def archive(changes: Changes, path: str, reason: str) -> None:
    """Move a file to the archive. Its record says why, and holds what `restore` needs to put everything back."""
    if not changes.exists(path):
        return
    lines = [f"listed at {page}:{number}: {line}" for page, number, line in listing.unlist_fact(changes, path)]
    put_away(changes, path, reason, lines)


def put_away(changes: Changes, path: str, reason: str, lines: list[str]) -> None:
    """The move itself, which leaves the pages alone. `lines` join the record."""
    record = records.Record(
        "Retired", changes.store.today.isoformat(), "\n".join([one_line(reason), _ORIGIN + path, *lines])
    )
    place = free_path(changes, changes.store.layout.archive_dir + stem_of(path))
    changes.move(path, place)
    with contextlib.suppress(StoreError):  # a file that is not text is moved as it is
        changes.write(place, records.add_record(changes.read(place), record))


def restore(changes: Changes, proposal: Proposal) -> Proposal:
    layout, place = changes.store.layout, target_of(proposal)
    text = changes.read(place)
    noted = [
        line for record in records.records_of(text) if record.kind == "Retired" for line in record.text.split("\n")
    ]
    path = place
    if layout.role(place) == "archive":
        # The record came with the store, so the paths in it are checked like any other input.
        origins = [line.removeprefix(_ORIGIN) for line in noted if line.startswith(_ORIGIN)]
        usable = (origin for origin in reversed(origins) if layout.role(origin) in ("fact", "document", "log"))
        path = free_path(changes, next(usable, f"{layout.facts_dir}{stem_of(place)}.md")[:-3])
        changes.move(place, path)
    text = records.remove_records(text, "Retired")
    if str(parse(text).meta.get("status")).lower() == "retired" and not parse(text).problem:
        text = set_key(text, "status", None)
    changes.write(path, text)
    removed = [(match[1], int(match[2]), match[3]) for match in map(_LISTED.fullmatch, noted) if match]
    listing.relist_fact(changes, read_fact(path, text), removed)
    was_unlisted = any(line.startswith(_ORIGIN) for line in noted) and not removed
    if not was_unlisted and not listing.lines_for(changes, path) and layout.role(path) != "log":
        listing.list_fact(changes, read_fact(path, text))
    return replace(proposal, path=path)
