"""The proof of facts that an agent or a model wrote. Only hard evidence drops one; a suspicion becomes a question."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from finchmem.capture.candidate import Candidate
from finchmem.capture.claims import ROLES, Claim, read_claims
from finchmem.capture.doubts import doubts_about
from finchmem.capture.leads import ends_in_colon, is_left_out
from finchmem.capture.literals import Source, identifiers, names, numbers
from finchmem.capture.quotes import Evidence, Passage, is_agreement, squeeze
from finchmem.capture.rules.build import stated
from finchmem.capture.rules.privacy import is_private
from finchmem.capture.rules.wording import SENSITIVE
from finchmem.capture.salience import score
from finchmem.capture.taken_back import Retractions
from finchmem.text.dates import find_dates, write_out_dates
from finchmem.text.negation import is_negated, is_negated_at
from finchmem.text.phrases import Rule, compiled, listed, lowered
from finchmem.text.plain import fingerprint, one_line, shorten
from finchmem.text.secrets import REDACTED
from finchmem.text.sentences import split_sentences
from finchmem.text.words import content_stems, words
from finchmem.transcripts.session import Turn

_SHOWN = 200  # characters of a dropped fact
_SERVED = ("why", "trigger", "evidence", "transfer", "counterexample")  # fields that recall shows with the text
_BARE_YES = 6  # words
_ISO_DATE = r"\d{4}-\d\d-\d\d"
# How far each source is trusted, and how its reason reads.
_SOURCES = {
    "user": (1.0, "your own words"),
    "user-affirmed": (0.9, "the assistant proposed it and you agreed"),
    "user-inferred": (0.8, "a model's wording of what you said"),
    "assistant": (0.5, "only the assistant said it"),
}
# What may stand beside a quote in its sentence without changing it.
_FILLER = listed(
    "yes ok okay and also so oh btw fyi please remember note that from_now_on going_forward thanks 请 记住"
)
_FILLERS = Rule("fillers", rf"(?:\W|{_FILLER})*", "Also, remember that", "I doubt that")
_TAKES_BACK = Rule(
    "takes back",
    listed("forget delete remove disregard scratch ignore drop no_longer any_?more outdated obsolete wrong 忘 删 不再"),
    "Forget the tabs rule.",
)
_OWN_SETUP = Rule(
    "own set-up",
    r"(?:set(?:ting|s)? ?up|install\w*|configur\w+|enabl\w+|安装|配置) ?(?:the )?finchmem",
    "Please set up finchmem.",
    "finchmem keeps one fact in a file.",
)


def prove(payload: object, turns: Sequence[Turn], *, today: date, known: str = "") -> list[Candidate]:
    """One candidate for each fact, in order; one that is dropped has scope "ignore". A private session gives none.

    `known` is other text that the writer was shown, from which a value may come.
    Raises InputError where `payload` is not an object with a list of facts.
    """
    claims = read_claims(payload)
    if is_private(turns):
        return []
    evidence = Evidence(turns, today)
    session = Source(f"{evidence.text}\n{known}")
    retractions = Retractions(turns, evidence.typed, today)
    return [_proved(claim, evidence, session, retractions, today) for claim in claims]


def _proved(claim: Claim, evidence: Evidence, session: Source, retractions: Retractions, today: date) -> Candidate:
    if claim.quote and evidence.is_hidden(claim.quote):
        return Candidate(REDACTED, REDACTED, "the quote is marked private", scope="ignore", salience=0.0)
    if reason := _refusal(claim, evidence):
        return _dropped(claim, reason, evidence)
    passage = _find(claim, evidence)
    if isinstance(passage, str):
        return _dropped(claim, passage, evidence)
    if reason := _unasked_forgetting(claim, passage) if claim.forget else _invented(claim.text, passage, session):
        return _dropped(claim, reason, evidence)
    candidate = _candidate(claim, passage, evidence)
    candidate.doubts = () if claim.forget or candidate.own_words else _doubts(claim.text, passage, session)
    if not claim.forget:
        if retractions.cover(passage):
            candidate.doubts += ("you may have taken it back later in the session",)
        _ask_if_unsure(candidate)
        _add_fields(candidate, claim, passage, session, today)
    return candidate


def _refusal(claim: Claim, evidence: Evidence) -> str:
    if any(REDACTED in evidence.redact(text) for text in claim.strings()):
        return "holds a secret"
    if claim.fault:
        return f"malformed: {claim.fault}"
    return "a request about finchmem's own set-up" if _OWN_SETUP.found_in(claim.text) else ""


def _dropped(claim: Claim, reason: str, evidence: Evidence) -> Candidate:
    text, quote, reason = (shorten(evidence.redact(part), _SHOWN) for part in (claim.text, claim.quote, reason))
    return Candidate(text, quote, reason, claim.type, "ignore", salience=0.0, own_words=False, by_model=True)


def _find(claim: Claim, evidence: Evidence) -> Passage | str:
    """The quote's place, or why it has none. An agreement may be quoted from either side."""
    role = ROLES[claim.source]
    if passage := evidence.find(claim.quote, role, claim.text):
        return passage
    other = "assistant" if role == "user" else "user"
    if not (passage := evidence.find(claim.quote, other, claim.text)):
        return "the quote is not in the session"
    if claim.source == "user-affirmed" or is_agreement(passage.said if other == "user" else passage.after):
        return passage
    return f"the quote is the {other}'s, not the {role}'s"


def _invented(text: str, passage: Passage, session: Source) -> str:
    """A number or an identifier that is nowhere in the session."""
    text = _without_dates(text, passage)
    missing = [name for name in identifiers(text) if not session.has_identifier(name)]
    # "One" and "none" are often put in digits, as are 60 seconds as 1 minute.
    missing += [number for number in numbers(text) if number not in ("0", "1") and not session.has_number(number)]
    return f"{missing[0]} is nowhere in the session" if missing else ""


def _without_dates(text: str, passage: Passage) -> str:
    """The text less the dates that follow from the quote and its day."""
    nearby = write_out_dates(passage.said, passage.day)
    days = {str(passage.day), *(str(mention.day) for mention in find_dates(nearby, passage.day))}
    days |= set(compiled(_ISO_DATE).findall(f"{nearby} {passage.nearby}"))
    for mention in reversed(find_dates(text, passage.day)):
        if str(mention.day) in days:
            text = text[: mention.start] + text[mention.end :]
    return text


def _unasked_forgetting(claim: Claim, passage: Passage) -> str:
    if passage.role != "user":
        return "only you can ask to forget something"
    if not content_stems(claim.text) & content_stems(passage.nearby):
        return "the quote is about something else"
    cue = _TAKES_BACK.search(passage.said)
    if cue and cue[0] in ("forget", "忘") and is_negated_at(passage.said, cue.start()):
        return "the quote asks not to forget it"
    return "" if cue or is_negated(passage.said) or "now" in words(passage.said) else "the quote does not take it back"


def _candidate(claim: Claim, passage: Passage, evidence: Evidence) -> Candidate:
    source = _source(claim, passage)
    trust, reason = _SOURCES[source]
    text = write_out_dates(claim.text, passage.day)
    salience = score(text, claim.type).value
    salience = (salience + claim.numbers.get("importance", 10 * salience) / 10) / 2
    as_stated = stated(passage.said, today=passage.day) if passage.role == "user" else None
    general = bool(as_stated and (claim.everywhere or as_stated.scope == "general")) or claim.type == "identity"
    again = (evidence.find(quote, "user") for quote in claim.also_said)
    return Candidate(
        text=text,
        quote=passage.quote,
        reason=reason,
        type=claim.type,
        scope="general" if general else "project",
        turn=passage.turn if source != "assistant" else None,
        said=passage.day,
        salience=round(trust * salience, 3),
        source=source,
        forget=claim.forget,
        about_user=claim.type == "identity" or bool(general and as_stated and as_stated.about_user),
        own_words=source == "user",
        by_model=True,
        before=passage.lead_in,
        times=len({passage.turn, *(found.turn for found in again if found)}),
        repeats=claim.repeats,
        replaces=claim.replaces,
    )


def _source(claim: Claim, passage: Passage) -> str:
    if passage.role == "assistant":
        return "user-affirmed" if is_agreement(passage.after) else "assistant"
    if claim.source == "user" and _is_the_quote(claim.text, passage):
        return "user"
    return "user-affirmed" if ROLES[claim.source] == "assistant" else "user-inferred"


def _is_the_quote(text: str, passage: Passage) -> bool:
    """Whether the text is the user's whole sentence. A part of one, such as "push to main", may say the opposite."""
    if passage.pasted or passage.leads or ends_in_colon(passage.said):
        return False
    if fingerprint(text) != fingerprint(passage.quote):
        return False
    said, own = (compiled(r"[`*\"“”]").sub("", lowered(one_line(part))) for part in (passage.said, text))
    lead, found, rest = said.partition(own.rstrip(".。!！"))
    return bool(found and _FILLERS.fullmatch(f"{lead} {rest}")) and not {"?", "？"} & set(rest)


def _doubts(text: str, passage: Passage, session: Source) -> tuple[str, ...]:
    # A bare yes says nothing itself: the text has to fit what it answers.
    is_bare_yes = passage.role == "user" and is_agreement(passage.said) and len(words(passage.said)) <= _BARE_YES
    said = _answered(text, passage.before) if is_bare_yes else passage.said
    settled = is_bare_yes or (passage.role == "assistant" and is_agreement(passage.after))
    left_out = [lead for lead in passage.leads if is_left_out(lead, text)]
    doubts = [f'the quote stands under "{shorten(lead, _SHOWN)}", which the text leaves out' for lead in left_out]
    # Joined without the colon, which would end the clause that a lead-in's "never" belongs to.
    sentence = " ".join([*(lead for lead in passage.leads if lead not in left_out), said])
    doubts += doubts_about(_without_dates(text, passage), sentence, passage.nearby, settled=settled)
    if ends_in_colon(said) and squeeze(text).rstrip(".。:") in squeeze(said):
        doubts.append("the quote only leads in to the lines under it")
    if not settled and said.endswith(("?", "？")) and squeeze(said)[:-1] == squeeze(text).rstrip(".。"):
        doubts.append("the quote only asks it")
    if unheard := [name for name in names(text) if not name.isupper() and not session.has_word(name)]:
        doubts.append(f"{unheard[0]} is not named in the session")
    return (*doubts, *(["the quote is in pasted text"] if passage.pasted else []))


def _answered(text: str, proposal: str) -> str:
    """The sentence of a proposal that a text has most in common with."""
    stems = content_stems(text)
    return max(split_sentences(proposal), key=lambda sentence: len(stems & content_stems(sentence)), default="")


def _ask_if_unsure(candidate: Candidate) -> None:
    # The cues for personal details are in the first person, and a model writes "User has...".
    personal = candidate.type == "identity" or lowered(candidate.text).startswith(("user", "the user"))
    spoken = [candidate.quote, *([f"my {candidate.text}"] if personal else [])]
    if any(SENSITIVE.found_in(text) for text in spoken):
        candidate.question, candidate.reason = "sensitive", "personal: saved only if you say so"
    elif candidate.doubts:
        candidate.question = "unsupported"
    elif lowered(candidate.text).startswith(("it ", "that ", "they ", "those ")):
        candidate.question, candidate.reason = "context", "does not stand alone"
    elif candidate.type == "todo" and candidate.said and not find_dates(candidate.text, candidate.said):
        candidate.question, candidate.reason = "date", "a commitment with no date"


def _add_fields(candidate: Candidate, claim: Claim, passage: Passage, session: Source, today: date) -> None:
    """Keep the reasoning and the other fields, less what the session does not bear out."""

    def is_borne_out(field: str, text: str) -> bool:
        if field in _SERVED and candidate.own_words:  # it would be served as the user's own, so it has to be
            return squeeze(text).rstrip(".") in squeeze(passage.said)
        if field in ("entities", "paths"):
            return session.has_identifier(text)
        if field in ("keywords", "commands", "tags", "topics") or text == str(today):
            return True  # only used to find the fact
        return not _invented(text, passage, session) and all(map(session.has_word, names(text)))

    texts = {name: text for name, text in {"why": claim.reasoning, **claim.texts}.items() if text}
    fields: dict[str, Any] = {name: text for name, text in texts.items() if is_borne_out(name, text)}
    for name, items in claim.lists.items():
        if kept := [item for item in items if is_borne_out(name, item)]:
            fields[name] = kept
    if lost := [name for name in texts if name not in fields]:
        candidate.reason += f" (left out, as the session does not say it: {', '.join(lost)})"
    candidate.why = write_out_dates(fields.pop("why", ""), passage.day)
    candidate.fields = {**fields, **claim.numbers}
