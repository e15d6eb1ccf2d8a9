"""Events told from history by their wording alone, for when the calendar cannot tell."""

from finchmem.commitments import event_words as words
from finchmem.commitments import signs, vocabulary
from finchmem.commitments.cues import (
    WEEKDAY,
    compiled,
    ends_with,
    has,
    is_bracketed,
    past_verbs,
    pattern,
    plain,
    starts_with,
)
from finchmem.commitments.setting import DATE, Setting

_HOUR = r"\d\d?:\d\d|\d ?[ap]m\b|\d\d?h\b|\d ?[点點시]"
_ROUND_HOUR = r",? (?:at |from |às )?(?:(?:0?[89]|1\d|2[01]):[03]0(?!:| ?(?:utc|z))|\d(?::[03]0)? ?pm)"


def is_announced(at: Setting) -> bool:
    """The tense, a task's verb or a status puts this day ahead of the writer."""
    if _looks_back(at):
        return False
    is_intended = _is_a_task(at) or (has(vocabulary.MODALS, at.before) and not is_bracketed(at.before))
    if at.mention.precision != "day":
        return is_intended and not at.mention.doubtful
    return (
        is_intended
        or counts_down(at)
        or _is_moved_here(at)
        or follows_a_coming_verb(at)
        or (not at.written.isascii() and starts_with(words.COMING, at.after, words_between=1))
        or is_not_yet(at)
        or _is_an_appointment(at)
        or _is_in_the_present_tense(at)
    )


def is_not_yet(at: Setting) -> bool:
    """A cell or an aside such as "TBD"."""
    return any(pattern(words.NOT_YET, r"\W*", r"\W*").fullmatch(part) for part in (*at.other_cells, at.sentence_after))


def is_set_for_the_day(at: Setting) -> bool:
    """Of the day after the writing. What a log gains past midnight has no round hour of the daytime."""
    if is_announced(at) or is_listed_as_a_plan(at):
        return True
    has_an_hour = compiled(_ROUND_HOUR).match(at.sentence_after) and not signs.opens_the_line(at)
    is_timed = has_an_hour or compiled(rf"\W*(?:{WEEKDAY})\W*").fullmatch(at.sentence_before)
    is_booked = has(words.ENTRIES, at.sentence_before) or not (past_verbs(at.sentence) or is_bracketed(at.before))
    return bool(is_timed) and is_booked and not at.line.level and bool(at.sentence_after.strip())


def names_an_event(at: Setting) -> bool:
    return has(words.EVENTS, at.sentence) and not _looks_back(at)


def counts_down(at: Setting) -> bool:
    """As in "DATE (9 days away)" and "tomorrow, DATE"."""
    around = f"{at.sentence_before.rpartition(DATE)[2][-16:]} {at.sentence_after.partition(DATE)[0][:30]}"
    return has(words.COUNTDOWN, around) and not _looks_back(at) and not ends_with(words.TODAY, at.before)


def is_listed_as_a_plan(at: Setting) -> bool:
    return at.mention.precision == "day" and signs.under_plans(at) and not signs.is_told_as_past(at)


def is_listed_as_upcoming(at: Setting) -> bool:
    """Milestones and next steps hold history too; "Upcoming" does not."""
    return is_listed_as_a_plan(at) and any(has(words.UPCOMING_TITLES, plain(title)) for title in at.line.titles[-2:])


def follows_an_event(at: Setting) -> bool:
    """As in "demo 6/12" and "chase 6/12"."""
    return ends_with(words.EVENTS, at.before) or ends_with(words.TASKS, at.before)


def states_an_end(at: Setting) -> bool:
    """Of a `Why:` line: "the contract ends DATE"."""
    return ends_with(words.ENDS, at.before, words_between=1) and not past_verbs(at.before)


def _looks_back(at: Setting) -> bool:
    is_behind = ends_with(words.BEHIND, at.before) and not at.is_a_range
    is_a_report = not at.before.strip() or at.before.strip() == "on"
    is_past = bool(past_verbs(at.after)) if is_a_report else signs.is_told_as_past(at)
    return is_behind or signs.is_background(at) or (is_past and not _is_moved_here(at))


def follows_a_coming_verb(at: Setting) -> bool:
    if is_bracketed(at.before) or has(words.SOURCES, at.before):
        return False
    return ends_with(words.COMING, at.before, words_between=4 if ends_with("on week_of", at.before) else 2)


def _is_moved_here(at: Setting) -> bool:
    """As in "moved from DATE to DATE", which is read as a range."""
    return has(vocabulary.MOVED, at.sentence_before[-60:]) and (at.is_a_range or ends_with("to now", at.before))


def _is_a_task(at: Setting) -> bool:
    is_an_order = pattern(words.TASKS, r"(?:^|[:,] )\W*", " ").search(at.before) and not past_verbs(at.clause)
    return bool(is_an_order) and ends_with(words.TIMES_A_TASK, at.before[-24:].rstrip(" ("))


def _is_in_the_present_tense(at: Setting) -> bool:
    """English tells what happened "on DATE" in a past tense, so a whole sentence without one looks ahead."""
    if not compiled(rf"\bon (?:the |{WEEKDAY})?,? *$").search(at.before[-20:]) or at.line.level or at.column:
        return False
    sentence = at.sentence
    names_a_source = has(words.SOURCES, at.before) or starts_with(words.STATES, at.after)
    is_whole = len(sentence.split()) > 5 and not (is_bracketed(at.before) or names_a_source)
    has_participles = pattern(vocabulary.PAST).search(sentence if at.before.strip() == "on" else at.sentence_before)
    return is_whole and not has_participles and not past_verbs(sentence)


def _is_an_appointment(at: Setting) -> bool:
    """An event with its weekday, hour or span, in a line that reports nothing of it."""
    if at.line.level or not has(words.EVENTS, at.sentence) or past_verbs(plain(at.line.text[:400])):
        return False
    if signs.opens_the_line(at) or has(words.MINUTES, at.sentence):
        return False
    beside = f"{at.before[-12:]} {at.sentence_after[:14]}"
    is_labelled = pattern(words.EVENTS, "", r" ?[:：]\s*$").search(at.before) or ends_with(words.BOOKINGS, at.before)
    return bool(is_labelled or compiled(f"{WEEKDAY}|{_HOUR}").search(beside)) or at.is_a_range
