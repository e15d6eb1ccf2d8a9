"""Find the stored memory that a statement repeats, refines, extends or contradicts.

Similarity picks the band, as the protocol lays down. Meaning has the last word: however alike two texts look, one
replaces the other only where `relate` agrees.
"""

from dataclasses import dataclass
from typing import Literal

from finchmem.compare.compare import Relation, relate
from finchmem.compare.neighbours import Shortlist
from finchmem.extractor.fields import Memory
from finchmem.text.words import words

DUPLICATE_FROM = 0.9
REFINES_FROM = 0.72
RELATED_FROM = 0.55

_SHORTLIST = 6
_COMPARED_LENGTH = 2000

Outcome = Literal["duplicate", "conflict", "refines", "merges", "unsure", "apart"]
_PRECEDENCE: tuple[Outcome, ...] = ("duplicate", "conflict", "refines", "merges", "unsure", "apart")


@dataclass(frozen=True, slots=True)
class Match:
    """How a statement stands to the memory at `place` in a pool."""

    outcome: Outcome
    place: int
    memory: Memory
    similarity: float
    relation: Relation


class Pool:
    """Memories, with an index of their words."""

    def __init__(self) -> None:
        self.memories: list[Memory] = []
        self._trigrams: list[frozenset[str]] = []
        self._shortlist = Shortlist()

    def add(self, memory: Memory) -> None:
        """Take in one more."""
        self.memories.append(memory)
        self._trigrams.append(frozenset())
        self.replace(len(self.memories) - 1, memory)

    def replace(self, place: int, memory: Memory) -> None:
        """Put `memory` where another stood."""
        self.memories[place] = memory
        self._trigrams[place] = _trigrams(memory.text)
        self._shortlist.add(place, memory.text[:_COMPARED_LENGTH])

    def matches(self, text: str, type: str) -> list[Match]:
        """The closest memories, the one that decides the verdict first."""
        own = _trigrams(text)
        near = self._shortlist.nearest(text[:_COMPARED_LENGTH], 4 * _SHORTLIST)
        close = [(_similarity(own, self._trigrams[place]), place) for place in near]
        found = []
        for similarity, place in sorted(close, key=lambda pair: (-pair[0], pair[1]))[:_SHORTLIST]:
            memory = self.memories[place]
            relation = relate(memory.text, text)
            found.append(Match(_outcome(memory, text, type, similarity, relation), place, memory, similarity, relation))
        return sorted(found, key=lambda match: _PRECEDENCE.index(match.outcome))


def joined(stored: str, new: str, relation: Relation) -> str:
    """One text that says all that both say."""
    if relation.kind == "refines":
        return new
    return f"{stored} {new}" if stored.rstrip()[-1:] in ".!?。！？" else f"{stored}. {new}"


def _outcome(memory: Memory, text: str, type: str, similarity: float, relation: Relation) -> Outcome:
    if relation.kind == "conflicts":
        return "conflict"
    same_type = memory.type == type
    if relation.kind == "same":
        # A fuller wording of the same statement replaces it. A briefer one must not.
        fuller = set(words(memory.text)) < set(words(text))
        return "refines" if fuller and same_type and REFINES_FROM <= similarity < DUPLICATE_FROM else "duplicate"
    if relation.kind in ("refines", "extends") and same_type and similarity >= RELATED_FROM:
        return "refines" if relation.kind == "refines" and similarity >= REFINES_FROM else "merges"
    return "unsure" if relation.kind == "unsure" and (same_type or similarity >= RELATED_FROM) else "apart"


def _trigrams(text: str) -> frozenset[str]:
    plain = " ".join(text[:_COMPARED_LENGTH].lower().split()).rstrip(".。")
    # A Han character says as much as several letters, so there a pair stands for a trigram.
    return frozenset(plain[i : i + (2 if plain[i] >= "\u3040" else 3)] for i in range(len(plain) - 2)) or frozenset(
        [plain]
    )


def _similarity(one: frozenset[str], other: frozenset[str]) -> float:
    shared = len(one & other)
    return round(0.7 * shared / (len(one) + len(other) - shared) + 0.3 * shared / min(len(one), len(other)), 2)
