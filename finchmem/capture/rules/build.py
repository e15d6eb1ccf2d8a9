"""Turn a verdict into a candidate: its wording, type and scope, and any question that it raises."""

from datetime import date

from finchmem.capture.candidate import Candidate, Question, Scope
from finchmem.capture.kinds import classify
from finchmem.capture.rules.judge import Verdict
from finchmem.capture.rules.patterns import fold, phrase
from finchmem.capture.rules.vocabulary import grammar, wording
from finchmem.capture.rules.vocabulary.cue import (
    ASKED,
    COMMITMENT,
    DECISION,
    FORGET,
    PREFERENCE,
    PROMISE,
    STANDING,
    Kind,
)
from finchmem.capture.rules.wording import dated, days_ahead, says, split_why, tidy
from finchmem.capture.salience import score
from finchmem.text.secrets import REDACTED

_SHORT_QUOTE = 120
_REASONS: dict[Question, str] = {
    "sensitive": "personal: saved only if you say so",
    "context": "does not stand alone: say what it refers to",
    "date": "a commitment with no date: say when",
}


def ignored(words: str, reason: str) -> Candidate:
    """A dropped statement, quoted briefly."""
    quote = words[:_SHORT_QUOTE]
    return Candidate(quote, quote, reason, scope="ignore", salience=0.0)


def candidate_for(sentence: str, verdict: Verdict, following: str, said: date) -> Candidate:
    """The candidate for one verdict on `sentence`. The `following` sentence may give its reason."""
    quote, kind = sentence[verdict.start : verdict.end].strip(), verdict.kind
    if REDACTED in quote:
        return ignored(quote, "holds a secret or private text")
    if kind is None:
        return ignored(quote, verdict.reason)
    statement, why = split_why(sentence[verdict.body : verdict.end], is_decision=kind is DECISION)
    if not why and phrase(grammar.WHY_SENTENCE).match(fold(following)) and REDACTED not in following:
        why = following
    # A promise is asked about for want of a coming day, so none is guessed for it.
    text = tidy(statement) if kind is PROMISE else dated(tidy(statement), said)
    if not text:
        return ignored(quote, "nothing follows the request")
    memory_type = _type(kind, text)
    about_user = kind.about_user or (kind in (ASKED, STANDING, PREFERENCE) and says(wording.ABOUT_USER, text))
    fleeting = kind is COMMITMENT and days_ahead(text, said) == 1
    scope = "session" if fleeting else _scope(kind, quote, about_user)
    question = None if kind is FORGET else _question(kind, text, f"{quote} {why}", said)
    return Candidate(
        text=text,
        quote=quote,
        reason=_REASONS[question] if question else verdict.reason,
        type=memory_type,
        scope=scope,
        salience=score(text, memory_type, explicit=kind is ASKED).value,
        why=dated(why, said),
        question=question,
        forget=kind is FORGET,
        about_user=about_user and scope == "general",
    )


def _type(kind: Kind, text: str) -> str:
    classified = classify(text)
    sharper = kind.type in ("fact", "preference") and not kind.about_user and classified in ("constraint", "decision")
    return classified if sharper or kind in (ASKED, FORGET) else kind.type


def _scope(kind: Kind, text: str, about_user: bool) -> Scope:
    if kind.scope == "session" or kind.about_user:
        return kind.scope
    if says(wording.EVERY_PROJECT, text):
        return "general"
    if says(wording.THIS_PROJECT, text):
        return "project"
    return "general" if about_user or says(wording.PERSONAL_HABIT, text) else kind.scope


def _question(kind: Kind, text: str, spoken: str, said: date) -> Question | None:
    if says(wording.SENSITIVE, spoken):
        return "sensitive"
    if says(wording.DANGLING, text):
        return "context"
    promised = kind is PROMISE or (kind is ASKED and says(wording.UNDATED_PROMISE, text))
    return "date" if promised and not days_ahead(text, said) else None
