"""Which sentences are too fleeting to keep."""

import re

from finchmem.capture.kinds import has_cue
from finchmem.extractor import screen_cues as cues
from finchmem.text.tokens import CJK

_FEWEST_WORDS = 3
_FEWEST_HAN = 4
_LONGEST = 1000
_HAN = re.compile(f"[{CJK}]")
_WORD = re.compile(f"[^\\W{CJK}]+")


def is_asked_to_remember(sentence: str) -> bool:
    """Whether the speaker asks for the sentence to be kept."""
    return has_cue(sentence, *cues.ASKED_TO_REMEMBER)


def why_ephemeral(sentence: str, type: str) -> str | None:
    """The reason to skip a sentence of that type, if there is one."""
    if len(sentence) > _LONGEST:
        return "too long to be one statement"
    if has_cue(sentence, *cues.GREETING):
        return "greeting / acknowledgement"
    if _is_question(sentence):
        return "a question, not a statement"
    if type == "fact" and not is_asked_to_remember(sentence) and not has_cue(sentence, *cues.LASTING):
        if has_cue(sentence, *cues.TRANSIENT):
            return "transient state, not durable"
        if has_cue(sentence, *cues.ONE_OFF):
            return "a one-off event, not a durable fact"
    return "too short to be durable" if _is_fragment(sentence, type) else None


def _is_question(sentence: str) -> bool:
    ending = sentence.rstrip("\"'”’)）!！*")[-1:]
    marked = ending in ("?", "？") or (ending not in (".", "。") and has_cue(sentence, *cues.QUESTION))
    return marked and not has_cue(sentence, *cues.POLITE_REQUEST)


def _is_fragment(sentence: str, type: str) -> bool:
    words, han = len(_WORD.findall(sentence)), len(_HAN.findall(sentence))
    if han:
        return han + words < _FEWEST_HAN
    return words < (_FEWEST_WORDS if type == "fact" else 2)  # "Never rebase." is whole
