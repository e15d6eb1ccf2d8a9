"""Each file's commitments and reviews, cached until the file changes. A review settles a commitment by its key."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from finchmem.commitments.commitment import Commitment
from finchmem.store.cache.queries import StoredFile
from finchmem.store.formats import frontmatter, records
from finchmem.store.formats.records import Record
from finchmem.store.store import Store
from finchmem.sweep.memory_text import checked_text, is_changelog
from finchmem.sweep.written import History, modified_day, stated_day
from finchmem.text.plain import fingerprint, one_line

VERDICTS = ("still-true", "superseded", "expired", "needs-user")
ENDING = ("superseded", "expired")
_KEY = "commitments"
_DAYS_TO_COMMIT = 2


class FileCommitments(NamedTuple):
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


def line_key(line: str) -> str:
    """What a review of a line without a commitment settles. By its words, since lines move."""
    return fingerprint("line", line.strip())


def commitments_by_file(store: Store, files: Iterable[StoredFile]) -> dict[str, FileCommitments]:
    """By path, for the files that hold a commitment or a review."""
    by_path = {file.path: file for file in files if file.role != "archive"}
    history = History(store)

    def compute(path: str) -> dict[str, Any] | None:
        return _read(store, by_path[path], history)

    cached = store.cache.derive(_KEY, by_path, compute)
    dated_by_mtime = ((path, entry["modified"]) for path, entry in cached.items() if entry and entry["modified"])
    if moved := [path for path, day in dated_by_mtime if day != str(modified_day(store, by_path[path].mtime))]:
        store.cache.drop_derived(_KEY, moved)
        cached |= store.cache.derive(_KEY, moved, compute)
    return {
        path: FileCommitments(
            list(map(Commitment._make, e["commitments"])), list(map(Record._make, e["reviews"])), e["stamp"]
        )
        for path, e in cached.items()
        if e
    }


def _read(store: Store, file: StoredFile, history: History) -> dict[str, Any] | None:
    from finchmem.commitments.finding import may_hold_commitment
    from finchmem.text.secrets import redact

    text = checked_text(store, file.path)
    text = redact(text) if file.secret else text
    meta = frontmatter.parse(text).meta
    description = one_line(str(meta.get("description", ""))) if file.role == "fact" else ""
    commitments, modified = [], None
    if not is_changelog(file.path) and may_hold_commitment(f"{description}\n{prose_of(text)}"):
        if not (day := stated_day(file.path, meta)):
            modified = modified_day(store, file.mtime)
            day = history.day_of_file(file)
        commitments = read_commitments(file.path, text, description, day, known=not modified)
        if "id" in meta and description and not modified:
            commitments = _with_those_saved_late(file.path, text, description, day, commitments)
        if store.layout.foreign and any(one.due and one.due <= str(day) for one in commitments):
            written = history.days_of_lines(file.path)
            commitments = [one for one in commitments if not _dates_its_line(one, written.get(one.line))]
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


def _with_those_saved_late(
    path: str, text: str, description: str, day: date, found: list[Commitment]
) -> list[Commitment]:
    """A fact may be saved long after it was said. What its line on a page owes, its file owes too."""
    from finchmem.commitments.finding import find_commitments

    listed = {one.due for one in find_commitments(description, day, written_known=False) if one.due}
    late = {due for due in listed if due < str(day)} - {one.due for one in found}
    every = read_commitments(path, text, description, day, known=False) if late else []
    return sorted([*found, *(one for one in every if one.due in late)], key=lambda one: one.line)


def _dates_its_line(commitment: Commitment, committed: date | None) -> bool:
    """An instruction file is committed as it is written, so a date of just those days says when something was done."""
    if not committed or not commitment.due:
        return False
    return 0 <= (committed - date.fromisoformat(commitment.due)).days <= _DAYS_TO_COMMIT


def prose_of(text: str) -> str:
    """The text without frontmatter, records and stamps. Lines keep their numbers."""
    start = frontmatter.parse(text).body_start
    return "\n" * text.count("\n", 0, start) + records.blanked(text[start:])


def read_commitments(path: str, text: str, description: str, written: date, known: bool) -> list[Commitment]:
    from finchmem.commitments.finding import find_commitments

    prose = prose_of(text)
    found = list(_keyed(path, prose, find_commitments(prose, written, written_known=known)))
    if description and description.rstrip("…") not in one_line(prose):
        dues = {commitment.due for commitment in found}
        own = _keyed(path, description, find_commitments(description, written, written_known=known))
        line = _description_line(text)
        # Where the body has the date too, it is the body that says whether it is still open.
        found[:0] = [one._replace(line=line) for one in own if one.due not in dues and one.wording not in prose]
    return found


def _keyed(path: str, prose: str, commitments: list[Commitment]) -> Iterator[Commitment]:
    from finchmem.store.formats import pages

    lines = prose.split("\n") if commitments else []
    seen: Counter[str] = Counter()
    for number, group in groupby(commitments, lambda commitment: commitment.line):
        line, floor = lines[number - 1], 0
        link = next((link.target for link in pages.links_in(path, line)), None)
        for found in sorted(group, key=lambda commitment: commitment.start):
            # Only its own part of the line counts, so a new date for one leaves its neighbours settled.
            words = fingerprint(line[floor : found.end] if found.due else line)
            key = fingerprint("commitment", words, str(seen[words]))
            seen[words] += 1
            floor, wording = found.end, line[found.start : found.end]
            place = line.count(wording, 0, found.start)
            yield found._replace(path=path, wording=wording, place=place, key=key, link=link)


def _description_line(text: str) -> int:
    lines = enumerate(text[: frontmatter.parse(text).body_start].split("\n"), 1)
    return next((number for number, line in lines if line.lstrip().lower().startswith("description:")), 1)
