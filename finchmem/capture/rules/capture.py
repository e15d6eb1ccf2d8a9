"""From a session's turns to candidates, each with the reason that it was kept or dropped."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import zip_longest
from types import MappingProxyType

from finchmem.capture.candidate import Candidate
from finchmem.capture.quotes import Evidence
from finchmem.capture.rules import cues, requests, signs
from finchmem.capture.rules.build import ask, candidate_for, ignored
from finchmem.capture.rules.dropping import drop_known, drop_repeats, overrule
from finchmem.capture.rules.judge import LONGEST, Setting, Verdict, judge
from finchmem.capture.rules.lists import Statement, statements
from finchmem.capture.rules.pastes import screen
from finchmem.capture.rules.privacy import is_private, without_private, without_withheld
from finchmem.transcripts.session import Turn

_LONGEST_BARE = 80


def capture(
    turns: Sequence[Turn], *, today: date, instructions: Mapping[str, str] = MappingProxyType({})
) -> list[Candidate]:
    """Every statement that the human typed, in order; those not worth keeping have scope "ignore".

    `instructions` maps the name of a file that the agent loads anyway to its text. A private session gives nothing.
    """
    if is_private(turns):
        return []
    candidates: list[Candidate] = []
    latest: list[Candidate] = []
    replies: list[str] = []
    for place, turn in enumerate(without_withheld(turns)):
        if turn.role != "user":
            replies.append(turn.text)
            continue
        said = turn.time.date() if turn.time else today
        latest = _read_turn(turn.text, said, latest, replies)
        for candidate in latest:
            candidate.turn, candidate.said = place - len(replies), said
        candidates += latest
    drop_repeats(_kept(candidates))
    drop_known(_kept(candidates), instructions)
    _add_lead_ins([candidate for candidate in _kept(candidates) if candidate.question == "context"], turns, today)
    return candidates


def _add_lead_ins(dangling: list[Candidate], turns: Sequence[Turn], today: date) -> None:
    """What "it" or "that" refers to is in the turn before."""
    if not dangling:
        return
    evidence = Evidence(turns, today)
    for candidate in dangling:
        if passage := evidence.find(candidate.quote, "user"):
            candidate.before = passage.lead_in


def _kept(candidates: list[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if candidate.scope != "ignore"]


def _read_turn(text: str, said: date, previous: list[Candidate], replies: list[str]) -> list[Candidate]:
    """The candidates of one turn. It may overrule those of the `previous` turn."""
    screened = screen(text := without_private(text))
    setting = Setting(said, " ".join(screened.lines), replies=replies)
    spoken = list(statements(text, screened.lines, lambda lead: judge(lead, setting).keep))
    found: list[Candidate] = []
    announced = False  # the turn opened with a bare request
    for statement, after in zip_longest(spoken, spoken[1:], fillvalue=Statement("")):
        sentence, following = statement.text, after.text
        if _is_bare_request(sentence):
            announced = not found and not requests.STRESS.match(sentence)
            found.append(ignored(sentence, "stresses the sentence beside it"))
            continue
        replaces = overrule(sentence, _kept(found or previous))
        vouched, announced = statement.listed or announced or replaces or _is_stressed(sentence, following), False
        found.append(_candidate(statement, setting._replace(following=following, vouched=vouched)))
    if screened.paste:
        found.append(ignored(*screened.paste))
    return found


def _candidate(statement: Statement, setting: Setting) -> Candidate:
    candidate = candidate_for(statement.text, _verdict(statement, setting), setting.said)
    if candidate.scope != "ignore":
        candidate.quote = statement.quote or candidate.quote
        if not statement.is_whole and not candidate.question:
            ask(candidate, "context")
    return candidate


def _verdict(statement: Statement, setting: Setting) -> Verdict:
    if statement.is_passing:
        return Verdict(False, cues.FOR_THE_MOMENT)
    verdict = judge(statement.text, setting)
    if not statement.lead:
        return verdict
    # The cue may be in a line, but the statement still starts with its lead-in.
    if verdict.keep and verdict.start >= len(statement.lead):
        return verdict._replace(start=0)
    if verdict.keep or verdict.reason in (veto.name for veto in cues.VETOES) or statement.text.endswith(("?", "？")):
        return verdict
    return judge(statement.lead, setting)._replace(end=None) if len(statement.text) <= LONGEST else verdict


def _is_bare_request(sentence: str) -> bool:
    request = requests.request_in(sentence) if len(sentence) <= _LONGEST_BARE else None
    return bool(requests.STRESS.match(sentence) or (request and request.is_bare))


def _is_stressed(sentence: str, following: str) -> bool:
    """A bare "Every time." stresses an order, but after a complaint it tells how often."""
    if not _is_bare_request(following):
        return False
    return not cues.ALWAYS.match(following) or not (
        signs.SYMPTOM.found_in(sentence) or cues.QUESTION.found_in(sentence)
    )
