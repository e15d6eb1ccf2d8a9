"""Find the durable statements of one sentence, by weighing its cues against its signs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from finchmem.extract.gate.clauses import Sentence
from finchmem.extract.gate.extent import statement_end, statement_start
from finchmem.extract.gate.patterns import any_phrase, phrase
from finchmem.extract.gate.vocabulary import chinese, facts, grammar, orders, other_languages, signs
from finchmem.extract.gate.vocabulary.cue import (
    ASKED,
    COMMITMENT,
    FORGET,
    PASSING,
    RULE,
    STANDING,
    STYLE,
    Cue,
    Kind,
    Phrases,
    Sign,
)
from finchmem.extract.gate.wording import days_ahead

ENOUGH = 3
LONGEST = 700  # characters; nobody states a rule in a longer sentence
_MOST_CLAUSES = 20
_CURT_WORDS, _FULL_WORDS = 8, 12
_NO_SIGN = "nothing says that it outlasts the task"
_ORDERS = (ASKED, STANDING, STYLE, RULE, COMMITMENT)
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
    following: str = ""  # the next sentence
    alone: bool = False  # it is the only sentence of its turn


class _Hit(NamedTuple):
    cue: Cue
    start: int
    end: int


def judge(text: str, setting: Setting) -> list[Verdict]:
    """The statements to keep, or else one verdict that says why there is none."""
    sentence = Sentence(text[:LONGEST])
    if len(text) > LONGEST or len(sentence.clauses) > _MOST_CLAUSES:
        return [Verdict(0, len(text), None, "too long to be one statement")]
    if not sentence.clauses:
        return [Verdict(0, len(text), None, _NO_SIGN)]
    hits = [hit for hit in _hits(sentence) if hit.cue.kind is not COMMITMENT or days_ahead(text, setting.said)]
    if setting.support >= ENOUGH:
        hits.append(_Hit(_LISTED, sentence.clauses[0].start, sentence.clauses[0].start))
    weighed = sorted((_weigh(sentence, hit, hits, setting) for hit in hits), key=lambda pair: -pair[0])
    kept = _merged(sentence, [verdict for _, verdict in weighed if verdict.kind])
    if kept:
        return kept
    reason = next((verdict.reason for _, verdict in weighed if verdict.reason), "")
    if not hits and (against := _present(signs.AGAINST, sentence.folded)):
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
    if kind in (ASKED, FORGET):
        return weight + ENOUGH, Verdict(hit.start, end, kind, kind.reason, body=hit.end)
    core = sentence.folded[start : sentence.clauses[last].end]
    found = [] if kind in (COMMITMENT, PASSING) else _present(signs.AGAINST, core)
    subjects = _present(signs.SUBJECTS, sentence.folded[start:end])
    found += [*subjects, *_present(signs.FOR, sentence.folded[start:end])]
    if any(clause.prefaced for clause in sentence.clauses[: index + 1]):
        found.append(signs.PREFACED)
    if weight and any(other.cue.weight and other.cue != hit.cue and start <= other.start < end for other in hits):
        found.append(signs.SECOND_CUE)
    if max(weight, setting.support) < ENOUGH:
        found += _circumstances(sentence, start, end, weight, setting)
    total = weight + setting.support + sum(sign.weight for sign in found)
    if total < ENOUGH or not (weight or subjects or setting.support or signs.PREFACED in found):
        worst = min(found, default=signs.CURT)
        telling = worst.weight <= (-1 if weight else -2)
        return total, Verdict(start, end, None, worst.reason if telling else "")
    favour = [sign.reason for sign in found if sign.weight > 0 and weight < ENOUGH]
    reason = f"{kind.reason} ({'; '.join(favour[:2])})" if favour else kind.reason
    return ENOUGH + weight, Verdict(start, end, kind, reason, body=start)


def _circumstances(sentence: Sentence, start: int, end: int, weight: int, setting: Setting) -> list[Sign]:
    """The further signs that a statement with no sure cue is judged by."""
    statement = sentence.folded[start:end]
    found = [*_present(signs.AGAINST_WEAK, statement), *setting.signs]
    length = len(phrase(grammar.WORD).findall(statement))
    if length < _CURT_WORDS and not weight:
        found.append(signs.CURT)
    elif length >= _FULL_WORDS:
        found.append(signs.FULL)
    if end < len(sentence.text) or _is_task(setting.following):
        found.append(signs.BACKGROUND)
    elif setting.alone and weight and length < _FULL_WORDS:
        found.append(signs.ALONE)
    return found


@lru_cache(maxsize=1)  # asked once for each cue of a sentence
def _is_task(text: str) -> bool:
    """Whether a sentence is an order or a question."""
    return _plain_reason(Sentence(text[:LONGEST])) != _NO_SIGN


def _present(among: dict[Sign, Phrases], folded: str) -> list[Sign]:
    return [sign for sign, phrases in among.items() if any_phrase(phrases).search(folded)]


def _veto(sentence: Sentence, hit: _Hit, index: int, start: int) -> str:
    folded, clause = sentence.folded, sentence.clauses[index]
    if hit.cue.kind in (ASKED, FORGET) and hit.cue.place == "opens" and not clause.soft:
        return ""
    unsure = hit.cue.weight < ENOUGH and statement_end(sentence, start, index) == len(folded)
    closes_question = (unsure or index == len(sentence.clauses) - 1) and folded.endswith(("?", "？"))
    polite = any(asked.end() == clause.start for asked in phrase(grammar.POLITE_ORDER).finditer(folded))
    if (sentence.opens_with(grammar.QUESTION, index) or closes_question) and not polite:
        return "a question"
    if hit.cue.place == "starts" and phrase(grammar.EMBEDDED).search(
        folded, clause.start, _word_end(folded, hit.start)
    ):
        return "part of a condition or a guess"
    if phrase(grammar.REPORTED).search(folded, 0, hit.start):
        return "someone else's words, or text for a file"
    return ""


def _word_end(folded: str, start: int) -> int:
    space = folded.find(" ", start)
    return space if space >= 0 else len(folded)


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
    if sentence.text.endswith(("?", "？")) or (sentence.clauses and sentence.opens_with(grammar.QUESTION, 0)):
        return "a question"
    if sentence.clauses and sentence.opens_with(grammar.ORDER, 0):
        return "a one-off order"
    return _NO_SIGN
