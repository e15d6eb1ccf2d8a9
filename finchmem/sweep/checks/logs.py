"""The daily entries that finchmem wrote: archive those that expired, and promote one that keeps coming back."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from finchmem.store.formats.facts import stem_of
from finchmem.store.formats.notes import is_expired_entry, read_notes
from finchmem.store.memory import Memory
from finchmem.store.payloads import LogEntries
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.finding import Finding
from finchmem.text.plain import count, fingerprint, shorten

RECURS_ON_DAYS = 2


def check(store: Store) -> list[Finding]:
    entries = store.cache.logged_entries()
    expired = (entry for entry in entries if is_expired_entry(entry, store.today, store.policy.log_days))
    by_log = groupby(expired, lambda entry: entry.path)
    return [*_recurring(store, entries), *(_archiving(store, list(group)) for _, group in by_log)]


def _archiving(store: Store, entries: list[Memory]) -> Finding:
    path, texts = entries[0].path, [entry.text for entry in entries]
    text = f"{count(len(entries), 'daily entry', 'daily entries')} older than {count(store.policy.log_days, 'day')}"
    proposal = Proposal(
        "DELETE",
        path,
        shorten(" · ".join(texts), 300),
        reason=f"archive {text}",
        action="archive-entries",
        path=path,
        hashes={path: entries[0].digest},
        payload=LogEntries(tuple(e.line + more for e in entries for more in range(e.text.count("\n") + 1))),
        key=fingerprint("entries", path, *texts),
    )
    return Finding("expired", path, text, entries[0].line, key=proposal.key, proposals=[proposal])


def _recurring(store: Store, entries: list[Memory]) -> Iterator[Finding]:
    if not entries:
        return
    days = _archived_days(store)
    latest = {}
    for entry in entries:
        days[_subject(entry)].add(str(entry.created))
        latest[_subject(entry)] = entry
    for subject, entry in latest.items():
        if len(days[subject]) >= RECURS_ON_DAYS:
            yield from _promotion(store, entry, len(days[subject]))


def _subject(entry: Memory) -> str:
    return fingerprint(entry.text, entry.space or "")


def _archived_days(store: Store) -> defaultdict[str, set[str]]:
    """The days on which each entry was logged before. The archive is only counted, never reported."""
    logs = [file.path for file in store.cache.files("archive") if stem_of(file.path)[:4].isdecimal()]
    days = defaultdict(set)
    for path, subjects in store.cache.derive("entries", logs, functools.partial(_subjects_in, store)).items():
        for subject in subjects:
            days[subject].add(stem_of(path)[:10])
    return days


def _subjects_in(store: Store, path: str) -> list[str]:
    notes = read_notes(store.layout, store.layout.log_page(stem_of(path)), store.read(path))
    return [_subject(note) for note in notes if note.meta.get("_logged")]


def _promotion(store: Store, entry: Memory, days: int) -> Iterator[Finding]:
    from finchmem.capture.rules.build import stated
    from finchmem.remember.proposing import Proposer
    from finchmem.store.spaces import Space

    candidate = stated(entry.text, today=entry.created or store.today)
    candidate.question, candidate.reason = None, f"it was logged on {days} different days, so it may be a lasting fact"
    proposal = Proposer(store, Space(entry.space), fixed_space=True, origin=entry.path).propose(candidate)
    if proposal.action == "log":
        proposal = replace(proposal, action="add", reason=candidate.reason)
    if proposal.op == "ADD" and not any(twin.kind == "fact" for twin in store.cache.worded(proposal.text)):
        text = f"logged on {days} different days: {shorten(entry.text, 160)}"
        yield Finding("recurring", entry.path, text, entry.line, key=proposal.key, proposals=[proposal])
