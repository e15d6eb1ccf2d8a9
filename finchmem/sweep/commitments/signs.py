"""What the words around a date say of it, whatever the calendar says."""

import re
from enum import IntEnum

from finchmem.sweep.commitments import vocabulary as words
from finchmem.sweep.commitments.cues import ends_with, has, is_close, past_verbs, pattern, plain, starts_with
from finchmem.sweep.commitments.setting import CLAUSE_END, DATE, Setting


class Pull(IntEnum):
    """How firmly the words make a date a commitment."""

    NONE = 0
    LOOSE = 1  # the sentence or its heading looks ahead
    BOUND = 2  # a plan or a limit is tied to this date
    DUE = 3  # a deadline, an expiry or a hold
    OPEN = 4  # and it is said to be outstanding


_LASTS = r"until till til through thru até hasta 直到"
_NEXT_LABEL = re.compile(r"(?:^|\W)(?:next [\w -]{1,30}|下次\w{0,8}|다음 ?\w{0,8}) ?[:：]\s*$")
_STATUS_BREAK = re.compile(rf"{CLAUSE_END.pattern}|[.:：(（)）\[\]→]|->")
_LETTER = re.compile(r"[^\W\d_]")


def pull(at: Setting) -> Pull:
    firmness = _own_pull(at)
    if firmness >= Pull.BOUND or (at.sentence_before.strip() and ends_with(words.DUE, at.before, words_between=2)):
        if has(words.OPEN, f"{at.sentence} {at.later[:60]}") or at.line.box == "open":
            return Pull.OPEN
    if firmness == Pull.NONE and (has(words.AHEAD, at.sentence) or has(words.PLANNED, at.clause) or under_plans(at)):
        return Pull.LOOSE
    return firmness


def _own_pull(at: Setting) -> Pull:
    named = ends_with(words.DUE, at.before, words_between=3) or starts_with(words.DUE, at.after, words_between=1)
    if named or has(words.DUE, at.column) or _row_is_labelled(at, words.DUE):
        return Pull.LOOSE if is_told_as_past(at) else Pull.DUE
    limit = ends_with(words.LIMIT_BEFORE, at.before) or starts_with(words.LIMIT_AFTER, at.after)
    if limit and not is_told_as_past(at):
        holds = ends_with(_LASTS, at.before) and has(words.HOLDS, at.sentence_before)
        return Pull.DUE if holds else Pull.BOUND
    if _NEXT_LABEL.search(at.before):
        return Pull.DUE
    planned = ends_with(words.PLANNED, at.before, words_between=3) or starts_with(
        "예정 予定", at.after, words_between=3
    )
    if (planned and not is_told_as_past(at)) or has(words.PLANNED + " until end", at.column) or _is_a_task(at):
        return Pull.BOUND
    return Pull.LOOSE if limit or planned else Pull.NONE


def _row_is_labelled(at: Setting, entries: str) -> bool:
    return bool(at.other_cells) and len(at.other_cells[0]) < 30 and has(entries, at.other_cells[0])


def _is_a_task(at: Setting) -> bool:
    return (
        at.line.box == "open" and not at.sentence_before.rstrip().endswith(("(", "from")) and not past_verbs(at.clause)
    )


def is_told_as_past(at: Setting) -> bool:
    """The clause is in a past tense, and no word of planning stands between that verb and the date."""
    verbs = past_verbs(at.before)
    if verbs:
        since = at.before[verbs[-1].start() :]
        auxiliary = verbs[-1][0] in ("was", "were", "had")
        return auxiliary or not (has(words.AHEAD + words.PLANNED + words.DUE, since) or has("to", since))
    return not has(words.AHEAD, at.clause) and bool(past_verbs(at.after.partition("(")[0][:50]))


def under_plans(at: Setting) -> bool:
    return any(has(words.AHEAD_TITLES, plain(title)) for title in at.line.titles[-2:]) or has(
        words.AHEAD_TITLES, at.column
    )


def is_record(at: Setting) -> bool:
    """The date says when something happened or was noted: "fixed on", "as of", "last run:"."""
    if has(words.RECORD_TITLES, at.column) and not has(words.DUE + words.PLANNED, at.column):
        return True
    if has(words.AHEAD, at.before) or ends_with(words.PLANNED + words.DUE, at.before, words_between=1):
        return False
    if starts_with(words.DUE + words.LIMIT_AFTER, at.after):
        return False
    verbs = past_verbs(at.before)
    if ends_with(words.RECORDS, at.before) or (verbs and is_close(at.before[verbs[-1].end() :])):
        return True
    return at.before.strip() == "on" and is_told_as_past(at)


def dates_the_text(at: Setting) -> bool:
    """An "updated DATE" or "checked DATE" label."""
    return at.mention.precision == "day" and not at.column and ends_with(words.WRITTEN, at.before)


def is_specimen(at: Setting, firmness: Pull) -> bool:
    """An example, a value in code, or a day that comes round every year."""
    if has(words.RECURRING, at.before.rstrip()) and firmness < Pull.DUE:
        return True
    if at.code is not None and at.code.strip():
        is_a_key = at.code.rstrip(" \"'").endswith((":", "=")) and "--" not in at.code and len(at.code.split()) <= 3
        if not (is_a_key and has(words.DUE + words.PLANNED + words.LIMIT_BEFORE, at.code)):
            return True
    if _is_quoted(at) and has(words.SPECIMEN + " write writes wording phrase", at.sentence):
        return True
    if firmness >= Pull.BOUND:
        return has(r"e\.g\.? for_example example 例如 比如", at.sentence_before)
    return has(words.SPECIMEN, at.sentence_before) or at.before.rstrip().endswith("=") or at.code is not None


def _is_quoted(at: Setting) -> bool:
    return at.sentence_before.count('"') % 2 == 1 or at.sentence_before.count("“") > at.sentence_before.count("”")


def is_background(at: Setting) -> bool:
    return bool(pattern(words.BACKGROUND, r"^\W{0,6}", r" ?[:：]").match(plain(at.line.text[:40])))


def is_replaced(at: Setting) -> bool:
    """ "Originally DATE", "DATE, since moved to ..."."""
    if ends_with(words.REPLACED_BEFORE, at.before.removesuffix("for ").removesuffix("by ")):
        return True
    return has(words.REPLACED_AFTER, at.sentence_after.partition(DATE)[0]) and not has(words.UNSETTLED, at.after[:0])


def is_settled(at: Setting) -> bool:
    """Done, struck or cancelled, by a mark or by words on either side."""
    outlives_the_task = ends_with(_OUTLIVES, at.before, words_between=2) or starts_with("到期 만료", at.after)
    if not outlives_the_task and (_is_ticked(at) or _closed_before(at) or _under_closed_title(at)):
        return True
    if any(_is_a_status(cell) for cell in at.other_cells[1:] if not outlives_the_task or "cancel" in cell):
        return True
    return _closed_after(at)


# A finished task often leaves a date behind: "renewed; expires DATE".
_OUTLIVES = r"expires? expiry renews valid good next ends lapses runs_out remind(?:er)? revisit 有效期 下次"


def _is_ticked(at: Setting) -> bool:
    opening = (at.earlier or at.sentence_before).lstrip()[:1]
    return at.line.box == "ticked" or (bool(opening) and opening in words.CLOSED_MARKS and not at.earlier)


def _closed_before(at: Setting) -> bool:
    """ "DONE: renew by DATE", "Paid the invoice due DATE"."""
    label, *rest = _STATUS_BREAK.split(at.sentence_before)
    if (
        rest
        and DATE not in at.sentence_before
        and _is_a_bare_status(label)
        and "," not in at.sentence_before
        and ";" not in at.sentence_before
    ):
        return True
    closing = _closing_word(at.before)
    if closing is None:
        return False
    since = at.before[closing.end() :]
    if has(words.AHEAD + " to until through", since) or has(r"signed approved sent applied", closing[0]):
        return False
    names_the_deadline = has(words.DUE + " planned scheduled ahead_of before", since + at.after)
    return (names_the_deadline and "(" not in since) or has("cancell?ed scrapped called_off 取消 취소", closing[0])


def _closed_after(at: Setting) -> bool:
    own_words = at.after.partition(" and ")[0]
    if _closing_word(own_words) and pattern(
        words.CLOSED, r"(?:(?:was|were|been|got|already|now|[)）]) |[\u3000-\ud7af] ?)"
    ).search(own_words):
        return True
    tail = f"{at.sentence_after}. {at.later[:80]}"
    if has("ahead_of_(?:schedule|time) (?:days?|weeks?)_early", at.sentence_after) and past_verbs(at.sentence_after):
        return True
    first_mark = next((i for i, sign in enumerate(at.sentence_after) if sign in words.CLOSED_MARKS), None)
    if first_mark is not None and not _LETTER.search(at.sentence_after[len(at.after) : first_mark]):
        return True
    parts = [part for part in _STATUS_BREAK.split(tail.partition(DATE)[0]) if part.strip()]
    return any(_is_a_status(part) for part in parts[:4])


def _closing_word(text: str) -> re.Match[str] | None:
    for closing in pattern(words.CLOSED).finditer(text):
        lead = text[max(0, closing.start() - 16) : closing.start()]
        if (
            not ends_with(words.UNSETTLED, lead, words_between=1)
            or has("cancell?ed", closing[0])
            and lead.endswith("is ")
        ):
            return closing
    return None


def _is_a_status(part: str) -> bool:
    """Words that close what was just spoken of: "done", "but it was cancelled", "✅ sent early"."""
    part = part.strip()
    if part[:1] and part[0] in words.CLOSED_MARKS:
        return True
    closing = pattern(words.CLOSED).search(part)
    if closing is None or _LETTER.search(pattern(words.FILLER).sub("", part[: closing.start()])):
        return False
    rest = part[closing.end() :]
    return not _LETTER.search(rest) or not rest.isascii() or bool(pattern(_AFTER_A_STATUS, r"\s*").match(rest))


# "Paid on time" closes the matter; "paid plan starts" does not.
_AFTER_A_STATUS = (
    "on in at by it this that them early already today yesterday last and as for due because after with via now"
)


def _is_a_bare_status(part: str) -> bool:
    return _is_a_status(part) and len(part.split()) <= 2


def _under_closed_title(at: Setting) -> bool:
    if not at.line.titles or at.line.box == "open":
        return False
    title = plain(at.line.titles[-1]).strip()
    return title.startswith("- [x]") or (
        len(title.split()) <= 3 and has(words.CLOSED_TITLES, title) and not has(words.AHEAD_TITLES + " not", title)
    )
