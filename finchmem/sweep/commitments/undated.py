"""Promises that name no day, and so would never fall due: "revisit later"."""

import re

from finchmem.sweep.commitments import vocabulary as words
from finchmem.sweep.commitments.cues import any_of, has, pattern, plain
from finchmem.sweep.commitments.outline import Line

# What may stand before the verb of a promise, as against a description or a standing rule.
_LEAD = r"(?:^[\W\d]*|[.;:,(—–-]\W*|\b(?:will|we'll|i'll|let's|should|to|and|then|but|todo|can|may) )$"
_RULE_WORDS = "always never every each whenever don't do_not no_need only"


def may_promise(lower: str) -> bool:
    return any(stem in lower for stem in words.UNDATED_STEMS)


def undated_promise(line: Line) -> tuple[int, int] | None:
    """The columns of the words that put something off to no particular day."""
    lower = line.text[:2000].lower()
    if line.box == "ticked" or line.level or len(lower) != len(line.text[:2000]) or not may_promise(lower):
        return None
    for found in pattern(words.RETURN_TO, "", rf"[^.;!?|]{{0,50}}? (?P<time>{any_of(words.VAGUE_TIMES)})").finditer(
        lower
    ):
        before = lower[: found.start()]
        is_everyday = found[0].startswith(("decide", "follow", "recheck", "re-check")) and found["time"] in (
            "once",
            "when",
            "after",
        )
        if not is_everyday and re.search(_LEAD, before[-40:]) and _is_meant(before, lower):
            return found.span("time")
    phrase = pattern(words.UNDATED_PHRASES).search(lower)
    return phrase.span() if phrase and _is_meant(lower[: phrase.start()], lower) else None


def _is_meant(before: str, line: str) -> bool:
    """Not quoted, not a standing rule, and not ticked off."""
    is_quoted = before.count('"') % 2 or before.count("`") % 2 or before.count("“") > before.count("”")
    is_a_rule = has(_RULE_WORDS, plain(re.split(r"[.;]", before)[-1]))
    return not (is_quoted or is_a_rule or any(mark in line for mark in words.CLOSED_MARKS))
