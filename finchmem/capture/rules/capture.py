"""From a session's turns to candidates, each with the reason that it was kept or dropped."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import zip_longest
from types import MappingProxyType

from finchmem.capture.candidate import Candidate
from finchmem.capture.quotes import Evidence
from finchmem.capture.rules import cues, requests, signs
from finchmem.capture.rules.build import candidate_for, ignored
from finchmem.capture.rules.dropping import drop_known, drop_repeats, overrule
from finchmem.capture.rules.judge import QUOTATION, Setting, judge
from finchmem.capture.rules.pastes import screen
from finchmem.capture.rules.privacy import is_private, without_private, without_withheld
from finchmem.text.markdown import marks_end
from finchmem.text.phrases import compiled
from finchmem.text.sentences import sentence_spans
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
    screened = screen(without_private(text))
    sentences, typed = list(_sentences(screened.lines)), " ".join(screened.lines)
    found: list[Candidate] = []
    announced = False  # the turn opened with a bare request
    for (sentence, listed), (following, _) in zip_longest(sentences, sentences[1:], fillvalue=("", False)):
        if _is_bare_request(sentence):
            announced = not found and not requests.STRESS.match(sentence)
            found.append(ignored(sentence, "stresses the sentence beside it"))
            continue
        replaces = overrule(sentence, _kept(found or previous))
        vouched, announced = listed or announced or replaces or _is_stressed(sentence, following), False
        found.append(candidate_for(sentence, judge(sentence, Setting(said, typed, following, vouched, replies)), said))
    if screened.paste:
        found.append(ignored(*screened.paste))
    return found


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


def _sentences(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it opens an item under a heading such as "Ground rules:"."""
    under_heading = first_below = False
    for line in lines:
        if requests.HEADING.found_in(line[-120:]):
            under_heading = first_below = True
            continue
        under_heading = under_heading and (first_below or marks_end(line) > 0)
        first_below = False
        for place, sentence in enumerate(_outside_quotations(line)):
            yield sentence, under_heading and not place


def _outside_quotations(line: str) -> Iterator[str]:
    """The sentences of a line. A quotation of several stays whole, within the sentence that introduces it."""
    inside = {at for quoted in compiled(QUOTATION).finditer(line) for at in range(*quoted.span())[1:]}
    opened = None
    for start, end in sentence_spans(line):
        opened = start if opened is None else opened
        if end not in inside:
            yield line[opened:end]
            opened = None
