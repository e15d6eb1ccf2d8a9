"""Commitments that have passed, that fall due soon, or that name no day."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import TYPE_CHECKING

from finchmem.commitments.commitment import Commitment
from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.sweep.file_commitments import FileCommitments, commitments_by_file

if TYPE_CHECKING:  # the prompt hook imports this module, and has no time to load dataclasses
    from finchmem.sweep.finding import Finding


def check(store: Store) -> list["Finding"]:
    horizon = str(store.today + timedelta(days=store.policy.upcoming_days))
    found = (
        commitment
        for commitment in unsettled_commitments(store)
        if (commitment.other or commitment.due or "") <= horizon
        and (commitment.due or not _is_old_log(commitment.path, store.today))
    )
    return [finding_for(commitment, store.today) for commitment in found]


def _is_old_log(path: str, today: date) -> bool:
    """There a "revisit later" is history."""
    from finchmem.sweep.memory_text import LONG_AGO, is_history
    from finchmem.text.dates import day_in_name

    day = day_in_name(path.rpartition("/")[2])
    return is_history(path) and not (day and (today - day).days <= LONG_AGO)


def open_commitments(store: Store) -> list["Finding"]:
    """Every open commitment that has a date, however far ahead, the earliest first."""
    dated = [finding_for(commitment, store.today) for commitment in unsettled_commitments(store) if commitment.due]
    return sorted(dated, key=lambda finding: finding.due or "")


def overdue_dates(store: Store, memories: Iterable[Memory]) -> dict[str, date]:
    """The earliest open date that has passed, by path, for those of these facts that have one."""
    files = store.cache.files_at(dict.fromkeys(memory.path for memory in memories if memory.kind == "fact"))
    earliest = {
        path: min(
            (date.fromisoformat(commitment.due) for commitment in in_file.unsettled() if commitment.due),
            default=date.max,
        )
        for path, in_file in commitments_by_file(store, files).items()
    }
    return {path: day for path, day in earliest.items() if day < store.today}


def unsettled_commitments(store: Store, path: str | None = None) -> list[Commitment]:
    """The unsettled commitments of the store, or of one file. A line that repeats the fact it links is left out."""
    files = store.cache.files() if path is None else store.cache.files_at([path])
    found = commitments_by_file(store, files)
    commitments = [commitment for in_file in found.values() for commitment in in_file.unsettled()]
    if path is not None:
        files += store.cache.files_at(sorted({commitment.link for commitment in commitments if commitment.link}))
        found = commitments_by_file(store, files)
    facts = {file.path for file in files if file.role == "fact"}
    return [
        commitment
        for commitment in commitments
        if commitment.path in facts
        or commitment.link not in facts
        or not _repeats(commitment, found.get(commitment.link or ""))
    ]


def finding_for(commitment: Commitment, today: date) -> "Finding":
    from finchmem.sweep.finding import Finding

    kind = "undated" if not commitment.due else "overdue" if commitment.due < str(today) else "upcoming"
    doubt = f" (ambiguous date: {commitment.other} or {commitment.due})" if commitment.other else ""
    return Finding(kind, commitment.path, commitment.text + doubt, commitment.line, commitment.due, key=commitment.key)


def same_day(one: Commitment, other: Commitment) -> bool:
    """Month and day are enough: a page and its fact may have guessed different years."""
    return (one.due or "")[4:] == (other.due or "")[4:]


def _repeats(commitment: Commitment, linked: FileCommitments | None) -> bool:
    if not linked:
        return False
    return linked.is_settled(commitment) or any(same_day(own, commitment) for own in linked.commitments)
