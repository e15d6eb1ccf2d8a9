"""Which project a folder belongs to, by keys that survive a clone, a rename, a worktree and SSH against HTTPS."""

import contextlib
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.git import ask_git
from finchmem.store.state import PROJECTS
from finchmem.store.store import Store

_REMOTE = r"(?i)(?:[a-z][a-z0-9+.-]*://(?:[^/]*@)?([^/:]+)(?::\d*)?/|(?:[^/]*@)?([^/:@]{2,}):(?!//))(.+)"


class Project(NamedTuple):
    root: Path
    name: str
    keys: tuple[str, ...]


def repository_root(folder: Path) -> Path | None:
    folder = Path(os.path.realpath(folder))
    return next((place for place in (folder, *folder.parents) if os.path.exists(place / ".git")), None)


def project_at(store: Store, folder: Path) -> Project | None:
    """None outside a repository. The store's own repository, or dotfiles in the home folder, is no project."""
    root = repository_root(folder)
    if not root or root in (store.root, Path(os.path.realpath(Path.home()))):
        return None
    known = PROJECTS.read(store)
    stamp = _stamp(root)
    entry = known.get(str(root))
    # Asking git for the root commit walks the whole history, so the answer is kept until the remotes may change.
    if not entry or entry["stamp"] != stamp or not entry["complete"]:
        asked: dict[str, Any] = _identify(root) | {"stamp": stamp}
        if asked != entry:
            with contextlib.suppress(OSError):
                PROJECTS.write(store, known | {str(root): asked})
        entry = asked
    return Project(root, entry["name"], tuple(entry["keys"]))


def known_projects(store: Store) -> list[Project]:
    """The checkouts in which finchmem has run on this machine, and that are still there."""
    roots = [Path(root) for root in PROJECTS.read(store)]
    return [project for root in roots if (root / ".git").exists() and (project := project_at(store, root))]


def remote_key(url: str) -> str | None:
    """A remote without scheme, credentials, port or `.git`. A local path is no key: it means nothing elsewhere."""
    match = re.fullmatch(_REMOTE, url.strip().split("?")[0])
    return f"{match[1] or match[2]}/{match[3].strip('/').removesuffix('.git')}".lower() if match else None


def _stamp(root: Path) -> list[int]:
    marker = root / ".git"
    info = (marker / "config" if (marker / "config").exists() else marker).stat()
    return [info.st_mtime_ns, info.st_ino, info.st_size]


def _identify(root: Path) -> dict[str, Any]:
    settings = [line.partition(" ") for line in _git(root, "config", "--get-regexp", r"^remote\..*\.url$")]
    urls = [url for name, _, url in sorted(settings, key=lambda setting: setting[0] != "remote.origin.url")]
    remotes = list(dict.fromkeys(filter(None, map(remote_key, urls))))
    shallow, common = (_git(root, "rev-parse", "--is-shallow-repository", "--git-common-dir") + ["", ""])[:2]  # noqa: RUF005
    commits = _git(root, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--")
    shared = (root / common).resolve()
    main_checkout = shared.parent if shared.name == ".git" else root
    return {
        "name": remotes[0].rpartition("/")[2] if remotes else main_checkout.name,
        "keys": remotes + ([] if shallow == "true" else [f"commit:{commit}" for commit in commits]),
        "complete": bool(commits),
    }


def _git(root: Path, *arguments: str) -> list[str]:
    status, output = ask_git(root, *arguments)
    return output.splitlines() if status == 0 else []
