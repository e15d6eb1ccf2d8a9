"""Gather the signs for and against a statement."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from finchmem.capture.rules.clauses import Sentence
from finchmem.capture.rules.diction import diction, is_foreign
from finchmem.capture.rules.patterns import any_phrase, pattern, phrase
from finchmem.capture.rules.vocabulary import grammar, routine, signs
from finchmem.capture.rules.vocabulary.cue import (
    COMMITMENT,
    CONVENTION,
    ENOUGH,
    PASSING,
    PREFERENCE,
    RULE,
    STANDING,
    Cue,
    Phrases,
    Sign,
)

_FAIR = 2  # the weight of a cue that is nearly enough
_CURT_WORDS, _FULL_WORDS = 8, 12
_WORLDLY_WORDS = 2


@dataclass(frozen=True, slots=True)
class Setting:
    """What surrounds a sentence."""

    said: date
    support: int = 0  # evidence from its neighbours, such as a heading that announces rules
    signs: tuple[Sign, ...] = ()  # what kind of turn it is in
    specifies: bool = False  # the turn describes a feature
    before_task: bool = False  # an order or a question comes next
    alone: bool = False  # it is the only sentence of its turn


class Extent(NamedTuple):
    """A statement's offsets in its sentence."""

    start: int
    core_end: int  # the end of the clause that holds its cue
    end: int


def evidence(sentence: Sentence, cue: Cue, extent: Extent, setting: Setting) -> list[Sign]:
    """Every sign that bears on the statement."""
    core, statement = sentence.folded[extent.start : extent.core_end], sentence.folded[extent.start : extent.end]
    found = present(signs.AGAINST_COMMITMENT if cue.kind in (COMMITMENT, PASSING) else signs.AGAINST, core)
    found += present(signs.SUBJECTS, statement) + present(signs.FOR, statement)
    if setting.specifies and cue.weight <= ENOUGH + 1:
        found.append(signs.SPECIFICATION)
    if any(clause.prefaced and clause.start < extent.core_end for clause in sentence.clauses):
        found.append(signs.PREFACED)
    if phrase(grammar.CORRECTING).match(sentence.folded, 0, extent.start):
        found.append(signs.CORRECTION)
    if max(cue.weight, setting.support) < ENOUGH:
        before_task = setting.before_task or extent.end < len(sentence.text)
        found += [*present(signs.FOR_WEAK, statement), *present(signs.AGAINST_WEAK, statement)]
        # Real corrections come in long, technical turns, so a fair cue for one can outweigh its surroundings.
        corrects = cue.weight >= _FAIR and cue.kind in (STANDING, PREFERENCE, RULE, CONVENTION)
        found += sorted(setting.signs)[-1:] if corrects else setting.signs
        if not corrects and pattern(signs.CODE_NAME).search(sentence.text, extent.start, extent.end):
            found.append(signs.NAMES_CODE)
        if not cue.weight:
            found += present(signs.AGAINST_BARE, statement)
        found += _shape(statement, has_cue=cue.weight > 0, before_task=before_task, alone=setting.alone)
    return found


def is_grounded(cue: Cue, found: list[Sign]) -> bool:
    """Whether anything marks the statement as lasting. Length and phrasing alone do not."""
    if cue.weight:
        return True
    if cue.kind is STANDING:
        return not signs.GENERALISING.isdisjoint(found)
    return any(sign in signs.SUBJECTS or sign in signs.GROUNDS for sign in found)


def is_routine(sentence: Sentence) -> bool:
    """Whether the sentence is an impersonal order or report about a particular thing, and needs no weighing."""
    tokens = pattern(routine.TOKEN).findall(sentence.folded)
    return (
        sentence.folded.isascii()
        and not routine.PARTICULAR.isdisjoint(tokens)
        and not any(map(_is_telling, tokens))
        and diction(sentence.folded).worldly < _WORLDLY_WORDS
    )


@lru_cache(maxsize=1 << 14)
def _is_telling(word: str) -> bool:
    return bool(phrase(routine.TELLING).fullmatch(word))


def present(among: dict[Sign, Phrases], folded: str) -> list[Sign]:
    """The signs whose phrases occur in folded text."""
    return [sign for sign, phrases in among.items() if any_phrase(phrases).search(folded)]


def _shape(statement: str, *, has_cue: bool, before_task: bool, alone: bool) -> list[Sign]:
    length = len(phrase(grammar.WORD).findall(statement))
    programming, worldly = diction(statement)
    holds = {
        signs.WORLDLY: worldly >= _WORLDLY_WORDS and worldly > programming,
        signs.VERY_WORLDLY: worldly >= 4 and worldly > 2 * programming,
        signs.TECHNICAL: programming >= 2 and programming > 2 * worldly and not has_cue,
        signs.CURT: length < _CURT_WORDS and not has_cue,
        signs.FOREIGN: is_foreign(statement),
        signs.FULL: length >= _FULL_WORDS,
        signs.BACKGROUND: before_task,
        signs.LONE_REPORT: alone and not has_cue and not before_task,
    }
    return [sign for sign, held in holds.items() if held]
