"""Whether a doubtful form, such as 3/4 or a bare month, has enough to speak for it."""

from finchmem.commitments import events, signs
from finchmem.commitments import vocabulary as words
from finchmem.commitments.anchors import SEASON, SOON, Anchor
from finchmem.commitments.cues import WEEKDAY, compiled, ends_with, has, past_verbs, pattern, starts_with
from finchmem.commitments.setting import DATE, Setting
from finchmem.commitments.signs import Pull
from finchmem.text.tokens import CJK


def is_a_date(at: Setting, ahead: int, anchor: Anchor, firmness: Pull) -> bool:
    if at.mention.precision != "day":
        return _is_a_period(at, ahead, anchor, firmness)
    if _is_a_count(at) or (ends_with(words.AIMS, at.before) and _is_like_a_score(at) and not _is_surely_a_day(at)):
        return False
    if firmness >= Pull.BOUND or _is_surely_a_day(at):
        return True
    if "/" not in at.written:
        return False
    if events.counts_down(at) or (ahead < 0 and not anchor.exact and events.follows_an_event(at)):
        return True
    if ahead > 0 and anchor.trusted and _is_a_cjk_day(at):
        return True
    return 0 < ahead <= SOON and _reads_as_a_day(at, anchor, firmness)


def _is_a_period(at: Setting, ahead: int, anchor: Anchor, firmness: Pull) -> bool:
    if anchor.grows and at.written.isalpha() and ends_with("in from", at.before):
        return ends_with(words.DUE, at.before)  # long prose names months as seasons
    if firmness >= Pull.BOUND:
        return True
    is_announced = anchor.exact and ahead <= SEASON and ends_with("in", at.before) and not past_verbs(at.sentence)
    return at.written[0].isalpha() and ahead > 0 and (firmness == Pull.LOOSE or is_announced)


def _is_a_cjk_day(at: Setting) -> bool:
    """Chinese and Korean plans give a span, or open an item, with a bare month and day."""
    if not has(f"[{CJK}]", at.line.text[:200]) or past_verbs(at.sentence):
        return False
    if not signs.opens_its_item(at):
        return at.is_a_range
    month, day = map(int, compiled(r"\d+").findall(at.written)[:2])
    is_a_log_entry = at.after.startswith((":", "：")) and not signs.under_plans(at)
    return not is_a_log_entry and (at.is_a_range or (bool(at.after.strip()) and not _is_a_fraction(month, day)))


def _reads_as_a_day(at: Setting, anchor: Anchor, firmness: Pull) -> bool:
    """Of a form that would fall in the coming weeks."""
    if anchor.exact and has(f"[{CJK}]", at.sentence):  # Chinese and Korean notes write most days this way
        return True
    if compiled(" [a-z]").match(at.after) and not starts_with(words.DAY_AFTER, at.after):
        return False
    ends_a_note = anchor.exact and not at.after.strip() and not (past_verbs(at.clause) or at.column)
    return firmness == Pull.LOOSE or events.follows_an_event(at) or (ends_a_note and not _is_like_a_score(at))


def _is_a_count(at: Setting) -> bool:
    """As in "Fig. 2/3", "10-15 min"."""
    counted = pattern(words.COUNT_AFTER, " ?").match(at.after) or ends_with(words.COUNT_BEFORE, at.before)
    numerator, _, denominator = at.written.partition("/")
    counted = counted or (numerator == denominator and not _is_surely_a_day(at))
    return bool(counted) and not ends_with(words.DUE, at.before)


def _is_like_a_score(at: Setting) -> bool:
    """Out of a round number, one short of the whole, or a number with nothing before it."""
    part, whole = map(int, compiled(r"\d+").findall(at.written)[:2])
    is_bare = not compiled(r"[a-z] +~?$").search(at.before)
    return is_bare or _is_a_fraction(part, whole)


def _is_a_fraction(part: int, whole: int) -> bool:
    return part < whole and (whole in (2, 3, 4, 5, 8, 10) or whole - part == 1)


def _is_surely_a_day(at: Setting) -> bool:
    """A weekday, a column's title or a leading zero shows that 3/4 is a date."""
    weekday = compiled(rf"(?:{WEEKDAY})\W{{0,2}}{DATE}|{DATE}\W{{0,3}}(?:{WEEKDAY})").search(at.sentence)
    is_padded = compiled(r"(?:0\d/\d\d|\d\d?/0\d|\d\d?/\d\d?/\d\d)$").search(at.written)
    return bool(weekday or is_padded) or has(words.DATE_COLUMNS, at.column) or ends_with(words.DAY_BEFORE, at.before)
