"""A judged sentence, or what the user states outright, becomes a candidate: its wording, type, scope and question."""

from collections.abc import Container
from datetime import date

from finchmem.capture.candidate import Candidate, Question, Scope
from finchmem.capture.kinds import classify
from finchmem.capture.rules import cues, requests, wording
from finchmem.capture.rules.judge import ASKED, FORGOTTEN, Verdict
from finchmem.capture.salience import score
from finchmem.text.dates import find_dates, write_out_dates
from finchmem.text.secrets import REDACTED, open_secrets, redact

_SHORT_QUOTE = 120
_OPENING = 400  # a statement shows what it is early
_MAY_BE_TEXT = ("make it a rule", "remember, and then a clause")  # as in "Remember me is off by default"
_REASONS: dict[Question, str] = {
    "sensitive": "personal: saved only if you say so",
    "context": "does not stand alone: say what it refers to",
    "date": "a commitment with no date: say when",
}


def ignored(words: str, reason: str) -> Candidate:
    """A dropped statement, quoted briefly."""
    quote = words[:_SHORT_QUOTE]
    return Candidate(quote, quote, reason, scope="ignore", salience=0.0)


def candidate_for(sentence: str, verdict: Verdict, said: date) -> Candidate:
    """The candidate for a sentence, which is its quote."""
    if REDACTED in sentence:
        return ignored(sentence, "holds a secret or private text")
    if not verdict.keep:
        return ignored(sentence, verdict.reason)
    statement = sentence[verdict.start : verdict.end]
    statement, why = wording.split_why(statement) if verdict.type == "decision" else (statement, "")
    text = wording.dated(wording.tidy(statement), said)
    if not text:
        return ignored(sentence, "nothing follows the request")
    memory_type = verdict.type or classify(text)
    scope, about_user = _scope_of(text, memory_type)
    forget = verdict.reason == FORGOTTEN
    question = None if forget else _question(text, sentence, said)
    return Candidate(
        text=text,
        quote=sentence,
        reason=_REASONS[question] if question else verdict.reason,
        type=memory_type,
        scope="session" if verdict.reason == cues.AWAY.name else scope,
        salience=score(text, memory_type, explicit=verdict.reason == ASKED).value,
        why=wording.dated(why, said),
        question=question,
        forget=forget,
        about_user=about_user,
    )


def ask(candidate: Candidate, question: Question) -> None:
    candidate.question, candidate.reason = question, _REASONS[question]


def stated(text: str, *, today: date, cleared: Container[str] = ()) -> Candidate:
    """The candidate for `remember "TEXT"`: the user's text less a leading "remember that", with dates written out."""
    quote = redact(text.strip(), lambda rest: open_secrets(rest, cleared))
    statement = write_out_dates(_without_request(quote), today)
    kind = classify(statement)
    scope, about_user = _scope_of(statement[:_OPENING], kind)
    undated = cues.PROMISE.found_in(statement[:_OPENING]) and not find_dates(statement, today)
    return Candidate(
        text=statement,
        quote=quote,
        reason=ASKED,
        type="todo" if undated else kind,
        scope=scope,
        said=today,
        salience=score(statement, kind, explicit=True).value,
        question="date" if undated else None,
        about_user=about_user,
    )


def _without_request(text: str) -> str:
    rules = (rule for rule in requests.in_scripts_of(text, requests.REMEMBER) if rule.name not in _MAY_BE_TEXT)
    return next((text[found.end() :].strip() for rule in rules if (found := rule.match(text[:_OPENING]))), "") or text


def _scope_of(text: str, memory_type: str) -> tuple[Scope, bool]:
    """Where a statement holds, and whether it is about the user."""
    everywhere = wording.EVERY_PROJECT.found_in(text)
    if wording.THIS_PROJECT.found_in(text) and not everywhere:
        return "project", False
    about_user = memory_type == "identity" or (memory_type != "todo" and wording.ABOUT_USER.found_in(text))
    personal = about_user or wording.PERSONAL_HABIT.found_in(text) or cues.MACHINE.found_in(text)
    return "general" if everywhere or personal else "project", about_user


def _question(text: str, spoken: str, said: date) -> Question | None:
    if wording.SENSITIVE.found_in(spoken):
        return "sensitive"
    if wording.DANGLING.found_in(text):
        return "context"
    return "date" if cues.PROMISE.found_in(text) and not wording.days_ahead(text, said) else None
