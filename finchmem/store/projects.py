"""Which project a folder belongs to, and what this machine remembers of each, so that it can follow a change.

Hooks call this before every prompt. Git is asked only when a repository's settings have changed.
"""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.checkout import common_dir, home_folder, main_checkout, outermost, real, worktrees
from finchmem.store.space_keys import COMMIT, FOLDER, remote_key
from finchmem.store.state import PROJECTS
from finchmem.store.store import Store, host_name
from finchmem.text.plain import digest

# Without git, one of these marks a project's top folder.
_TOP_MARKS = (".hg", ".jj", ".svn", "pyproject.toml", "package.json", "Cargo.toml", "go.mod", "pom.xml", "Gemfile")
_SCRATCH = ("/tmp", "/private/tmp", "/var/tmp")

Entry = dict[str, Any]


class Project(NamedTuple):
    root: Path  # the checkout, worktree or plain folder in which the work is done
    home: Path  # the main checkout, for a worktree
    id: str  # its `folder:` key
    remote: str | None = None  # `origin`, or else the first. An `upstream` may be a starter that others share
    commits: tuple[str, ...] = ()  # the root commit's key
    own_remotes: tuple[str, ...] = ()  # those it has had while its folder bore their name
    other_remotes: tuple[str, ...] = ()  # those it has had under another name, as the clone of a starter does
    former_homes: tuple[Path, ...] = ()
    source: Path | None = None  # the checkout on this machine that is its remote

    @property
    def name(self) -> str:
        return _last_part(self.remote) if self.remote else self.home.name.removesuffix(".git")

    @property
    def keys(self) -> tuple[str, ...]:
        return (*filter(None, [self.remote]), *self.commits, self.id)

    @property
    def checkout(self) -> Path | None:
        return self.root if os.path.exists(self.root / ".git") else None


class Projects:
    """The folders in which finchmem has run on this machine. A linked worktree's entry only names its `main`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._entries = {root: entry for root, entry in PROJECTS.read(store).items() if isinstance(entry, dict)}
        self._user_home = home_folder()

    def at(self, folder: Path) -> Project | None:
        """A submodule is part of its parent. The store, the home folder and what lies above it are no project."""
        folder = real(folder)
        if not os.path.isdir(folder) and (gone := self._gone(folder)):
            return gone
        root = self._store.checkout_at(folder)[0]
        if root and self._may_be_project(root):
            return self.of_checkout(top if self._may_be_project(top := outermost(root)) else root)
        if not self._may_be_project(folder):
            return None
        marked = (up for up in (folder, *folder.parents) if self._may_be_project(up) and _is_marked_as_top(up))
        top = next(marked, folder)
        return _project(top, top, self._entry(top))

    def of_checkout(self, root: Path) -> Project:
        home = main_checkout(root)
        if home != root and self._entries.get(str(root), {}).get("main") != str(home):
            self._note(root, {"main": str(home)})
        return _project(root, home, self._entry(home))

    def remembered(self) -> list[Project]:
        """Each as it was last seen, without a look at its folder."""
        known = ((Path(root), entry) for root, entry in self._entries.items() if "id" in entry)
        return [_project(root, root, entry) for root, entry in known]

    def present(self) -> list[Project]:
        """Those that are still there, as they are now. A worktree comes before its main checkout."""
        roots = sorted(map(Path, self._entries), key=lambda root: "main" not in self._entries[str(root)])
        return [project for root in roots if os.path.isdir(root) and (project := self.at(root))]

    def folders_of(self, project: Project) -> list[Path]:
        """Wherever work on it is or was done: its worktrees, removed ones too, and its homes before a rename."""
        homes = {str(home) for home in (project.home, *project.former_homes)}
        noted = [Path(root) for root, entry in self._entries.items() if entry.get("main") in homes]
        earlier = [folder for folder in (*project.former_homes, *noted) if not os.path.exists(folder)]
        return list(dict.fromkeys([project.root, project.home, *worktrees(project.home), *earlier]))

    def _may_be_project(self, folder: Path) -> bool:
        if self._user_home.is_relative_to(folder) or str(folder) in _SCRATCH or folder == folder.parent:
            return False
        root = self._store.root
        return not folder.is_relative_to(root) or (folder != root and os.path.exists(folder / ".git"))

    def _gone(self, folder: Path) -> Project | None:
        """The project of a worktree that was removed, or of a folder that was renamed."""
        for project in self.remembered():
            places = (place for place in self.folders_of(project) if not os.path.exists(place))
            if any(folder.is_relative_to(place) for place in places):
                return project
        return None

    def _entry(self, home: Path) -> Entry:
        entry, stamp = self._entries.get(str(home), {}), _stamp(home)
        if "id" in entry and entry.get("stamp") == stamp and (entry["commits"] or entry["heads"] == _heads(home)):
            return entry
        if not os.path.isdir(home):
            return {"id": self._new_id(home)}
        seen: Entry = _ask_git(home) | {"stamp": stamp, "heads": _heads(home), "inode": os.stat(home).st_ino}
        if "id" in entry and not _goes_on(entry, seen, home):
            self._entries[f"{home}#{entry['id']}"] = entry | {"left": str(home)}  # it may turn up under a new name
            entry = {}
        if "id" not in entry:
            entry = self._moved_here(home, seen) or {"id": self._new_id(home)}
        entry = entry | seen | {"witness": _witness(home)}
        if remote := seen["remote"]:
            kind = "own_remotes" if _last_part(remote) == home.name.lower() else "other_remotes"
            entry[kind] = sorted({*entry.get(kind, ()), remote})
        self._note(home, entry)
        return entry

    def _moved_here(self, home: Path, seen: Entry) -> Entry | None:
        for root, entry in self._entries.items():
            if entry.get("inode") == seen["inode"] and _has_witness(home, entry) and root != str(home):
                del self._entries[root]
                was = entry.pop("left", root)
                return entry | {"former_homes": sorted({*entry.get("former_homes", ()), was})}
        return None

    def _new_id(self, home: Path) -> str:
        """Made from the machine and the path, so that it comes out the same if local state is deleted."""
        taken = {entry.get("id") for entry in self._entries.values()}
        ids = (
            FOLDER + digest(os.fsencode(f"{host_name()}\n{home}\n{number}"))[:12] for number in range(len(taken) + 1)
        )
        return next(key for key in ids if key not in taken)

    def _note(self, root: Path, entry: Entry) -> None:
        # The first release reads this file too, and asks git again for an entry that is not `complete`.
        self._entries[str(root)] = {"stamp": [], "complete": False} | entry
        with contextlib.suppress(OSError):
            PROJECTS.write(self._store, self._entries)


def _project(root: Path, home: Path, entry: Entry) -> Project:
    lists = (tuple(entry.get(name, ())) for name in ("commits", "own_remotes", "other_remotes"))
    commits, own, other = lists
    former, source = tuple(map(Path, entry.get("former_homes", ()))), entry.get("source")
    return Project(
        root, home, entry["id"], entry.get("remote"), commits, own, other, former, Path(source) if source else None
    )


def _last_part(remote: str) -> str:
    return remote.rpartition("/")[2]


def _is_marked_as_top(folder: Path) -> bool:
    return any(os.path.exists(folder / name) for name in _TOP_MARKS)


def _git_dir(home: Path) -> Path | None:
    if os.path.exists(home / ".git"):
        return common_dir(home)
    return home if os.path.isdir(home / "objects") and os.path.isfile(home / "HEAD") else None


def _stamp(home: Path) -> list[int]:
    """Changes with a repository's settings, or with a plain folder's entries."""
    git_dir = _git_dir(home)
    return _times([git_dir / "config" if git_dir else home])


def _heads(home: Path) -> list[int]:
    """Changes with the first commit."""
    git_dir = _git_dir(home)
    return _times([git_dir / name for name in ("refs/heads", "logs/HEAD", "reftable")]) if git_dir else []


def _times(paths: list[Path]) -> list[int]:
    found = []
    for path in paths:
        with contextlib.suppress(OSError):
            info = os.stat(path)
            found += [info.st_mtime_ns, info.st_ino, info.st_size]
    return found


def _witness(home: Path) -> dict[str, int]:
    """Times that a rename leaves as they are. An inode alone proves nothing, since a deleted folder's is used again."""
    git_dir = _git_dir(home)
    paths = [
        *([git_dir / "description", git_dir / "objects/info"] if git_dir else [home]),
        *sorted(_children(home))[:8],
    ]
    return {os.path.relpath(path, home): times[0] for path in paths if (times := _times([path]))}


def _has_witness(home: Path, entry: Entry) -> bool:
    return any(_times([home / name])[:1] == [time] for name, time in entry.get("witness", {}).items())


def _goes_on(was: Entry, now: Entry, home: Path) -> bool:
    """Whether the folder at a known path is still that project, and not another that took its place."""
    is_cloned_anew = bool(was["remote"]) and was["remote"] == now["remote"]
    return not was.get("is_repository") or is_cloned_anew or _has_witness(home, was)


def _children(folder: Path) -> Iterator[Path]:
    with contextlib.suppress(OSError):
        yield from folder.iterdir()


def holds_repositories(folder: Path) -> bool:
    return any(os.path.exists(child / ".git") for child in _children(folder))


def _ask_git(home: Path) -> Entry:
    if not _git_dir(home):
        return {"is_repository": False, "remote": None, "source": None, "commits": []}
    settings = [line.partition(" ") for line in _git(home, "config", "--get-regexp", r"^remote\..*\.url$")]
    url = min(settings, key=lambda setting: setting[0] != "remote.origin.url", default=("", "", ""))[2]
    remote, source = remote_key(url), None
    if url and not remote:
        path = real(home / os.path.expanduser(url.removeprefix("file://")))
        source = path.parent if path.name == ".git" else path
        if not os.path.exists(source / ".git"):  # a bare repository, as on a shared disk
            remote, source = f"local/{digest(os.fsencode(path))[:8]}/{path.name.removesuffix('.git').lower()}", None
    is_shallow = os.path.exists(common_dir(home) / "shallow")
    commits = [] if is_shallow else _git(home, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--")
    return {
        "is_repository": True,
        "remote": remote,
        "source": source and str(source),
        "commits": [COMMIT + commit for commit in commits],
    }


def _git(root: Path, *arguments: str) -> list[str]:
    from finchmem.git import ask_git

    status, output = ask_git(root, *arguments)
    return output.splitlines() if status == 0 else []
