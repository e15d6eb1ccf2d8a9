"""Facts that two machines learned apart: twins become one, and contradictions are disputed."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from finchmem.compare.compare import relate
from finchmem.compare.pairing import blocking_keys
from finchmem.remember.stating import pair_key
from finchmem.store.memory import Memory
from finchmem.text.plain import fingerprint, fold

_LARGEST_BLOCK = 12  # more facts than this under one key share a topic or a template, not a statement


class Rivals(NamedTuple):
    kind: Literal["same", "conflicts"]
    kept: Memory  # of twins, the one that says all that the other does
    other: Memory


def find_rivals(ones: list[Memory], others: list[Memory], settled: set[str]) -> Iterator[Rivals]:
    """Pairs of one fact from each side, twins first. `settled` holds the pairs that the user has called both true."""
    pairs = [pair for pair in _alike(ones, others) if pair_key(pair[0].text, pair[1].text) not in settled]
    folded: set[str] = set()
    for first, second in pairs:
        for kept, other in ((first, second), (second, first)):
            free = other.status == "active" and not {kept.path, other.path} & folded
            if free and relate(kept.text, other.text).kind == "same":
                folded.add(other.path)
                yield Rivals("same", kept, other)
    for first, second in pairs:
        kinds = (relate(a.text, b.text).kind for a, b in ((first, second), (second, first)))
        if not {first.path, second.path} & folded and "conflicts" in kinds:
            yield Rivals("conflicts", first, second)


def _alike(ones: list[Memory], others: list[Memory]) -> list[tuple[Memory, Memory]]:
    if not ones or not others:
        return []
    blocks: defaultdict[tuple[str, str], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    few = len(ones) * len(others) <= _LARGEST_BLOCK**2
    for side, facts in enumerate((ones, others)):
        for fact in facts:
            for key in [""] if few else [fingerprint(fact.text), *blocking_keys(fact.text)]:
                blocks[fold(fact.space or ""), key][side].append(fact.path)
    by_path = {fact.path: fact for fact in ones + others}
    small = (block for block in blocks.values() if len(block[0]) * len(block[1]) <= _LARGEST_BLOCK**2)
    paths = {
        tuple(sorted((a, b), key=lambda p: _seniority(by_path[p]))) for one, other in small for a in one for b in other
    }
    return [(by_path[first], by_path[second]) for first, second in sorted(paths)]


def _seniority(fact: Memory) -> tuple[int, str, str]:
    """Of twins, the one with a reason or links is kept, or else the older."""
    return len(fact.text) - len(fact.body), str(fact.created or ""), fact.path
