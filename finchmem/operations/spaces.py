"""`spaces` and `private`: which project a folder is, and whether anything is learned there."""

import contextlib
from collections import Counter
from typing import Any, NamedTuple

from finchmem.errors import NotFoundError, StoreError, UsageError
from finchmem.operations.place import Place
from finchmem.remember.user_input import checked
from finchmem.store import listing, privacy
from finchmem.store.formats.facts import stem_of
from finchmem.store.formats.naming import space_name
from finchmem.store.layout import PAGE_ROLES
from finchmem.store.projects import Project, Projects
from finchmem.store.space_keys import COMMIT, keys_on_page, remotes_in
from finchmem.store.space_moving import with_space_moved
from finchmem.store.spaces import GENERAL, Directory, is_reserved, keys_by_space, means_general, named_space
from finchmem.store.store import Store
from finchmem.store.writing import journal
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import fold


class Listed(NamedTuple):
    name: str
    facts: int
    remotes: list[str]
    folders: list[str]  # on this machine
    current: bool


class Overview(NamedTuple):
    spaces: list[Listed]
    current: str | None  # the folder's space, which has no page until its first fact
    suggested: list[str]  # spaces that may be the same project

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"spaces": [space._asdict() for space in self.spaces]}


class Moved(NamedTuple):
    space: str
    was: str | None
    facts: int  # that moved with it


class Privacy(NamedTuple):
    folder: str
    private: bool
    reason: str | None  # why nothing is learned here; after `--off`, a reason that remains


def spaces(place: Place) -> Overview:
    directory, counts = Directory(place.store), _counts(place.store)
    project = directory.project_at(place.folder)
    here = directory.space_of(project).name if project else None
    homes = {known.home: directory.space_of(known).name for known in directory.projects.present()}
    pages = directory.pages()
    listed = [
        Listed(
            name,
            counts[fold(name)],
            remotes_in(pages.get(name, ())),
            sorted(str(home) for home, space in homes.items() if space == name),
            name == here,
        )
        for name in sorted(_names(place.store).values())
    ]
    return Overview(listed, here, directory.suggestions(project) if project else [])


def link(place: Place, name: str, *, new: bool = False) -> Moved:
    """Put this folder's project in a space. Its facts go along if the space that it leaves was its alone."""
    store = place.store
    with store.lock():
        _check_has_spaces(store)
        directory = Directory(store)
        project = directory.project_at(place.folder)
        if not project:
            raise UsageError("This folder is in no project. Run this in the project's folder.")
        was = directory.space_of(project).name or ""
        name = _free(store, name) if new else _existing(store, name, " To begin one, add --new.")
        changes, moved = Changes(store), 0
        listing.start_store(changes)
        if was != name and not new and _is_alone_in(project, directory.pages().get(was, [])):
            moved = _move(changes, was, name)
        own = {key for key in project.keys if not key.startswith(COMMIT)}
        for file in store.cache.files("space"):
            if own.intersection(keys := keys_on_page(changes.read(file.path))) and stem_of(file.path) != name:
                gone = {*own, *project.own_remotes}
                listing.set_keys(changes, file.path, [key for key in keys if key not in gone])
        listing.space_page(changes, name, project.keys)
        journal.commit(changes, f"link {project.name} to {name}")
    return Moved(name, was if was != name and (moved or was in keys_by_space(store)) else None, moved)


def rename(place: Place, old: str, new: str) -> Moved:
    store = place.store
    with store.lock():
        _check_has_spaces(store)
        old, new = _existing(store, old), _free(store, new)
        changes = Changes(store)
        moved = _move(changes, old, new)
        journal.commit(changes, f"rename space {old} to {new}")
    return Moved(new, old, moved)


def record_keys(place: Place) -> None:
    """Write on the pages the remotes that projects have gained here, by which other machines will know them."""
    store = place.store
    if not keys_by_space(store):
        return
    Projects(store).present()  # looks at each again
    if Directory(store).pages() == keys_by_space(store):
        return
    with store.lock(), contextlib.suppress(StoreError):  # a page in conflict waits for the sync that mends it
        changes, pages = Changes(store), Directory(store).pages()
        for file in store.cache.files("space"):
            listing.set_keys(changes, file.path, pages[stem_of(file.path)])
        journal.commit(changes, "note new remotes", undoable=False)


def private(place: Place, *, on: bool = True) -> Privacy:
    folder = privacy.switch(place.store, place.folder, on=on)
    above = None if on else privacy.is_switched_on(place.store, place.folder)
    reason = f"`finchmem private` is on in {above}" if above else privacy.why_closed(place.store, [place.folder])
    return Privacy(str(folder), on or bool(above), reason)


def _move(changes: Changes, old: str, new: str) -> int:
    store = changes.store
    facts = [fact for fact in store.cache.facts(retired=True) if fold(fact.space or "") == fold(old)]
    others = [file.path for file in store.cache.files(*PAGE_ROLES, "log")]
    paths = [*(fact.path for fact in facts), *others]
    before = {path: data for path in paths if (data := changes.get(path)) is not None}
    after = with_space_moved(store.layout, before, old, new)
    if stuck := next((fact.path for fact in facts if after.get(fact.path) == before.get(fact.path)), None):
        raise UsageError(f"Cannot change the space of {stuck}, so nothing was moved. Mend its frontmatter by hand.")
    for path in before.keys() | after.keys():
        changes.put(path, after.get(path))
    return sum(fact.status != "retired" for fact in facts)


def _is_alone_in(project: Project, keys: list[str]) -> bool:
    if project.remote:
        return project.remote in keys and set(remotes_in(keys)) <= {project.remote, *project.own_remotes}
    return bool(keys) and set(keys) <= set(project.keys)


def _counts(store: Store) -> Counter[str]:
    return Counter(fold(fact.space or "") for fact in store.cache.facts())


def _names(store: Store) -> dict[str, str]:
    """Every space, by its folded name. A page's spelling comes before a fact's."""
    return {fold(name): name for name in [*store.cache.spaces(), *keys_by_space(store)]}


def _existing(store: Store, name: str, advice: str = "") -> str:
    if means_general(store, name):
        raise UsageError(f"{GENERAL} is the memory for every project, and no space. `finchmem spaces` lists them.")
    if found := _names(store).get(fold(named_space(store, name).name or "")):
        return found
    raise NotFoundError(f"There is no space called {name!r}. `finchmem spaces` lists them.{advice}")


def _free(store: Store, name: str) -> str:
    if not any(map(str.isalnum, name)):
        raise UsageError("A space's name needs a letter or a digit.")
    free = space_name(checked(name))
    if is_reserved(free):
        raise UsageError(f"{GENERAL} means the memory for every project, so no space can take that name. Give another.")
    if fold(free) in _names(store):
        raise UsageError(f"There is a space called {free} already. To join it, run `finchmem spaces link {free}`.")
    return free


def _check_has_spaces(store: Store) -> None:
    if store.layout.flat:
        raise UsageError("This store is one project's folder of notes, and has no spaces. Name another with --store.")
