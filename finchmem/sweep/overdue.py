"""Commitments that have passed, that fall due soon, or that name no day."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import TYPE_CHECKING

from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.sweep.ledger import Ledger, Promise, ledgers

if TYPE_CHECKING:  # the prompt hook imports this module, and has no time to load dataclasses
    from finchmem.sweep.finding import Finding


def check(store: Store) -> list["Finding"]:
    horizon = str(store.today + timedelta(days=store.policy.upcoming_days))
    found = (promise for promise in open_promises(store) if (promise.other or promise.due or "") <= horizon)
    return [finding_for(promise, store.today) for promise in found]


def open_commitments(store: Store) -> list["Finding"]:
    """Every open commitment that has a date, however far ahead, the earliest first."""
    dated = [finding_for(promise, store.today) for promise in open_promises(store) if promise.due]
    return sorted(dated, key=lambda finding: finding.due or "")


def overdue_dates(store: Store, memories: Iterable[Memory]) -> dict[str, date]:
    """The earliest open date that has passed, by path, for those of these facts that have one."""
    files = store.cache.files_at(dict.fromkeys(memory.path for memory in memories if memory.kind == "fact"))
    earliest = {
        path: min((date.fromisoformat(promise.due) for promise in ledger.unsettled() if promise.due), default=date.max)
        for path, ledger in ledgers(store, files).items()
    }
    return {path: day for path, day in earliest.items() if day < store.today}


def open_promises(store: Store, path: str | None = None) -> list[Promise]:
    """The unsettled commitments of the store, or of one file. A line that repeats the fact it links is left out."""
    files = store.cache.files() if path is None else store.cache.files_at([path])
    found = ledgers(store, files)
    promises = [promise for ledger in found.values() for promise in ledger.unsettled()]
    if path is not None:
        files += store.cache.files_at(sorted({promise.link for promise in promises if promise.link}))
        found = ledgers(store, files)
    facts = {file.path for file in files if file.role == "fact"}
    return [
        promise
        for promise in promises
        if promise.path in facts or promise.link not in facts or not _repeats(promise, found.get(promise.link or ""))
    ]


def finding_for(promise: Promise, today: date) -> "Finding":
    from finchmem.sweep.finding import Finding

    kind = "undated" if not promise.due else "overdue" if promise.due < str(today) else "upcoming"
    doubt = f" (ambiguous date: {promise.other} or {promise.due})" if promise.other else ""
    return Finding(kind, promise.path, promise.text + doubt, promise.line, promise.due, key=promise.key)


def same_day(one: Promise, other: Promise) -> bool:
    """Month and day are enough: a page and its fact may have guessed different years."""
    return (one.due or "")[4:] == (other.due or "")[4:]


def _repeats(promise: Promise, linked: Ledger | None) -> bool:
    if not linked:
        return False
    return linked.is_settled(promise) or any(same_day(own, promise) for own in linked.promises)
