"""Reading one file's commitments, each with the fingerprint that a review settles, and the reviews that it has."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import groupby

from finchmem.commitments.commitment import Commitment
from finchmem.commitments.finding import find_commitments, may_hold_commitment
from finchmem.store import frontmatter, pages, records
from finchmem.text.plain import fingerprint, one_line


def prose_of(text: str) -> str:
    """The text without frontmatter, records and stamps. Lines keep their numbers."""
    start = frontmatter.parse(text).body_start
    return "\n" * text.count("\n", 0, start) + records.blanked(text[start:])


def may_hold_commitments(text: str, description: str) -> bool:
    return may_hold_commitment(f"{description}\n{prose_of(text)}")


def read_commitments(path: str, text: str, description: str, written: date, known: bool) -> list[Commitment]:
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
