"""Numbers, units, times and dates, read so that 60 seconds equals 1 minute."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from finchmem.compare import units

_NUMBER = re.compile(r"\d{1,15}(?:\.\d{1,9})?")
_VERSION = re.compile(r"v?(\d{1,9}(?:\.\d{1,9}){0,4})(?:\.x)?")
_DATE = re.compile(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?")
_CLOCK = re.compile(r"(\d\d?)(?::(\d\d))?")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_LOOKAHEAD = 8


class Value(NamedTuple):
    """A quantity. One whose `parts` include another's is the more exact: 3.12.4 of 3.12, 4 May 2027 of May 2027."""

    dimension: str
    parts: frozenset[str]


Reading = tuple[Value, int]  # and how many words it took


def read_value(words: Sequence[str], at: int, *, after_name: bool) -> Reading | None:
    """The value that starts at `words[at]`, if one does. A bare number after a name is its version."""
    first = words[at]
    if not (first[0].isdigit() or first in _OPENERS or (first[0] == "v" and first[1:2].isdigit())):
        return None
    ahead = [*words[at : at + _LOOKAHEAD], *[""] * _LOOKAHEAD]
    before = words[at - 1] if at else ""
    return (
        _date(ahead, before)
        or _clock(ahead, before)
        or _period(ahead, before)
        or _measure(ahead)
        or _version(first, after_name or before == "version")
        or _count(ahead)
    )


def _value(dimension: str, *parts: object) -> Value:
    return Value(dimension, frozenset(f"{part:.12g}" if isinstance(part, float) else str(part) for part in parts))


def _date(ahead: list[str], before: str) -> Reading | None:
    if ahead[0] in units.WEEKDAYS:
        return _value("weekday", units.WEEKDAYS[ahead[0]]), 1
    if iso := _DATE.fullmatch(ahead[0]):
        return _value("date", *(f"{part}{int(n)}" for part, n in zip("ymd", iso.groups(), strict=True) if n)), 1
    found: dict[str, int] = {}
    taken = 0
    for i, word in enumerate(ahead[:_LOOKAHEAD]):
        if word in units.MONTHS and "m" not in found:
            found["m"] = units.MONTHS[word]
        elif word.isdecimal() and len(word) == 4 and "m" in found and "y" not in found:
            found["y"] = int(word)
        elif word.isdecimal() and len(word) <= 2 and "d" not in found and "y" not in found:
            found["d"] = int(word)
        elif found and word in (*_ORDINAL_ENDINGS, "of", ","):
            continue
        else:
            break
        taken = i + 1
    is_verb = "may" in ahead[:taken] and "y" not in found and before not in ("in", "on", "by", "until", "to", "the")
    if "m" not in found or is_verb:
        return None
    return _value("date", *(f"{part}{n}" for part, n in found.items())), taken


def _clock(ahead: list[str], before: str) -> Reading | None:
    if ahead[0] in units.CLOCK_WORDS:
        return _value("time", units.CLOCK_WORDS[ahead[0]]), 1
    past = ahead[:2] == ["half", "past"]
    at = 2 if past else 0
    clock = _CLOCK.fullmatch(str(units.NUMBER_WORDS.get(ahead[at], ahead[at])))
    if not clock:
        return None
    hour, minute = int(clock[1]), 30 if past else int(clock[2] or 0)
    half_at = at + 3 if ahead[at + 1 : at + 3] == ["in", "the"] else at + 1
    if ahead[half_at] in units.DAY_HALVES and hour <= 12:
        return _value("time", (hour % 12 + units.DAY_HALVES[ahead[half_at]]) * 60 + minute), half_at + 1
    bare_hour = before == "at" and hour <= 12 and ahead[1] in ("", "every", "each", "on", "sharp")
    return (_value("time", hour * 60 + minute), at + 1) if clock[2] or past or bare_hour else None


def _period(ahead: list[str], before: str) -> Reading | None:
    if ahead[0] in units.PERIODS:
        return _value("period", float(units.PERIODS[ahead[0]])), 1
    if ahead[0] == "once":
        inner = _period(ahead[1:], "once")
        return inner and (inner[0], inner[1] + 1)
    rate = ahead[0] in ("a", "an") and (before in ("once", "twice") or (before.endswith("s") and len(before) > 4))
    if ahead[0] not in ("every", "each", "per", "/") and not rate:
        return None
    alternate = ahead[1] in ("other", "second") and ahead[2] in units.UNITS
    span = _measure(["2", *ahead[2:]] if alternate else ahead[1:])
    if not span and (span := _measure(["1", *ahead[1:]])):
        span = span[0], span[1] - 1
    if span and span[0].dimension == "duration":
        return Value("period", span[0].parts), span[1] + 1
    return None


def _amount(ahead: list[str]) -> tuple[float, int] | None:
    if ahead[0] in ("a", "an") and ahead[1] in units.MULTIPLIERS:
        amount = 1.0
    elif _NUMBER.fullmatch(digits := ahead[0].replace(",", "")):
        amount = float(digits)
    elif ahead[0] in units.NUMBER_WORDS:
        amount = float(units.NUMBER_WORDS[ahead[0]])
    else:
        return None
    taken = 1
    for word in ahead[1:4]:
        if word in units.MULTIPLIERS:
            amount *= units.MULTIPLIERS[word]
        elif word in units.NUMBER_WORDS and ahead[0].isalpha() and amount >= 20:
            amount += units.NUMBER_WORDS[word]
        else:
            break
        taken += 1
    return amount, taken


def _measure(ahead: list[str]) -> Reading | None:
    if ahead[0] in ("$", "€", "£") and (price := _amount(ahead[1:])):
        return _value(units.UNITS[ahead[0]][0], price[0]), price[1] + 1
    amount = _amount(ahead)
    if ahead[0] == "half":
        amount = 0.5, 2 if ahead[1] in ("a", "an") else 1
    elif not amount and ahead[0] in ("a", "an") and ahead[1] != "second":
        amount = 1.0, 1
    if not amount or ahead[amount[1]] not in units.UNITS:
        return None
    dimension, factor = units.UNITS[ahead[amount[1]]]
    number = amount[0]
    while dimension == "size" and number >= 512 and number % 512 == 0:  # 2048 MB is 2 GB
        number, factor = number / 1024, factor * 1000
    if dimension == "duration" and number * factor == 365 * units.DAY:
        number, factor = 1.0, units.UNITS["year"][1]
    return _value(dimension, number * factor), amount[1] + 1


def _version(word: str, expected: bool) -> Reading | None:
    version = _VERSION.fullmatch(word)
    if not version or not (expected or word[0] == "v" or word.count(".") > 1):
        return None
    return _value("version", *(f"{i}:{n}" for i, n in enumerate(version[1].split(".")))), 1


def _count(ahead: list[str]) -> Reading | None:
    amount = _amount(ahead)
    if not amount or (ahead[0] == "one" and ahead[1] in ("of", "", "that", "more")):
        return None
    return _value("number", amount[0]), amount[1] + (ahead[amount[1]] in _ORDINAL_ENDINGS)


_OPENERS = frozenset(
    [
        *("a", "an", "half", "once", "every", "each", "per", "/", "$", "€", "£"),
        *units.NUMBER_WORDS,
        *units.PERIODS,
        *units.CLOCK_WORDS,
        *units.MONTHS,
        *units.WEEKDAYS,
    ]
)
