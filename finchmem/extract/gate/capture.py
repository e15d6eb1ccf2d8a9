"""From a session's turns to candidates, each with the reason that it was kept or dropped."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from types import MappingProxyType

from finchmem.extract.candidate import Candidate, Question, Scope
from finchmem.extract.gate.judge import ENOUGH, Setting, Verdict, judge, turns_to_task
from finchmem.extract.gate.pastes import screen
from finchmem.extract.gate.patterns import any_phrase, fold, phrase
from finchmem.extract.gate.privacy import is_private, without_private
from finchmem.extract.gate.settle import drop, settle_known, settle_repeats
from finchmem.extract.gate.vocabulary import grammar, pasted, signs, wording
from finchmem.extract.gate.vocabulary.cue import ASKED, FORGET, PROMISE, Kind, Sign
from finchmem.extract.gate.wording import names_a_coming_day, says, split_why, tidy
from finchmem.extract.kinds import classify
from finchmem.extract.salience import score
from finchmem.text.dates import write_out_dates
from finchmem.text.secrets import REDACTED
from finchmem.text.sentences import split_sentences
from finchmem.transcripts.session import Turn

__all__ = ["capture", "is_private"]

_SHORT_QUOTE = 120


def capture(
    turns: Sequence[Turn], *, today: date, instructions: Mapping[str, str] = MappingProxyType({})
) -> list[Candidate]:
    """Every statement that the human typed, in order; those not worth keeping have scope "ignore".

    `instructions` maps the name of a file that the agent loads anyway to its text. A private session gives nothing.
    """
    if is_private(turns):
        return []
    candidates: list[Candidate] = []
    previous: list[Candidate] = []
    for number, turn in enumerate(turn for turn in turns if turn.role == "user"):
        current = _read_turn(turn.text, number, turn.time.date() if turn.time else today)
        _apply_retractions(previous, current)
        candidates += current
        previous = current
    kept = [candidate for candidate in candidates if candidate.scope != "ignore"]
    settle_repeats(kept)
    settle_known(kept, instructions)
    return candidates


def _read_turn(text: str, number: int, said: date) -> list[Candidate]:
    screened = screen(without_private(text))
    sentences = list(_supported_sentences(screened.lines))
    turn_signs = _turn_signs(" ".join(screened.lines))
    found: list[Candidate] = []
    for (sentence, support), (following, _) in zip(sentences, [*sentences[1:], ("", 0)], strict=False):
        if phrase(grammar.KEEP_THAT).match(fold(following)):
            support += ENOUGH
        setting = Setting(said, support, turn_signs, turns_to_task(following))
        found += [_candidate(sentence, verdict, following, said) for verdict in judge(sentence, setting)]
    if screened.paste:
        found.append(_ignored(*screened.paste))
    for candidate in found:
        candidate.turn, candidate.said = number, said
    return found


def _turn_signs(typed: str) -> tuple[Sign, ...]:
    found = [sign for least, sign in ((250, signs.LONG_TURN), (500, signs.VERY_LONG_TURN)) if len(typed) > least]
    if any_phrase(signs.SHOP_TALK_PHRASES).search(fold(typed)):
        found.append(signs.SHOP_TALK)
    return tuple(found)


def _supported_sentences(lines: list[str]) -> Iterator[tuple[str, int]]:
    """Each sentence, with the evidence that its turn lends it: a heading above, or "I told you before"."""
    repeated = int(any(any_phrase(signs.REPEATED).search(fold(line)) for line in lines))
    under_heading = first_below = False
    for line in lines:
        if line.endswith((":", "：")) and says(grammar.RULES_HEADING, line[-120:]):
            under_heading = first_below = True
            continue
        under_heading = under_heading and (first_below or bool(phrase(pasted.LIST_ITEM).match(line)))
        first_below = False
        for place, sentence in enumerate(split_sentences(line)):
            yield sentence, repeated + (ENOUGH if under_heading and not place else 0)


def _apply_retractions(previous: list[Candidate], current: list[Candidate]) -> None:
    """A bare "scratch that" takes back the last statement of this turn, or else of the turn before."""
    for place, candidate in enumerate(current):
        if says(grammar.RETRACTION, candidate.quote):
            kept = [earlier for earlier in current[:place] or previous if earlier.scope != "ignore"]
            if kept:
                drop(kept[-1], "you took it back later in the session")


def _ignored(words: str, reason: str) -> Candidate:
    quote = words[:_SHORT_QUOTE]
    return Candidate(quote, quote, reason, scope="ignore", salience=0.0)


def _candidate(sentence: str, verdict: Verdict, following: str, said: date) -> Candidate:
    quote, kind = sentence[verdict.start : verdict.end].strip(), verdict.kind
    if REDACTED in quote:
        return _ignored(quote, "holds a secret or private text")
    if kind is None:
        return _ignored(quote, verdict.reason)
    statement, why = split_why(sentence[verdict.body : verdict.end])
    if not why and phrase(grammar.WHY_SENTENCE).match(fold(following)) and REDACTED not in following:
        why = following
    text = write_out_dates(tidy(statement), said)
    if not text:
        return _ignored(quote, "nothing follows the request")
    memory_type = kind.type or classify(text)
    about_user = kind.about_user or (kind.type is None and says(wording.ABOUT_USER, text))
    scope = _scope(kind, text, about_user)
    question = None if kind is FORGET else _question(kind, text, quote, said)
    return Candidate(
        text=text,
        quote=quote,
        reason=_REASONS[question] if question else verdict.reason,
        type=memory_type,
        scope=scope,
        salience=score(text, memory_type, explicit=kind is ASKED).value,
        why=write_out_dates(why, said),
        question=question,
        forget=kind is FORGET,
        about_user=about_user and scope == "general",
    )


def _scope(kind: Kind, text: str, about_user: bool) -> Scope:
    if kind.scope == "session":
        return "session"
    if says(wording.EVERY_PROJECT, text):
        return "general"
    if says(wording.THIS_PROJECT, text):
        return "project"
    return "general" if about_user or says(wording.PERSONAL_HABIT, text) else kind.scope


_REASONS: dict[Question, str] = {
    "sensitive": "personal: saved only if you say so",
    "context": "does not stand alone: say what it refers to",
    "date": "a commitment with no date: say when",
}


def _question(kind: Kind, text: str, quote: str, said: date) -> Question | None:
    if says(wording.SENSITIVE, quote):
        return "sensitive"
    if says(wording.DANGLING, text):
        return "context"
    promised = kind is PROMISE or (kind is ASKED and says(wording.UNDATED_PROMISE, text))
    return "date" if promised and not names_a_coming_day(text, said) else None
