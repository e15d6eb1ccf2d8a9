"""Every memory that may answer a query, best first."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from finchmem.errors import FinchmemError
from finchmem.recall.matching import Census, overlaps, shortlist, take_census
from finchmem.recall.scoring import Scored, score
from finchmem.recall.terms import terms_of
from finchmem.recall.widening import widened
from finchmem.store.memory import Memory
from finchmem.store.store import Store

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
    terms = [term for term in terms_of(query) if term.weight] if strict else widened(store.cache, terms_of(query))
    if not terms:
        return Ranking([], [], [])
    census = take_census(store.cache, terms)
    pool, effort = (_STRICT_POOL, _STRICT_EFFORT) if strict else (_POOL, _EFFORT)
    memories = shortlist(store.cache, census, spaces, pool + 2 * limit, effort)
    meanings, warnings = _meanings(store, query, census, spaces, download) if store.config.semantic else (None, [])
    if meanings:
        memories += meanings.nearest(store, _NEAREST + limit)
    current = {(memory.path, memory.line): memory for memory in memories if not _has_left(store, memory)}
    matches = []
    for overlap in overlaps(list(current.values()), census):
        closeness = meanings.of(overlap.memory) if meanings else None
        role = store.layout.role(overlap.memory.path)
        matches.append(score(overlap, census, closeness, role, prefer_space=spaces is not None))
    matches.sort(key=lambda match: -match.score)
    return Ranking(matches, [term.word for term in terms if term.share == 1], warnings)


def _has_left(store: Store, memory: Memory) -> bool:
    if not memory.meta.get("_logged"):  # spares most prompts the import of the page parsers
        return False
    from finchmem.store.notes import is_expired_entry

    return is_expired_entry(memory, store.today, store.policy.log_days)


def _meanings(
    store: Store, query: str, census: Census, spaces: Sequence[str | None] | None, download: bool
) -> tuple["Meanings | None", list[str]]:
    try:
        from finchmem.recall.semantic import compare

        return compare(store, query, census, spaces, download), []
    except ImportError:
        cause = "The semantic extra is missing. Install `finchmem[semantic]`."
    except FinchmemError as error:
        cause = error.message
    return None, [f"Ranked by words alone. {cause}"]
