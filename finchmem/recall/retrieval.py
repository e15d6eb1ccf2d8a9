"""From a query to a capsule."""

from collections.abc import Callable, Sequence
from pathlib import Path

from finchmem.recall.capsule import Capsule
from finchmem.recall.serving import Offer, hits_for, vet
from finchmem.store.memory import Memory
from finchmem.store.search import query_terms, search
from finchmem.store.store import Store

DEFAULT_BUDGET = 1200


def recall(
    store: Store,
    query: str,
    *,
    spaces: Sequence[str | None] | None,
    limit: int = 5,
    strict: bool = False,
    budget: int = DEFAULT_BUDGET,
    exclude: Callable[[Memory], bool] | None = None,
    checkout: Path | None = None,
    download: bool = True,
) -> Capsule:
    """The best memories for a query, from these spaces and general memory; `spaces=None` means every space."""
    if not store.root.is_dir():
        return Capsule([], [])
    terms = query_terms(query)
    found = [match.memory for match in search(store.cache, query, spaces)]
    offers = [Offer(memory, "") for memory in found if not (exclude and exclude(memory))]
    sound, rejected = vet(store, offers[:limit], checkout)
    return Capsule(hits_for(store, sound, 600, terms), rejected)
