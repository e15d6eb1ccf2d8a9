"""Whether the commitment at a date is done, cancelled or replaced by another date."""

import re

from finchmem.commitments import vocabulary as words
from finchmem.commitments.cues import compiled, ends_with, has, past_verbs, pattern, plain, starts_with
from finchmem.commitments.setting import CLAUSE_END, DATE, Setting

_STATUS_BREAK = rf"{CLAUSE_END.pattern}|[.:：(（)）\[\]→]|->"
_LETTER = r"[^\W\d_]"
_MARK = f"[{words.CLOSED_MARKS}]"


def is_replaced(at: Setting) -> bool:
    """As in "originally DATE", "moved from DATE" and "DATE, since pushed to May"."""
    moved_from = ends_with("from", at.before) and has(words.MOVED, at.sentence_before)
    if not at.is_a_range and (moved_from or ends_with(words.REPLACED_BEFORE, at.before)):
        return True
    rest = f"{at.sentence_after}. {at.later[:40]}".partition(DATE)[0]
    moved = pattern(words.REPLACED_AFTER).search(rest)
    if moved is None or _is_unrealised(rest, moved.start()):
        return False
    clause = compiled(_STATUS_BREAK).split(rest[: moved.start()])[-1]
    return moved.start() <= len(at.after) or _is_filler(clause)


def is_settled(at: Setting) -> bool:
    """Done or cancelled, by a mark or by words on either side."""
    outlives = ends_with(words.OUTLIVES, at.before, words_between=2) or starts_with(words.OUTLIVES, at.after)
    outlives = outlives or (";" in at.sentence_before and has(words.MODALS, at.before))
    if not outlives and (_is_ticked(at) or _closed_before(at) or _under_closed_title(at)):
        return True
    if outlives and at.before.rstrip().endswith((":", "：")) and at.sentence_after.strip() == "✅":
        return False  # a tick on a list of expiries means "in order"
    return _row_is_closed(at) or _closed_after(at)


def _row_is_closed(at: Setting) -> bool:
    """A tick in a table of expiries means "in order"; only a cancellation closes such a row."""
    statuses = [cell for cell in at.other_cells[1:] if _is_a_status(cell.replace(DATE, ""))]
    return has(words.CANCELLED, " ".join(statuses)) if has(words.OUTLIVES, at.column) else bool(statuses)


def _is_ticked(at: Setting) -> bool:
    if at.line.box == "ticked":
        return True
    in_own_clause = not at.earlier and ";" not in at.sentence_before and DATE not in at.sentence_before
    brackets = compiled(rf"[(（]\s*{_MARK}[^)）]*$").search(at.sentence_before)
    return bool(brackets or (in_own_clause and compiled(rf"\s*{_MARK}").match(at.sentence_before))) and not has(
        words.CONFIRMED, at.clause
    )


def _closed_before(at: Setting) -> bool:
    """As in "DONE: renew by DATE" and "Paid the invoice due DATE"."""
    label = compiled(r"\W*([\w ]{2,20}?)\s*(?:[:：\])】—–]| - )[^,;，；]*$").match(at.sentence_before)
    if label and DATE not in at.sentence_before and pattern(words.CLOSED).fullmatch(label[1]):
        return True
    if _was_met(at):
        return True
    closing = _closing_word(at.before)
    if closing is None or (has(words.STARTS_A_TERM, closing[0]) and not has("ahead_of before", at.before)):
        return False
    since = at.before[closing.end() :]
    if has(words.AHEAD, since) or has(words.LASTS, since) or has("to(?!_the) and", since):
        return False
    names_the_deadline = has(words.DUE, since + at.after) or has("planned scheduled ahead_of before", since)
    return names_the_deadline or has(words.CANCELLED, closing[0])


def _was_met(at: Setting) -> bool:
    """As in "got it in ahead of the DATE deadline"."""
    lead = at.sentence_before[-120:]
    if not (ends_with(words.BEATS, at.before) and starts_with(words.DUE, at.after, words_between=1)):
        return False
    return bool(past_verbs(lead)) and not (has(words.AHEAD, lead) or has(words.PLANNED, lead) or has("to", lead))


def _closed_after(at: Setting) -> bool:
    own_words = at.after.partition(" and ")[0]
    closing = _closing_word(own_words)
    if closing and _is_a_verdict(own_words, closing):
        return True
    rest = f"{at.sentence_after}. {at.later[:100]}"
    is_marked = compiled(_MARK).search(at.after) and not has(words.CONFIRMED, at.clause)
    was_early = has(words.EARLY, at.sentence_after) and (past_verbs(at.sentence_after) or _closing_word(at.before))
    if is_marked or was_early:
        return True
    parts = [part for part in compiled(_STATUS_BREAK).split(rest.partition(DATE)[0]) if part.strip()]
    return any(_is_a_status(part) for part in parts[:4]) or _is_a_status(compiled(_STATUS_BREAK).split(at.later)[-1])


def _is_a_verdict(clause: str, closing: re.Match[str]) -> bool:
    """The word closes the clause's own subject: "the DATE workshop was cancelled"."""
    helper = compiled(r"(?:\b(?:was|were|is|are|been|got|already|now)|[)）]) $").search(clause[: closing.start()])
    is_negated = closing[0].startswith(("does", "no longer"))
    return bool(helper) or is_negated or not closing[0].isascii() or not clause[closing.end() :].strip(" .!")


def _closing_word(text: str) -> re.Match[str] | None:
    return next((word for word in pattern(words.CLOSED).finditer(text) if not _is_unrealised(text, word.start())), None)


def _is_unrealised(text: str, word_start: int) -> bool:
    lead = text[max(0, word_start - 40) : word_start]
    is_an_adjective = pattern(words.DETERMINERS, "", " $").search(lead) and not has(
        words.CANCELLED, text[word_start:][:12]
    )
    return bool(is_an_adjective) or ends_with(words.UNSETTLED, lead, words_between=1) or has(words.CONDITIONS, lead)


def _is_a_status(part: str) -> bool:
    """Words that close what was just spoken of: "done", "but it was cancelled", "✅ sent early"."""
    if has(words.PARTLY, part):
        return False
    if compiled(rf"\s*{_MARK}").match(part):
        return not has(words.CONFIRMED, part)
    closing = pattern(words.CLOSED).search(part)
    if closing is None or not _is_filler(part[: closing.start()]):
        return False
    rest = part[closing.end() :]
    is_whole = not compiled(_LETTER).search(rest) or not rest.isascii()
    return is_whole or bool(pattern(words.AFTER_A_STATUS, r"\s*").match(rest))


def _is_filler(text: str) -> bool:
    return not compiled(_LETTER).search(pattern(words.FILLER).sub("", text))


def _under_closed_title(at: Setting) -> bool:
    if not at.line.titles or at.line.box == "open":
        return False
    title = plain(at.line.titles[-1]).strip()
    is_closed = len(title.split()) <= 3 and has(words.CLOSED_TITLES, title)
    return title.startswith("- [x]") or (is_closed and not has(words.AHEAD_TITLES + " not", title))
