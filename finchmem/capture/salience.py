"""How much a statement is worth keeping: four parts, and their weighted sum."""

import re
from dataclasses import dataclass

from finchmem.capture.kind_cues import ACTOR, OPERATIONAL
from finchmem.capture.kinds import has_cue
from finchmem.text.tokens import CJK

WORTH_KEEPING = 0.35
ASKED_FLOOR = 0.5

# Each type's durability and likelihood of reuse.
_BY_TYPE = {
    "identity": (0.95, 0.65),
    "constraint": (0.9, 0.85),
    "decision": (0.85, 0.65),
    "lesson": (0.85, 0.85),
    "preference": (0.8, 0.85),
    "fact": (0.6, 0.5),
    "todo": (0.4, 0.3),
}
_OPERATIONAL_REUSE = 0.7
_DETAILED_WORDS = 12

_NAME = re.compile(r"(?<=[^.!?\s])\s?[A-Z][A-Za-z]")  # a capital that does not open the sentence
_IDENTIFIER = re.compile(r"[A-Za-z0-9][/_][A-Za-z0-9]|[a-z]{2}\.[a-z]{2}|`|--[a-z]")
_WORD = f"[{CJK}]{{1,2}}|[^\\s{CJK}]+"  # slow to compile, and ASCII text does without it


@dataclass(frozen=True, slots=True)
class Salience:
    """Each part and the value lie between 0 and 1."""

    value: float
    specificity: float
    durability: float
    reuse_likelihood: float
    actor_relevance: float


def score(text: str, type: str, explicit: bool = False) -> Salience:
    """Score a statement of that type. `explicit` says that the user asked for it to be remembered."""
    durability, reuse = _BY_TYPE.get(type, _BY_TYPE["fact"])
    if type == "fact" and has_cue(text, *OPERATIONAL):
        reuse = _OPERATIONAL_REUSE
    specificity = _specificity(text)
    actor = 1.0 if has_cue(text, *ACTOR) else 0.4
    value = round(0.25 * specificity + 0.35 * durability + 0.25 * reuse + 0.15 * actor, 3)
    return Salience(max(value, ASKED_FLOOR) if explicit else value, specificity, durability, reuse, actor)


def _specificity(text: str) -> float:
    signs = (
        _NAME.search(text) is not None,
        any(character.isdigit() for character in text),
        _IDENTIFIER.search(text) is not None,
        len(text.split() if text.isascii() else re.findall(_WORD, text)) >= _DETAILED_WORDS,
    )
    return min(1.0, 0.25 + 0.25 * sum(signs))
