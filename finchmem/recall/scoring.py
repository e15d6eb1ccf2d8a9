"""Two questions about a match: how good is it beside the others, and is it clearly relevant at all?"""

import math
from typing import NamedTuple

from finchmem.recall.matching import SPACE_FACTOR, Census, Overlap, Shared
from finchmem.store.layout import Role
from finchmem.store.memory import Memory
from finchmem.text.words import content_words

CLEAR = 1.0  # the relevance that strict recall asks for: about one telling word in what a memory is about
NEARLY_CLEAR = 0.8
_FEW, _VERY_CLEAR = 3, 1.5

_K1 = 1.2
_LEAD = 0.25  # for a statement's first word, as a share of what the rarest word earns
_LEAD_WORDS = 3  # this far in, a word gets half of that
_SHORT_WORDS = 80  # BM25 marks down only what is longer
_FULL_WORDS = 40  # up to here, of two equal matches the one that says more is likelier to hold the answer
_WHOLE_MATCH = 1.25  # outweighs that, so a memory's own wording finds it first
_PATH_POINTS = 4.0
_MEANING_POINTS = 10.0  # BM25 points for a similarity of 1
_DISCOUNT = 0.75  # for what only the assistant said, and for notes outside the pages that the user keeps up

_WORD = 1.25  # the relevance of one telling word in the summary of one memory
_DETAIL = 0.7  # a word in the detail, where one in the summary counts 1
_REPEAT = 0.2  # for each further part of the memory that has the word
_SUMMARY_WORDS = 16  # a longer summary is a whole statement, and each of its words counts for less
_USUAL_STORE = 100  # a smaller store cannot show that a word is common
_USUAL_QUERY, _LONG_QUERY = 3, 10  # telling words
_UNRELATED, _MEANING_RELEVANCE = 0.22, 3.0
_PHRASE = 0.35  # for two words that stand side by side in the query and in a fact
_SUBJECT = 1.05  # for a word that no other memory has, where it is a name or opens the statement
_COVERAGE = 0.15  # more, where the memory has every word of the query
_CHANCE = 0.02  # the power of its size by which a store above the usual matches more by chance
_SMALL_STORE, _LESS_CHANCE = 30, 0.13  # and by which one below it, down to this size, matches less


class Closeness(NamedTuple):
    """How alike a query and a memory are in meaning. Each figure is about 0 for unrelated texts and at most 1."""

    plain: float
    distinct: float  # leaving aside what all memories have in common


class Scored(NamedTuple):
    memory: Memory
    score: float  # orders the matches of one query
    relevance: float  # means the same in every query and store
    explanation: str


def score(
    overlap: Overlap, census: Census, closeness: Closeness | None, role: Role | None, prefer_space: bool
) -> Scored:
    memory = overlap.memory
    points = [_bm25(shared, overlap, census) + _lead(shared, census) for shared in overlap.shared]
    ranked = sorted(zip(points, overlap.shared, strict=True), key=lambda pair: -pair[0])
    reasons = [f"{_named(shared)} in its {_place(shared)} +{value:.1f}" for value, shared in ranked[:8]]
    reasons += [f'the phrase "{phrase}"' for phrase in overlap.phrases[:2]]
    total, relevance = sum(points), _relevance(overlap, census)
    if closeness:
        total = max(0, total + _MEANING_POINTS * closeness.distinct)
        relevance += _MEANING_RELEVANCE * (closeness.plain - _UNRELATED)
        reasons.append(f"meaning {_MEANING_POINTS * closeness.distinct:+.1f} (similarity {closeness.plain:.2f})")
    for reason, factor in _factors(overlap, census, role, prefer_space):
        total *= factor
        reasons.append(f"{reason} x{factor:.2f}")
    relevance /= _chance(census.size)
    verdict = f"relevance {relevance:.2f}, where strict recall needs {CLEAR:g}"
    return Scored(memory, total, relevance, f"score {total:.1f}: {', '.join(reasons)}; {verdict}")


def clear_ones(matches: list[Scored]) -> list[Scored]:
    """What strict recall serves. Few prompts bear on many memories, so past the first few it asks for more."""
    clear = [match for match in matches if match.relevance >= CLEAR]
    return clear[:_FEW] + [match for match in clear[_FEW:] if match.relevance >= _VERY_CLEAR]


def with_path(match: Scored, pattern: str) -> Scored:
    """The query names a path that the memory is about, which is clear evidence by itself."""
    why = f"{match.explanation}; the query names a path under {pattern}, +{_PATH_POINTS:g} and relevance +{CLEAR:g}"
    return Scored(match.memory, match.score + _PATH_POINTS, match.relevance + CLEAR, why)


def marked_down(match: Scored, factor: float) -> Scored:
    why = f"{match.explanation}; you called it not relevant, both x{factor:.2f}"
    return Scored(match.memory, match.score * factor, match.relevance * factor, why) if factor < 1 else match


def _chance(size: int) -> float:
    """How much more a store of this size matches by chance than the usual one."""
    return math.pow(max(size, _SMALL_STORE) / _USUAL_STORE, _CHANCE if size > _USUAL_STORE else _LESS_CHANCE)


def _bm25(shared: Shared, overlap: Overlap, census: Census) -> float:
    frequency = bool(shared.label) + bool(shared.summary) + 2 * bool(shared.trigger) + _in_detail(shared, overlap)
    return shared.term.emphasis * census.rarity(shared.term) * frequency * (_K1 + 1) / (frequency + _K1)


def _lead(shared: Shared, census: Census) -> float:
    """A statement names its subject first. However common that word is, it tells whom the statement is about."""
    if shared.position is None:
        return 0
    nearness = _LEAD_WORDS / (_LEAD_WORDS + shared.position)
    return shared.term.share * shared.term.weight * nearness * _LEAD * math.log(1 + census.size)


def _in_detail(shared: Shared, overlap: Overlap) -> float:
    return min(1, shared.detail / max(1, overlap.detail_words / _SHORT_WORDS))


def _relevance(overlap: Overlap, census: Census) -> float:
    size = max(census.size, _USUAL_STORE) + 1
    names = [shared.term.word for shared in overlap.shared if shared.is_name]
    evidence = sum(
        shared.term.weight
        * shared.term.proof
        * _prominence(shared, overlap)
        * _distinctness(shared, census.holders[shared.term.stem], size)
        for shared in overlap.shared
        # "GitHub" is one piece of evidence, though it is also "git" and "hub".
        if shared.term.share == 1 and (shared.is_name or not any(shared.term.word in name for name in names))
    )
    evidence += _PHRASE * bool(overlap.phrases) if overlap.memory.kind == "fact" else 0
    length = sum(term.weight for term in census.terms if term.share == 1 and not term.asked)
    covered = sum(shared.term.weight for shared in overlap.shared if shared.term.share == 1) / max(1, length)
    return _WORD * evidence * (1 + _COVERAGE * covered**2) / _wordiness(length, overlap.detail_words)


def _wordiness(query: float, detail: int) -> float:
    """How much more a query and a memory of these lengths match by chance than short ones."""
    paste = max(1, query / _LONG_QUERY) * max(1, detail / _SHORT_WORDS)
    return math.pow(max(1, query / _USUAL_QUERY), 0.25) * math.pow(paste, 0.2)


def _distinctness(shared: Shared, holders: int, size: int) -> float:
    """1 for a word that one memory has, falling to 0 for one that all have."""
    if holders == 1 and (shared.is_name or shared.position == 0):
        return _SUBJECT * _chance(size)  # a larger store makes this no likelier by chance
    return math.log(size / holders, size)


def _prominence(shared: Shared, overlap: Overlap) -> float:
    """How far a memory is about this word, and does not merely mention it."""
    in_summary = max(_DETAIL, min(1, math.sqrt(_SUMMARY_WORDS / max(1, overlap.summary_words))))
    if shared.position is not None and shared.position <= _LEAD_WORDS:
        in_summary = 1.0  # however long the statement, this is its subject
    in_label = in_summary if overlap.memory.kind == "fact" else _DETAIL / 2
    places = [
        in_label * bool(shared.label),
        in_summary * bool(shared.summary),
        (1 + _REPEAT) * bool(shared.trigger),
        _DETAIL * _in_detail(shared, overlap),
    ]
    return max(places) * (1 + _REPEAT * (sum(map(bool, places)) - 1))


def _named(shared: Shared) -> str:
    return shared.term.word if shared.term.share == 1 else f"the related form {shared.term.word}"


def _place(shared: Shared) -> str:
    places = {"trigger": shared.trigger, "description": shared.summary, "text": shared.detail}
    return next((name for name, count in places.items() if count), "title or tags")


def _factors(overlap: Overlap, census: Census, role: Role | None, prefer_space: bool) -> list[tuple[str, float]]:
    memory, length = overlap.memory, overlap.summary_words + overlap.detail_words
    factors = [
        ("this space", SPACE_FACTOR, prefer_space and (memory.space or memory.of_team)),
        ("only the assistant said so", _DISCOUNT, memory.meta.get("source") == "assistant"),
        ("a daily log", _DISCOUNT, role == "log"),
        ("a loose document", _DISCOUNT, role == "document" and memory.kind == "note"),
        ("brief", math.pow(max(4, length) / _FULL_WORDS, 0.1), length < _FULL_WORDS),
        ("nothing but the query", _WHOLE_MATCH, length < _FULL_WORDS and _is_the_query(memory, census)),
    ]
    return [(reason, factor) for reason, factor, applies in factors if applies]


def _is_the_query(memory: Memory, census: Census) -> bool:
    return set(content_words(memory.text)) <= {term.word for term in census.terms}
