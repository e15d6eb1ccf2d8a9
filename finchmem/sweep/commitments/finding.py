"""The open commitments of a Markdown text: its dates, weighed against the day of writing and the words around them."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from finchmem.sweep.commitments import signs
from finchmem.sweep.commitments.outline import Line, outline
from finchmem.sweep.commitments.setting import Setting, settings
from finchmem.sweep.commitments.signs import Pull
from finchmem.sweep.commitments.undated import may_promise, undated_promise
from finchmem.text.date_words import ENGLISH_MONTHS, FOREIGN_MONTHS
from finchmem.text.dates import DateMention, find_dates


class Commitment(NamedTuple):
    line: int  # from 1
    start: int  # the columns of the date in that line; for an undated promise, of its vague words
    end: int
    due: str | None  # ISO; None for an undated promise
    other: str | None  # the earlier reading of an ambiguous date
    text: str


class _Anchor(NamedTuple):
    """When a line was written."""

    day: date
    exact: bool  # otherwise it was written on `day` or at any time before
    near: date  # the day that a date with no year is taken to be near
    edited: date | None = None  # a later day on which the file is seen to have been edited


_DATE_SHAPE = re.compile(r"\d(?:[-/]\w|\d\d\d| de )|[qh][1-4]|[月월]|季度|분기|半年|반기")
_MONTH_NAMES = frozenset(ENGLISH_MONTHS | FOREIGN_MONTHS)
_WORD = re.compile(r"[a-zà-ÿ]{3,}")
_DAY_IN_NAME = re.compile(r"(?<!\d)(20\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")
_YEARS_AHEAD = 15  # beyond this a date is a placeholder
_EXCERPT = 200


def may_hold_commitment(text: str) -> bool:
    """A quick check: when False, `find_commitments` finds nothing, whatever the day of writing."""
    lower = text.lower()
    return _may_hold_date(lower) or may_promise(lower)


def _may_hold_date(lower: str) -> bool:
    return bool(_DATE_SHAPE.search(lower)) or not _MONTH_NAMES.isdisjoint(_WORD.findall(lower))


def day_in_name(file_name: str) -> date | None:
    """The day in a name such as `2026-10-12-weekly.md` or `session_20261012.md`."""
    for found in _DAY_IN_NAME.finditer(file_name):
        try:
            return date(int(found[1]), int(found[3]), int(found[4]))
        except ValueError:
            continue
    return None


def find_commitments(text: str, written: date, *, written_known: bool = True) -> list[Commitment]:
    """The commitments that `text` leaves open, passed or not, in order.

    `written_known=False` says that `written` is only a modification or commit date, so the text may be far older.
    """
    if not may_hold_commitment(text):
        return []
    lines = [(line, _dates_of(line, written)) for line in outline(text)]
    found: list[Commitment] = []
    for line, dates, anchor in _anchored(lines, _file_anchor(lines, written, written_known)):
        found += _dated(line, dates, anchor)
        if not dates and (span := undated_promise(line)):
            found.append(Commitment(line.number, *span, None, None, _excerpt(line.text, *span)))
    return found


def _dates_of(line: Line, near: date) -> list[Setting]:
    mentions = find_dates(line.text, near) if _may_hold_date(line.text.lower()) else []
    return list(settings(line, mentions)) if mentions else []


def _file_anchor(lines: list[tuple[Line, list[Setting]]], written: date, known: bool) -> _Anchor:
    full = [at for _, dates in lines for at in dates if at.mention.year_written and at.mention.precision == "day"]
    if known:
        later = [at.mention.day for at in full if 0 < (at.mention.day - written).days < 730 and signs.is_record(at)]
        return _Anchor(written, True, written, max(later, default=None))
    # With no full date to go by, a note is more likely months old than about next year.
    guess = date.fromordinal(max(1, written.toordinal() - 90))
    recent = [at.mention.day for at in full if 0 <= (written - at.mention.day).days < 1100]
    return _Anchor(written, False, max(recent, default=guess))


def _anchored(lines: list[tuple[Line, list[Setting]]], whole: _Anchor) -> Iterator[tuple[Line, list[Setting], _Anchor]]:
    """Each line with the best day of writing: that of a dated heading or an "updated" label above it, or the file's."""
    is_a_log = sum(1 for line, dates in lines if line.level and dates and signs.pull(dates[0]) == Pull.NONE) > 1
    sections: list[tuple[int, _Anchor]] = [(0, whole)]
    for line, dates in lines:
        while line.level and sections[-1][0] >= line.level:
            sections.pop()
        anchor = sections[-1][1]
        label = next((at for at in dates if signs.dates_the_text(at)), None)
        if label:
            day = _read(label, anchor, Pull.NONE).day
            anchor = anchor if anchor.exact and day <= anchor.day and len(sections) > 1 else _Anchor(day, False, day)
        elif line.level and dates and (entry := _entry_day(dates[0], anchor, is_a_log)):
            anchor = _Anchor(entry, True, entry)
        if line.level:
            sections.append((line.level, anchor))
        elif label and len(label.sentence_before) + len(label.sentence_after + label.later) < 30:
            sections[-1] = (sections[-1][0], anchor)
        yield line, dates, anchor


def _entry_day(at: Setting, anchor: _Anchor, is_a_log: bool) -> date | None:
    """The day of a heading that dates a log entry, as against one that announces an event."""
    mention = _read(at, anchor, Pull.NONE)
    if mention.precision != "day" or mention.doubtful or mention.last_start > mention.start:
        return None
    if (mention.day - anchor.day).days <= 1:
        return mention.day if signs.pull(at) <= Pull.LOOSE else None
    is_bare = not (at.sentence_before + at.sentence_after).strip()
    is_an_entry = signs.is_record(at) or ((is_a_log or is_bare) and signs.pull(at) == Pull.NONE)
    return mention.day if is_an_entry and anchor.exact else None


def _dated(line: Line, dates: list[Setting], anchor: _Anchor) -> Iterator[Commitment]:
    seen = set()
    for at in dates:
        firmness = signs.pull(at)
        mention = _read(at, anchor, firmness)
        if mention.day not in seen and firmness >= _pull_needed(at, mention, anchor) and _is_open(at, firmness):
            seen.add(mention.day)
            start, end = at.mention.last_start, at.mention.end
            other = mention.other and mention.other.isoformat()
            yield Commitment(line.number, start, end, mention.day.isoformat(), other, _excerpt(line.text, start, end))


def _read(at: Setting, anchor: _Anchor, firmness: Pull) -> DateMention:
    """The date again, now that its line has an anchor and its tense is known."""
    if at.mention.year_written:
        return at.mention
    if Pull.BOUND <= firmness < Pull.OPEN:
        look_back = 90 if anchor.exact else 183
    else:
        look_back = 305 if firmness == Pull.NONE and signs.is_told_as_past(at) else 183
    # "in" lets a bare month or quarter be read as it was in its sentence.
    again = find_dates(f"in {at.written}", anchor.near, look_back=look_back)
    return at.mention._replace(day=again[0].day, other=again[0].other) if again else at.mention


def _pull_needed(at: Setting, mention: DateMention, anchor: _Anchor) -> int:
    """The later a date is than the writing, the fewer words it takes to make it a commitment."""
    ahead = (mention.day - anchor.day).days
    if ahead > 366 * _YEARS_AHEAD:
        return max(Pull) + 1
    if ahead < 0:
        needed = Pull.DUE if anchor.exact or signs.is_background(at) else Pull.BOUND
    elif ahead < _PERIOD_DAYS[mention.precision] or (anchor.edited and mention.day <= anchor.edited):
        needed = Pull.BOUND  # history is often a day ahead of the writing, and this month has begun
    else:
        needed = Pull.LOOSE if signs.is_background(at) else Pull.NONE
    if mention.doubtful:
        return max(needed, Pull.BOUND if ahead < 0 or not at.written.startswith("0") else Pull.NONE)
    return needed


_PERIOD_DAYS = {"day": 2, "month": 31, "quarter": 92, "half": 184, "year": 2}


def _is_open(at: Setting, firmness: Pull) -> bool:
    if signs.is_specimen(at, firmness):
        return False
    if firmness == Pull.OPEN and at.line.box != "ticked":
        return not (signs.is_replaced(at) and "§" in at.sentence)
    return not (signs.is_record(at) or signs.is_replaced(at) or signs.is_settled(at))


def _excerpt(text: str, start: int, end: int) -> str:
    """The line, or as much of it around the date as fits."""
    left = max(0, min(start - (_EXCERPT - (end - start)) * 2 // 3, len(text) - _EXCERPT))
    right = left + _EXCERPT
    words = " ".join(text[left:right].split())
    return ("…" if left else "") + (words if left else words.lstrip("-+>#\ufeff ")) + ("…" if right < len(text) else "")
