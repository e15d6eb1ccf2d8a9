"""Find the durable statements of one sentence, by weighing its cues against its signs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from finchmem.extract.gate.clauses import Sentence
from finchmem.extract.gate.patterns import any_phrase, phrase
from finchmem.extract.gate.vocabulary import chinese, facts, grammar, orders, other_languages, signs
from finchmem.extract.gate.vocabulary.cue import ASKED, COMMITMENT, FORGET, PASSING, STANDING, Cue, Kind, Phrases, Sign
from finchmem.extract.gate.wording import names_a_coming_day

ENOUGH = 3
LONGEST = 700  # characters; nobody states a rule in a longer sentence
_CURT_WORDS, _FULL_WORDS = 8, 12
_NO_SIGN = "nothing says that it outlasts the task"
_LISTED = Cue(STANDING, 0, "opens")
_LATIN = (*orders.CUES.items(), *facts.CUES.items(), *other_languages.CUES.items())
_ALL = (*_LATIN, *chinese.CUES.items())


@dataclass(frozen=True, slots=True)
class Verdict:
    """What to do with `text[start:end]` of a sentence. `kind` is None for a dropped statement."""

    start: int
    end: int
    kind: Kind | None
    reason: str
    body: int = 0  # where the statement proper begins, past "remember that"


@dataclass(frozen=True, slots=True)
class Setting:
    """What surrounds a sentence."""

    said: date
    support: int = 0  # evidence from its neighbours, such as a heading that announces rules
    signs: tuple[Sign, ...] = ()  # what kind of turn it is in
    before_task: bool = False  # an order or a question comes next


class _Hit(NamedTuple):
    cue: Cue
    start: int
    end: int


def judge(text: str, setting: Setting) -> list[Verdict]:
    """The statements to keep, or else one verdict that says why there is none."""
    if len(text) > LONGEST:
        return [Verdict(0, len(text), None, "too long to be one statement")]
    sentence = Sentence(text)
    if not sentence.clauses:
        return [Verdict(0, len(text), None, _NO_SIGN)]
    hits = [hit for hit in _hits(sentence) if hit.cue.kind is not COMMITMENT or names_a_coming_day(text, setting.said)]
    if setting.support >= ENOUGH:
        hits.append(_Hit(_LISTED, sentence.clauses[0].start, sentence.clauses[0].start))
    weighed = sorted((_weigh(sentence, hit, hits, setting) for hit in hits), key=lambda pair: -pair[0])
    kept = _merged([verdict for _, verdict in weighed if verdict.kind])
    if kept:
        return kept
    reason = next((verdict.reason for _, verdict in weighed if verdict.reason), "")
    return [Verdict(0, len(text), None, reason or _plain_reason(sentence))]


def _hits(sentence: Sentence) -> Iterator[_Hit]:
    for cue, phrases in _LATIN if sentence.folded.isascii() else _ALL:
        compiled = any_phrase(phrases)
        if cue.place == "opens":
            for clause in sentence.clauses:
                if found := compiled.match(sentence.folded, clause.start):
                    yield _Hit(cue, *found.span())
        elif found := compiled.search(sentence.folded):
            yield _Hit(cue, *found.span())


def _weigh(sentence: Sentence, hit: _Hit, hits: list[_Hit], setting: Setting) -> tuple[float, Verdict]:
    """The hit's rank among the others of its sentence, and its verdict."""
    kind, weight, _ = hit.cue
    index = sentence.index_at(hit.start)
    last = sentence.index_at(max(hit.start, hit.end) if weight else hit.start)
    start, end = _start(sentence, hit, index), _end(sentence, last)
    if veto := _veto(sentence, hit, index, start):
        return 0, Verdict(start, end, None, veto if weight else "")
    if kind in (ASKED, FORGET):
        return weight + ENOUGH, Verdict(hit.start, end, kind, kind.reason, body=hit.end)
    core = sentence.folded[start : sentence.clauses[last].end]
    found = [] if kind in (COMMITMENT, PASSING) else _present(signs.AGAINST, core)
    found += _present(signs.FOR, sentence.folded[start:end])
    if any(clause.prefaced for clause in sentence.clauses[: index + 1]):
        found.append(signs.PREFACED)
    if weight and any(other.cue.weight and other.cue != hit.cue and start <= other.start < end for other in hits):
        found.append(signs.SECOND_CUE)
    if max(weight, setting.support) < ENOUGH:
        found += _circumstances(sentence, start, end, setting)
    total = weight + setting.support + sum(sign.weight for sign in found)
    if total < ENOUGH:
        return total, Verdict(start, end, None, next((sign.reason for sign in found if sign.weight < 0), ""))
    favour = [sign.reason for sign in found if sign.weight > 0 and weight < ENOUGH]
    reason = f"{kind.reason} ({'; '.join(favour[:2])})" if favour else kind.reason
    return ENOUGH + weight, Verdict(start, end, kind, reason, body=start)


def _circumstances(sentence: Sentence, start: int, end: int, setting: Setting) -> list[Sign]:
    """The further signs that a statement with no sure cue is judged by."""
    statement = sentence.folded[start:end]
    found = [*_present(signs.AGAINST_WEAK, statement), *setting.signs]
    length = len(phrase(grammar.WORD).findall(statement))
    if length < _CURT_WORDS:
        found.append(signs.CURT)
    elif length >= _FULL_WORDS:
        found.append(signs.FULL)
    if setting.before_task or end < len(sentence.text):
        found.append(signs.BACKGROUND)
    return found


def turns_to_task(text: str) -> bool:
    """Whether a sentence is an order or a question."""
    return _plain_reason(Sentence(text[:LONGEST])) != _NO_SIGN


def _present(among: dict[Sign, Phrases], folded: str) -> list[Sign]:
    return [sign for sign, phrases in among.items() if any_phrase(phrases).search(folded)]


def _start(sentence: Sentence, hit: _Hit, index: int) -> int:
    """Where the statement begins: at its subject, or at the condition that leads up to it."""
    clauses = sentence.clauses
    if (
        hit.cue.place == "starts"
        and hit.start > clauses[index].start
        and not sentence.opens_with(grammar.FRONTED, index)
    ):
        return hit.start
    while index and (sentence.opens_with(grammar.FRONTED, index - 1) or _continues(sentence, hit, index)):
        index -= 1
    return min(hit.start, clauses[index].start)


def _continues(sentence: Sentence, hit: _Hit, index: int) -> bool:
    """Whether the clause has no subject of its own, as in "X is slow and only works on Y"."""
    clause = sentence.clauses[index]
    if hit.cue.place != "within" or sentence.opens_with(grammar.QUESTION, index - 1):
        return False
    return (clause.soft or clause.start >= hit.start) and not sentence.opens_with(grammar.BACK_TO_TASK, index - 1)


def _end(sentence: Sentence, index: int) -> int:
    """Where the statement ends: before the next question or one-off order."""
    for later in range(index + 1, len(sentence.clauses)):
        asks = sentence.opens_with(grammar.QUESTION, later)
        edge = sentence.clauses[later].edge
        turning = phrase(grammar.BACK_TO_TASK).search(sentence.folded[edge : sentence.clauses[later].start])
        if asks or turning or sentence.opens_with(grammar.BACK_TO_TASK, later):
            conditional = later == index + 1 and sentence.opens_with(grammar.FRONTED, index)
            if not conditional:
                return edge
    return len(sentence.text)


def _veto(sentence: Sentence, hit: _Hit, index: int, start: int) -> str:
    folded, clause = sentence.folded, sentence.clauses[index]
    if hit.cue.kind in (ASKED, FORGET) and hit.cue.place == "opens" and not clause.soft:
        return ""
    closes_question = index == len(sentence.clauses) - 1 and folded.rstrip().endswith(("?", "？"))
    polite = phrase(grammar.POLITE_ORDER).search(folded, 0, clause.start + 12)
    if (sentence.opens_with(grammar.QUESTION, index) or closes_question) and not polite:
        return "a question"
    if hit.cue.place == "starts" and phrase(grammar.EMBEDDED).search(folded[clause.start : hit.start]):
        return "part of a condition or a guess"
    if phrase(grammar.REPORTED).search(folded, 0, start):
        return "someone else's words, or text for a file"
    return ""


def _merged(verdicts: list[Verdict]) -> list[Verdict]:
    """One verdict for each stretch. Where two overlap, the stronger gives the kind and the earlier the start."""
    kept: list[Verdict] = []
    for verdict in verdicts:
        for i, stronger in enumerate(kept):
            if verdict.start < stronger.end and stronger.start < verdict.end:
                if verdict.start < stronger.start and stronger.kind not in (ASKED, FORGET):
                    end = max(verdict.end, stronger.end)
                    kept[i] = Verdict(verdict.start, end, stronger.kind, stronger.reason, verdict.body)
                break
        else:
            kept.append(verdict)
    return sorted(kept, key=lambda verdict: verdict.start)


def _plain_reason(sentence: Sentence) -> str:
    if sentence.text.endswith(("?", "？")) or (sentence.clauses and sentence.opens_with(grammar.QUESTION, 0)):
        return "a question"
    if sentence.clauses and sentence.opens_with(grammar.ORDER, 0):
        return "a one-off order"
    return _NO_SIGN
