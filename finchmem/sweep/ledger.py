"""The commitments and reviews of each file, kept in the cache until the file changes."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from finchmem.commitments.commitment import Commitment
from finchmem.store import frontmatter, records
from finchmem.store.cache import StoredFile
from finchmem.store.records import Record
from finchmem.store.store import Store
from finchmem.sweep.memory_text import checked_text
from finchmem.sweep.written import History, modified_day, stated_day
from finchmem.text.plain import one_line

VERDICTS = ("still-true", "superseded", "expired", "needs-user")
ENDING = ("superseded", "expired")
_KEY = "ledger"


class Ledger(NamedTuple):
    commitments: list[Commitment]
    reviews: list[Record]
    stamp: str | None  # the closing one

    def is_settled(self, commitment: Commitment) -> bool:
        """A review made before the day holds only until that day has passed, unless it ended the commitment."""
        if commitment.due and self.stamp and self.stamp >= commitment.due:
            return True
        own = [review for review in self.reviews if commitment.key in review.settles]
        whole = [review for review in self.reviews if not review.settles][-1:]
        if not commitment.due:
            return bool(own or whole)
        return any(review.detail in ENDING or review.day >= commitment.due for review in own + whole)

    def unsettled(self) -> list[Commitment]:
        return [commitment for commitment in self.commitments if not self.is_settled(commitment)]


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
        path: Ledger(list(map(Commitment._make, e["commitments"])), list(map(Record._make, e["reviews"])), e["stamp"])
        for path, e in kept.items()
        if e
    }


def _read(store: Store, file: StoredFile, history: History) -> dict[str, Any] | None:
    from finchmem.sweep.file_commitments import may_hold_commitments, read_commitments
    from finchmem.text.secrets import redact

    text = checked_text(store, file.path)
    text = redact(text) if file.secret else text
    meta = frontmatter.parse(text).meta
    description = one_line(str(meta.get("description", ""))) if file.role == "fact" else ""
    commitments, modified = [], None
    if may_hold_commitments(text, description):
        if not (day := stated_day(file.path, meta)):
            modified = modified_day(store, file.mtime)
            day = history.day_of_file(file)
        commitments = read_commitments(file.path, text, description, day, known=not modified)
    reviews = [record for record in records.records_of(text) if record.kind == "Reviewed"]
    stamp = records.stamp_of(text)
    if not (commitments or reviews or stamp or modified):
        return None
    return {
        "commitments": [list(commitment) for commitment in commitments],
        "reviews": reviews,
        "stamp": stamp and str(stamp),
        "modified": modified and str(modified),
    }
