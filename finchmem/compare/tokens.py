"""From a sentence to tokens in which synonyms, cues and values each have one spelling."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from finchmem.compare import chinese, grammar
from finchmem.compare.values import Value, read_value
from finchmem.compare.vocabulary import stem, vocabulary

# A template: `_token_pattern` fills it in.
_TOKEN = r"""(?P<han>{han})
    |(?P<digits>\d{{4}}[-/]\d\d?(?:[-/]\d\d?)?(?!\d)|\d\d?:\d\d|\d{{1,3}}(?:,\d{{3}})+(?!\d)
        |\d++(?:\.(?:\d++|x\b))*+(?=(?:[a-zA-Z]{{1,4}})?(?![a-zA-Z_\d]))(?!(?i:fa)\b))
    |(?P<rate>(?<=[a-zA-Z\d])/(?=(?:s|sec|second|min|minute|h|hour|day|month)\b))
    |(?P<word>(?:(?<![\w.-])(?:(?:--?(?=[a-zA-Z])|[@\#])(?:{letter}++-(?={letter}))*+|[~.]{{0,2}}/|\.))?{letter}++
        (?:(?:[.@=]|://|:(?=[a-z])|/(?!(?:s|sec|min|hour|day)\b)|-(?=[\w-]{{1,40}}[./]\w|[a-z-]{{0,30}}\d|[a-zA-Z](?![\w-]))
        |'(?=[a-zA-Z])){letter}++)*+
        (?:\+\+|\#)?)
    |(?P<mark>[,;:()?%$€£<>`—–\u2600-\u27bf\U0001f300-\U0001faff]|(?<=\s)-(?=\s)|(?<!\S)-(?=\d))"""
_MARKS = {"<": "limit", ">": "minimum", "—": ";", "–": ";", ":": ",", "?": "maybe"}
_IDENTIFIER = re.compile(r"[/._@=#+:-]|[a-z][A-Z]|[A-Za-z]\d")
_NUMERALS = "".join([*chinese.DIGITS, *chinese.POWERS])
_HAN_NUMBER = (
    rf"(?<![周期拜统唯第])[{_NUMERALS}]{{1,12}}(?=[{chinese.MEASURES}])(?<!(?<![{_NUMERALS}])一(?=[次个]))"
    rf"|(?<=百分之)[{_NUMERALS}]{{1,4}}"
)
_HAN_CLOCK = rf"({'|'.join(chinese.AFTERNOON + chinese.MORNING)})? ?(\d\d?) ?(?:点(半|\d\d?)?[分钟整]?|:(\d\d))"
_HAN_DATE = r"(\d{4}) ?年 ?(\d\d?) ?月(?: ?(\d\d?) ?[日号])?"


class Token(NamedTuple):
    """A word, a mark or a value."""

    word: str  # lower case, after rewriting
    surface: str  # as it was written
    name: bool = False
    value: Value | None = None


def tokenize(sentence: str) -> tuple[list[Token], tuple[str, ...]]:
    """The tokens of one sentence, and its stems from before any rewriting."""
    sentence = sentence.replace("’", "'").replace("、", ",")
    has_han = not sentence.isascii() and any("\u3400" <= char <= "\u9fff" for char in sentence)
    tokens = _read_values(list(_split(_write_digits(sentence) if has_han else sentence, _token_pattern(has_han))))
    stems = tuple(stem(token.word) for token in tokens)
    return _rewrite(tokens, stems), stems


@cache
def _token_pattern(has_han: bool) -> re.Pattern[str]:
    """The range of Chinese characters is slow to compile, so other text does without it."""
    han, letter = ("[\u3400-\u9fff]+", "[^\\W\u3400-\u9fff]") if has_han else ("(?!)", r"\w")
    return re.compile(_TOKEN.format(han=han, letter=letter), re.VERBOSE)


def _write_digits(text: str) -> str:
    """Chinese numerals, dates and times in the form that `read_value` takes."""
    text = re.sub(_HAN_NUMBER, lambda found: str(_han_number(found[0])), text)
    text = re.sub(r"百分之(\d{1,3})", r"\1%", text).replace("半小时", "30分钟").replace("半个小时", "30分钟")
    text = re.sub(r"(?<![\d.])(\d{1,9}(?:\.\d{1,4})?) ?万", lambda found: f"{float(found[1]) * 10_000:.0f}", text)
    text = re.sub(_HAN_DATE, lambda found: f" {'-'.join(filter(None, found.groups()))} ", text)
    return re.sub(_HAN_CLOCK, _han_clock, text)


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


def _split(sentence: str, pattern: re.Pattern[str]) -> Iterator[Token]:
    in_code = False
    shouting = sentence.isascii() and sentence.isupper()
    for i, found in enumerate(pattern.finditer(sentence)):
        text = found[0]
        if found.lastgroup == "han":
            yield from _gloss(text)
        elif text == "`":
            in_code = not in_code
        elif text == "-":
            yield Token("minus" if sentence[found.end()].isdigit() else ";", text)
        elif found.lastgroup != "word":
            yield Token(_MARKS.get(text, text), text)
        elif len(text) == 1 and text.isascii() and text.isalpha() and _is_letter(sentence, found.start()):
            yield Token(text.upper(), text, name=True)
        elif "'" in text:
            yield from _expand(text, first=i == 0)
        else:
            capital = not shouting and (text[1:] != text[1:].lower() or (i > 0 and text[0].isupper()))
            word = "golang" if text == "Go" and i else "usa" if text == "US" else text.casefold()
            yield Token(word, text, in_code or capital or bool(_IDENTIFIER.search(text)))


def _is_letter(sentence: str, at: int) -> bool:
    """Whether a lone letter names something, as in "plan A" and "cluster a is down", and is no word or unit."""
    letter = sentence[at]
    before = "".join(sentence[max(at - 16, 0) : at].lower().split()[-1:])
    after = "".join(sentence[at + 1 : at + 16].split()[:1])
    labelled = stem(before) in vocabulary().labels
    if letter == "I":
        return labelled and (after in grammar.NEVER_AFTER_AN_ARTICLE or after[-1:] in "s.,")
    if letter == "A" and before[-1:].isalnum() and not (sentence.isascii() and sentence.isupper()):
        return True
    if letter in "aA":
        alone = after[:1] in ".,;:)" or after in grammar.NEVER_AFTER_AN_ARTICLE
        return at > 0 and (alone or (labelled and after.endswith("s")))
    is_word = letter in "iu" or sentence[at : at + 2] in ("e-", "E-") or before.endswith("/")
    return not (is_word or before[-1:].isdigit() or before == "os")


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


def _rewrite(tokens: list[Token], stems: tuple[str, ...]) -> list[Token]:
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        if found := _phrase_at(tokens, stems, at):
            reading, size = found
            surface = " ".join(token.surface for token in tokens[at : at + size])
            result += [Token(word, surface) for word in reading]
            at += size
        else:
            result.append(tokens[at])
            at += 1
    return result


def _phrase_at(tokens: list[Token], stems: tuple[str, ...], at: int) -> tuple[tuple[str, ...], int] | None:
    """The reading of the longest known phrase that starts here, and its length."""
    known = vocabulary()
    for size in range(min(known.longest_rewrite.get(stems[at], 0), len(tokens) - at), 0, -1):
        for rewrite in known.rewrites.get(stems[at : at + size], ()):
            as_listed = {token.word for token in tokens[at : at + size]}.issuperset(rewrite.fixed)
            if as_listed and not (size == 1 and _is_plain_word(tokens, at, rewrite.reading)):
                return rewrite.reading, size
    return None


def _is_plain_word(tokens: list[Token], at: int, reading: tuple[str, ...]) -> bool:
    """Whether a cue is an ordinary word here, as in "the recommendations service", "2 switches", "stop the job"."""
    if tokens[at].word == "stop":
        return not any(token.word.endswith("ing") for token in tokens[at + 1 : at + 2])
    if not reading or reading[0] not in ("hedge", "must", "may", "maybe", "change", "drop"):
        return False
    if not at:
        return tokens[at].word.endswith("s") and tokens[at].word not in ("always", "sometimes", "perhaps", "needs")
    counted = reading[0] == "change" and bool(tokens[at - 1].value) and tokens[at].word.endswith("s")
    return counted or tokens[at - 1].word == "the"
