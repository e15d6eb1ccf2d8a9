"""A space is a project's share of the store. Its page lists the project's keys, and any match counts."""

from pathlib import Path
from typing import NamedTuple

from finchmem.store.projects import Project, known_projects, project_at
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint, fold


class Space(NamedTuple):
    name: str | None = None  # None is general memory
    keys: tuple[str, ...] = ()
    checkout: Path | None = None


def current_space(store: Store, folder: Path) -> Space:
    project = project_at(store, folder)
    return Space(_name_for(project, keys_by_space(store)), project.keys, project.root) if project else Space()


def named_space(store: Store, name: str) -> Space:
    """The space that `--space NAME` means, spelled as the store already spells it."""
    from finchmem.store.naming import space_name

    wanted = {fold(name), space_name(name)}
    used = store.cache.spaces()
    return Space(next((known for known in [*keys_by_space(store), *used] if fold(known) in wanted), space_name(name)))


def space_for(store: Store, folder: Path, name: str | None) -> Space:
    """The project with this name, or else the folder's. It has its checkout, where this machine knows of one."""
    here = current_space(store, folder)
    if not name:
        return here
    named = named_space(store, name)
    return here if here.name == named.name else named._replace(checkout=checkouts(store).get(named.name or ""))


def checkouts(store: Store) -> dict[str, Path]:
    """Where each space's repository is on this machine, as far as finchmem has seen."""
    pages = keys_by_space(store)
    return {_name_for(project, pages): project.root for project in known_projects(store)}


def keys_by_space(store: Store) -> dict[str, list[str]]:
    paths = [file.path for file in store.cache.files("space")]
    keys = store.cache.derive("keys", paths, lambda path: keys_on_page(store.read(path)))
    return {path.rpartition("/")[2][:-3]: listed for path, listed in keys.items()}


def keys_on_page(text: str) -> list[str]:
    from finchmem.store import frontmatter

    keys = frontmatter.parse(text).meta.get("keys") or []
    return [str(key).lower() for key in (keys if isinstance(keys, list) else [keys])]


def _name_for(project: Project, pages: dict[str, list[str]]) -> str:
    for key in project.keys:  # remotes first: two projects may start from one template's root commit
        if match := next((name for name, keys in pages.items() if key in keys), None):
            return match
    from finchmem.store.naming import space_name

    plain = space_name(project.name)
    by_name = {fold(name): name for name in pages}
    placed = f"{plain}-{fingerprint(str(project.root))[:6]}"
    if placed in by_name and not pages[by_name[placed]]:
        return by_name[placed]
    if plain not in by_name or not pages[by_name[plain]]:
        return by_name.get(plain, plain)
    return f"{plain}-{fingerprint(project.keys[-1])[:6]}" if project.keys else placed  # a namesake has the name
