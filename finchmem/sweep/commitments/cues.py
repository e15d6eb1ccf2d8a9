"""The vocabularies as patterns, compiled on first use. They match text that `plain` has prepared."""

import re
from functools import cache

from finchmem.sweep.commitments import vocabulary
from finchmem.text.date_words import WEEKDAYS

_EDGE = "a-zà-ÿ"
# What may stand between a cue and its date without parting them.
_GAP = (
    r"(?:[\s:：(（\[~≈=@,—–\-于於在是为為]|\b(?:on|at|in|the|around|about|approx\.?|roughly|em|el|am|le|eod|noon|"
    rf"midnight|{'|'.join(WEEKDAYS)})\b|\d\d?(?::\d\d)? ?[ap]m\b|\d\d?:\d\d){{0,8}}"
)
_PLAIN = str.maketrans({"*": "", "`": "", "_": " ", "’": "'", "\0": " ", "\ufe0f": ""})


def plain(text: str) -> str:
    """Lower case, without emphasis marks."""
    return text.lower().translate(_PLAIN)


@cache
def any_of(entries: str) -> str:
    """A vocabulary as one alternation."""
    phrases = [entry.replace("_", " ") for entry in entries.split()]
    latin = "|".join(phrase for phrase in phrases if max(phrase) < "\u3000" and phrase not in ("n't", "'ll"))
    joined = [phrase for phrase in phrases if max(phrase) >= "\u3000" or phrase in ("n't", "'ll")]
    return "(?:" + "|".join([f"(?<![{_EDGE}])(?:{latin})(?![{_EDGE}])"] * bool(latin) + joined) + ")"


@cache
def pattern(entries: str, prefix: str = "", suffix: str = "") -> re.Pattern[str]:
    return re.compile(prefix + any_of(entries) + suffix)


def has(entries: str, text: str) -> bool:
    return bool(text and pattern(entries).search(text))


def ends_with(entries: str, text: str, *, words_between: int = 0) -> bool:
    """Whether a cue leads up to the end of `text`, where the date stands."""
    for cue in pattern(entries).finditer(text, max(0, len(text) - 80)):
        if is_close(text[cue.end() :], words_between):
            return True
    return False


def starts_with(entries: str, text: str, *, words_between: int = 0) -> bool:
    cue = pattern(entries).search(text, 0, 80)
    return cue is not None and is_close(text[: cue.start()], words_between)


def is_close(between: str, words: int = 0) -> bool:
    """Whether at most so many words stand between a cue and a date. Two CJK characters count as one."""
    rest = _compiled(_GAP).sub(lambda gap: " " if gap[0] else "", between)
    return len(_compiled(r"[^\s\u3000-\ud7af]+|[\u3000-\ud7af]{1,2}").findall(rest)) <= words


def past_verbs(text: str) -> list[re.Match[str]]:
    """Verbs in a past tense. A participle that is passive or describes a state is none."""
    return [
        verb
        for verb in pattern(vocabulary.PAST + r" [a-z]{1,20}[a-df-z]ed agreed").finditer(text)
        if not pattern(vocabulary.NOT_PAST).fullmatch(verb[0])
        and not pattern(vocabulary.PASSIVE, "", r" (?:[a-z]+ly |all |now |not |re-|auto-)?$").search(
            text, max(0, verb.start() - 24), verb.start()
        )
    ]


_compiled = cache(re.compile)
