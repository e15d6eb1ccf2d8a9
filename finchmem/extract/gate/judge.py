"""Find the durable statements of one sentence, by weighing its cues against its signs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from finchmem.extract.gate.clauses import Sentence
from finchmem.extract.gate.patterns import any_phrase, phrase
from finchmem.extract.gate.vocabulary import chinese, facts, grammar, orders, signs
from finchmem.extract.gate.vocabulary.cue import ASKED, COMMITMENT, FORGET, PASSING, STANDING, Cue, Kind, Phrases, Sign
from finchmem.extract.gate.wording import names_a_coming_day

ENOUGH = 3
LONGEST = 700  # characters; nobody states a rule in a longer sentence
_LISTED = Cue(STANDING, 0, "opens")
_ENGLISH = (*orders.CUES.items(), *facts.CUES.items())
_BOTH_LANGUAGES = (*_ENGLISH, *chinese.CUES.items())


@dataclass(frozen=True, slots=True)
class Verdict:
    """What to do with `text[start:end]` of a sentence. `kind` is None for a dropped statement."""

    start: int
    end: int
    kind: Kind | None
    reason: str
    body: int = 0  # where the statement proper begins, past "remember that"


class _Hit(NamedTuple):
    cue: Cue
    start: int
    end: int


def judge(text: str, said: date, support: int = 0, following: str = "") -> list[Verdict]:
    """The statements to keep, or else one verdict that says why there is none.

    `support` is evidence from outside the sentence, such as a heading that announces rules.
    """
    if len(text) > LONGEST:
        return [Verdict(0, len(text), None, "too long to be one statement")]
    sentence = Sentence(text)
    hits = [hit for hit in _hits(sentence) if hit.cue.kind is not COMMITMENT or names_a_coming_day(text, said)]
    if support >= ENOUGH and sentence.clauses:
        hits.append(_Hit(_LISTED, sentence.clauses[0].start, sentence.clauses[0].start))
    weighed = sorted((_weigh(sentence, hit, hits, support) for hit in hits), key=lambda pair: -pair[0])
    kept = _merged([verdict for _, verdict in weighed if verdict.kind])
    if kept:
        return kept
    reason = next((verdict.reason for _, verdict in weighed if verdict.reason), "")
    return [Verdict(0, len(text), None, reason or _plain_reason(sentence))]


def _hits(sentence: Sentence) -> Iterator[_Hit]:
    for cue, phrases in _ENGLISH if sentence.folded.isascii() else _BOTH_LANGUAGES:
        compiled = any_phrase(phrases)
        if cue.place == "opens":
            for clause in sentence.clauses:
                if found := compiled.match(sentence.folded, clause.start):
                    yield _Hit(cue, *found.span())
        elif found := compiled.search(sentence.folded):
            yield _Hit(cue, *found.span())


def _weigh(sentence: Sentence, hit: _Hit, hits: list[_Hit], support: int) -> tuple[int, Verdict]:
    if not sentence.clauses:
        return 0, Verdict(0, 0, None, "")
    kind, folded = hit.cue.kind, sentence.folded
    index = sentence.index_at(hit.start)
    last = sentence.index_at(max(hit.start, hit.end))
    start, end = _start(sentence, hit, index), _end(sentence, last)
    if veto := _veto(sentence, hit, index, start):
        return 0, Verdict(start, end, None, veto if hit.cue.weight else "")
    if kind in (ASKED, FORGET):
        return hit.cue.weight + ENOUGH, Verdict(hit.start, end, kind, kind.reason, body=hit.end)
    core = folded[start : sentence.clauses[last].end]
    against = [] if kind in (COMMITMENT, PASSING) else _present(signs.AGAINST, core)
    if hit.cue.weight < ENOUGH and support < ENOUGH:
        against += _present(signs.AGAINST_WEAK, folded[start:end])
    favour = _present(signs.FOR, folded[start:end])
    prefaced = any(clause.prefaced for clause in sentence.clauses[: index + 1])
    others = {other.cue for other in hits if other.cue.weight and start <= other.start < end} - {hit.cue}
    total = hit.cue.weight + support + prefaced + bool(others and hit.cue.weight)
    total += sum(sign.weight for sign in (*against, *favour))
    if total < ENOUGH:
        return total, Verdict(start, end, None, against[0].reason if against else "")
    reason = kind.reason if hit.cue.weight >= ENOUGH or not favour else f"{kind.reason}: {favour[0].reason}"
    return ENOUGH + hit.cue.weight, Verdict(start, end, kind, reason, body=start)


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
    return "nothing says that it outlasts the task"
