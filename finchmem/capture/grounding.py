"""The gate for facts that an agent or a model wrote: each has to say what its quote says."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from finchmem.capture import grounding_cues as cues
from finchmem.capture.candidate import Candidate
from finchmem.capture.grounding_claims import ROLES, Claim, read_claims
from finchmem.capture.grounding_session import Evidence, Passage, fold
from finchmem.capture.grounding_support import (
    Doubt,
    claim_of,
    doubt_about,
    doubt_about_forgetting,
    has,
    names_and_values,
    statement_of,
)
from finchmem.capture.rules.privacy import is_private
from finchmem.capture.rules.vocabulary import wording
from finchmem.capture.rules.wording import says
from finchmem.capture.salience import score
from finchmem.text.dates import find_dates, write_out_dates
from finchmem.text.plain import shorten
from finchmem.text.secrets import REDACTED
from finchmem.text.tokens import words
from finchmem.transcripts.session import Turn

LEAST_IMPORTANCE = 5
_SHORTEST_QUOTE = 3  # words; a whole sentence may have one fewer
_SHOWN = 200  # characters of an ignored fact
# How far each source is trusted, and how its reason reads.
_SOURCES = {
    "user": (1.0, "your own words"),
    "user-affirmed": (0.9, "the assistant proposed it and you agreed"),
    "user-inferred": (0.8, "inferred from your words"),
    "assistant": (0.5, "only the assistant said it"),
}


def ground(payload: object, turns: Sequence[Turn], *, today: date) -> list[Candidate]:
    """One candidate for each fact, in order; one that fails has scope "ignore". A private session gives none.

    Raises InputError where `payload` is not an object with a list of facts.
    """
    claims = read_claims(payload)
    if is_private(turns):
        return []
    evidence = Evidence(turns, today)
    return [_ground(claim, evidence, today) for claim in claims]


def _ground(claim: Claim, evidence: Evidence, today: date) -> Candidate:
    if claim.quote and evidence.is_hidden(claim.quote):
        return Candidate(REDACTED, REDACTED, "the quote is marked private", scope="ignore", salience=0.0)
    if reason := _refusal(claim, evidence):
        return _ignored(claim, reason, evidence)
    passage = evidence.find(claim.quote, ROLES[claim.source])
    if not passage:
        return _ignored(claim, _absence(claim, evidence), evidence)
    doubt = _doubt(claim, passage, evidence)
    if doubt and doubt.certain:
        return _ignored(claim, doubt.reason, evidence, passage.turn)
    candidate = _candidate(claim, passage)
    _raise_question(candidate, passage, doubt)
    _add_fields(candidate, claim, passage, evidence, today)
    return candidate


def _refusal(claim: Claim, evidence: Evidence) -> str:
    if any(REDACTED in evidence.redact(text) for text in claim.strings()):
        return "holds a secret"
    if claim.fault:
        return f"malformed: {claim.fault}"
    if claim.numbers.get("importance", LEAST_IMPORTANCE) < LEAST_IMPORTANCE and not claim.forget:
        return f"importance {claim.numbers['importance']:g} is too low"
    if has(cues.OWN_SETUP, claim.text) or has(cues.OWN_SETUP, claim.quote):
        return "a request about finchmem's own set-up"
    return ""


def _absence(claim: Claim, evidence: Evidence) -> str:
    role = ROLES[claim.source]
    other = "assistant" if role == "user" else "user"
    if evidence.find(claim.quote, other):
        return f"the quote is the {other}'s, not the {role}'s"
    return "the quote is not in the session"


def _ignored(claim: Claim, reason: str, evidence: Evidence, turn: int | None = None) -> Candidate:
    text, quote, reason = (shorten(evidence.redact(part), _SHOWN) for part in (claim.text, claim.quote, reason))
    return Candidate(text, quote, reason, claim.type, "ignore", turn, salience=0.0)


def _doubt(claim: Claim, passage: Passage, evidence: Evidence) -> Doubt | None:
    is_whole = words(claim.quote) == words(" ".join(passage.sentences))
    if len(words(claim.quote)) < _SHORTEST_QUOTE - is_whole:
        return Doubt("the quote is too short to show anything", True)
    if claim.forget and _source(claim, passage) == "assistant":
        return Doubt("only you can ask to forget something", True)
    if claim.forget:
        return doubt_about_forgetting(claim.text, passage.sentences)
    dated = [write_out_dates(sentence, passage.said) for sentence in passage.sentences]
    doubt = doubt_about(claim.text, dated, evidence.mentions, affirmed=passage.affirmed)
    return doubt or (Doubt("the quote is in pasted text", False) if passage.pasted else None)


def _source(claim: Claim, passage: Passage) -> str:
    if ROLES[claim.source] == "user":
        return claim.source
    return "user-affirmed" if passage.affirmed else "assistant"


def _candidate(claim: Claim, passage: Passage) -> Candidate:
    source = _source(claim, passage)
    trust, reason = _SOURCES[source]
    text, said = write_out_dates(claim.text, passage.said), " ".join(passage.sentences)
    own_words = ROLES[source] == "user"
    general = claim.type == "identity" or (own_words and says(wording.EVERY_PROJECT, said))
    salience = score(text, claim.type).value
    salience = (salience + claim.numbers.get("importance", 10 * salience) / 10) / 2
    return Candidate(
        text=text,
        quote=claim.quote,
        reason=reason,
        type=claim.type,
        scope="general" if general else "project",
        turn=passage.turn,
        said=passage.said,
        salience=round(trust * salience, 3),
        source=source,
        forget=claim.forget,
        about_user=claim.type == "identity" or (general and says(wording.ABOUT_USER, said)),
    )


def _raise_question(candidate: Candidate, passage: Passage, doubt: Doubt | None) -> None:
    if candidate.forget:
        return
    if doubt:
        candidate.question, candidate.reason = "unsupported", doubt.reason
    elif _is_sensitive(candidate):
        candidate.question, candidate.reason = "sensitive", "personal: saved only if you say so"
    elif says(wording.DANGLING, candidate.text):
        candidate.question, candidate.reason = "context", "does not stand alone: say what it refers to"
    elif candidate.type == "todo" and not find_dates(candidate.text, passage.said):
        candidate.question, candidate.reason = "date", "a commitment with no date: say when"


def _is_sensitive(candidate: Candidate) -> bool:
    """The cues are in the first person, and a model writes "User has..."."""
    personal = candidate.type == "identity" or fold(candidate.text).startswith(("user", "the user"))
    return says(wording.SENSITIVE, candidate.quote) or (personal and says(wording.SENSITIVE, f"my {candidate.text}"))


def _add_fields(candidate: Candidate, claim: Claim, passage: Passage, evidence: Evidence, today: date) -> None:
    """Keep the reasoning and the other fields, less any with a number or a name that the session lacks."""
    said = statement_of(
        [*(write_out_dates(part, passage.said) for part in passage.sentences), f"{passage.said}, {today}"]
    )

    def is_grounded(text: str, *, is_name: bool = False) -> bool:
        terms = claim_of(text).terms if is_name else names_and_values(claim_of(text))
        known = (term.key in said.keys or term.surface == "one" or evidence.mentions(term.surface) for term in terms)
        return all(known) and evidence.redact(text) == text

    texts = {name: text for name, text in {"why": claim.reasoning, **claim.texts}.items() if text}
    fields: dict[str, Any] = {name: text for name, text in texts.items() if is_grounded(text)}
    for name, items in claim.lists.items():
        if kept := [item for item in items if is_grounded(item, is_name=name == "entities")]:
            fields[name] = kept
    if lost := [name for name, value in {**texts, **claim.lists}.items() if fields.get(name) != value]:
        candidate.reason += f" (left out of {', '.join(lost)}: what the session does not say)"
    candidate.why = write_out_dates(fields.pop("why", ""), passage.said)
    candidate.fields = {**fields, **claim.numbers}
