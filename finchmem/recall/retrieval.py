"""From a query to a capsule."""

from collections.abc import Callable, Sequence
from pathlib import Path

from finchmem.errors import UsageError
from finchmem.recall.capsule import Capsule
from finchmem.recall.ranking import rank
from finchmem.recall.scoring import CLEAR, NEARLY_CLEAR
from finchmem.store.memory import Memory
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
    """The best memories for a query, from these spaces and general memory; `spaces=None` means every space.

    `budget` is in tokens. `checkout` is the repository of the spaces, which may contradict a fact.
    `download=False` keeps the `semantic` extra from the network and from long work.
    """
    if limit < 1 or budget < 1:
        raise UsageError("The limit and the budget must be at least 1. Raise them.")
    if not store.layout.exists:
        return Capsule([], [])
    matches, terms, warnings = rank(store, query, spaces, limit, strict, download)
    near = []
    if strict:
        near = [match.memory for match in matches if NEARLY_CLEAR <= match.relevance < CLEAR][:limit]
        matches = [match for match in matches if match.relevance >= CLEAR]
    capsule, served = Capsule([], []), list[Memory]()
    if matches:  # most prompts have none, and then load nothing more
        from finchmem.recall.selection import pack, select

        offers, rejected = select(store, matches, spaces, limit, exclude, checkout)
        capsule, served = pack(store, offers, rejected, terms, budget)
    weak = [memory for memory in near if not (exclude and exclude(memory))]
    if served or weak:
        from finchmem.store.bookkeeping import note_use

        note_use(store, served, weak)
    return capsule._replace(warnings=warnings)
