"""Find the durable statements of one sentence, by weighing its cues against its signs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from finchmem.capture.rules.clauses import Sentence
from finchmem.capture.rules.evidence import Extent, Setting, evidence, is_grounded, is_routine, present
from finchmem.capture.rules.extent import statement_end, statement_start
from finchmem.capture.rules.patterns import any_phrase, phrase
from finchmem.capture.rules.vocabulary import asides, chinese, facts, grammar, orders, other_languages, practice, signs
from finchmem.capture.rules.vocabulary.cue import (
    ASKED,
    COMMITMENT,
    ENOUGH,
    FORGET,
    RULE,
    STANDING,
    STYLE,
    Cue,
    Kind,
)
from finchmem.capture.rules.wording import days_ahead

_LONGEST = 700  # characters; nobody states a rule in a longer sentence
_MOST_CLAUSES = 20
_NO_SIGN = "nothing says that it outlasts the task"
_ORDERS = (ASKED, STANDING, STYLE, RULE, COMMITMENT)
_NEEDED: dict[float, float] = {0: 5, 1: 4.5, 2: 3.5}  # by a cue's weight: the weaker it is, the more is asked in all
_LISTED = Cue(STANDING, 0, "opens")
_LATIN = tuple(item for part in (orders, asides, practice, facts, other_languages) for item in part.CUES.items())
_ALL = (*_LATIN, *chinese.CUES.items())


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


@lru_cache(maxsize=4096)  # a long session says "continue" and "run the tests" many times
def judge(text: str, setting: Setting) -> list[Verdict]:
    """The statements to keep, or else one verdict that says why there is none."""
    sentence = Sentence(text[:_LONGEST])
    if len(text) > _LONGEST or len(sentence.clauses) > _MOST_CLAUSES:
        return [Verdict(0, len(text), None, "too long to be one statement")]
    if not sentence.clauses:
        return [Verdict(0, len(text), None, _NO_SIGN)]
    if not setting.support and is_routine(sentence):
        return [Verdict(0, len(text), None, _plain_reason(sentence))]
    hits = list(_hits(sentence))
    if any(hit.cue.kind is COMMITMENT for hit in hits) and not days_ahead(text, setting.said):
        hits = [hit for hit in hits if hit.cue.kind is not COMMITMENT]
    if setting.support >= ENOUGH:
        hits.append(_Hit(_LISTED, sentence.clauses[0].start, sentence.clauses[0].start))
    weighed = sorted((_weigh(sentence, hit, hits, setting) for hit in hits), key=lambda pair: -pair[0])
    kept = _merged(sentence, [verdict for _, verdict in weighed if verdict.kind])
    if kept:
        return kept
    reason = next((verdict.reason for _, verdict in weighed if verdict.reason), "")
    if not hits and (against := present(signs.AGAINST, sentence.folded)):
        reason = min(against).reason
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
    start = statement_start(sentence, index, hit.start, hit.end, hit.cue.place)
    end = statement_end(sentence, start, last, is_order=kind in _ORDERS)
    if veto := _veto(sentence, hit, index, start):
        return 0, Verdict(start, end, None, veto if weight else "")
    if kind is FORGET and (aside := phrase(grammar.WHY_FORGET).search(sentence.folded, hit.end, end)):
        end = aside.start()
    if kind in (ASKED, FORGET):
        return weight + ENOUGH, Verdict(hit.start, end, kind, kind.reason, body=hit.end)
    second_cue = any(_seconds(other, hit) for other in hits if start <= other.start < end)
    found = evidence(sentence, hit.cue, Extent(start, sentence.clauses[last].end, end), setting)
    if weight and second_cue:
        found.append(signs.SECOND_CUE)
    total = weight + setting.support + sum(sign.weight for sign in found)
    grounded = setting.support or is_grounded(hit.cue, found)
    if total < _NEEDED.get(max(weight, setting.support), ENOUGH) or not grounded:
        worst = min(found, default=signs.CURT)
        telling = worst.weight <= (-1 if weight else -2.5)
        return total, Verdict(start, end, None, worst.reason if telling else "")
    favour = [sign.reason for sign in found if sign.weight > 0 and weight < ENOUGH]
    reason = f"{kind.reason} ({'; '.join(favour[:2])})" if favour else kind.reason
    # A date says more about a statement than any other cue does.
    return ENOUGH + weight + (kind is COMMITMENT and weight >= ENOUGH) / 2, Verdict(
        start, end, kind, reason, body=start
    )


def _seconds(other: _Hit, hit: _Hit) -> bool:
    """Whether `other` is further evidence, and not the same words matched again."""
    return other.cue.weight > 0 and other.cue != hit.cue and other.start != hit.start


def _veto(sentence: Sentence, hit: _Hit, index: int, start: int) -> str:
    folded, clause = sentence.folded, sentence.clauses[index]
    if _is_asked(sentence, hit.cue, index, start):
        return "a question"
    if hit.cue.kind in (ASKED, FORGET) and hit.cue.place == "opens" and not clause.soft:
        return ""
    lead = folded[clause.start : hit.start] + folded[hit.start :].partition(" ")[0]
    if hit.cue.place == "starts" and phrase(grammar.EMBEDDED).search(lead):
        return "part of a condition or a guess"
    if hit.cue.kind is STANDING and index and _continues_a_specification(sentence, index):
        return "describes the product"
    if _is_dictated(sentence, hit, index) or phrase(grammar.REPORTED).search(folded, 0, hit.start):
        return "someone else's words, or text for a file"
    return ""


def _continues_a_specification(sentence: Sentence, index: int) -> bool:
    """As in "it should keep five and never delete a locked one", or the same as a list with commas."""
    is_listed = sentence.folded.startswith("it ") and sentence.folded.startswith(
        "never ", sentence.clauses[index].start
    )
    return (sentence.clauses[index].soft or is_listed) and sentence.opens_with(grammar.SPECIFYING, index - 1)


def _is_dictated(sentence: Sentence, hit: _Hit, index: int) -> bool:
    """Whether the hit is text that was ordered, as after "Write the email:", or is merely that order."""
    end = hit.start if hit.cue.weight else len(sentence.folded)
    dictation = phrase(f"{grammar.DICTATION}: ")
    return any(dictation.match(sentence.folded, clause.start, end) for clause in sentence.clauses[: index + 1])


def _is_asked(sentence: Sentence, cue: Cue, index: int, start: int) -> bool:
    """Whether the cue is in a question. "Can you always..." is an order, and a sure cue survives a later question."""
    folded = sentence.folded
    if any(polite.end() == sentence.clauses[index].start for polite in phrase(grammar.POLITE_ORDER).finditer(folded)):
        return False
    if cue.weight >= ENOUGH and cue.kind in (ASKED, STANDING) and sentence.opens_with(grammar.REQUEST, index):
        return False
    if sentence.opens_with(grammar.QUESTION, index):
        return True
    in_last_clause = index == len(sentence.clauses) - 1
    runs_to_end = cue.weight < ENOUGH and statement_end(sentence, start, index) == len(folded)
    return folded.endswith(("?", "？")) and (in_last_clause or runs_to_end)


def _merged(sentence: Sentence, verdicts: list[Verdict]) -> list[Verdict]:
    """One verdict for each stretch. Where two overlap, the stronger gives the kind and the earlier the start."""
    kept: list[Verdict] = []
    for verdict in verdicts:
        for i, stronger in enumerate(kept):
            if verdict.start < stronger.end and stronger.start < verdict.end:
                apart = phrase(grammar.LOOSE_JOINT).search(sentence.folded, verdict.start, stronger.start)
                if verdict.start < stronger.start and stronger.kind not in (ASKED, FORGET) and not apart:
                    end = max(verdict.end, stronger.end)
                    kept[i] = Verdict(verdict.start, end, stronger.kind, stronger.reason, verdict.body)
                break
        else:
            kept.append(verdict)
    return sorted(kept, key=lambda verdict: verdict.start)


def _plain_reason(sentence: Sentence) -> str:
    if sentence.asks():
        return "a question"
    return "a one-off order" if sentence.orders() else _NO_SIGN
