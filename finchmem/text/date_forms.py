"""The ways a date is written, each read into its parts. Years and neighbours are settled in `dates`."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from finchmem.text import date_words as vocabulary
from finchmem.text.phrases import compiled

Precision = Literal["day", "month", "quarter", "half", "year"]


class Written(NamedTuple):
    """One date as it stands. `month` and `day` are those of its period's end."""

    start: int
    end: int
    year: int | None
    month: int
    day: int = 31
    precision: Precision = "day"
    swappable: bool = False  # day and month could be the other way round
    doubtful: bool = False  # it could as well be a ratio, a name or a number
    years_ahead: int | None = None  # 1 for "March 3 next year"


_MONTH_NAMES = frozenset(vocabulary.MONTHS.keys() - vocabulary.TIED_MONTHS.keys())
_YEAR = r"(?:19|20|21)\d\d"
_ORDINAL = r"(?:st|nd|rd|th|er|º|°)"
_TIME = r"(?:T\d\d(?::?\d\d){0,2}(?:\.\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?)?"
_PARTS = "|".join(name for name in vocabulary.MONTH_PARTS if name < "\u3000")
_END_OF = r"(?:\b(?:end[ -]of|late|early|mid)[ -](?:the )?)?"
_PATTERNS = {
    "year first": rf"(?<!\d)({_YEAR})(\\?[-/.]|\. )(\d\d?)\2(\d\d?)(?!\d){_TIME}",
    "year last": rf"(?<![\d.])(\d\d?)([-/.])(\d\d?)\2({_YEAR}|[2-3]\d)(?!\d)",
    "no year": r"(?<![\d/.:$])(\d\d?)([-/.])(\d\d?)(?:[-–~](\d\d?)(?![-/\d]))?(?![\d/%:]|\.\d)",
    "year and month": rf"(?<!\d)(?:({_YEAR})[-/](\d\d)|(\d\d)/({_YEAR}))(?![\d/]|-\d)",
    "cjk": rf"(?:({_YEAR}) ?[年년] ?)?(?<![\d十])(\d\d?|十[一二]?|[一二三四五六七八九]) ?[月월]"
    r"(?: ?(?:\d\d? ?[日号號일]?[-–~～至到])?(\d\d?|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九]) ?[日号號일]"
    r"|份?(上旬|中旬|下旬|[初中底末]| ?(?:초|중순|말)))?",
    "cjk period": rf"(?:({_YEAR}) ?[年년] ?)?(?:第?([1-4一二三四]) ?(?:季度|분기)[末底]?|([上下상하])(?:半年|반기))"
    rf"|({_YEAR}) ?[年년] ?(?:年?[底末]|말)",
    "quarter": rf"{_END_OF}(?<![A-Za-z\d])(?:({_YEAR})[- ]?)?([QH])([1-4])"
    rf"(?:(?: of |[ /-])({_YEAR})| ?['’](\d\d))?(?!\d)",
    "named period": rf"{_END_OF}\b(?a:(first|second|third|fourth|1st|2nd|3rd|4th)) (quarter|half)(?: of)? ({_YEAR})\b"
    rf"|\b(?:end[ -]of|year[ -]end|EOY|late) ({_YEAR})\b(?![-/.]\d| ?Q)"
    r"|(?:(?<=\buntil )|(?<=\bthrough )(?<!\d{4} through ))(20[2-5]\d)\b(?![-/.]\d| ?[QH年])",
    "vietnamese": rf"(?:ngày )?(?<!\d)(\d\d?) tháng (\d\d?)(?:(?: năm |, ?|/)({_YEAR}))?(?!\d)",
    "ascii word": r"[A-Za-z]{3,}",
    # Latin, Cyrillic, Arabic, Devanagari and Bengali; `\w` would stop at the vowel marks of the last two.
    "word": r"[A-Za-zÀ-ɏЀ-ӿء-ي\u0900-\u0963\u0980-\u09e3]{2,}",
    "digits of a date": r"\d(?:[-/\u2010\u2011／]\w| de | tháng )|(?:19|2[01])\d\d|[qh][1-4]"
    r"|[月월]|季度|분기|半年|반기",
    "counted year after": r",? (?:of )?(last|this|next) year\b(?!['’]s)",
    "counted year before": r"(?:\b(last|this|next) year,? (?:on |in |by )?(?:the )?"
    r"|([去昨今明来]年|작년|올해|내년)[的の ]?)$",
    "day before": rf"(?<![\w.:#$,])(?:(\d\d?){_ORDINAL}?\.?(?: ?[-–] ?| (?:to|a|al|bis|au) ))?"
    rf"(\d\d?){_ORDINAL}?(\.? | of | de |[-/]|)$",
    "day after": rf"\.?(?: the | |-)?(\d\d?){_ORDINAL}?(?:(?: ?[-–~] ?| (?:to|through|and|&) |/)(\d\d?){_ORDINAL}?"
    r"(?![\d:%/]| ?[ap]m\b|(?<=\d) (?!at|in|for|and|on|with|is|are|so)[a-z]))?(?![\dA-Za-z%]|[:.,]\d(?!\d{3}))",
    "year after": rf"\.?(?:,? |,| de | of |[-/])({_YEAR})(?!\d|-\d\d-)| ['’](\d\d)\b"
    r"|,? (1[0-8]\d\d)(?=[.,;)](?!\d)|$)",
    "part before": rf"\b({_PARTS})(?:[ -](?:of|de))?[ -]$",
    "lead": rf"\b(?:{vocabulary.LEADS_TO_PERIOD})[:*]{{0,3}} ~?$",
    "digit": r"\d",
    "period hint": r"[qh][1-4]|quarter|half|end|eoy|late|until|through",  # spares most lines two slow patterns
}
_CASE_IS_KNOWN = frozenset({"word", "ascii word", "digit", "digits of a date", "period hint"})


def _pattern(name: str) -> re.Pattern[str]:
    return compiled(_PATTERNS[name], 0 if name in _CASE_IS_KNOWN else re.IGNORECASE)


def _words_of(text: str) -> re.Pattern[str]:
    return _pattern("ascii word" if text.isascii() else "word")


def may_hold_date(text: str) -> bool:
    """A quick check, false for most texts that have none."""
    lower = text.lower()
    if _pattern("digits of a date").search(lower):
        return True
    return not _MONTH_NAMES.isdisjoint(_words_of(text).findall(lower))


def _ending_at(name: str, text: str, end: int) -> re.Match[str] | None:
    return _pattern(name).search(text, max(0, end - 24), end)


def written_dates(text: str) -> Iterator[Written]:
    """Everything shaped like a date, in no order; overlaps and impossible days included."""
    yield from (_with_counted_year(text, written) for written in _with_month_names(text))
    if _pattern("digit").search(text):
        yield from _numeric(text)
        yield from _periods(text) if _pattern("period hint").search(text.lower()) else ()
    if not text.isascii():
        yield from (_with_counted_year(text, written) for written in _cjk(text))
    if " tháng " in text:
        for found in _pattern("vietnamese").finditer(text):
            yield Written(*found.span(), int(found[3]) if found[3] else None, int(found[2]), int(found[1]))


def _with_counted_year(text: str, written: Written) -> Written:
    """Take in the words of "March 3 next year" and "明年3月3日"."""
    if written.year or (text.isascii() and "year" not in text.lower()):
        return written
    found = _pattern("counted year after").match(text, written.end) or _ending_at(
        "counted year before", text, written.start
    )
    ahead = vocabulary.YEARS_AHEAD.get(found[found.lastindex or 0].lower()) if found else None
    if found is None or ahead is None:
        return written
    start, end = min(found.start(), written.start), max(found.end(), written.end)
    return written._replace(start=start, end=end, years_ahead=ahead, doubtful=False)


def _numeric(text: str) -> Iterator[Written]:
    for found in _pattern("year first").finditer(text):
        yield Written(*found.span(), int(found[1]), int(found[3]), int(found[4]))
    for found in _pattern("year last").finditer(text):
        short = len(found[4]) == 2
        if found[2] == "/" or not short:
            yield _either_order(found, _year(found[4]))._replace(doubtful=short)
    for found in _pattern("no year").finditer(text):
        if found[2] == "/" or (found[2] == "-" and len(found[1] + found[3]) == 4):
            written = _either_order(found, None)._replace(doubtful=True)
            yield written._replace(day=int(found[4]), swappable=False) if found[4] else written
    for found in _pattern("year and month").finditer(text):
        year, month = int(found[1] or found[4]), int(found[2] or found[3])
        yield Written(*found.span(), year, month, precision="month", doubtful=True)


def _either_order(found: re.Match[str], year: int | None) -> Written:
    one, two = int(found[1]), int(found[3])
    if one > 12 or found[2] == ".":
        return Written(*found.span(), year, two, one)
    return Written(
        *found.span(), year, one, two, swappable=two <= 12 and one != two and (year is not None or found[2] == "/")
    )


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def _with_month_names(text: str) -> Iterator[Written]:
    for word in _words_of(text).finditer(text):
        if word[0].lower() in vocabulary.MONTHS:
            written = _day_and_month(text, word) or _month_alone(text, word)
            if written:
                yield written


def _day_and_month(text: str, word: re.Match[str]) -> Written | None:
    name = word[0].lower()
    before = _ending_at("day before", text, word.start())
    after = _pattern("day after").match(text, word.end()) if name in vocabulary.ENGLISH_MONTHS else None
    if after:
        start, end, days = word.start(), after.end(), [int(day) for day in after.groups() if day]
        if days[-1] < days[0]:
            end, days = after.end(1), days[:1]
    elif before:
        start, end, days = before.start(), word.end(), [int(day) for day in before.group(1, 2) if day]
    else:
        return None
    year, end = _year_after(text, end)
    is_a_word = name in vocabulary.TIED_MONTHS or word[0] in vocabulary.VERB_MONTHS
    if is_a_word and not year and not (before and before[3] in ("/", " de ")):
        return Written(start, end, None, vocabulary.MONTHS[name], days[-1], doubtful=True) if after else None
    return Written(start, end, year, vocabulary.MONTHS[name], days[-1])


def _month_alone(text: str, word: re.Match[str]) -> Written | None:
    name = word[0].lower()
    month = vocabulary.MONTHS[name]
    year, end = _year_after(text, word.end())
    if name in vocabulary.TIED_MONTHS and not (year and text[word.end()] == "/"):
        return None
    if part := _ending_at("part before", text, word.start()):
        return Written(part.start(), end, year, month, vocabulary.MONTH_PARTS.get(part[1].lower(), 31), "month")
    if year:
        return Written(word.start(), end, year, month, precision="month")
    if name in vocabulary.FURTHER_MONTHS:
        return None
    names_a_thing = text[end : end + 2] in ("'s", "’s") or text[end : end + 2].lstrip(" ").isupper()
    is_a_word = word[0] in vocabulary.VERB_MONTHS or (word[0].islower() and len(name) == 3)
    is_placed = _ending_at("lead", text, word.start()) or _pattern("counted year after").match(text, end)
    if is_placed and not is_a_word and not names_a_thing:
        return Written(word.start(), end, None, month, precision="month", doubtful=True)
    return None


def _year_after(text: str, end: int) -> tuple[int | None, int]:
    found = _pattern("year after").match(text, end)
    return (_year(found[1] or found[2] or found[3]), found.end()) if found else (None, end)


def _periods(text: str) -> Iterator[Written]:
    for found in _pattern("quarter").finditer(text):
        year = found[1] or found[4] or found[5]
        is_quarter = found[2] in "Qq"
        if year or (is_quarter and (found.start() < found.start(2) or _ending_at("lead", text, found.start()))):
            yield _period(found, year, int(found[3]), is_quarter)._replace(doubtful=not year)
    for found in _pattern("named period").finditer(text):
        if year := found[4] or found[5]:
            yield Written(*found.span(), int(year), 12, precision="year", doubtful=bool(found[5]))
        else:
            yield _period(found, found[3], vocabulary.COUNTS[found[1].lower()], found[2].lower() == "quarter")


def _period(found: re.Match[str], year: str | None, number: int, is_quarter: bool) -> Written:
    month = number * (3 if is_quarter else 6)
    return Written(*found.span(), _year(year) if year else None, month, precision="quarter" if is_quarter else "half")


def _cjk(text: str) -> Iterator[Written]:
    for found in _pattern("cjk").finditer(text):
        year, month, day, part = found.groups()
        written = Written(*found.span(), int(year) if year else None, number(month))
        if day:
            yield written._replace(day=number(day))
        else:
            last = vocabulary.MONTH_PARTS[part.strip()] if part else 31
            yield written._replace(day=last, precision="month", doubtful=not (year or part))
    for found in _pattern("cjk period").finditer(text):
        if found[4]:
            yield Written(*found.span(), int(found[4]), 12, precision="year")
        else:
            count = number(found[2]) if found[2] else 1 + (found[3] in "下하")
            yield _period(found, found[1], count, bool(found[2]))._replace(doubtful=not found[1])


def number(word: str) -> int:
    """A small number in digits, English or Chinese."""
    if word.isdecimal():
        return int(word)
    tens, ten, units = word.partition("十")
    if ten:
        return 10 * vocabulary.COUNTS.get(tens, 1) + vocabulary.COUNTS.get(units, 0)
    return vocabulary.COUNTS[word.casefold()]
