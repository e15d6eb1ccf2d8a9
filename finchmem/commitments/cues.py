"""The vocabularies as patterns, compiled on first use. They match text that `plain` has prepared."""

import re
from functools import cache

from finchmem.commitments import vocabulary
from finchmem.text.date_words import WEEKDAYS

_LETTER = "a-zà-ÿ"
WEEKDAY = (
    rf"\b(?:{'|'.join(WEEKDAYS)}|(?:segunda|terça|quarta|quinta|sexta)(?:-feira)?|sábado|domingo)\b"
    r"|[월화수목금토일]요일|(?:周|週|星期)[一二三四五六日天]|[(（][一二三四五六日월화수목금토일][)）]"
)
# What may stand between a cue and its date without parting them.
_GAP = (
    rf"(?:{WEEKDAY}|[:=] ?[\"']|\d\d?(?::\d\d)? ?[ap]m\b|\d\d?:\d\d|[\s:：()（）\[~≈=@,—–\-于於在是为為约約]"
    r"|\b(?:on|at|in|the|around|about|approx|roughly|today|em|dia|el|am|le|eod|noon|midnight)\b)+"
)
_WORD = r"[^\s\u3000-\ud7af]+|[\u3000-\ud7af]{1,2}"
_PLAIN = str.maketrans({"*": "", "`": "", "_": " ", "’": "'", "\ufe0f": ""})
_REACH = 80

compiled = cache(re.compile)


def plain(text: str) -> str:
    """Lower case, without emphasis marks."""
    return text.lower().translate(_PLAIN)


@cache
def any_of(entries: str) -> str:
    """A vocabulary as one alternation."""
    whole_words: list[str] = []
    others: list[str] = []
    for entry in entries.split():
        is_a_word = max(entry) < "\u2000" and entry not in ("n't", "'ll")
        (whole_words if is_a_word else others).append(entry.replace("_", " "))
    if whole_words:
        others.insert(0, f"(?<![{_LETTER}])(?:{'|'.join(whole_words)})(?![{_LETTER}])")
    return f"(?:{'|'.join(others)})"


@cache
def pattern(entries: str, prefix: str = "", suffix: str = "") -> re.Pattern[str]:
    return re.compile(prefix + any_of(entries) + suffix)


def has(entries: str, text: str) -> bool:
    return bool(text and pattern(entries).search(text))


def ends_with(entries: str, text: str, *, words_between: int = 0) -> bool:
    """Whether a cue leads up to the end of `text`, where the date stands."""
    cues = pattern(entries).finditer(text, max(0, len(text) - _REACH))
    return any(is_close(text[cue.end() :], words_between) for cue in cues)


def starts_with(entries: str, text: str, *, words_between: int = 0) -> bool:
    cue = pattern(entries).search(text, 0, _REACH)
    return cue is not None and is_close(text[: cue.start()], words_between)


def is_close(between: str, words: int = 0) -> bool:
    """Whether at most so many words stand between a cue and a date. Two CJK characters count as one."""
    return len(compiled(_WORD).findall(compiled(_GAP).sub(" ", between))) <= words


def past_verbs(text: str) -> list[re.Match[str]]:
    """Verbs in a past tense. A participle that is passive or describes a state is none."""
    return [
        verb
        for verb in pattern(vocabulary.PAST).finditer(text)
        if not pattern(vocabulary.NOT_PAST).fullmatch(verb[0]) and not is_passive(text, verb.start())
    ]


def is_passive(text: str, verb_start: int) -> bool:
    helper = pattern(vocabulary.PASSIVE, "", r" (?:[a-z]+ly |all |now |not |re-|auto-|[a-z]+ed (?:and|or) )?$")
    return bool(helper.search(text, max(0, verb_start - 32), verb_start))


def is_bracketed(before: str) -> bool:
    """Whether a bracket is open at the end of `before`."""
    return before.count("(") + before.count("（") > before.count(")") + before.count("）")


def is_quoted(before: str) -> bool:
    """Whether a quotation is open at the end of `before`."""
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")
