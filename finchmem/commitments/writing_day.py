"""When each line was written: a dated heading, a label or a log stamp says it better than the file does."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from finchmem.commitments import history
from finchmem.commitments.context import Context
from finchmem.commitments.lines import Line
from finchmem.commitments.strength import Strength, is_under_plans, strength_of
from finchmem.text.dates import DateMention, find_dates

DatedLine = tuple[Line, list[Context]]
SOON = 45  # days
SEASON = 150
_LONG = 400  # characters of prose
_BELOW_HEADINGS = 7  # the level of a stamp that heads an entry
_MARGIN = 60  # characters; enough for a date to be read as it was in its line


class WritingDay(NamedTuple):
    day: date
    exact: bool  # otherwise the line was written on `day` or before it
    latest: date  # the file may have been changed up to this day
    near: date  # the day that a date with no year is taken to be near
    edited: date | None = None  # the latest day that the file records
    trusted: bool = True  # otherwise `day` is only a modification time, and may be months late
    grows: bool = False  # the note is long, and may have been added to since `day`


def with_writing_days(
    lines: list[DatedLine], written: date, known: bool
) -> Iterator[tuple[Line, list[Context], WritingDay]]:
    """Each line with its writing day. A date that only stamps its line is taken out of the line's dates."""
    whole = _of_the_file(lines, written, known)
    dated_headings = sum(1 for line, dates in lines if line.level and dates and dates[0].mention.year_written)
    stamps = sum(1 for _, dates in lines if dates and history.is_timestamp(dates[0]))
    sections = [(0, whole)]
    for line, dates in lines:
        level = line.level or (_BELOW_HEADINGS if stamps > 2 and dates and _heads_an_entry(dates[0]) else 0)
        while level and sections[-1][0] >= level:
            sections.pop()
        writing = sections[-1][1]
        label = max(filter(history.dates_the_text, dates), key=lambda at: at.mention.day, default=None)
        entry = dates and _entry_day(dates[0], writing, is_a_log=dated_headings > 1 if line.level else stamps > 2)
        if entry:
            writing, dates = WritingDay(entry, True, whole.latest, entry), dates[1:]
        elif label:
            day = read_near(label, writing.near).day
            writing = (
                writing
                if writing.exact and day <= writing.day
                else WritingDay(day, False, whole.latest, day, whole.edited, grows=whole.grows)
            )
        if level:
            sections.append((level, _in_year_of_heading(writing, dates) if line.level else writing))
        elif label and not entry and (line.in_head or len(label.earlier + label.sentence + label.later) < 60):
            sections[-1] = (sections[-1][0], writing)
        yield line, dates, writing


def read_near(at: Context, near: date, look_back: int = 183) -> DateMention:
    """A date with no year, read again from a better day."""
    if at.mention.year_written:
        return at.mention
    offset = max(0, at.mention.start - _MARGIN)
    for again in find_dates(at.line.text[offset : at.mention.end + _MARGIN], near, look_back=look_back):
        if offset + again.end == at.mention.end:
            return at.mention._replace(day=again.day, other=again.other)
    return at.mention


def _heads_an_entry(at: Context) -> bool:
    """A log stamp that opens a paragraph dates the lines below it too."""
    return history.is_timestamp(at) and not at.line.text.startswith(("- ", "* ", "+ ", "|", " ", "\t"))


def _in_year_of_heading(writing: WritingDay, dates: list[Context]) -> WritingDay:
    """Under "January 2027", a date with no year is near that month."""
    mention = dates[0].mention if dates and dates[0].opens_its_item else None
    is_a_month = mention and mention.year_written and mention.precision == "month"
    return writing._replace(near=mention.day) if mention and is_a_month else writing


def _of_the_file(lines: list[DatedLine], written: date, known: bool) -> WritingDay:
    full = [at for _, dates in lines for at in dates if at.mention.year_written and at.is_a_day]
    days_ahead = 730 if known else 1
    records = (at for at in full if (at.mention.day - written).days <= days_ahead and history.is_record(at))
    edited = max((at.mention.day for at in records), default=None)
    grows = sum(len(line.text) for line, _ in lines) > _LONG
    if known:
        return WritingDay(written, True, max(written, edited or written), written, edited, grows=grows)
    # With no full date to go by, a note is more likely months old than about next year.
    guess = date.fromordinal(max(1, written.toordinal() - 120))
    recent = [at.mention.day for at in full if 0 <= (written - at.mention.day).days < 550]
    near = edited if edited and edited in recent else sorted(recent)[len(recent) // 2] if recent else guess
    return WritingDay(written, False, written, near, edited, trusted=False, grows=grows)


def _entry_day(at: Context, writing: WritingDay, *, is_a_log: bool) -> date | None:
    """The day of a heading or a line that dates a log entry, as against one that announces an event."""
    if not (at.line.level or at.opens_the_line):
        return None
    mention = read_near(at, writing.near)
    if mention.precision != "day" or mention.doubtful or at.is_a_range:
        return None
    strength = strength_of(at)
    if not at.line.level and history.is_timestamp(at) and is_a_log and not is_under_plans(at):
        return mention.day
    if (mention.day - writing.day).days <= 1:
        return mention.day if strength <= Strength.LOOSE and not (at.column and is_under_plans(at)) else None
    if not at.line.level or not writing.trusted:
        return None
    is_bare = not (at.sentence_before + at.sentence_after).strip()
    is_an_entry = (is_bare or (is_a_log and mention.year_written)) and strength == Strength.NONE
    return mention.day if is_an_entry or history.is_record(at) else None
