"""A purge outweighs whatever another machine did before it heard of it."""

from datetime import date

from finchmem.store.actions.disputes import FORGOTTEN, MAY_BE_TWIN
from finchmem.store.formats.records import Record
from finchmem.store.layout import BOOKKEEPING, Layout
from finchmem.store.memory import Memory
from finchmem.store.purging import erasing, tombstones
from finchmem.store.rejections import rejections_in
from finchmem.sync.merge.facts import Sides, with_record
from finchmem.sync.paths import Files
from finchmem.text.encoding import decode
from finchmem.text.plain import fingerprint


def rejected_in(files: Files) -> set[str]:
    kept = ((path, data) for path, data in files.items() if path.startswith(f"{BOOKKEEPING}/"))
    return {line.key for line in rejections_in((path, data.decode("utf-8", "replace")) for path, data in kept)}


def new_keys(unaware: Files, *others: Files) -> set[str]:
    """Of the purges that the others know, and this side does not."""
    known = set().union(*map(tombstones.tombstones_in, others))
    return tombstones.keys_of(known - tombstones.tombstones_in(unaware))


def after_purges(layout: Layout, sides: Sides, today: date) -> Sides:
    """Each side as it would be had it known of every purge."""
    base, one, other = sides
    if not new_keys(base, one, other):
        return sides
    return (
        _purged(layout, _purged(layout, base, one, None), other, None),
        _purged(layout, one, other, today),
        _purged(layout, other, one, today),
    )


def purged_facts(layout: Layout, before: Files, after: Files) -> list[Memory]:
    """The facts that a purge took between two states of a store. The first release marks one only by a rejection."""
    keys, rejected = new_keys(before, after), rejected_in(after)
    gone = {path: data for path, data in before.items() if path not in after or (keys and after[path] != data)}
    if not gone or not (keys or rejected):
        return []
    arrived = list(erasing.facts_in(layout, {p: data for p, data in after.items() if before.get(p) != data}))
    moved = {clue for fact in arrived for clue in (fact.key, fact.text, *erasing.paths_of(fact)[1:])}
    left = (fact for fact in erasing.facts_in(layout, gone) if not {fact.key, fact.text} & moved)
    return [fact for fact in left if tombstones.is_copy(fact, keys) or fingerprint(fact.text) in rejected]


def _purged(layout: Layout, files: Files, aware: Files, today: date | None) -> Files:
    """One side after the purges of another. A possible twin is disputed as of `today`; in the base, none is."""
    if not (keys := new_keys(files, aware)):
        return files
    copies, twins = _copies_and_twins(layout, files, aware, keys)
    logs = ((path, data) for path, data in files.items() if layout.role(path) in ("log", "archive"))
    logged = (note.text for path, data in logs for note in _entries(layout, path, data))
    wordings = [text for text in logged if fingerprint(text) in keys]
    traces = erasing.traces_of(layout, files, erasing.with_copies(layout, files, copies), wordings)
    files = erasing.erased(layout, files, traces)
    for twin in twins:
        if today and twin.path in files:
            files[twin.path] = with_record(files[twin.path], Record("Disputed", str(today), MAY_BE_TWIN, FORGOTTEN))
    return files


def _copies_and_twins(layout: Layout, files: Files, aware: Files, keys: set[str]) -> tuple[list[Memory], list[Memory]]:
    """A fact that the purging side still has is neither: it was left there, or said again, on purpose."""
    facts = list(erasing.facts_in(layout, {path: data for path, data in files.items() if aware.get(path) != data}))
    # A tombstone has no words, but this side's own copy of the fact does.
    said = [text for fact in facts if tombstones.is_copy(fact, keys) for text in erasing.wordings_of(fact)]
    suspects = [
        fact
        for fact in facts
        if tombstones.is_copy(fact, keys)
        or tombstones.may_be_twin(fact, keys)
        or erasing.is_paraphrase(fact.text, said)
    ]
    held = {clue for fact in erasing.facts_in(layout, aware if suspects else {}) for clue in _clues(fact)}
    suspects = [fact for fact in suspects if held.isdisjoint(_clues(fact))]
    copies = [fact for fact in suspects if tombstones.is_copy(fact, keys)]
    return copies, [fact for fact in suspects if fact not in copies and fact.status != "retired"]


def _clues(fact: Memory) -> list[tuple[str | None, str]]:
    return [(fact.space, fact.text), (fact.path, str(fact.meta.get("id", fact.text)))]


def _entries(layout: Layout, path: str, data: bytes) -> list[Memory]:
    try:
        return erasing.log_entries(layout, path, decode(data)[0])
    except ValueError:
        return []
