"""Which facts of a store are worth comparing, without trying all pairs."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import combinations, pairwise

from finchmem.compare.compare import read
from finchmem.compare.terms import Term
from finchmem.compare.vocabulary import has_rivals

SAMPLED_TERMS = 4
# Facts that share a key with more facts than this share a topic or a template, and meet only their neighbours.
LARGEST_BLOCK = 12


def blocking_keys(text: str) -> list[str]:
    """A few short strings, of which a duplicate or a contradiction nearly always shares one."""
    reading = read(text)
    if not reading.statements:
        return [_key([reading.wording])]
    lead = reading.statements[0]
    topic = _sample(term for term in lead.content if term.role != "value")
    groups = [
        sorted(term.key for term in lead.content if not _is_value(term))
        or lead.forms[:1],  # first: it sorts the blocks
        sorted(lead.keys),
        *combinations(topic if len(topic) <= 2 else (), 1),
        *combinations(topic, 2),
        [term.key for term in lead.content[:2]],
        *[[term.key] for term in lead.content if term.dimension == "name"][:2],
    ]
    return list(dict.fromkeys(_key(group) for group in groups if group))


def _is_value(term: Term) -> bool:
    """Whether a contradiction could have something else here."""
    return bool(term.dimension) or has_rivals(term.key)


def _sample(terms: Iterable[Term]) -> list[str]:
    """The terms that come first in a fixed shuffle: two like texts mostly draw the same ones."""
    ranks = {term.key: (_is_value(term), zlib.crc32(term.key.encode())) for term in terms}
    return sorted(sorted(ranks, key=ranks.__getitem__)[:SAMPLED_TERMS])


def _key(parts: Iterable[str]) -> str:
    return blake2b("\n".join(parts).encode(errors="replace"), digest_size=5).hexdigest()


def candidate_pairs(keys: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Pairs of names that share a key: each once, the lesser name first, and a bounded number for each name."""
    blocks: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(keys, key=lambda name: (tuple(keys[name]), name)):
        for key in dict.fromkeys(keys[name]):
            blocks[key].append(name)
    seen: set[tuple[str, str]] = set()
    for names in blocks.values():
        for one, other in combinations(names, 2) if len(names) <= LARGEST_BLOCK else pairwise(names):
            pair = (one, other) if one < other else (other, one)
            if pair not in seen:
                seen.add(pair)
                yield pair
