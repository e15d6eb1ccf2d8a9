"""Which repository each file of a store speaks of."""

import os
from pathlib import Path
from typing import NamedTuple

from finchmem.store.projects import repository_root
from finchmem.store.spaces import checkouts, current_space
from finchmem.store.store import Store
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
        places[None] = own_checkout(store, cwd)
    by_space: dict[str | None, list[str]] = {}
    for space, path in store.cache.paths_by_space(general=store.layout.flat):
        by_space.setdefault(space and fold(space), []).append(path)
    found = []
    for space in sorted(by_space, key=str):
        checkout = places.get(space)
        found.append(Share(space or (checkout.name if checkout else "this store"), checkout, sorted(by_space[space])))
    return found


def own_checkout(store: Store, cwd: Path | None) -> Path | None:
    """The project of a flat store. A repository that merely backs the store up is none."""
    from finchmem.transcripts.hosts import claude_project_of

    if store.root.parent.parent.name == "projects" and store.root.name == "memory":
        project = claude_project_of(store.root)
        return project if project and os.path.exists(project / ".git") else None
    root = repository_root(store.root.parent)
    if not root or root == Path(os.path.realpath(Path.home())):
        return None
    is_an_agents = any(part[0] == "." or part == "memory-bank" for part in store.root.relative_to(root).parts)
    belongs = is_an_agents or (cwd and repository_root(cwd) == root)
    return root if belongs else None
