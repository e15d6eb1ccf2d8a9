"""What a purge leaves, so that it holds on every machine: a line of fingerprints, from which no word can be read.

    2026-12-01 5f1c09ab FINGERPRINT FINGERPRINT ...

Each machine writes its own file under `.finchmem/purged/`. The random second word tells two purges of one fact apart.
A store that has both the line and the fact was given the fact again on purpose, so a line acts only where it is new.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import chain, combinations

from finchmem.store.bookkeeping import PURGES, purge_key
from finchmem.store.layout import BOOKKEEPING
from finchmem.store.memory import Memory
from finchmem.store.purging.erasing import particulars, paths_of, wordings_of
from finchmem.text.negation import is_negated
from finchmem.text.plain import fingerprint
from finchmem.text.words import content_stems

_LEFT_OUT, _ADDED = 2, 3  # words by which a twin may differ
_FEWEST_KEPT = 4  # words under one fingerprint; fewer could be found by trying a dictionary
_MOST_WORDS = 14


def tombstone(facts: list[Memory], today: date) -> str:
    keys = {key for fact in facts for key in _identities(fact)}
    for fact in facts:
        for wording in wordings_of(fact):
            keys |= {fingerprint(wording), _in_space(wording, fact), *_topics(wording, _LEFT_OUT, _FEWEST_KEPT)}
    return " ".join([today.isoformat(), os.urandom(4).hex(), *sorted(keys)]) + "\n"


def tombstones_in(files: Mapping[str, bytes]) -> set[str]:
    texts = (data for path, data in files.items() if path.startswith(f"{BOOKKEEPING}/{PURGES}/"))
    return {line for data in texts for line in data.decode("utf-8", "replace").splitlines()}


def keys_of(tombstones: Iterable[str]) -> set[str]:
    return {key for line in tombstones for key in line.split()[2:]}


def is_copy(fact: Memory, keys: set[str]) -> bool:
    """Whether this is the purged fact, however it was changed, or says what it said in the same space."""
    return not keys.isdisjoint([*_identities(fact), _in_space(fact.text, fact)])


def may_be_twin(fact: Memory, keys: set[str]) -> bool:
    """It has most of a purged fact's words, and few others. That may be another fact, so only the user can say."""
    return not keys.isdisjoint(_topics(fact.text, _ADDED, _FEWEST_KEPT - 1, keep_particulars=False))


def _identities(fact: Memory) -> list[str]:
    return [purge_key(key) for key in ([fact.meta["id"]] if "id" in fact.meta else paths_of(fact))]


def _in_space(wording: str, fact: Memory) -> str:
    return fingerprint("space", fact.space or "", wording)


def _topics(wording: str, most: int, fewest: int, keep_particulars: bool = True) -> Iterator[str]:
    """A fingerprint of its words in any order, and of those that remain when up to `most` are left out.

    Without its names and numbers it would be a frame that fits other facts too.
    """
    stems, negated = content_stems(wording) or {wording}, str(is_negated(wording))
    spare = stems - particulars(wording) if keep_particulars else stems
    most = max(0, min(most, len(stems) - fewest)) if len(stems) <= _MOST_WORDS else 0
    for gone in chain.from_iterable(combinations(spare, number) for number in range(most + 1)):
        yield fingerprint("topic", negated, *sorted(stems.difference(gone)))
