"""A statement that the user asked outright to have remembered. It passes no gate."""

from collections.abc import Container
from datetime import date

from finchmem.capture.candidate import Candidate
from finchmem.capture.kinds import classify
from finchmem.capture.rules.build import scope_of
from finchmem.capture.rules.cues import PROMISE
from finchmem.capture.rules.requests import REMEMBER, in_scripts_of
from finchmem.capture.salience import score
from finchmem.text.dates import find_dates, write_out_dates
from finchmem.text.secrets import open_secrets, redact

_OPENING = 400  # a statement shows what it is early


def stated(text: str, *, today: date, cleared: Container[str] = ()) -> Candidate:
    """The candidate for `remember "TEXT"`: the user's text less a leading "remember that", with dates written out."""
    quote = redact(text.strip(), lambda rest: open_secrets(rest, cleared))
    statement = write_out_dates(_without_request(quote), today)
    kind = classify(statement)
    scope, about_user = scope_of(statement[:_OPENING], kind)
    undated = PROMISE.found_in(statement[:_OPENING]) and not find_dates(statement, today)
    return Candidate(
        text=statement,
        quote=quote,
        reason="you asked to remember it",
        type="todo" if undated else kind,
        scope=scope,
        said=today,
        salience=score(statement, kind, explicit=True).value,
        question="date" if undated else None,
        about_user=about_user,
    )


def _without_request(text: str) -> str:
    requests = (rule.match(text[:_OPENING]) for rule in in_scripts_of(text, REMEMBER) if rule.name != "make it a rule")
    return next((text[found.end() :].strip() for found in requests if found), "") or text
