"""The action that records a review, and may give a commitment a new date."""

from datetime import date

from finchmem.errors import ChangedError
from finchmem.store import listing
from finchmem.store.bookkeeping import add_rejections
from finchmem.store.formats import frontmatter, pages, records
from finchmem.store.payloads import Stamp
from finchmem.store.proposal import Proposal, payload_of, target_of
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import lazy_pattern, lines_of

_ARTICLE = lazy_pattern(r"(?i)\bthe $")
_CLOSERS = lazy_pattern(r"[.。]?(?: ?\|| <!--[^<>]{0,200}-->|[\"'])?\Z")


def stamp(changes: Changes, proposal: Proposal) -> None:
    """Record a review, with `text` as its note."""
    path, given, today = target_of(proposal), payload_of(proposal, Stamp), changes.store.today
    if not changes.exists(path):
        raise ChangedError(f"{path} is gone, so nothing was written. Run `finchmem sweep` again.")
    text = changes.read(path)
    if until := given.until:
        lines, at = lines_of(text), given.line - 1
        lines[at] = _redated(lines[at], given.wording, given.place, given.due, until)
        text = "".join(lines)
        if given.due and changes.store.cache.fact_at(path):
            text = _with_summaries_redated(changes, path, text, date.fromisoformat(given.due), until)
    review = records.Record("Reviewed", str(today), proposal.text, given.verdict, given.settles)
    text = records.add_record(text, review)
    changes.write(path, records.set_stamp(text, today) if given.closes else text)
    add_rejections(changes, given.findings)


def _redated(line: str, wording: str, place: int, due: str | None, until: str) -> str:
    """The line with the new date in place of the old, or added where there was none."""
    from finchmem.text.dates import find_dates

    if not due:
        words = line.rstrip()
        closers = _CLOSERS.search(words, max(0, len(words) - 250))
        end = closers.start() if closers else len(words)
        return f"{line[:end]} (due {until}){line[end:]}"
    *before, after = line.split(wording, place + 1)
    if len(before) <= place:
        raise ChangedError(f"The date {wording!r} is no longer on its line, so nothing was written. Edit it by hand.")
    start = len(line) - len(after) - len(wording)
    day = date.fromisoformat(due)
    if not find_dates(wording, day):  # the "5" of "June 1-5" cannot be replaced alone
        start = next((found.start for found in find_dates(line, day) if found.start <= start < found.end), start)
    article = _ARTICLE.search(line, max(0, start - 5), start) if wording[0].isalpha() and wording[0].islower() else None
    return line[: article.start() if article else start] + until + after


def _with_summaries_redated(changes: Changes, path: str, text: str, due: date, until: str) -> str:
    """Move the same day in the fact's description and on its page."""
    for page, link in listing.lines_for(changes, path):
        moved = _moved(link.description or "", due, until)
        if moved != link.description:
            changes.write(page, pages.set_description(changes.read(page), link, moved))
    start = frontmatter.parse(text).body_start
    lines, indent = lines_of(text[:start]), None
    for number, line in enumerate(lines):
        depth = len(line) - len(line.lstrip())
        if line.lstrip().lower().startswith("description:"):
            indent = depth
        elif indent is not None and depth <= indent:
            indent = None
        lines[number] = line if indent is None else _moved(line, due, until)
    return "".join(lines) + text[start:]


def _moved(line: str, due: date, until: str) -> str:
    from finchmem.text.dates import find_dates

    for found in reversed(find_dates(line, due)):
        if found.day == due:
            wording = line[found.last_start : found.end]
            line = _redated(line, wording, line.count(wording, 0, found.last_start), str(due), until)
    return line
