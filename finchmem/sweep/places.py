"""Finding every place in which agents keep memory, and the repository that each one is about."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from finchmem.checkout import repository_root
from finchmem.git import ask_git
from finchmem.store.foreign import (
    MEMORY_PLACES,
    codex_memories,
)
from finchmem.store.store import Store
from finchmem.transcripts import hosts

_OTHERS_CODE = {"node_modules", "vendor", "third_party", "site-packages", "fixtures", "__fixtures__", "testdata"}
_DEEPEST_WITHOUT_GIT = 4
_MOST_WALKED = 5000  # folders


def project_folder(folder: Path) -> Path:
    """The top of the folder's repository, or the folder itself outside any."""
    return _project(folder) or Path(os.path.realpath(folder))


def places_here(folder: Path, *, nested: bool = True) -> list[Path]:
    """The project's instruction files and memory folders, each once. Without `nested`, git is not asked."""
    top = project_folder(folder)
    packages = sorted({top, *(_packages(top) if nested else ())})
    found = _real(place for package in packages for pattern in MEMORY_PLACES for place in package.glob(pattern))
    # A link in a repository must not lead a sweep to the user's other files.
    inside = [place for place in found if place.is_relative_to(top) and ".git" not in place.relative_to(top).parts]
    places = _real([*inside, *filter(None, [hosts.claude_memory_dir(top)])])
    folders = {place for place in places if place.is_dir() and place != top}
    return [place for place in places if place != top and folders.isdisjoint(place.parents)]


def places_of_hosts(folder: Path) -> dict[Path, Path]:
    """What the agents keep in their own folders, each with the folder from which to check it."""
    own = [*hosts.claude_memory_dirs(), *hosts.openclaw_workspaces(), codex_memories()]
    places = dict.fromkeys(_real(own), folder)
    for sessions in hosts.children(hosts.claude_config_dir() / "projects"):
        project = hosts.claude_project_of(sessions / "memory")
        if project and (moved := hosts.claude_memory_dir(project)):
            places.setdefault(Path(os.path.realpath(moved)), project)
    return places


def checkout_of(store: Store, cwd: Path | None) -> Path | None:
    """The project of a flat store or of foreign memory. A repository that merely backs a store up is none."""
    root, here = store.root, cwd and _project(cwd)
    if root.parent.parent.name == "projects" and root.name == "memory":
        project = hosts.claude_project_of(root)
        return project if project and os.path.exists(project / ".git") else None
    if store.layout.foreign:
        return None if root == codex_memories() else _project(root)
    around = _project(root.parent)
    if around and (around == here or {".claude", ".agents"} & set(root.relative_to(around).parts)):
        return around
    return here if here and hosts.is_moved_by(here, root) else None


def _project(folder: Path) -> Path | None:
    """Dotfiles in the home folder are no project."""
    root = repository_root(folder)
    return None if root == Path(os.path.realpath(Path.home())) else root


def _real(places: Iterable[Path]) -> list[Path]:
    """Those that exist. CLAUDE.md is often a link to AGENTS.md."""
    return [place for place in dict.fromkeys(Path(os.path.realpath(each)) for each in places) if os.path.exists(place)]


def _packages(top: Path) -> Iterator[Path]:
    """The folders below the top that have memory of their own."""
    starts = {pattern.partition("/")[0] for pattern in MEMORY_PLACES}
    for path in _candidates(top, starts):
        parts = PurePosixPath(path).parts
        depth = next((depth for depth, part in enumerate(parts) if part in starts), 0)
        if _OTHERS_CODE.isdisjoint(parts[:depth]):
            yield top.joinpath(*parts[:depth])


def _candidates(top: Path, starts: set[str]) -> Iterator[str]:
    globs = [f":(glob)**/{start}{below}" for start in sorted(starts) for below in ("", "/**")]
    status, listed = ask_git(top, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *globs)
    if status == 0:
        yield from filter(None, listed.split("\0"))
        return
    for _, (folder, folders, names) in zip(range(_MOST_WALKED), os.walk(top), strict=False):
        below = Path(folder).relative_to(top)
        if below.parts and ".git" in (*folders, *names):  # another project
            folders.clear()
            continue
        yield from ((below / name).as_posix() for name in starts.intersection([*folders, *names]))
        is_deep = len(below.parts) >= _DEEPEST_WITHOUT_GIT
        folders[:] = [name for name in folders if not is_deep and name[0] != "." and name not in _OTHERS_CODE]
