"""Every memory that may answer a query, best first."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from finchmem.errors import FinchmemError
from finchmem.recall.matching import overlaps, shortlist, take_census
from finchmem.recall.scoring import Scored, score
from finchmem.recall.terms import Term, terms_of
from finchmem.store.notes import is_expired_entry
from finchmem.store.search import pairs_with
from finchmem.store.store import Store
from finchmem.text.tokens import CJK

if TYPE_CHECKING:
    from finchmem.recall.semantic import Meanings

# How many memories are looked at closely, and how many matches SQLite scores to find them.
_STRICT_POOL, _STRICT_EFFORT = 25, 1000
_POOL, _EFFORT = 80, 10_000
_NEAREST = 20


class Ranking(NamedTuple):
    matches: list[Scored]
    terms: list[str]
    warnings: list[str]


def rank(
    store: Store, query: str, spaces: Sequence[str | None] | None, limit: int, strict: bool, download: bool
) -> Ranking:
    terms = [term for term in terms_of(query) if term.weight] if strict else _widened(store, terms_of(query))
    if not terms:
        return Ranking([], [], [])
    census = take_census(store.cache, terms)
    pool, effort = (_STRICT_POOL, _STRICT_EFFORT) if strict else (_POOL, _EFFORT)
    memories = shortlist(store.cache, census, spaces, pool + 2 * limit, effort)
    meanings, warnings = _meanings(store, query, spaces, download) if store.config.semantic else (None, [])
    if meanings:
        memories += meanings.nearest(store, _NEAREST + limit)
    current = {
        (memory.path, memory.line): memory
        for memory in memories
        if not is_expired_entry(memory, store.today, store.policy.log_days)
    }
    matches = [
        score(overlap, census, meanings.of(overlap.memory) if meanings else None, prefer_space=spaces is not None)
        for overlap in overlaps(list(current.values()), census)
    ]
    # The sort is stable, so equal scores stay in the index's order, which favours the shorter memory.
    return Ranking(sorted(matches, key=lambda match: -match.score), [term.word for term in terms], warnings)


def _widened(store: Store, terms: list[Term]) -> list[Term]:
    """A short query's lone CJK characters also find the pairs that hold them."""
    lone = [term.word for term in terms if len(term.word) == 1 and not term.word.isascii()]
    if not lone or len(terms) > 3:
        return terms
    pairs = [pair for word in lone if re.match(f"[{CJK}]", word) for pair in pairs_with(store.cache, word)]
    return terms_of(" ".join([*(term.word for term in terms), *pairs]))


def _meanings(
    store: Store, query: str, spaces: Sequence[str | None] | None, download: bool
) -> tuple["Meanings | None", list[str]]:
    try:
        from finchmem.recall.semantic import compare

        return compare(store, query, spaces, download), []
    except ImportError:
        cause = "The semantic extra is missing. Install `finchmem[semantic]`."
    except FinchmemError as error:
        cause = error.message
    return None, [f"Ranked by words alone. {cause}"]
