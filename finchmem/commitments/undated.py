"""Promises that name no day, and so would never fall due: "revisit later"."""

from finchmem.commitments import vocabulary as words
from finchmem.commitments.cues import any_of, compiled, has, is_quoted, pattern, plain
from finchmem.commitments.outline import Line

_LONGEST_LINE = 2000
_STEMS = words.UNDATED_STEMS.split("|")


def may_promise(lower: str) -> bool:
    return any(map(lower.__contains__, _STEMS))


def undated_promise(line: Line) -> tuple[int, int] | None:
    """The columns of the words that put something off to no particular day."""
    lower = line.text[:_LONGEST_LINE].replace("İ", "i").lower()  # the one letter that would grow, and shift columns
    if line.box == "ticked" or line.level or not may_promise(lower):
        return None
    for found in pattern(words.RETURN_TO, "", rf"[^.;!?|]{{0,50}}? ({any_of(words.VAGUE_TIMES)})").finditer(lower):
        before = lower[: found.start()]
        opens_a_clause = compiled(r"(?:^\W*\d*|[.;:,(—–-])\W*$").search(before[-40:])
        if (opens_a_clause or pattern(words.LEADS_TO_PROMISE, "", " $").search(before)) and _is_meant(before, lower):
            return found.span(1)
    phrase = pattern(words.UNDATED_PHRASES).search(lower)
    return phrase.span() if phrase and _is_meant(lower[: phrase.start()], lower) else None


def _is_meant(before: str, line: str) -> bool:
    """Not quoted, not a standing rule, and not ticked off."""
    is_a_rule = has(words.STANDING_RULE, plain(compiled("[.;]").split(before)[-1]))
    is_ticked = any(mark in line for mark in words.CLOSED_MARKS)
    return not (is_quoted(before) or before.count("`") % 2 or is_a_rule or is_ticked)
