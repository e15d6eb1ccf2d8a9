"""Gather the signs for and against a statement."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from finchmem.extract.gate.clauses import Sentence
from finchmem.extract.gate.patterns import any_phrase, phrase
from finchmem.extract.gate.vocabulary import grammar, signs
from finchmem.extract.gate.vocabulary.cue import COMMITMENT, ENOUGH, PASSING, Cue, Phrases, Sign

_CURT_WORDS, _FULL_WORDS = 8, 12


@dataclass(frozen=True, slots=True)
class Setting:
    """What surrounds a sentence."""

    said: date
    support: int = 0  # evidence from its neighbours, such as a heading that announces rules
    signs: tuple[Sign, ...] = ()  # what kind of turn it is in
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
    if any(clause.prefaced and clause.start < extent.core_end for clause in sentence.clauses):
        found.append(signs.PREFACED)
    if max(cue.weight, setting.support) < ENOUGH:
        before_task = setting.before_task or extent.end < len(sentence.text)
        found += [*present(signs.AGAINST_WEAK, statement), *setting.signs]
        found += _shape(statement, has_cue=cue.weight > 0, before_task=before_task, alone=setting.alone)
    return found


def present(among: dict[Sign, Phrases], folded: str) -> list[Sign]:
    """The signs whose phrases occur in folded text."""
    return [sign for sign, phrases in among.items() if any_phrase(phrases).search(folded)]


def _shape(statement: str, *, has_cue: bool, before_task: bool, alone: bool) -> list[Sign]:
    length = len(phrase(grammar.WORD).findall(statement))
    holds = {
        signs.CURT: length < _CURT_WORDS and not has_cue,
        signs.FULL: length >= _FULL_WORDS,
        signs.BACKGROUND: before_task,
        signs.ALONE: alone and has_cue and length < _FULL_WORDS and not before_task,
    }
    return [sign for sign, held in holds.items() if held]
