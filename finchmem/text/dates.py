"""Dates in prose: finding them, and writing out the ones that depend on the day of speaking."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple, TypeVar

from finchmem.text import date_words
from finchmem.text.date_forms import Precision, Written, written_dates
from finchmem.text.links import CODE_SPAN, LINK_TARGET, WIKI_LINK
from finchmem.text.phrases import compiled
from finchmem.text.relative_dates import Relative, month_end, relative_dates
from finchmem.text.words import CJK


class DateMention(NamedTuple):
    """A date or a range of dates at `text[start:end]`."""

    start: int
    end: int
    day: date  # the last day of the period meant; the later reading of an ambiguous form
    year_written: bool
    precision: Precision
    other: date | None  # the earlier reading of an ambiguous form such as 03/04/2026
    doubtful: bool  # 3/4 may be a ratio, and June a person
    last_start: int  # where the closing date of a range begins; otherwise `start`


_HALF_YEAR = 183
_NEAR = 100  # days; a date written with no year is seldom further off
_ZEROS = (0x660, 0x6F0, 0x966, 0x9E6)  # of the Arabic, Persian, Devanagari and Bengali digits
_LOOK_ALIKES = str.maketrans("\u2010\u2011\u00a0\u202f／", "--  /") | {
    zero + digit: ord("0") + digit for zero in _ZEROS for digit in range(10)
}
_MOST_PASSES = 4
_WEEKDAY = "|".join(date_words.WEEKDAYS)
_WEEKDAYS = date_words.WEEKDAYS | date_words.CJK_WEEKDAYS
_PATTERNS = {
    "address": rf"://[^\s)>|，。）]*|\bwww\.[^\s)>|]*|{LINK_TARGET}|{WIKI_LINK}",
    "day in a name": r"(?<!\d)(20\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)",
    "cjk": f"[{CJK}]",
    "day first": rf"\b(?:{date_words.DAY_FIRST})\b(?!-)",
    "weekday before": rf"\b({_WEEKDAY})\.?,? (?:the )?$",
    "weekday after": rf" ?[(（](?:({_WEEKDAY})|(?:[周週]|星期)?([{''.join(date_words.CJK_WEEKDAYS)}]))[)）]",
    "code": CODE_SPAN,
    "join": rf"(?: ?[(（][^()（）]{{1,9}}[)）])?(?: \d\d?:\d\d)? ?(?:{date_words.RANGE_JOINS}) ?(?:(?:{_WEEKDAY}),? )?",
    "glued before": r"(?:[a-z\d]|[a-z\d]_|[\w.~]/|[\\@#$]|[a-z\d]-)$",
    "dotted": r"[a-z\d]\.(?-i:[a-z\d])",
    "glued after": rf"[a-z\d]|_[^\W_]|[-/\\][a-z\d]|\.(?-i:[a-z\d])|[-/][{CJK}][\w-]{{0,40}}\.[a-z]",
    "written out": r"(?:['’]s)? ?[(（]\d{4}-\d\d-\d\d[)）]",
    "sentence end": r"[.!?;](?=\s)|[\n。！？；]",
    "habit": rf"\b(?:{date_words.HABITS})\b|{date_words.CJK_HABITS}",
    "cycle": rf"\b(?:{'|'.join(date_words.CYCLES)})\b",
    "past": rf"\b(?:{date_words.LEADS_BACK})\b|{date_words.CJK_LEADS_BACK}",
    "future": rf"(?:\b(?:{date_words.LEADS_AHEAD})|['’]ll)\b[^,]{{0,12}}$",
    "date cue": rf"\b(?:{date_words.LEADS_TO_DAY})[: ]+~?$",
    "duration": rf"\b(?:{date_words.LEADS_TO_DURATION})\b[^,]{{0,20}}$",
}


def _pattern(name: str) -> re.Pattern[str]:
    return compiled(_PATTERNS[name], re.IGNORECASE)


def _blank(name: str, text: str) -> str:
    return _pattern(name).sub(lambda found: "\0" * len(found[0]), text)


def find_dates(text: str, anchor: date, *, look_back: int = _HALF_YEAR) -> list[DateMention]:
    """The dates of `text` in order, leaving out those inside file names, URLs, identifiers and versions.

    One with no year gets the first year that puts it at most `look_back` days before `anchor`.
    """
    text = _blank("address", text if text.isascii() else text.translate(_LOOK_ALIKES))
    mentions: list[DateMention] = []
    month_first = not text.isascii() and _pattern("cjk").search(text)
    spans = _without_overlaps(written_dates(text))
    day_first = any(written.swappable for written in spans) and _pattern("day first").search(text)
    for written in spans:
        follows_a_year = mentions and mentions[-1].year_written and written.start - mentions[-1].end <= 3
        if not written.year and (month_first or follows_a_year):  # the tail of year, month, day
            written = written._replace(swappable=False)
        elif written.swappable and day_first:
            written = written._replace(month=written.day, day=written.month, swappable=False)
        mention = _resolve(written, anchor, look_back, _weekday_beside(text, written) if written.swappable else None)
        if mention is None:
            continue
        joined = _join(mentions[-1], mention, text) if mentions else None
        if joined:
            mentions[-1] = joined
        else:
            mentions.append(_with_relative_words(mention, text, mentions[-1].end if mentions else 0))
    return [mention for mention in mentions if _stands_alone(text, mention.start, mention.end)]


def day_in_name(file_name: str) -> date | None:
    """The day in a name such as `2026-10-12-weekly.md` or `session_20261012.md`."""
    parts = _pattern("day in a name").findall(file_name)
    return next(filter(None, (_day(int(year), int(month), int(day), "day") for year, _, month, day in parts)), None)


_Span = TypeVar("_Span", Written, Relative)


def _without_overlaps(spans: Iterable[_Span]) -> list[_Span]:
    kept: list[_Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def _weekday_beside(text: str, written: Written) -> int | None:
    found = _pattern("weekday after").match(text, written.end) or _pattern("weekday before").search(
        text, max(0, written.start - 16), written.start
    )
    return _WEEKDAYS.get(found[found.lastindex or 0].lower()) if found else None


def _resolve(written: Written, anchor: date, look_back: int, weekday: int | None) -> DateMention | None:
    orders = [(written.month, written.day), (written.day, written.month)][: 1 + written.swappable]
    years = [written.year] if written.year else [anchor.year - 1, anchor.year, anchor.year + 1]
    if written.years_ahead is not None:
        years = [anchor.year + written.years_ahead]
    readings = []
    for month, day in orders:
        days = filter(None, (_day(year, month, day, written.precision) for year in years))
        readings += [day for day in days if len(years) == 1 or (anchor - day).days <= look_back][:1]
    if not written.year and len(readings) > 1:
        readings = [day for day in readings if day.weekday() == weekday] or readings
    if not written.year and len(readings) > 1:
        nearer, further = sorted(abs((day - anchor).days) for day in readings)
        if further > _NEAR >= nearer or further > 4 * max(nearer, 5):
            readings = [min(readings, key=lambda day: abs(day - anchor))]
    if not readings:
        return None
    start, end, year, *_ = written
    other = min(readings) if len(readings) > 1 else None
    return DateMention(start, end, max(readings), bool(year), written.precision, other, written.doubtful, start)


def _day(year: int, month: int, day: int, precision: Precision) -> date | None:
    try:
        return (
            month_end(year, month) if precision != "day" and day == 31 and 0 < month <= 12 else date(year, month, day)
        )
    except ValueError:
        return None


def _join(one: DateMention, two: DateMention, text: str) -> DateMention | None:
    """Two mentions as one: a range, or a date with its ISO form in brackets."""
    repeated = None if one.year_written else _pattern("written out").match(text, one.end)
    if repeated and repeated.end() == two.end + 1:
        return two._replace(start=one.start, end=repeated.end(), last_start=one.last_start)
    is_between = text[one.end : two.start] == " and " and text[max(0, one.start - 8) : one.start].lower() == "between "
    if not is_between and not _pattern("join").fullmatch(text, one.end, two.start):
        return None
    if one.year_written and not two.year_written and not two.other:
        year = one.day.year + ((two.day.month, two.day.day) < (one.day.month, one.day.day))
        two = two._replace(day=_day(year, two.day.month, two.day.day, "day") or two.day, year_written=True)
    runs_for_days = 0 < (two.day - one.day).days < 28  # as two ratios seldom would
    return two._replace(start=one.start, doubtful=one.doubtful and two.doubtful and not runs_for_days)


def _with_relative_words(mention: DateMention, text: str, floor: int) -> DateMention:
    """Widen the ISO date of "next Friday (2026-12-11)" over the words that it spells out."""
    if text[mention.start - 1 : mention.start] not in ("(", "（") or text[mention.end : mention.end + 1] not in ")）":
        return mention
    offset = max(floor, mention.start - 48)
    for relative in _without_overlaps(relative_dates(text[offset : mention.start], mention.day)):
        repeated = _pattern("written out").match(text, offset + relative.end)
        if repeated and repeated.end() == mention.end + 1:
            start = offset + relative.start
            return mention._replace(start=start, end=repeated.end(), last_start=start)
    return mention


def _stands_alone(text: str, start: int, end: int) -> bool:
    if text[start] < "\u3000" and _pattern("glued before").search(text, max(0, start - 2), start):
        return False
    if start > 1 and _pattern("dotted").match(text, start - 2):
        return False
    return not _pattern("glued after").match(text, end) or (text[end - 1] > "\u3000" and text[end].isalnum())


def write_out_dates(text: str, said: date) -> str:
    """Add the ISO date after each relative or yearless date, keeping every word. Habits are left alone."""
    # A date that was glued to the one before it stands free once that one is written out.
    for _ in range(_MOST_PASSES):
        text, shorter = _write_out_once(text, said), text
        if text == shorter:
            break
    return text


def _write_out_once(text: str, said: date) -> str:
    prose = _blank("code", _blank("address", text))
    pieces, done = [], 0
    for _, end, day in _dates_to_write(prose, said):
        end += 2 * (prose[end : end + 2] in ("'s", "’s"))
        pieces += [text[done:end], f" ({day.isoformat()})"]
        done = end
    return "".join(pieces) + text[done:]


def _dates_to_write(prose: str, said: date) -> list[Relative]:
    mentions = find_dates(prose, said)
    taken = {column for mention in mentions for column in range(mention.start - 3, mention.end + 3)}
    found = [
        relative
        for relative in _without_overlaps(relative_dates(prose, said))
        if taken.isdisjoint((relative.start, relative.end - 1)) and _is_one_day(prose, relative)
    ]
    found += filter(None, (_with_year(prose, mention, said) for mention in mentions))
    found = [relative for relative in sorted(found) if not _pattern("written out").match(prose, relative.end)]
    may_recur = found and (_pattern("habit").search(prose) or _pattern("cycle").search(prose))
    return [relative for relative in found if not _recurs(prose, relative)] if may_recur else found


def _recurs(prose: str, relative: Relative) -> bool:
    when = prose[relative.start : relative.end].lower()
    sentence = when.join(_sentence_around(prose, relative.start, relative.end))
    cycles = (date_words.CYCLES.get(word.lower(), "$^") for word in _pattern("cycle").findall(sentence))
    return bool(_pattern("habit").search(sentence)) or any(re.search(cycle, when) for cycle in cycles)


def _is_one_day(prose: str, relative: Relative) -> bool:
    """False for a name (`tomorrow.md`) and for a length of time ("built it in two days", "expires in 30 days")."""
    if not _stands_alone(prose, relative.start, relative.end):
        return False
    if prose[relative.start : relative.start + 3].lower() != "in ":
        return True
    before, _ = _sentence_around(prose, relative.start, relative.end)
    return not (_pattern("duration").search(before) or _looks_back(before))


def _with_year(prose: str, mention: DateMention, said: date) -> Relative | None:
    if mention.year_written or mention.other:
        return None
    before, after = _sentence_around(prose, mention.start, mention.end)
    if mention.doubtful and not (_pattern("date cue").search(before) or after.startswith(("前", "까지"))):
        return None
    if mention.doubtful:
        return Relative(mention.start, mention.end, mention.day)
    look_back = 45 if _looks_ahead(before) else 300 if _looks_back(before) else 120
    return Relative(
        mention.start, mention.end, _day_of(prose[mention.start : mention.end], said, look_back) or mention.day
    )


@lru_cache(maxsize=1024)
def _day_of(words: str, said: date, look_back: int) -> date | None:
    return next((mention.day for mention in find_dates(words, said, look_back=look_back)), None)


def _looks_ahead(before: str) -> bool:
    return bool(_pattern("future").search(before, max(0, len(before) - 24)))


def _looks_back(before: str) -> bool:
    return not _looks_ahead(before) and bool(_pattern("past").search(before))


def _sentence_around(text: str, start: int, end: int) -> tuple[str, str]:
    """What stands before and after a span in its sentence. Dates that were written out do not use up the reach."""
    before = _without_written_out(text[max(0, start - 400) : start])[-100:]
    after = _without_written_out(text[end : end + 400])[:100]
    return _pattern("sentence end").split(before)[-1], _pattern("sentence end").split(after)[0]


def _without_written_out(text: str) -> str:
    return _pattern("written out").sub("", text) if "(" in text or "（" in text else text
