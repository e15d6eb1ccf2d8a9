"""Numbers, amounts, times and dates in one spelling, so that "two minutes" equals "120 s"."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from finchmem.text.date_words import ENGLISH_MONTHS, WEEKDAYS
from finchmem.text.dates import find_dates
from finchmem.text.phrases import compiled, listed, lowered

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_HAN_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "兩": 2}
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000}
_MULTIPLIERS = {"k": 1000, "hundred": 100, "thousand": 1000, "million": 10**6}
_DAY = 86_400
# A month is no fixed number of days, so it has a dimension of its own.
_UNIT_TABLE: list[tuple[str, float, str]] = [
    ("duration", 0.001, "ms millisecond 毫秒"),
    ("duration", 1, "s sec second 秒"),
    ("duration", 60, "min minute 分钟 分鐘"),
    ("duration", 3600, "h hr hour 小时 小時 个小时"),
    ("duration", _DAY, "day 天"),
    ("duration", 7 * _DAY, "week 周"),
    ("months", 1, "month 个月"),
    ("months", 12, "year"),
    ("size", 1, "byte"),
    ("size", 2**10, "kb kilobyte"),
    ("size", 2**20, "mb megabyte"),
    ("size", 2**30, "gb gigabyte"),
    ("size", 2**40, "tb terabyte"),
    ("share", 1, "% percent"),
]
_UNITS = {word: (dimension, factor) for dimension, factor, words in _UNIT_TABLE for word in words.split()}
_PERIODS = "hourly daily nightly weekly fortnightly monthly quarterly yearly annually"
_WEEKDAYS = " ".join(name for name in WEEKDAYS if name.endswith("day"))
_MONTH_START = "|".join(name for name in ENGLISH_MONTHS if len(name) == 3)
_MAY_HOLD_A_DATE = rf"\d[-/年月]|\b(?:{_MONTH_START})\w*\.? ?\d|\d\w* (?:of )?(?:{_MONTH_START})"
_ANY_YEAR = date(2000, 7, 1)

_VALUE = (
    r"(?<![a-z0-9_./^~-])(?:"
    r"(?P<hour>\d\d?)(?::(?P<minute>\d\d)|(?= ?[ap]m\b))(?: ?(?P<half>[ap])m)?"
    r"|(?P<version>v\d+(?:\.\d+)*|\d+(?:\.\d+){2,})"
    rf"|(?P<weekday>{listed(_WEEKDAYS)})s?|(?P<period>{listed(_PERIODS)})"
    rf"|(?P<number>\d{{1,3}}(?:,\d{{3}}){{1,4}}|\d{{1,15}}(?:\.\d{{1,9}})?"
    rf"|(?:{listed(_TENS)})[ -](?:{'|'.join(_SMALL.split()[1:10])})|{'|'.join(_NUMBER_WORDS)}"
    r"|[零一二两兩三四五六七八九十百千]{1,7}(?=[次个個天秒分小周条台位点倍]))"
    rf"(?: ?(?P<times>{'|'.join(_MULTIPLIERS)}))?(?:[ -]?(?P<unit>{'|'.join(sorted(_UNITS, key=len)[::-1])})s?)?"
    r")(?![a-z0-9_]|[./]\w)"
)


class Value(NamedTuple):
    start: int
    end: int
    dimension: str  # only values of one dimension can stand in for each other
    amount: str


def find_values(text: str) -> list[Value]:
    """The values of a sentence, in order."""
    folded = lowered(text)
    dates = list(_dates(text)) if compiled(_MAY_HOLD_A_DATE).search(folded) else []
    others = (Value(*found.span(), *_amount(found)) for found in compiled(_VALUE).finditer(folded))
    return sorted([*dates, *(v for v in others if not any(d.start < v.end and v.start < d.end for d in dates))])


def _dates(text: str) -> Iterator[Value]:
    for found in find_dates(text, _ANY_YEAR):
        if (found.doubtful and not found.year_written) or found.other or found.last_start != found.start:
            continue  # it has two readings or two ends, so it is compared as written
        day = found.day.isoformat()[0 if found.year_written else 4 :]
        if found.precision in ("day", "month"):
            yield Value(found.start, found.end, "date", day if found.precision == "day" else day[:-3])


def _amount(found: re.Match[str]) -> tuple[str, str]:
    if found["hour"]:
        hour = int(found["hour"]) % 12 + 12 * (found["half"] == "p") if found["half"] else int(found["hour"])
        return "time", f"{hour}:{found['minute'] or '00'}"
    if found["version"]:
        return "number", found["version"].removeprefix("v")
    if not found["number"]:
        return ("weekday", found["weekday"]) if found["weekday"] else ("period", found["period"])
    if ("." in found["number"] or found["number"][0] == "0") and not (found["unit"] or found["times"]):
        return "number", found["number"]  # Python 3.10 is not Python 3.1, nor 007 the same as 7
    dimension, factor = _UNITS.get(found["unit"], ("number", 1))
    return dimension, f"{_number(found['number']) * _MULTIPLIERS.get(found['times'], 1) * factor:.15g}"


def _number(written: str) -> float:
    if written[0].isdigit():
        return float(written.replace(",", ""))
    if written.isascii():
        return sum(_NUMBER_WORDS[word] for word in written.replace("-", " ").split())
    total = digits = 0
    for character in written:
        if character in _HAN_POWERS:
            total, digits = total + (digits or 1) * _HAN_POWERS[character], 0
        else:
            digits = 10 * digits + _HAN_DIGITS[character]
    return total + digits
