"""The open commitments of a Markdown text: its dates, weighed against the day of writing and the words around them."""

from collections.abc import Iterator
from datetime import date

from finchmem.commitments import events, history
from finchmem.commitments.ambiguous import is_a_date
from finchmem.commitments.closed import is_closed, is_replaced
from finchmem.commitments.commitment import Commitment
from finchmem.commitments.context import DATE, Context, contexts, is_bracketed
from finchmem.commitments.examples import PERIOD_END, is_example
from finchmem.commitments.lines import Line, prose_lines
from finchmem.commitments.strength import Strength, is_told_as_past, strength_of
from finchmem.commitments.undated import may_be_undated, undated_span
from finchmem.commitments.writing_day import SEASON, SOON, WritingDay, read_near, with_writing_days
from finchmem.text.date_forms import may_hold_date
from finchmem.text.dates import DateMention, find_dates
from finchmem.text.phrases import Rule
from finchmem.text.tense import past_verbs

_YEARS_AHEAD = 15  # beyond this a date is a placeholder
_LONG_PASSED = 90  # days; a deadline this far behind the writing was history when it was written
_NAMES_A_TOPIC = Rule(
    "a Chinese noun straight after a period, which then names a topic",
    r"^(?![前内內底末初中之以到至开開起上完发發交])[^\W\da-z_]",
    "报告",
    "前完成",
)
# A period that ends fewer days ahead than this may have begun.
_PERIOD_DAYS = {"day": 2, "month": 31, "quarter": 92, "half": 184, "year": 2}
_TIMELINE_STEP = 75  # days
_MOST_DATES = 100  # a line with more is data
_EXCERPT = 200


def may_hold_commitment(text: str) -> bool:
    """A quick check: when False, `find_commitments` finds nothing, whatever the day of writing."""
    lower = text.lower()
    return may_hold_date(lower) or may_be_undated(lower)


def find_commitments(text: str, written: date, *, written_known: bool = True) -> list[Commitment]:
    """The commitments that `text` leaves open, passed or not, in order.

    `written_known=False` says that `written` is only a modification or commit date, so the text may be far older.
    """
    if not may_hold_commitment(text):
        return []
    lines = [(line, _dates_of(line, written)) for line in prose_lines(text)]
    found: list[Commitment] = []
    last_due = None
    for line, dates, writing in with_writing_days(lines, written, written_known):
        for commitment, day in _dated(line, dates, writing, last_due):
            found.append(commitment)
            last_due = day
        if not dates and (span := undated_span(line)):
            found.append(Commitment(line.number, *span, None, None, _excerpt(line.text, *span)))
    return found


def _dates_of(line: Line, near: date) -> list[Context]:
    mentions = find_dates(line.text, near) if may_hold_date(line.text) else []
    return list(contexts(line, mentions)) if 0 < len(mentions) <= _MOST_DATES else []


def _dated(
    line: Line, dates: list[Context], writing: WritingDay, last_due: date | None
) -> Iterator[tuple[Commitment, date]]:
    seen, near = set(), writing.near
    has_a_day = any(at.is_a_day for at in dates)
    for at in dates:
        if has_a_day and not at.is_a_day and _NAMES_A_TOPIC.found_in(line.text[at.mention.end :][:2]):
            continue
        strength = strength_of(at)
        mention = _next_in_timeline(at, writing, last_due) or read_near(at, near, _look_back(at, writing, strength))
        if mention.year_written and not writing.exact and 0 <= (writing.day - mention.day).days < 550:
            near = mention.day
        if mention.day not in seen and _is_a_commitment(at, mention.day, writing, strength) and _is_open(at, strength):
            seen.add(mention.day)
            start, end = mention.last_start, mention.end
            other = mention.other.isoformat() if mention.other else None
            excerpt = _excerpt(line.text, start, end)
            yield Commitment(line.number, start, end, mention.day.isoformat(), other, excerpt), mention.day


def _next_in_timeline(at: Context, writing: WritingDay, last_due: date | None) -> DateMention | None:
    """A plan runs on: a row or an item with no year that closely follows the last commitment is in its year."""
    if at.mention.year_written or not (writing.trusted and last_due and last_due > writing.day):
        return None
    if not (at.column or at.line.box == "open" or at.opens_its_item) or is_told_as_past(at):
        return None
    mention = read_near(at, last_due)
    is_next = abs((mention.day - last_due).days) <= _TIMELINE_STEP and (mention.day - writing.day).days < 270
    return mention if is_next and not mention.other else None


def _look_back(at: Context, writing: WritingDay, strength: Strength) -> int:
    """How many days before its writing day a date with no year may lie; the tense decides."""
    if strength <= Strength.LOOSE and is_told_as_past(at):
        return 270
    if strength <= Strength.LOOSE:
        return 240 if writing.grows and not (events.is_listed_as_upcoming(at) or events.is_not_yet(at)) else 183
    if not writing.trusted or (strength == Strength.OPEN and at.line.box != "open"):
        return 183
    return 90 if writing.exact and strength < Strength.OPEN else SEASON


def _is_a_commitment(at: Context, day: date, writing: WritingDay, strength: Strength) -> bool:
    """The later a date is than the writing, the fewer words it takes to make it a commitment."""
    other = at.mention.other
    if other and strength <= Strength.LOOSE and -1 <= (writing.day - other).days <= SOON:
        return False  # its earlier reading is about the day of writing
    ahead = (day - writing.day).days
    if ahead > 366 * _YEARS_AHEAD or (at.mention.doubtful and not is_a_date(at, ahead, writing, strength)):
        return False
    after_last_edit = writing.edited is None or day > writing.edited
    if _is_still_to_come(at, ahead) and after_last_edit:
        return strength > Strength.NONE or events.is_announced(at) or not _is_usually_history(at, day, writing)
    if history.follows_a_past_verb(at) and strength < Strength.DUE:
        return False
    if ahead >= 0:  # history is often a day ahead of the writing, and this month has begun
        return strength >= Strength.BOUND or (ahead > 0 and events.is_set_for_the_day(at))
    return _was_owed_when_written(at, day, writing, strength)


def _was_owed_when_written(at: Context, day: date, writing: WritingDay, strength: Strength) -> bool:
    """Of a date before the writing, or before the latest day on which the line can have been written."""
    seen_on = writing.day if writing.trusted else writing.edited
    if seen_on and (seen_on - day).days > _LONG_PASSED:
        return strength == Strength.OPEN
    if writing.exact:  # "the DATE deadline" is only referred to
        return strength >= (Strength.OPEN if history.is_referred_to(at) else Strength.DUE)
    if history.is_background(at):
        return strength >= (Strength.DUE if writing.trusted else Strength.BOUND)
    return strength >= Strength.BOUND or (not writing.trusted and _speaks_of_the_future(at, day, writing))


def _speaks_of_the_future(at: Context, day: date, writing: WritingDay) -> bool:
    """With the day of writing unknown: the wording, helped by lying beyond all that the file records."""
    if events.is_announced(at):
        return True
    if writing.edited is None:
        return events.is_listed_as_upcoming(at)
    beyond = (day - writing.edited).days
    return (beyond > 0 and events.is_listed_as_a_plan(at)) or (1 < beyond < SEASON and events.names_an_event(at))


def _is_still_to_come(at: Context, ahead: int) -> bool:
    names_the_end = not at.is_a_day and PERIOD_END.found_in(at.written)
    return ahead >= _PERIOD_DAYS["day" if names_the_end else at.mention.precision]


def _is_usually_history(at: Context, day: date, writing: WritingDay) -> bool:
    """Of a later date with no cue: a `Why:` line, a guessed year, or words added after the date that stands above."""
    if history.is_background(at):
        return not events.follows_a_coming_verb(at)
    if writing.grows and _marks_an_addition(at):
        return True
    if not writing.trusted:
        is_likely_last_year = (day - writing.day).days > SOON or at.line.level or is_told_as_past(at)
        return not at.mention.year_written and bool(is_likely_last_year)
    return day <= writing.latest and bool((at.line.level and not at.mention.doubtful) or past_verbs(at.clause))


def _marks_an_addition(at: Context) -> bool:
    """A long note gains sections and remarks, each with the day on which it was added."""
    is_a_remark = at.is_one_full_day and (at.line.level or is_bracketed(at.sentence_before))
    return bool(is_a_remark or is_told_as_past(at)) and not events.names_an_event(at)


def _is_open(at: Context, strength: Strength) -> bool:
    if is_example(at, strength) or history.is_record(at):
        return False
    if strength == Strength.OPEN:  # "was due DATE, still not sent" stands unless a new date follows
        return not (is_closed(at) or (is_replaced(at) and DATE in at.sentence_before + at.sentence_after))
    return not (is_replaced(at) or is_closed(at))


def _excerpt(text: str, start: int, end: int) -> str:
    """The line, or as much of it around the date as fits."""
    left = max(0, min(start - (_EXCERPT - (end - start)) * 2 // 3, len(text) - _EXCERPT))
    right = left + _EXCERPT
    words = " ".join(text[left:right].split())
    return ("…" if left else "") + (words if left else words.lstrip("-+>#\ufeff ")) + ("…" if right < len(text) else "")
