"""Which of the six types a statement is."""

import re
from functools import cache

from finchmem.capture.kind_cues import TYPE_CUES

TYPES = ("fact", "preference", "decision", "constraint", "identity", "todo")
_CUE_WINDOW = 2000  # a statement shows its type early, and a pasted megabyte should cost no more than this


def classify(text: str) -> str:
    """The type whose cue comes first in order of precedence; "fact" where there is none."""
    for kind, english, chinese in TYPE_CUES:
        if has_cue(text, "|".join(english), "|".join(chinese)):
            return kind
    return "fact"


def has_cue(text: str, english: str, chinese: str) -> bool:
    """Whether `text` holds the `english` pattern as whole words, or the `chinese` one anywhere, in any case."""
    plain = text[:_CUE_WINDOW].strip().lower().replace("’", "'")
    if _compiled(rf"\b(?:{english})\b").search(plain):
        return True
    return not plain.isascii() and _compiled(chinese).search(plain) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)  # so that an English word beside a Han character is still a whole word
