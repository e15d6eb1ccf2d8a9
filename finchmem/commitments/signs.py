"""What the words around a date say of it, whatever the calendar says."""

from enum import IntEnum

from finchmem.commitments import vocabulary as words
from finchmem.commitments.cues import (
    WEEKDAY,
    any_of,
    compiled,
    ends_with,
    has,
    is_bracketed,
    is_close,
    is_passive,
    past_verbs,
    pattern,
    plain,
    starts_with,
)
from finchmem.commitments.event_words import EVENTS
from finchmem.commitments.setting import Setting
from finchmem.text.tokens import CJK

_NEW_CLAUSE = r"[:：)）]\s|^ (?:when|because|after) "
_TITLE_AND_OUTLET = r"""(?:[^*\s]\*|["”》]|/[^\s()]*\)) ?(?:[—–-] |\()[A-Z][\w./&' -]{1,40}, $"""


class Pull(IntEnum):
    """How firmly the words make a date a commitment."""

    NONE = 0
    LOOSE = 1  # the sentence or its heading looks ahead
    BOUND = 2  # a plan or a limit is tied to this date
    DUE = 3  # a deadline, an expiry or a hold
    OPEN = 4  # and it is said to be outstanding


def pull(at: Setting) -> Pull:
    claimed = _claim(at)
    if claimed >= Pull.BOUND and has(words.OPEN, f"{at.sentence} {at.later[:60]}"):
        return Pull.OPEN
    if claimed >= Pull.BOUND and is_told_as_past(at):
        return Pull.LOOSE
    if claimed >= Pull.BOUND:
        return Pull.OPEN if at.line.box == "open" else claimed
    if _dates_a_task(at):
        return Pull.BOUND
    looks_ahead = has(words.AHEAD, at.sentence) or has(words.PLANNED, at.clause) or has(words.DUE, at.clause)
    return Pull.LOOSE if looks_ahead or under_plans(at) else Pull.NONE


def _claim(at: Setting) -> Pull:
    """The pull of the cues tied to this very date, before its tense is weighed."""
    at = at._replace(before=_own_words_before(at), after=_own_words_after(at))
    row_label = at.other_cells[0] if at.other_cells and len(at.other_cells[0]) < 30 else ""
    if (
        ends_with(words.DUE, at.before, words_between=3)
        or starts_with(words.DUE, at.after, words_between=0 if at.after.startswith((")", "）", ":")) else 1)
        or has(words.DUE, f"{at.column} {row_label}")
        or pattern(words.NEXT_LABEL, "", r" ?[:：]\s*$").search(at.before)
        or (ends_with(words.LASTS, at.before) and has(words.HOLDS, at.sentence_before))
    ):
        return Pull.DUE
    is_bound = (
        ends_with(words.LIMIT_BEFORE, at.before)
        or starts_with(words.LIMIT_AFTER, at.after)
        or ends_with(words.PLANNED, at.before, words_between=2)
        or ends_with(words.PLANNED_AT_ONCE, at.before)
        or starts_with(words.PLANNED_AFTER, at.after, words_between=3)
        or (starts_with(words.DUE, at.after, words_between=4) and not compiled(_NEW_CLAUSE).search(at.after))
        or (ends_with(words.MODALS, at.before, words_between=3) and not at.before.endswith(("( ", "（ ")))
        or has(words.PLAN_COLUMNS, at.column)
        or (ends_with("after", at.before) and bool(pattern(words.CHORES, r"(?:^\W*|to )").search(at.before)))
    )
    return Pull.BOUND if is_bound else Pull.NONE


def _own_words_before(at: Setting) -> str:
    """Without cues that are about something else, as in "expiry bug, DATE" and "Next steps (DATE)"."""
    outside, bracket, inside = at.before.replace("（", "(").rpartition("(")
    is_a_stamp = at.mention.year_written and not at.is_a_range
    if bracket and is_a_stamp and is_bracketed(at.before) and not ends_with(words.NAMES_ITS_DAY, outside):
        return inside
    is_about_a_fix = pattern(words.MENDED, r"^\W*").match(at.before) and ends_with("on em el", at.before)
    return "" if is_about_a_fix or _bounds_data(at.before) else _without_topics(at.before)


def _bounds_data(before: str) -> bool:
    """As in "rows before DATE", but not "keep the logs until DATE"."""
    edge = pattern(words.KEPT_DATA, "", rf" (?:[a-z]+ )?{any_of(words.LIMIT_BEFORE)} *$").search(before[-48:])
    return (
        bool(edge)
        and len(before.split()) <= 4
        and not any(has(cues, before) for cues in (words.HOLDS, words.MODALS, words.CHORES))
    )


def _own_words_after(at: Setting) -> str:
    is_a_month = at.mention.doubtful and at.mention.precision != "day"
    if (is_a_month and at.after.lstrip().startswith("(")) or (at.after.startswith((":", "：")) and opens_the_line(at)):
        return ""  # "hours for August (due DATE)"; the entry of a log
    if compiled(r" ?[(（][^)）]{12}").match(at.after) and past_verbs(at.after.lstrip(" (（")[:14]):
        return ""  # "DATE (listed the gate's owners)" tells what happened on that day
    inside, bracket, _ = at.after.replace("）", ")").partition(")")
    ends_an_aside = bracket and inside.strip() and "(" not in inside and is_bracketed(at.before)
    return _without_topics(inside if ends_an_aside else at.after)


def _without_topics(text: str) -> str:
    return (
        pattern(words.DUE, "", f" ?{any_of(words.MECHANISMS)}").sub("_", text) if has(words.MECHANISMS, text) else text
    )


def _dates_a_task(at: Setting) -> bool:
    """An unticked box, unless the date tells where the task came from."""
    is_an_aside = compiled(r"(?:\(|from|per|the|[a-z]ed)\s*$").search(at.sentence_before)
    may_be_a_count = at.mention.doubtful and not (opens_its_item(at) and has(f"[{CJK}]", at.after))
    return at.line.box == "open" and not (may_be_a_count or is_an_aside or past_verbs(at.clause))


def is_told_as_past(at: Setting) -> bool:
    """The clause is in a past tense, and no word of planning stands between that verb and the date."""
    if at.code:  # the key speaks for its value, whoever "tagged" or "marked" it
        return False
    verbs = past_verbs(at.before)
    if not verbs:
        own_words = compiled(r"[(（)）:]| and ").split(at.after.lstrip(":"))[0][:50]
        return not has(words.AHEAD, at.clause) and bool(past_verbs(own_words))
    since = at.before[verbs[-1].start() :]
    plans = any(has(cues, since) for cues in (words.AHEAD, words.PLANNED, words.DUE, "to"))
    is_passive_plan = pattern(words.STANDING_PLANS, "(?:was|were) ").match(since)
    return (verbs[-1][0] in words.PAST_AUXILIARIES and not is_passive_plan) or not plans


def under_plans(at: Setting) -> bool:
    return any(has(words.AHEAD_TITLES, title) for title in (at.column, *map(plain, at.line.titles[-2:])))


def is_record(at: Setting) -> bool:
    """The date says when something happened or was noted: "fixed on", "as of", "last run:"."""
    if has(words.RECORD_COLUMNS, at.column):
        return not (has(words.DUE, at.column) or has(words.PLANNED, at.column))
    if _is_a_dateline(at) or (pattern(words.RECORDS_AFTER, " ?").match(at.after) and _claim(at) < Pull.DUE):
        return True
    if (_cites_a_work(at) or _reads_a_clock(at)) and _claim(at) == Pull.NONE and not has(EVENTS, at.sentence):
        return True
    stands_alone = at.before.endswith("( ") and at.after.startswith(")") and at.mention.year_written
    is_an_aside = stands_alone and _claim(at) == Pull.NONE and not (follows_a_past_verb(at) or has("for", at.before))
    if at.before.strip() == "on" or is_an_aside:
        return is_told_as_past(at)
    cues = list(pattern(words.RECORDS).finditer(at.before))
    if not cues or not is_close(at.before[cues[-1].end() :]) or is_passive(at.before, cues[-1].start()):
        return False
    lead = at.before[: cues[-1].start()]
    is_a_plan = ends_with(words.PLANNED, lead, words_between=1) or ends_with(words.DUE, lead, words_between=1)
    is_a_limit = starts_with(words.DUE, at.after) or starts_with(words.LIMIT_AFTER, at.after)
    return not (is_a_plan or is_a_limit or (cues[-1][0] == "as of" and has("will", at.sentence_after)))


def _cites_a_work(at: Setting) -> bool:
    """As in "*Title* — Outlet, DATE": a title in quotes, italics or a link, its outlet, and a full date."""
    lead = at.line.text[max(0, at.mention.start - 60) : at.mention.start]
    return is_one_full_day(at) and bool(compiled(_TITLE_AND_OUTLET).search(lead))


def _reads_a_clock(at: Setting) -> bool:
    """Nobody plans for 01:04: a full date with an odd minute was copied from a clock."""
    return is_one_full_day(at) and bool(compiled(r" \d\d:(?!59)\d[1-46-9]\b").match(at.after))


def is_referred_to(at: Setting) -> bool:
    return bool(pattern(words.DETERMINERS, "", " +$").search(at.before[-12:]))


def follows_a_past_verb(at: Setting) -> bool:
    verbs = past_verbs(at.before)
    return bool(verbs) and is_close(at.before[verbs[-1].end() :])


def dates_the_text(at: Setting) -> bool:
    """An "updated DATE" or "checked DATE" label, or the "Date:" under a title."""
    is_labelled = (
        ends_with(words.WRITTEN, at.before) or starts_with(words.RECORDS_AFTER, at.after) or _is_a_dateline(at)
    )
    return at.mention.precision == "day" and not at.column and is_labelled and is_record(at)


def _is_a_dateline(at: Setting) -> bool:
    """ "Date: DATE" under a document's title. With a weekday or hours it is the day of an event."""
    if not (at.line.in_head and is_one_full_day(at)):
        return False
    is_an_event = compiled(rf"{WEEKDAY}|\d:\d\d ?[-–~] ?\d").search(at.sentence)
    is_labelled = pattern(words.DATELINE, r"^\W*", r" ?[:：]\s*$").match(at.before)
    return bool(is_labelled) and not is_an_event and _claim(at) == Pull.NONE


def is_one_full_day(at: Setting) -> bool:
    """A day with its year, and no range."""
    return at.mention.year_written and at.mention.precision == "day" and not at.is_a_range


def opens_the_line(at: Setting) -> bool:
    """A full date with no word before it, as in a log."""
    start = at.mention.start
    return is_one_full_day(at) and start < 24 and not compiled(r"[^\W\d]").search(at.line.text, 0, start)


def opens_its_item(at: Setting) -> bool:
    """No word stands before the date in its line or cell."""
    return not compiled(r"\w").search(at.earlier + at.sentence_before)


def is_timestamp(at: Setting) -> bool:
    """A full date with its minute, as a log writes it."""
    has_minute = "T" in at.written[10:11] or compiled(r" \d\d:\d\d(?![-–~]\d\d?:)").match(at.after)
    return bool(has_minute) and opens_the_line(at)


def is_background(at: Setting) -> bool:
    return bool(pattern(words.BACKGROUND, r"^\W{0,6}", r" ?[:：]").match(plain(at.line.text[:40])))
