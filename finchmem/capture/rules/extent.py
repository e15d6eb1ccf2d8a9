"""Where a statement begins and ends within its sentence."""

from finchmem.capture.rules.clauses import Sentence
from finchmem.capture.rules.patterns import phrase
from finchmem.capture.rules.vocabulary import grammar

_OTHER_BUSINESS = (grammar.QUESTION, grammar.BACK_TO_TASK)
_FEW = 3  # words that are too few to be a clause


def statement_start(sentence: Sentence, index: int, cue_start: int, cue_end: int, place: str) -> int:
    """The offset of the subject of the cue in clause `index`, or of the condition that leads up to it."""
    clauses = sentence.clauses
    if place == "starts" and cue_start > clauses[index].start and not sentence.opens_with(grammar.FRONTED, index):
        return cue_start
    # "..., no exceptions" is a cue with no statement of its own.
    bare = place == "within" and cue_start <= clauses[index].start and cue_end >= clauses[index].end - 1
    while index and not clauses[index].prefaced and _leans_back(sentence, index, place, bare):
        index, bare = index - 1, False
    return min(cue_start, clauses[index].start)


def _leans_back(sentence: Sentence, index: int, place: str, bare: bool) -> bool:
    """Whether the clause needs the one before it, as in "X is slow and only works on Y"."""
    if sentence.opens_with(grammar.FRONTED, index - 1):
        return True
    if place == "starts" or any(sentence.opens_with(source, index - 1) for source in _OTHER_BUSINESS):
        return False
    if bare or sentence.opens_with(grammar.TAIL, index):
        return True
    before = sentence.clauses[index - 1]
    if not sentence.clauses[index].soft or sentence.opens_with(grammar.ORDER, index - 1):
        return False
    return place == "within" or len(sentence.folded[before.start : before.end].split()) <= _FEW


def statement_end(sentence: Sentence, start: int, index: int, *, is_order: bool = True) -> int:
    """The offset of the first question or one-off order after clause `index`, or of the bracket that closes it."""
    sources = _OTHER_BUSINESS if is_order else (*_OTHER_BUSINESS, grammar.ASIDE)
    # The clause after a condition is the point of it, whatever it looks like.
    first = index + 1 + sentence.opens_with(grammar.FRONTED, index)
    end = next(
        (sentence.clauses[i].edge for i in range(first, len(sentence.clauses)) if _turns_away(sentence, i, sources)),
        len(sentence.text),
    )
    closing = sentence.folded.find(")", start, end)
    return closing if closing > start and "(" not in sentence.folded[start:closing] else end


def _turns_away(sentence: Sentence, index: int, sources: tuple[str, ...]) -> bool:
    clause = sentence.clauses[index]
    # "then" and "so" are fillers before the clause's first word, and they count here.
    joint = len(sentence.folded) - len(sentence.folded[clause.edge :].lstrip(" ,;:，；：-–—.(（"))
    return any(phrase(source).match(sentence.folded, at) for source in sources for at in (joint, clause.start))
