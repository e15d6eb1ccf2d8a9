"""The commitments and reviews of each file, kept in the cache until the file changes."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from finchmem.store import frontmatter, records
from finchmem.store.cache import StoredFile
from finchmem.store.records import Record
from finchmem.store.store import Store
from finchmem.sweep.written import History, modified_day, stated_day
from finchmem.text.plain import one_line

VERDICTS = ("still-true", "superseded", "expired", "needs-user")
ENDING = ("superseded", "expired")
_KEY = "commitments"


class Promise(NamedTuple):
    path: str
    line: int
    due: str | None  # ISO; None where it names no day
    other: str | None  # the earlier reading of an ambiguous date
    text: str
    wording: str  # the date as it is written
    place: int  # how often that wording comes earlier in the line
    key: str
    link: str | None  # the file that its line links


class Ledger(NamedTuple):
    promises: list[Promise]
    reviews: list[Record]
    stamp: str | None  # the closing one

    def is_settled(self, promise: Promise) -> bool:
        """A review made before the day holds only until that day has passed, unless it ended the commitment."""
        if promise.due and self.stamp and self.stamp >= promise.due:
            return True
        own = [review for review in self.reviews if promise.key in review.settles]
        whole = [review for review in self.reviews if not review.settles][-1:]
        if not promise.due:
            return bool(own or whole)
        return any(review.detail in ENDING or review.day >= promise.due for review in own + whole)

    def unsettled(self) -> list[Promise]:
        return [promise for promise in self.promises if not self.is_settled(promise)]


def ledgers(store: Store, files: Iterable[StoredFile]) -> dict[str, Ledger]:
    """By path, for the files that hold a commitment or a review."""
    by_path = {file.path: file for file in files if file.role != "archive"}
    history = History(store)

    def compute(path: str) -> dict[str, Any] | None:
        return _read(store, by_path[path], history)

    kept = store.cache.derive(_KEY, by_path, compute)
    dated_by_mtime = ((path, entry["modified"]) for path, entry in kept.items() if entry and entry["modified"])
    if moved := [path for path, day in dated_by_mtime if day != str(modified_day(store, by_path[path].mtime))]:
        store.cache.drop_derived(_KEY, moved)
        kept |= store.cache.derive(_KEY, moved, compute)
    return {
        path: Ledger(list(map(Promise._make, e["promises"])), list(map(Record._make, e["reviews"])), e["stamp"])
        for path, e in kept.items()
        if e
    }


def _read(store: Store, file: StoredFile, history: History) -> dict[str, Any] | None:
    from finchmem.sweep.promises import may_promise, read_promises
    from finchmem.text.secrets import redact

    text = redact(store.read(file.path)) if file.secret else store.read(file.path)
    meta = frontmatter.parse(text).meta
    description = one_line(str(meta.get("description", ""))) if file.role == "fact" else ""
    promises, modified = [], None
    if may_promise(text, description):
        if not (day := stated_day(file.path, meta)):
            modified = modified_day(store, file.mtime)
            day = history.day_of_file(file)
        promises = read_promises(file.path, text, description, day, known=not modified)
    reviews = [record for record in records.records_of(text) if record.kind == "Reviewed"]
    stamp = records.stamp_of(text)
    if not (promises or reviews or stamp or modified):
        return None
    return {
        "promises": promises,
        "reviews": reviews,
        "stamp": stamp and str(stamp),
        "modified": modified and str(modified),
    }
