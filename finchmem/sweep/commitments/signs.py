"""What the words around a date say of it, whatever the calendar says."""

from enum import IntEnum

from finchmem.sweep.commitments import vocabulary as words
from finchmem.sweep.commitments.cues import (
    WEEKDAY,
    compiled,
    ends_with,
    has,
    is_close,
    is_passive,
    is_quoted,
    past_verbs,
    pattern,
    plain,
    starts_with,
)
from finchmem.sweep.commitments.setting import DATE, Setting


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
    row_label = at.other_cells[0] if at.other_cells and len(at.other_cells[0]) < 30 else ""
    if (
        ends_with(words.DUE, at.before, words_between=3)
        or starts_with(words.DUE, at.after, words_between=1)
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
        or (starts_with(words.DUE, at.after, words_between=4) and not compiled(r"[:：)）]\s").search(at.after))
        or (ends_with(words.MODALS, at.before, words_between=3) and not at.before.endswith(("( ", "（ ")))
        or has(words.PLAN_COLUMNS, at.column)
    )
    return Pull.BOUND if is_bound else Pull.NONE


def _dates_a_task(at: Setting) -> bool:
    """An unticked box, unless the date tells where the task came from."""
    is_an_aside = compiled(r"(?:\(|from|[a-z]ed)\s*$").search(at.sentence_before)
    return at.line.box == "open" and not (at.mention.doubtful or is_an_aside or past_verbs(at.clause))


def is_told_as_past(at: Setting) -> bool:
    """The clause is in a past tense, and no word of planning stands between that verb and the date."""
    verbs = past_verbs(at.before)
    if not verbs:
        own_words = compiled(r"[(（)）:]| and ").split(at.after.lstrip(":"))[0][:50]
        return not has(words.AHEAD, at.clause) and bool(past_verbs(own_words))
    since = at.before[verbs[-1].start() :]
    plans = any(has(cues, since) for cues in (words.AHEAD, words.PLANNED, words.DUE, "to"))
    return verbs[-1][0] in words.PAST_AUXILIARIES or not plans


def under_plans(at: Setting) -> bool:
    return any(has(words.AHEAD_TITLES, title) for title in (at.column, *map(plain, at.line.titles[-2:])))


def is_record(at: Setting) -> bool:
    """The date says when something happened or was noted: "fixed on", "as of", "last run:"."""
    if has(words.RECORD_COLUMNS, at.column):
        return not (has(words.DUE, at.column) or has(words.PLANNED, at.column))
    is_bracketed = at.before.endswith("( ") and at.after.startswith(")") and at.mention.year_written
    is_an_aside = is_bracketed and _claim(at) == Pull.NONE and not (follows_a_past_verb(at) or has("for", at.before))
    if at.before.strip() == "on" or is_an_aside:
        return is_told_as_past(at)
    cues = list(pattern(words.RECORDS).finditer(at.before))
    if not cues or not is_close(at.before[cues[-1].end() :]) or is_passive(at.before, cues[-1].start()):
        return False
    lead = at.before[: cues[-1].start()]
    is_a_plan = ends_with(words.PLANNED, lead, words_between=1) or ends_with(words.DUE, lead, words_between=1)
    is_a_limit = starts_with(words.DUE, at.after) or starts_with(words.LIMIT_AFTER, at.after)
    return not (is_a_plan or is_a_limit or (cues[-1][0] == "as of" and has("will", at.sentence_after)))


def follows_a_past_verb(at: Setting) -> bool:
    verbs = past_verbs(at.before)
    return bool(verbs) and is_close(at.before[verbs[-1].end() :])


def dates_the_text(at: Setting) -> bool:
    """An "updated DATE" or "checked DATE" label."""
    return at.mention.precision == "day" and not at.column and ends_with(words.WRITTEN, at.before) and is_record(at)


def opens_the_line(at: Setting) -> bool:
    """A full date with no word before it, as in a log."""
    is_full = at.mention.year_written and at.mention.precision == "day" and at.mention.last_start == at.mention.start
    return is_full and at.mention.start < 24 and not compiled(r"[^\W\d]").search(at.line.text, 0, at.mention.start)


def is_timestamp(at: Setting) -> bool:
    return opens_the_line(at) and bool("T" in at.written[10:11] or compiled(r" \d\d:\d\d").match(at.after))


def is_background(at: Setting) -> bool:
    return bool(pattern(words.BACKGROUND, r"^\W{0,6}", r" ?[:：]").match(plain(at.line.text[:40])))


def is_a_count(at: Setting) -> bool:
    """Of a doubtful form: "Fig. 2/3", "10-15 min"."""
    counted = pattern(words.COUNT_AFTER, " ?").match(at.after) or ends_with(words.COUNT_BEFORE, at.before)
    numerator, _, denominator = at.written.partition("/")
    counted = counted or (numerator == denominator and not is_surely_a_day(at))
    return at.mention.precision == "day" and bool(counted) and not ends_with(words.DUE, at.before)


def is_surely_a_day(at: Setting) -> bool:
    """Of a doubtful form: a weekday, a column's title or a leading zero shows that 3/4 is a date."""
    weekday = compiled(rf"(?:{WEEKDAY})\W{{0,2}}{DATE}|{DATE}\W{{0,3}}(?:{WEEKDAY})").search(at.sentence)
    is_padded = compiled(r"(?:0\d/\d\d|\d\d?/0\d|\d\d?/\d\d?/\d\d)$").search(at.written)
    return bool(weekday or is_padded) or has(words.DATE_COLUMNS, at.column) or ends_with(words.DAY_BEFORE, at.before)


def is_specimen(at: Setting, firmness: Pull) -> bool:
    """An example, a value in code, or a day that comes round every year."""
    if at.code is not None and at.code.strip() and not _is_a_deadline_key(at.code):
        return True
    if has(words.INVENTED, at.sentence_before.rpartition(";")[2]) and not _is_about_real_work(at, firmness):
        return True
    if is_quoted(at.sentence_before) and has(words.QUOTES_A_VALUE, at.sentence):
        return True
    if ends_with(words.EVERY, at.before):
        return True
    if firmness >= Pull.BOUND:
        return firmness < Pull.DUE and has(words.RECURRING, at.before.rstrip())
    is_literal = at.code is not None or at.before.rstrip().endswith(("=", '"', "'"))
    recurs = has(words.RECURRING, at.before.rstrip()) or starts_with(words.RECURRING, at.after, words_between=1)
    is_a_value = has(words.VALUE, at.sentence_before) and not at.before.rstrip().endswith(" on")
    return is_literal or recurs or is_a_value or starts_with(words.VALUE_AFTER, at.after) or _names_a_thing(at)


def _names_a_thing(at: Setting) -> bool:
    """As in "the Q3 2026 roadmap"."""
    return (
        at.mention.precision != "day" and at.before.rstrip().endswith("the") and not has(words.PERIOD_END, at.written)
    )


def _is_a_deadline_key(code: str) -> bool:
    """`wake_on: DATE` is a note; `tool --until DATE` is a command."""
    is_a_key = code.rstrip(" \"'").endswith((":", "=")) and "--" not in code and len(code.split()) <= 3
    return is_a_key and any(has(cues, code) for cues in (words.DUE, words.PLANNED, words.LIMIT_BEFORE))


def _is_about_real_work(at: Setting, firmness: Pull) -> bool:
    """In "replace the mock by DATE" only the mock is made up."""
    introduces = has(words.EXAMPLE, at.sentence_before)
    is_limited = firmness >= Pull.BOUND and ends_with(words.LIMIT_BEFORE, at.before)
    return not introduces and (is_limited or has(words.CLEARS, at.sentence))
