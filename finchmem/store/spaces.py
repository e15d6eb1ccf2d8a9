"""A space is a project's share of the store. Its page lists the project's keys; `keys.py` says what each means."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from finchmem.checkout import real, repository_root
from finchmem.store.projects import Project, Projects, holds_repositories
from finchmem.store.space_keys import are_one_project, has_folder, keys_on_page, namesake, remotes_in
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint, fold

Pages = dict[str, list[str]]  # each space's keys

GENERAL = "general"  # what the user calls memory that is in no space, so no new space may have this name
_NAMED_GENERAL = "general-project"  # for a project of that name which comes without keys, as from an import


class Space(NamedTuple):
    name: str | None = None  # None is general memory
    keys: tuple[str, ...] = ()  # what its page is to list once a fact is saved
    checkout: Path | None = None
    inner: str | None = None  # inside a submodule, the space that it has as a project of its own


class Directory:
    """The store's spaces beside this machine's projects."""

    def __init__(self, store: Store) -> None:
        self.projects = Projects(store)
        self._listed = keys_by_space(store)

    def pages(self) -> Pages:
        """The pages' keys, with the commits and remotes that their folders on this machine have gained since."""
        pages = dict(self._listed)
        owners = {key: name for name, keys in pages.items() for key in keys}
        for project in self.projects.remembered():
            name = owners.get(project.id) or next((owners[key] for key in project.own_remotes if key in owners), None)
            if name and (project.id in owners or (project.remote and project.remote not in owners)):
                # A starter's remote is given up, or its next clone would be taken for this project.
                # One that has the project's name is a fork's upstream, or its place before a transfer.
                left = {key for key in project.other_remotes if not key.endswith(f"/{project.name}")}
                left = left.difference(project.own_remotes)
                kept = [key for key in pages[name] if key not in left or project.id not in owners]
                follows = project.id not in owners and not has_folder(kept) and len(remotes_in(kept)) == 1
                pages[name] = list(dict.fromkeys([*kept, *(project.keys if follows else project.keys[:-1])]))
        return pages

    def project_at(self, folder: Path) -> Project | None:
        """Without git, a folder belongs to the nearest one above it that has a space, unless that holds projects."""
        project = self.projects.at(folder)
        if not project or project.checkout or self._owner([project.id], self._listed):
            return project
        above = (known for known in self.projects.remembered() if known.home in project.root.parents)
        nearest = sorted(above, key=lambda known: len(known.home.parts), reverse=True)
        owning = (known for known in nearest if self._owner([known.id], self._listed))
        return next((known for known in owning if not holds_repositories(known.home)), project)

    def space_at(self, folder: Path) -> Space:
        project = self.project_at(folder)
        if not project:
            return Space()
        space, root = self.space_of(project), repository_root(folder)
        if root and project.checkout and project.root in root.parents:
            return space._replace(inner=self._found(self.projects.of_checkout(root), self.pages()))
        return space

    def space_of(self, project: Project) -> Space:
        known = self._cloned_from(project)
        pages = self.pages()
        name = self._found(known, pages) or _new_name(known, pages)
        listed = pages.get(name, [])
        # Only the folder that began a space takes it along to any new remote. A page that is known by its root commit
        # gains no folder, since other machines find it by that commit only while it has none.
        # Nor does one with several remotes, until the user says that they are one project.
        begins = not has_folder(listed) and (not listed or remotes_in(self._listed[name]) == [known.remote])
        keys = [*listed, *(key for key in known.keys if key != known.id or begins)]
        return Space(name, tuple(dict.fromkeys(keys)), project.checkout)

    def suggestions(self, project: Project) -> list[str]:
        """Other spaces that may be this project: they share its root commit or a remote that it has had."""
        own, signs = self.space_of(project).name, {*project.keys, *project.own_remotes, *project.other_remotes}
        return [name for name, keys in self.pages().items() if name != own and signs.intersection(keys)]

    def _cloned_from(self, project: Project) -> Project:
        """A clone without a space, whose remote is a checkout on this machine, is that checkout's project.

        Unless that has neither a space nor a remote: then it may as well be a starter.
        """
        source, seen = project, {project.home}
        while source.source and source.source not in seen and not self._owner([source.id], self._listed):
            seen.add(source.source)
            if os.path.exists(source.source / ".git"):
                source = self.projects.of_checkout(real(source.source))
        return source if source is project or source.remote or self._found(source, self.pages()) else project

    def _found(self, project: Project, pages: Pages) -> str | None:
        if name := self._owner([project.id, project.remote], pages):
            return name
        # The first release knew a project without a remote by its root commit alone.
        names = (fold(project.name), fold(project.home.name))
        older = (name for name, keys in pages.items() if are_one_project(keys, project.keys[:-1]))
        return next((name for name in older if not project.remote or fold(name) in names), None)

    @staticmethod
    def _owner(keys: Iterable[str | None], pages: Pages) -> str | None:
        return next((name for key in keys for name, listed in pages.items() if key in listed), None)


def current_space(store: Store, folder: Path) -> Space:
    return Directory(store).space_at(folder)


def means_general(store: Store, typed: str) -> bool:
    """Whether a name that the user gave as a space is general memory.

    The first release could make a space of that name. Where there is one, it keeps the name until it is renamed.
    """
    return is_reserved(typed) and not _spelled_in(store, typed)


def is_reserved(name: str) -> bool:
    from finchmem.store.formats.naming import space_name

    return GENERAL in (fold(name), space_name(name))


def named_space(store: Store, name: str) -> Space:
    """The space of the project with this name, spelled as the store already spells it. Never general memory."""
    from finchmem.store.formats.naming import space_name

    return Space(_spelled_in(store, name) or (_NAMED_GENERAL if is_reserved(name) else space_name(name)))


def _spelled_in(store: Store, name: str) -> str | None:
    from finchmem.store.formats.naming import space_name

    wanted = {fold(name), space_name(name)}
    return next((known for known in [*keys_by_space(store), *store.cache.spaces()] if fold(known) in wanted), None)


def space_for(store: Store, folder: Path, name: str | None) -> Space:
    """The project with this name, or else the folder's. It has its checkout, where this machine knows of one."""
    here = current_space(store, folder)
    if not name:
        return here
    named = named_space(store, name)
    return here if here.name == named.name else named._replace(checkout=checkouts(store).get(named.name or ""))


def checkouts(store: Store) -> dict[str, Path]:
    """Where each space's repository is on this machine, as far as finchmem has seen."""
    directory = Directory(store)
    spaces = map(directory.space_of, directory.projects.present())
    return {space.name: space.checkout for space in spaces if space.name and space.checkout}


def keys_by_space(store: Store) -> Pages:
    paths = store.cache.paths_in_role("space")
    keys = store.cache.derive("keys", paths, lambda path: keys_on_page(store.read(path)))
    return {path.rpartition("/")[2][:-3]: listed for path, listed in keys.items()}


def space_with_keys(name: str, keys: tuple[str, ...], pages: Pages) -> str:
    """Where a fact belongs that was proposed for `name`: its space may have been renamed since, or the name taken."""
    same_name = [known for known in pages if fold(known) == fold(name)]
    if found := next((known for known in [*same_name, *pages] if are_one_project(pages[known], keys)), None):
        return found
    listed = pages[same_name[0]] if same_name else []
    is_older = set(listed) & set(keys) and not has_folder(keys) and not remotes_in(listed)
    is_taken = bool(listed and not is_older) if same_name else is_reserved(name)
    return namesake(name, keys) if is_taken else name


def _new_name(project: Project, pages: Pages) -> str:
    """A page without keys, as `--space NAME` makes, goes to the first project of that name."""
    from finchmem.store.formats.naming import space_name

    plain = space_name(project.name)
    by_name = {fold(name): name for name in pages}
    older = f"{plain}-{fingerprint(str(project.root))[:6]}"  # the first release's namesake
    for name in (older, plain, *([_NAMED_GENERAL] if is_reserved(plain) else [])):
        if name in by_name and not pages[by_name[name]]:
            return by_name[name]
    return namesake(plain, [project.remote or project.id]) if plain in by_name or is_reserved(plain) else plain
