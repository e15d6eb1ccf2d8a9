"""Dates that count from the day on which they were said: tomorrow, next Friday, in two weeks, 月底."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from finchmem.text.date_forms import number
from finchmem.text.date_words import CJK_WEEKDAYS, DAYS_AWAY, ENGLISH_MONTHS, MONTHS_AWAY, WEEKDAYS, WEEKS_AWAY
from finchmem.text.phrases import compiled


class Relative(NamedTuple):
    start: int
    end: int
    day: date


_NAMED = (*DAYS_AWAY, *WEEKS_AWAY, *MONTHS_AWAY)
_ROUGH_COUNTS = {"a couple of": 2, "a few": 3}
_UNITS = {
    "day": "day", "天": "day", "일": "day", "week": "week", "周": "week", "週": "week", "星期": "week", "주": "week",
    "month": "month", "月": "month", "개월": "month", "달": "month", "월": "month", "quarter": "quarter",
    "季度": "quarter", "year": "year", "年": "year", "년": "year", "연": "year",
    "weekend": "week", "eow": "week", "eom": "month", "eoq": "quarter", "eoy": "year",
}  # fmt: skip
_STEPS = {"next": 1, "下": 1, "明": 1, "다음": 1, "下下": 2, "last": -1, "上": -1, "先": -1, "去": -1, "지난": -1}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_WEEKDAY = "(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_UNIT = "(?P<unit>week|month|quarter|year)"
_COUNT = r"(?P<count>\d{1,3}|a couple of|a few|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
# "The last week" and "her last month" are the final ones, or any stretch of that length.
_NOT_THE_FINAL = r"(?<!\b(?:the|our|his|her|its) )(?<!\bmy )(?<!\b(?:your|this) )(?<!\btheir )(?<!'s )"
_DEADLINE = r"(?:by|until|till|before|due|due on|through|thru|starting|deadline is|(?:moved|pushed|postponed) to)"
# Words before "today" or "on Monday" that put it in the past. What "was moved to" or "is planned for" lies ahead.
_HAPPENED = (
    r"\b(?:was|were|(?:i|we|they|he|she|it)(?: have|'ve)?) (?!schedul|plann|expect|suppos|agree|promis)[a-z]+[a-df-z]ed"
    r"(?: (?!(?:to|for|until|till|by|that|is|are|will)\b)[\w-]+){0,4}?"
)
_NOT_THE_MORNING = r"(?!(?:(?<=\bla )|(?<=\besta ))mañana|(?<=[a-z] )(?-i:Morgen))"
_CJK_START = "\u3000"


def month_end(year: int, month: int) -> date:
    """The last day of a month; `month` may run past either end of the year."""
    years, index = divmod(month, 12)
    return date(year + years, index + 1, 1) - timedelta(1)


def _step(found: re.Match[str]) -> int:
    return _STEPS.get((found.groupdict().get("step") or "").lower(), 0)


def _named(found: re.Match[str], said: date) -> date:
    name = found["when"].lower()
    if name in WEEKS_AWAY:
        return said + timedelta(6 - said.weekday() + 7 * WEEKS_AWAY[name])
    if name in MONTHS_AWAY:
        return month_end(said.year, said.month + MONTHS_AWAY[name])
    return said + timedelta(DAYS_AWAY[name])


def _that_day(found: re.Match[str], said: date) -> date:
    return said + timedelta(_step(found))


def _last_month_named(found: re.Match[str], said: date) -> date:
    month = ENGLISH_MONTHS[found["month"].lower()]
    return month_end(said.year - (month >= said.month), month)


def _past_weekday(found: re.Match[str], said: date) -> date:
    return said - timedelta((said.weekday() - WEEKDAYS[found["weekday"].lower()]) % 7 or 7)


def _weekday(found: re.Match[str], said: date) -> date:
    """Next Friday is the Friday of next week; a plain one is the first to come."""
    name, step = found["weekday"].lower(), _step(found)
    ahead = (WEEKDAYS | CJK_WEEKDAYS)[name] - said.weekday()
    if step < 0 and name.isascii():
        return _past_weekday(found, said)
    return said + timedelta(ahead + 7 * step if step else ahead % 7)


def _counted(found: re.Match[str], said: date) -> date:
    count, unit = _ROUGH_COUNTS.get(found["count"].lower()) or number(found["count"]), _UNITS[found["unit"].lower()]
    count *= -1 if found["when"].lower().endswith(("ago", "前", "전")) else 1
    if unit not in _MONTHS_IN:
        return said + timedelta(count * (7 if unit == "week" else 1))
    last = month_end(said.year, said.month + count * _MONTHS_IN[unit])
    return last.replace(day=min(said.day, last.day))


def _period_end(found: re.Match[str], said: date) -> date:
    unit, step = _UNITS[found["unit"].lower()], _step(found)
    if unit == "week":
        friday = said + timedelta(4 - said.weekday() + 7 * step)
        is_working_week = found["when"].lower().startswith(("end", "eow")) and friday >= said
        return friday if is_working_week else friday + timedelta(2)
    length = _MONTHS_IN[unit]
    return month_end(said.year, -(-said.month // length) * length + step * length)


# Where two forms overlap, the earlier start wins, and then the longer form.
_FORMS: tuple[tuple[str, Callable[[re.Match[str], date], date]], ...] = (
    (rf"{_NOT_THE_MORNING}\b(?P<when>{'|'.join(name for name in _NAMED if name < _CJK_START)})\b", _named),
    (rf"{_NOT_THE_FINAL}\b(?P<when>(?P<step>last) night)\b(?! of)", _that_day),
    (r"\b(?P<when>tonight|this (?:morning|afternoon|evening)|earlier (?:today|this (?:week|month|year)))\b", _that_day),
    (rf"\b(?:{_DEADLINE}|expires|ends) (?P<when>today)\b", _that_day),
    (rf"{_HAPPENED} (?P<when>today|this {_UNIT})\b(?!['’-])", _that_day),
    (rf"{_HAPPENED} on (?P<when>{_WEEKDAY})\b", _past_weekday),
    (rf"{_NOT_THE_FINAL}\b(?P<when>last (?P<month>{'|'.join(ENGLISH_MONTHS)}))\b(?! \d)", _last_month_named),
    (rf"{_NOT_THE_FINAL}\b(?P<when>(?P<step>last|this|next) (?P<unit>weekend))\b(?! of)", _period_end),
    (rf"{_NOT_THE_FINAL}\b(?P<when>(?P<step>last) {_UNIT})\b(?! of\b|['’-])", _period_end),
    (rf"(?<![\d.,-])\b(?P<when>{_COUNT} (?P<unit>day|week|month|year)s? ago)\b", _counted),
    (rf"(?<!\bthe )\b(?P<when>(?P<step>next|this coming|this|coming|last) {_WEEKDAY})\b(?! of)", _weekday),
    (rf"\b(?P<when>(?P<step>next) week,? (?:on )?{_WEEKDAY})\b", _weekday),
    (rf"\b(?P<when>{_WEEKDAY} (?:of )?(?P<step>next|this) week)\b", _weekday),
    (rf"\b{_DEADLINE} (?:EOD |noon |end of day )?(?P<when>{_WEEKDAY})\b", _weekday),
    (rf"(?:\bwill|'ll|’ll|\bgoing to|\bremind me)\b[^.;\n]{{0,60}}? on (?P<when>{_WEEKDAY})\b", _weekday),
    (rf"\b(?P<when>(?:in|for the next|for another) {_COUNT} (?P<unit>day|week|month|year)s?)\b(?!-)", _counted),
    (rf"\b(?P<when>{_COUNT} (?P<unit>day|week|month|year)s? from (?:now|today))\b", _counted),
    (rf"\b(?P<when>end of (?:the )?(?:(?P<step>this|next) )?{_UNIT})\b(?!-)", _period_end),
    (rf"\b{_DEADLINE} (?P<when>{_UNIT}[ -]end)\b", _period_end),
    (rf"\b{_DEADLINE} (?P<when>(?P<step>this) {_UNIT})\b", _period_end),
    (rf"(?<!\bthe )\b(?P<when>(?P<step>next) {_UNIT})\b", _period_end),
    (r"\b(?P<when>(?P<unit>eo[wmqy]))\b", _period_end),
)
_IN_EVERY_FORM = (*"day night morning afternoon evening last week month quarter year eow eom eoq eoy".split(), *_NAMED)
_CJK_FORMS: tuple[tuple[str, Callable[[re.Match[str], date], date]], ...] = (
    (rf"(?<![说說声聲未])(?!(?<=[之以目提])前)(?P<when>{'|'.join(n for n in _NAMED if n > _CJK_START)})", _named),
    (r"(?P<when>今[天日]|今晚)(?=到期|截止|[过過]期|まで)", _that_day),
    (r"(?P<when>(?P<step>下下|[下上本这這])个?(?:周|週|星期|礼拜)(?P<weekday>[一二三四五六日天]))", _weekday),
    (r"(?P<when>(?:周|週|星期|礼拜)(?P<weekday>[一二三四五六日天]))(?=[之以]?前|截止)", _weekday),
    (r"(?P<when>(?:(?P<step>다음|이번|지난) ?주 ?)?(?P<weekday>[월화수목금토일])요일)(?(step)|(?=까지))", _weekday),
    (
        r"(?<![\d月월十])(?P<when>(?P<count>\d{1,3}|[二三]?十[一二三四五六七八九]?|[一二两兩三四五六七八九]) ?"
        r"(?:[个個](?=[月星]))?(?P<unit>天|周|週|星期|(?<=[个個])月|年|일|주|개월)(?:[之以]?[后後]"
        r"|(?<![년일])前| ?[후뒤]|(?<!일) ?전))",
        _counted,
    ),
    (r"(?P<when>(?:(?P<step>[下上本这這今明去])[个個]?)?(?P<unit>月|季度|年)[底末])", _period_end),
    (r"(?P<when>(?P<step>下)[个個]?(?P<unit>周|週|星期|月|季度))", _period_end),
    (r"(?<![以线線马馬晚早加优優首])(?P<when>(?P<step>[上先])[个個]?(?P<unit>周|週|星期|月|季度))", _period_end),
    (r"(?<![过過失])(?P<when>(?P<step>去)(?P<unit>年))(?![的の]?[\d一二三四五六七八九十])", _period_end),
    (r"(?P<when>(?:(?P<step>다음|이번) ?)?(?P<unit>달|월|연) ?말)", _period_end),
    (r"(?P<when>(?P<step>다음|지난) ?(?P<unit>주|달))", _period_end),
)


def _compiled(pattern: str) -> re.Pattern[str]:
    return compiled(pattern, re.IGNORECASE | re.ASCII if pattern.isascii() else re.IGNORECASE)


def relative_dates(text: str, said: date) -> Iterator[Relative]:
    """Every relative date, in no order, overlaps included."""
    lower = text.lower()
    if text.isascii() and not any(word in lower for word in _IN_EVERY_FORM):
        return
    for pattern, resolve in _FORMS if text.isascii() else _FORMS + _CJK_FORMS:
        for found in _compiled(pattern).finditer(text):
            try:
                yield Relative(*found.span("when"), resolve(found, said))
            except (KeyError, ValueError, OverflowError):  # a look-alike letter, or a day beyond the calendar
                continue
