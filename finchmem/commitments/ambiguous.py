"""Whether a form that may be no date at all, such as 3/4 or a bare month, has enough to speak for it."""

from finchmem.commitments import events
from finchmem.commitments.context import DATE, WEEKDAY, Context
from finchmem.commitments.strength import DUE, Strength, is_under_plans
from finchmem.commitments.writing_day import SEASON, SOON, WritingDay
from finchmem.text.phrases import Rule, compiled
from finchmem.text.tense import past_verbs
from finchmem.text.words import CJK

_COUNT_BEFORE = Rule(
    "a count follows",
    r"fig\.?|figure|step|phase|part|page|day|week|round|reach(?:es)?|score[a-z]*|rating|rated|ratio|passed|[≥≤<>]"
    r"|progress|confidence|priority|severity|coverage|tests?|at|[评評]分|[进進]度|점수",
    "will reach 8/10",
)
_COUNT_AFTER = Rule(
    "what was counted",
    r"^ ?(?:(?:test|item|task|check|min|minute|hour|day|week|point|star|step|file)s?|pass(?:ed|es|ing)?"
    r"|fail(?:ed|ing)?|done|complete|of|times|[天分次个個篇项項개점]|通[过過])",
    " tests pass",
)
_AIM = Rule("an aim, which is a score as often as a day", "expected|target|goal|目[标標]|목표", "target 8/10")
_DAY_BEFORE = Rule("a day follows", "on|today|dia|今天|日期|[從从於于]", "今天 3/13 是追蹤日")
_DAY_AFTER = Rule(
    "a word that may follow a day, and is nothing counted", "if|unless|with|at|to|and|or|for|about", "6/12 if quiet"
)
_DATE_COLUMN = Rule("a column of dates", "dates?|when|day|data|fecha|datum|дата|日期|[时時][间間]|날짜", "Start date")


def is_a_date(at: Context, ahead: int, writing: WritingDay, strength: Strength) -> bool:
    """`ahead` is how many days after the writing it would fall."""
    if not at.is_a_day:
        return _is_a_period(at, ahead, writing, strength)
    if _is_a_count(at) or (at.follows(_AIM) and _is_like_a_score(at) and not _is_surely_a_day(at)):
        return False
    if strength >= Strength.BOUND or _is_surely_a_day(at):
        return True
    if "/" not in at.written:
        return False
    if events.counts_down(at) or (ahead < 0 and not writing.exact and _follows_an_event(at)):
        return True
    if ahead > 0 and writing.trusted and _is_a_cjk_day(at):
        return True
    return 0 < ahead <= SOON and _reads_as_a_day(at, writing, strength)


def _is_a_period(at: Context, ahead: int, writing: WritingDay, strength: Strength) -> bool:
    if writing.grows and at.written.isalpha() and at.follows_word("in", "from"):
        return at.follows(DUE)  # long prose names months as seasons
    if strength >= Strength.BOUND:
        return True
    is_announced = writing.exact and ahead <= SEASON and at.follows_word("in") and not past_verbs(at.sentence)
    return at.written[0].isalpha() and ahead > 0 and (strength == Strength.LOOSE or is_announced)


def _is_a_cjk_day(at: Context) -> bool:
    """Chinese and Korean plans give a span, or open an item, with a bare month and day."""
    if not _has_cjk(at.line.text[:200]) or past_verbs(at.sentence):
        return False
    if not at.opens_its_item:
        return at.is_a_range
    is_a_log_entry = at.after.startswith((":", "：")) and not is_under_plans(at)
    return not is_a_log_entry and (at.is_a_range or (bool(at.after.strip()) and not _is_a_fraction(at)))


def _reads_as_a_day(at: Context, writing: WritingDay, strength: Strength) -> bool:
    """Of a form that would fall in the coming weeks."""
    if writing.exact and _has_cjk(at.sentence):  # Chinese and Korean notes write most days this way
        return True
    if compiled(" [a-z]").match(at.after) and not at.precedes(_DAY_AFTER):
        return False
    ends_a_note = writing.exact and not at.after.strip() and not (past_verbs(at.clause) or at.column)
    return strength == Strength.LOOSE or _follows_an_event(at) or (ends_a_note and not _is_like_a_score(at))


def _has_cjk(text: str) -> bool:
    return not text.isascii() and bool(compiled(f"[{CJK}]").search(text))


def _follows_an_event(at: Context) -> bool:
    """As in "demo 6/12" and "chase 6/12"."""
    return at.follows(events.EVENT) or at.follows(events.TASK)


def _is_a_count(at: Context) -> bool:
    """As in "Fig. 2/3", "10-15 min" and "6/6"."""
    part, _, whole = at.written.partition("/")
    is_all = part == whole and not _is_surely_a_day(at)
    return (is_all or _COUNT_AFTER.found_in(at.after) or at.follows(_COUNT_BEFORE)) and not at.follows(DUE)


def _is_like_a_score(at: Context) -> bool:
    return _is_a_fraction(at) or not compiled(r"[a-z] +~?$").search(at.before)


def _is_a_fraction(at: Context) -> bool:
    """Out of a round number, or one short of the whole."""
    numbers = [int(number) for number in compiled(r"\d+").findall(at.written)]
    part, whole = [*numbers, 0, 0][:2]
    return part < whole and (whole in (2, 3, 4, 5, 8, 10) or whole - part == 1)


def _is_surely_a_day(at: Context) -> bool:
    """A weekday, a column's title or a leading zero shows that 3/4 is a date."""
    weekday = compiled(rf"(?:{WEEKDAY})\W{{0,2}}{DATE}|{DATE}\W{{0,3}}(?:{WEEKDAY})").search(at.sentence)
    is_padded = compiled(r"(?:0\d/\d\d|\d\d?/0\d|\d\d?/\d\d?/\d\d)$").search(at.written)
    return bool(weekday or is_padded) or _DATE_COLUMN.found_in(at.column) or at.follows(_DAY_BEFORE)
