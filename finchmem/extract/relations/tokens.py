"""From a sentence to tokens in which synonyms, cues and values each have one spelling."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from finchmem.extract.relations import chinese, grammar
from finchmem.extract.relations.values import Value, read_value
from finchmem.extract.relations.vocabulary import stem, vocabulary

_HAN = "\u3400-\u9fff"
_LETTER = rf"[^\W{_HAN}]"
_TOKEN = re.compile(
    rf"""(?P<han>[{_HAN}]+)
    |(?P<digits>\d{{4}}[-/]\d\d?(?:[-/]\d\d?)?(?!\d)|\d\d?:\d\d|\d{{1,3}}(?:,\d{{3}})+(?!\d)
        |\d++(?:\.(?:\d++|x\b))*+(?=(?:[a-zA-Z]{{1,4}})?(?![a-zA-Z_\d]))(?!(?i:fa)\b))
    |(?P<rate>(?<=[a-zA-Z\d])/(?=(?:s|sec|second|min|minute|h|hour|day|month)\b))
    |(?P<word>(?:(?<![\w.-])(?:--?(?=[a-zA-Z])|[~.]{{0,2}}/|[.@\#]))?{_LETTER}++
        (?:(?:[.@=]|://|:(?=[a-z])|/(?!(?:s|sec|min|hour|day)\b)|-(?=[\w-]{{1,40}}[./]\w)|'(?=[a-zA-Z])){_LETTER}++)*+
        (?:\+\+|\#)?)
    |(?P<mark>[,;:()?%$€£<>`—–\u2600-\u27bf\U0001f300-\U0001faff]|(?<=\s)-(?=\s)|(?<!\S)-(?=\d))""",
    re.VERBOSE,
)
_MARKS = {"<": "limit", ">": "minimum", "—": ";", "–": ";", ":": ",", "?": "maybe"}
_IDENTIFIER = re.compile(r"[/._@=#+:-]|[a-z][A-Z]|[A-Za-z]\d")
_NUMERALS = "".join([*chinese.DIGITS, *chinese.POWERS])
_HAN_NUMBER = re.compile(
    rf"(?<![周期拜统唯第])[{_NUMERALS}]{{1,12}}(?=[{chinese.MEASURES}])(?<!(?<![{_NUMERALS}])一(?=[次个]))|(?<=百分之)[{_NUMERALS}]{{1,4}}"
)
_HAN_CLOCK = re.compile(
    rf"({'|'.join(chinese.AFTERNOON + chinese.MORNING)})? ?(\d\d?) ?(?:点(半|\d\d?)?[分钟整]?|:(\d\d))"
)
_HAN_DATE = re.compile(r"(\d{4}) ?年 ?(\d\d?) ?月(?: ?(\d\d?) ?[日号])?")


class Token(NamedTuple):
    """A word, a mark or a value."""

    word: str  # lower case, after rewriting
    surface: str  # as it was written
    name: bool = False
    value: Value | None = None


def tokenize(sentence: str) -> list[Token]:
    """The tokens of one sentence."""
    if not sentence.isascii():
        sentence = _write_digits(sentence.replace("’", "'").replace("、", ","))
    return _rewrite(_read_values(list(_split(sentence))))


def _write_digits(text: str) -> str:
    text = _HAN_NUMBER.sub(lambda found: str(_han_number(found[0])), text)
    text = re.sub(r"百分之(\d{1,3})", r"\1%", text).replace("半小时", "30分钟").replace("半个小时", "30分钟")
    text = re.sub(r"(?<![\d.])(\d{1,9}(?:\.\d{1,4})?) ?万", lambda found: f"{float(found[1]) * 10_000:.0f}", text)
    text = _HAN_DATE.sub(lambda found: f" {'-'.join(filter(None, found.groups()))} ", text)
    return _HAN_CLOCK.sub(_han_clock, text)


def _han_number(numerals: str) -> int:
    total = digit = 0
    for numeral in numerals:
        if numeral in chinese.DIGITS:
            digit = digit * 10 + chinese.DIGITS[numeral]
        elif numeral == "万":
            total, digit = (total + digit) * chinese.POWERS[numeral], 0
        else:
            total, digit = total + (digit or 1) * chinese.POWERS[numeral], 0
    return total + digit


def _han_clock(found: re.Match[str]) -> str:
    hour = int(found[2])
    minute = 30 if found[3] == "半" else int(found[3] or found[4] or 0)
    return f" {hour + 12 if found[1] in chinese.AFTERNOON and hour < 12 else hour}:{minute:02} "


def _split(sentence: str) -> Iterator[Token]:
    in_code = False
    shouting = sentence.isupper()
    for i, found in enumerate(_TOKEN.finditer(sentence)):
        text = found[0]
        if found.lastgroup == "han":
            yield from _gloss(text)
        elif text == "`":
            in_code = not in_code
        elif text == "-":
            yield Token("minus" if sentence[found.end()].isdigit() else ";", text)
        elif found.lastgroup != "word":
            yield Token(_MARKS.get(text, text), text)
        elif "'" in text:
            yield from _expand(text, first=i == 0)
        else:
            capital = not shouting and (text[1:] != text[1:].lower() or (i > 0 and text[0].isupper()))
            word = "golang" if text == "Go" and i else "usa" if text == "US" else text.casefold()
            yield Token(word, text, in_code or capital or bool(_IDENTIFIER.search(text)))


def _expand(text: str, *, first: bool) -> Iterator[Token]:
    word = text.casefold()
    if word in grammar.CONTRACTIONS:
        yield from (Token(part, text) for part in grammar.CONTRACTIONS[word].split())
        return
    for ending, reading in grammar.CONTRACTED_ENDINGS.items():
        if word.endswith(ending):
            yield Token(word.removesuffix(ending) or word, text[: -len(ending)], text[0].isupper() and not first)
            yield Token(reading, ending)
            return
    yield Token(word, text)


def _gloss(run: str) -> Iterator[Token]:
    known = vocabulary()
    at = 0
    while at < len(run):
        size = next((n for n in range(known.longest_gloss, 1, -1) if run[at : at + n] in known.glosses), 1)
        text = run[at : at + size]
        yield from (Token(word.lower(), text, word.istitle()) for word in known.glosses.get(text, (text,)))
        at += size


def _read_values(tokens: list[Token]) -> list[Token]:
    words = [token.word for token in tokens]
    products = vocabulary().products
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        after_name = bool(result) and (result[-1].name or stem(result[-1].word) in products)
        value, size = read_value(words, at, after_name=after_name) or (None, 1)
        if value:
            surface = " ".join(token.surface for token in tokens[at : at + size]).replace(" %", "%").replace(" ,", ",")
            result.append(Token(f"{value.dimension} {' '.join(sorted(value.parts))}", surface, value=value))
        else:
            result.append(tokens[at])
        at += size
    return result


def _rewrite(tokens: list[Token]) -> list[Token]:
    known = vocabulary()
    stems = [stem(token.word) for token in tokens]
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        longest = min(known.longest_rewrite.get(stems[at], 0), len(tokens) - at)
        size = next((n for n in range(longest, 0, -1) if tuple(stems[at : at + n]) in known.rewrites), 0)
        if size and _is_noun_for_a_cue(stems, at, size):
            size = 0
        if size:
            surface = " ".join(token.surface for token in tokens[at : at + size])
            result += [Token(word, surface) for word in known.rewrites[tuple(stems[at : at + size])]]
        else:
            result.append(tokens[at])
        at += size or 1
    return result


def _is_noun_for_a_cue(stems: list[str], at: int, size: int) -> bool:
    """ "The recommendations service" recommends nothing."""
    reading = vocabulary().rewrites[tuple(stems[at : at + size])]
    return size == 1 and at > 0 and stems[at - 1] == "the" and reading[:1] in (("hedge",), ("must",), ("may",))
