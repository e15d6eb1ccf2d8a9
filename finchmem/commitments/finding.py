"""The open commitments of a Markdown text: its dates, weighed against the day of writing and the words around them."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from finchmem.commitments import events, signs, vocabulary
from finchmem.commitments.anchors import SEASON, SOON, Anchor, anchored, read_near
from finchmem.commitments.cues import has, is_bracketed, past_verbs
from finchmem.commitments.doubtful import is_a_date
from finchmem.commitments.outline import Line, outline
from finchmem.commitments.setting import DATE, Setting, settings
from finchmem.commitments.settled import is_replaced, is_settled
from finchmem.commitments.signs import Pull
from finchmem.commitments.specimens import is_specimen
from finchmem.commitments.undated import may_promise, undated_promise
from finchmem.text.date_words import ENGLISH_MONTHS, FOREIGN_MONTHS
from finchmem.text.dates import DateMention, find_dates


class Commitment(NamedTuple):
    line: int  # from 1
    start: int  # the columns of the date in that line; for an undated promise, of its vague words
    end: int
    due: str | None  # ISO; None for an undated promise
    other: str | None  # the earlier reading of an ambiguous date
    text: str


_DATE_SHAPE = re.compile(r"\d(?:[-/\u2010\u2011／]\w| de )|(?:19|2[01])\d\d|[qh][1-4]|[月월]|季度|분기|半年|반기")
_MONTH_NAMES = frozenset(ENGLISH_MONTHS | FOREIGN_MONTHS)
_WORD = re.compile(r"[a-zà-ÿ]{3,}")
_DAY_IN_NAME = re.compile(r"(?<!\d)(20\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")
_YEARS_AHEAD = 15  # beyond this a date is a placeholder
_LONG_PASSED = 90  # days; a deadline this far behind the writing was history when it was written
# A period that ends fewer days ahead than this may have begun.
# A period that runs straight into a Chinese noun names a topic, as in 第三季度报告, "the third quarter's report".
_NAMES_A_TOPIC = re.compile(r"(?![前内內底末初中之以到至开開起上完发發交])[^\W\da-zA-Z_]")
_PERIOD_DAYS = {"day": 2, "month": 31, "quarter": 92, "half": 184, "year": 2}
_TIMELINE_STEP = 75  # days
_MOST_DATES = 100  # a line with more is data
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
    last_due = None
    for line, dates, anchor in anchored(lines, written, written_known):
        for commitment, day in _dated(line, dates, anchor, last_due):
            found.append(commitment)
            last_due = day
        if not dates and (span := undated_promise(line)):
            found.append(Commitment(line.number, *span, None, None, _excerpt(line.text, *span)))
    return found


def _dates_of(line: Line, near: date) -> list[Setting]:
    mentions = find_dates(line.text, near) if _may_hold_date(line.text.lower()) else []
    return list(settings(line, mentions)) if 0 < len(mentions) <= _MOST_DATES else []


def _dated(
    line: Line, dates: list[Setting], anchor: Anchor, last_due: date | None
) -> Iterator[tuple[Commitment, date]]:
    seen, near = set(), anchor.near
    has_a_day = any(at.mention.precision == "day" for at in dates)
    for at in dates:
        if has_a_day and at.mention.precision != "day" and _NAMES_A_TOPIC.match(line.text, at.mention.end):
            continue
        firmness = signs.pull(at)
        mention = _next_in_timeline(at, anchor, last_due) or read_near(at, near, _look_back(at, anchor, firmness))
        if mention.year_written and not anchor.exact and 0 <= (anchor.day - mention.day).days < 550:
            near = mention.day
        if mention.day not in seen and _is_called_for(at, mention.day, anchor, firmness) and _is_open(at, firmness):
            seen.add(mention.day)
            start, end = mention.last_start, mention.end
            other = mention.other.isoformat() if mention.other else None
            excerpt = _excerpt(line.text, start, end)
            yield Commitment(line.number, start, end, mention.day.isoformat(), other, excerpt), mention.day


def _next_in_timeline(at: Setting, anchor: Anchor, last_due: date | None) -> DateMention | None:
    """A plan runs on: a row or an item with no year that closely follows the last commitment is in its year."""
    if at.mention.year_written or not (anchor.trusted and last_due and last_due > anchor.day):
        return None
    if not (at.column or at.line.box == "open" or signs.opens_its_item(at)) or signs.is_told_as_past(at):
        return None
    mention = read_near(at, last_due)
    is_next = abs((mention.day - last_due).days) <= _TIMELINE_STEP and (mention.day - anchor.day).days < 270
    return mention if is_next and not mention.other else None


def _look_back(at: Setting, anchor: Anchor, firmness: Pull) -> int:
    """How many days before its anchor a date with no year may lie; the tense decides."""
    if firmness <= Pull.LOOSE and signs.is_told_as_past(at):
        return 270
    if firmness <= Pull.LOOSE:
        return 240 if anchor.grows and not (events.is_listed_as_upcoming(at) or events.is_not_yet(at)) else 183
    if not anchor.trusted or (firmness == Pull.OPEN and at.line.box != "open"):
        return 183
    return 90 if anchor.exact and firmness < Pull.OPEN else SEASON


def _is_called_for(at: Setting, day: date, anchor: Anchor, firmness: Pull) -> bool:
    """The later a date is than the writing, the fewer words it takes to make it a commitment."""
    other = at.mention.other
    if other and firmness <= Pull.LOOSE and -1 <= (anchor.day - other).days <= SOON:
        return False  # its earlier reading is about the day of writing
    ahead = (day - anchor.day).days
    if ahead > 366 * _YEARS_AHEAD or (at.mention.doubtful and not is_a_date(at, ahead, anchor, firmness)):
        return False
    after_last_edit = anchor.edited is None or day > anchor.edited
    if _is_still_to_come(at, ahead) and after_last_edit:
        return firmness > Pull.NONE or events.is_announced(at) or not _is_usually_history(at, day, anchor)
    if signs.follows_a_past_verb(at) and firmness < Pull.DUE:
        return False
    if ahead >= 0:  # history is often a day ahead of the writing, and this month has begun
        if ahead == 0 and firmness == Pull.BOUND and signs.is_referred_to(at) and past_verbs(at.sentence):
            return False  # "before the DATE run, checked the logs"
        return firmness >= Pull.BOUND or (ahead > 0 and events.is_set_for_the_day(at))
    seen_on = anchor.day if anchor.trusted else anchor.edited
    if seen_on and (seen_on - day).days > _LONG_PASSED:
        return firmness == Pull.OPEN
    if anchor.exact:  # "the DATE deadline" is only referred to
        return firmness >= (Pull.OPEN if signs.is_referred_to(at) else Pull.DUE)
    if signs.is_background(at):
        return firmness >= Pull.DUE or (not anchor.trusted and events.states_an_end(at))
    return firmness >= Pull.BOUND or (not anchor.trusted and _speaks_of_the_future(at, day, anchor))


def _speaks_of_the_future(at: Setting, day: date, anchor: Anchor) -> bool:
    """With the day of writing unknown: the wording, helped by lying beyond all that the file records."""
    if events.is_announced(at):
        return True
    if anchor.edited is None:
        return events.is_listed_as_upcoming(at)
    beyond = (day - anchor.edited).days
    return (beyond > 0 and events.is_listed_as_a_plan(at)) or (1 < beyond < SEASON and events.names_an_event(at))


def _is_still_to_come(at: Setting, ahead: int) -> bool:
    names_the_end = at.mention.precision != "day" and has(vocabulary.PERIOD_END, at.written.lower())
    return ahead >= _PERIOD_DAYS["day" if names_the_end else at.mention.precision]


def _is_usually_history(at: Setting, day: date, anchor: Anchor) -> bool:
    """Of a later date with no cue: a `Why:` line, a guessed year, or words added after the date that stands above."""
    if signs.is_background(at):
        return not (has(vocabulary.PRESENT, at.before) or events.follows_a_coming_verb(at))
    if anchor.grows and _marks_an_addition(at):
        return True
    if not anchor.trusted:
        is_likely_last_year = (day - anchor.day).days > SOON or at.line.level or signs.is_told_as_past(at)
        return not at.mention.year_written and bool(is_likely_last_year)
    return day <= anchor.latest and bool((at.line.level and not at.mention.doubtful) or past_verbs(at.clause))


def _marks_an_addition(at: Setting) -> bool:
    """A long note gains sections and remarks, each with the day on which it was added."""
    is_a_remark = signs.is_one_full_day(at) and (at.line.level or is_bracketed(at.sentence_before))
    return bool(is_a_remark or signs.is_told_as_past(at)) and not events.names_an_event(at)


def _is_open(at: Setting, firmness: Pull) -> bool:
    if is_specimen(at, firmness) or signs.is_record(at):
        return False
    if firmness == Pull.OPEN:  # "was due DATE, still not sent" stands unless a new date follows
        return not (is_settled(at) or (is_replaced(at) and DATE in at.sentence_before + at.sentence_after))
    return not (is_replaced(at) or is_settled(at))


def _excerpt(text: str, start: int, end: int) -> str:
    """The line, or as much of it around the date as fits."""
    left = max(0, min(start - (_EXCERPT - (end - start)) * 2 // 3, len(text) - _EXCERPT))
    right = left + _EXCERPT
    words = " ".join(text[left:right].split())
    return ("…" if left else "") + (words if left else words.lstrip("-+>#\ufeff ")) + ("…" if right < len(text) else "")
