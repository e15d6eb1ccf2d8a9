"""How git's folders hang together: a checkout, its worktrees and its submodules. It reads files, and runs no git."""

import os
from pathlib import Path


def real(folder: str | Path) -> Path:
    return Path(os.path.realpath(folder))


def home_folder() -> Path:
    return real(Path.home())


def repository_root(folder: Path) -> Path | None:
    folder = real(folder)
    return next((place for place in (folder, *folder.parents) if os.path.exists(place / ".git")), None)


def common_dir(root: Path) -> Path:
    """Where the settings and branches are that all worktrees of a repository share."""
    link = _git_link(root)
    return real(root / link / _text(root / link / "commondir").strip()) if link else root / ".git"


def branch_of(root: Path) -> str:
    """The branch that is checked out; empty on a detached head."""
    link = _git_link(root)
    return _text(root / (link or ".git") / "HEAD").partition("refs/heads/")[2].strip()


def main_checkout(root: Path) -> Path:
    """For a linked worktree, the checkout or bare repository that it was made from; otherwise `root` itself."""
    link = _git_link(root)
    if not link or not os.path.exists(root / link / "commondir"):
        return root
    shared = common_dir(root)
    return shared.parent if shared.name.startswith(".") and common_dir(shared.parent) == shared else shared


def outermost(root: Path) -> Path:
    """For a submodule, the checkout that holds it; otherwise `root` itself. Another nested repository stands alone."""
    parent = repository_root(root.parent) if root != root.parent else None
    if not parent:
        return root
    settings = (line.partition("=") for line in _text(parent / ".gitmodules").splitlines())
    paths = (value.strip().strip('"') for key, _, value in settings if key.strip() == "path")
    return outermost(parent) if any(parent / path == root for path in paths) else root


def worktrees(root: Path) -> list[Path]:
    """The linked worktrees that git still lists, whether or not their folders are there."""
    listed = (common_dir(root) if os.path.exists(root / ".git") else root) / "worktrees"
    links = ((entry, _text(entry / "gitdir").strip()) for entry in sorted(listed.glob("*")))
    return [real(entry / link).parent for entry, link in links if link]


def _git_link(root: Path) -> str:
    """Where the `.git` file of a worktree or a submodule points; empty where `.git` is a folder."""
    return _text(root / ".git").partition("gitdir:")[2].strip()


def _text(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes()).replace("\0", "") if os.path.isfile(file) else ""
    except OSError:
        return ""
