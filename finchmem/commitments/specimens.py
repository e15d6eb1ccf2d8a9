"""Dates that nobody is waiting for: examples, values in software, and days that come round every year."""

from finchmem.commitments import specimen_words as words
from finchmem.commitments import vocabulary
from finchmem.commitments.cues import (
    any_of,
    compiled,
    ends_with,
    has,
    is_bracketed,
    is_quoted,
    pattern,
    starts_with,
)
from finchmem.commitments.setting import DATE, Setting
from finchmem.commitments.signs import Pull


def is_specimen(at: Setting, firmness: Pull) -> bool:
    return _is_code(at, firmness) or _is_made_up(at, firmness) or _recurs(at, firmness) or _is_a_value(at, firmness)


def _is_code(at: Setting, firmness: Pull) -> bool:
    if at.code is not None and at.code.strip():
        return not _is_a_deadline_key(at.code)
    is_an_argument = compiled(r"(?:(?<!\S)--[a-z][a-z-]*[ =]|[?&]\w+=|\w:?[<>]=?)[\"' ]*$").search(at.before[-40:])
    is_a_version = compiled(r"\d{4}\.\d\d?\.\d\d?$").match(at.written) and at.sentence.replace(DATE, "").isascii()
    return bool(is_an_argument or (is_a_version and firmness < Pull.BOUND))


def _is_made_up(at: Setting, firmness: Pull) -> bool:
    lead = at.sentence_before.rpartition(";")[2]
    if _is_in_quotes(at) and has(words.QUOTES_A_VALUE, at.sentence):
        return True
    is_shown = pattern(words.SHOWCASES, "", rf"(?:'s)?(?: [\w-]+){{0,4}}? {any_of(words.SHOWS)}").search(lead)
    is_invented = is_shown or has(words.INVENTED, lead) or has(words.CALLED_INVENTED, at.sentence_after)
    return bool(is_invented) and not _is_about_real_work(at, firmness)


def _is_in_quotes(at: Setting) -> bool:
    in_single = compiled(r"(?<!\w)['‘]\w[^']*$").search(at.sentence_before) and "'" in at.sentence_after
    return is_quoted(at.sentence_before) or bool(in_single)


def _recurs(at: Setting, firmness: Pull) -> bool:
    if ends_with(words.EVERY, at.before):
        return True
    if firmness < Pull.DUE and has(words.RECURRING, at.before.rstrip()):
        return True
    return firmness < Pull.BOUND and starts_with(words.RECURRING, at.after, words_between=1)


def _is_a_value(at: Setting, firmness: Pull) -> bool:
    if ends_with(words.YIELDS, at.before) or (firmness < Pull.DUE and has(words.COVERAGE, at.before)):
        return True
    if firmness >= Pull.BOUND:
        return False
    is_assigned = at.before.rstrip().endswith("=") and at.written[0].isdigit()
    is_literal = at.code is not None or is_assigned or at.before.rstrip().endswith(('"', "'"))
    is_described = has(words.VALUE, at.sentence_before) and not at.before.rstrip().endswith(" on")
    return is_literal or is_described or starts_with(words.VALUE_AFTER, at.after) or _names_a_thing(at)


def _names_a_thing(at: Setting) -> bool:
    """As in "the Q3 2026 roadmap" and "this week (DATE to DATE)"."""
    if at.mention.precision == "day" and not at.column and is_bracketed(at.before):
        return ends_with(words.THIS_WEEK, at.before) or bool(at.line.level and ends_with(words.WEEKS, at.before))
    return (
        at.mention.precision != "day"
        and at.before.rstrip().endswith("the")
        and not has(vocabulary.PERIOD_END, at.written)
    )


def _is_a_deadline_key(code: str) -> bool:
    """`wake_on: DATE` is a note; `tool --until DATE` is a command."""
    is_a_key = code.rstrip(" \"'").endswith((":", "=")) and "--" not in code and len(code.split()) <= 3
    return is_a_key and any(has(cues, code) for cues in (vocabulary.DUE, vocabulary.PLANNED, vocabulary.LIMIT_BEFORE))


def _is_about_real_work(at: Setting, firmness: Pull) -> bool:
    """In "replace the mock by DATE" only the mock is made up."""
    introduces = has(words.EXAMPLE, at.sentence_before)
    is_limited = firmness >= Pull.BOUND and ends_with(vocabulary.LIMIT_BEFORE, at.before)
    return not introduces and (is_limited or has(words.CLEARS, at.sentence))
