"""Which repository each file of a store speaks of."""

from pathlib import Path
from typing import NamedTuple

from finchmem.store.spaces import checkouts, current_space
from finchmem.store.store import Store
from finchmem.sweep.memory_text import is_history
from finchmem.sweep.places import checkout_of
from finchmem.text.plain import fold


class Share(NamedTuple):
    """The files of one space."""

    label: str
    checkout: Path | None
    paths: list[str]


def shares(store: Store, cwd: Path | None) -> list[Share]:
    """Facts, and the pages that hold notes. General memory has no repository, unless the store is one project's."""
    here = current_space(store, cwd) if cwd else None
    places: dict[str | None, Path | None] = {fold(name): root for name, root in checkouts(store).items()}
    if here and here.name:
        places[fold(here.name)] = here.checkout
    if store.layout.flat:
        places[None] = checkout_of(store, cwd)
    by_space: dict[str | None, list[str]] = {}
    for space, path in store.cache.paths_by_space(general=store.layout.flat):
        if not is_history(path):
            by_space.setdefault(space and fold(space), []).append(path)
    found = []
    for space in sorted(by_space, key=str):
        checkout = places.get(space)
        found.append(Share(space or (checkout.name if checkout else "this store"), checkout, sorted(by_space[space])))
    return found
