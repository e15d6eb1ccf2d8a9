"""A statement that the user asked outright to have remembered. It passes no gate."""

from datetime import date

from finchmem.capture.candidate import Candidate
from finchmem.capture.kinds import classify
from finchmem.capture.rules.patterns import fold, phrase
from finchmem.capture.rules.vocabulary import wording
from finchmem.capture.rules.wording import says
from finchmem.capture.salience import score
from finchmem.text.dates import find_dates, write_out_dates
from finchmem.text.secrets import redact

_OPENING = 400  # a statement shows what it is early


def stated(text: str, *, today: date) -> Candidate:
    """The candidate for `remember "TEXT"`: the user's text less a leading "remember that", with dates written out."""
    quote = redact(text.strip())
    request = phrase(wording.REMEMBER_THAT).match(fold(quote))
    statement = write_out_dates(quote[request.end() if request else 0 :].strip() or quote, today)
    opening = statement[:_OPENING]
    kind = classify(statement)
    about_user = kind == "identity" or (kind != "todo" and says(wording.ABOUT_USER, opening))
    personal = about_user or says(wording.PERSONAL_HABIT, opening) or says(wording.EVERY_PROJECT, opening)
    general = personal and not says(wording.THIS_PROJECT, opening)
    undated = says(wording.UNDATED_PROMISE, opening) and not find_dates(statement, today)
    return Candidate(
        text=statement,
        quote=quote,
        reason="you asked to remember it",
        type="todo" if undated else kind,
        scope="general" if general else "project",
        said=today,
        salience=score(statement, kind, explicit=True).value,
        question="date" if undated else None,
        about_user=about_user and general,
    )
