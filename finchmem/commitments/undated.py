"""Commitments that name no day, and so would never fall due: "revisit later"."""

from finchmem.commitments.closed import MARK
from finchmem.commitments.context import is_quoted, plain
from finchmem.commitments.lines import Line
from finchmem.text.phrases import Rule, compiled, lowered

_PUT_OFF = Rule(
    "something to return to at a vague time",
    r"(?:revisit|re-?evaluate|reassess|reconsider|circle back|come back to|check back|revisitar|reavaliar)\b"
    r"[^.;!?|]{0,50}? (?P<when>later|some ?day|sometime|eventually|at some point|down the (?:road|line)"
    r"|in (?:the )?future|soon|once|when|after|next (?:week|month|quarter|year|sprint)"
    r"|in (?:a few|a couple of|a|one|two|three|six|\d+) (?:day|week|month)s?|depois|mais tarde)",
    "Revisit once traffic picks up.",
    "We revisited it later.",
)
_LEADS_TO_PROMISE = Rule(
    "what stands before a promise, as against a description",
    r"(?:will|'ll|let's|should|to|and|then|but|todo|can|may) $|(?:^\W*\d*|[.;:,(—–-])\W*$",
    "We will ",
    "Users ",
)
_NO_DAY = Rule(
    "a set phrase for no particular day",
    r"until further notice|(?:decide|follow up) later"
    r"|(?:[以之日][后後]|改天|回头|稍后)再(?:[说說看议議]|[评評]估|[决決]定|[讨討][论論])"
    r"|나중에 (?:다시|재검토)|추후 재?검토",
    "Paused until further notice",
)
_STANDING_RULE = Rule(
    "a standing rule, which promises nothing",
    "always|never|every|each|whenever|don't|do not|no need|only",
    "Always ask.",
)
# Every undated commitment holds one of these, so most texts need no pattern.
_PIECES = (
    "revisit", "evaluate", "reassess", "reconsider", " back", "reavaliar", "further notice", " later",
    "再", "나중에", "추후",
)  # fmt: skip
_LONGEST_LINE = 2000


def may_be_undated(lower: str) -> bool:
    return any(map(lower.__contains__, _PIECES))


def undated_span(line: Line) -> tuple[int, int] | None:
    """The columns of the words that put something off to no particular day."""
    lower = lowered(line.text[:_LONGEST_LINE])
    if line.box == "ticked" or line.level or not may_be_undated(lower) or compiled(MARK).search(lower):
        return None
    for found in _PUT_OFF.finditer(lower):
        before = lower[: found.start()]
        if _LEADS_TO_PROMISE.search(before[-40:]) and _is_meant(before):
            return found.span("when")
    phrase = _NO_DAY.search(lower)
    return phrase.span() if phrase and _is_meant(lower[: phrase.start()]) else None


def _is_meant(before: str) -> bool:
    is_a_rule = _STANDING_RULE.found_in(plain(compiled("[.;]").split(before)[-1]))
    return not (is_quoted(before) or before.count("`") % 2 or is_a_rule)
