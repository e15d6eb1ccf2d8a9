"""`init --remote`: tying a store to a remote, which may be empty or hold a store already."""

import os
import re
import shutil
from pathlib import Path

from finchmem.errors import SyncError, UsageError
from finchmem.git import Git, without_credentials
from finchmem.store.space_keys import remote_key
from finchmem.store.store import Store
from finchmem.store.writing import applier
from finchmem.sync import state
from finchmem.sync.locks import clear_stale_locks, only_sync
from finchmem.sync.remote import TIMEOUT, Remote
from finchmem.sync.repository import DEDICATED, Repository, find_repository
from finchmem.sync.syncing import Confirm, SyncResult, sync

_NOT_A_PATH = re.compile(r"[^/\\]{2,}:")
_UNFINISHED = ".finchmem-git.tmp"


def join(
    store: Store, url: str, *, confirm: Confirm | None = None, interactive: bool = False, timeout: float = TIMEOUT
) -> SyncResult:
    """Nothing is set up unless the remote answers."""
    url = _checked(url)
    with only_sync(store):
        remote = Remote(Git(store.state), url, url, timeout, interactive)
        branches = remote.branches()
        repository = find_repository(store.layout)
        if repository and (not repository.prefix or repository.staged() or _remote_for(repository, url)):
            clear_stale_locks(store, repository)
            _point(store, repository, url)
        else:
            _create(store.root, url, branches.default or remote.first_branch() or "main")
    result = sync(store, confirm=confirm, interactive=interactive, timeout=timeout)
    # Pages are made only now, so that a store that was joined keeps its own.
    if applier.initialise(store):
        result = sync(store, confirm=confirm, interactive=interactive, timeout=timeout)
    return result


def _checked(url: str) -> str:
    url = url.strip()
    if not url or url.startswith("-") or not url.isprintable():
        raise UsageError("That is not a git remote. Give a URL, such as git@host:me/memory.git, or a path.")
    return url if _NOT_A_PATH.match(url) else os.path.abspath(os.path.expanduser(url))


def _create(root: Path, url: str, branch: str) -> None:
    """Made aside and moved into place, so that a kill leaves no half of a repository."""
    aside = root / _UNFINISHED
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir(parents=True)
    git = Git(aside)
    git.run("init", "-q", "--template=", f"--initial-branch={branch}")
    for name, value in {DEDICATED: "true", "core.autocrlf": "false", f"branch.{branch}.remote": "origin"}.items():
        git.run("config", name, value)
    git.run("config", f"branch.{branch}.merge", f"refs/heads/{branch}")
    git.run("remote", "add", "--", "origin", url)
    info = aside / ".git" / "info"
    info.mkdir(exist_ok=True)
    # These outrank a .gitattributes from the remote, should the user run git here by hand.
    (info / "attributes").write_bytes(b"* -text -filter -ident merge=text\n")
    (info / "exclude").write_bytes(b".finchmem-*.tmp\n")
    os.replace(aside / ".git", root / ".git")
    aside.rmdir()


def _point(store: Store, repository: Repository, url: str) -> None:
    """Only a repository that finchmem made is ever pointed somewhere else."""
    upstream = repository.upstream()
    if upstream and repository.dedicated:
        if upstream.url != url:
            repository.git.run("remote", "set-url", "--", upstream.remote, url)
            state.record(store, remote_head=None)
    elif not repository.remotes and not repository.prefix:
        repository.git.run("remote", "add", "--", "origin", url)
    elif not upstream or _remote_for(repository, url) != upstream.remote:
        has = f"syncs with {without_credentials(upstream.url)}" if upstream else "follows no remote"
        advice = "Use that with `finchmem sync`, or change it with `git remote`."
        raise SyncError(f"The store is part of the repository {repository.top}, which {has}. {advice}", "has_remote")


def _remote_for(repository: Repository, url: str) -> str | None:
    def same(known: str) -> bool:
        if key := remote_key(url):
            return key == remote_key(known)
        return os.path.realpath(repository.top / known.removeprefix("file://")) == os.path.realpath(
            url.removeprefix("file://")
        )

    return next((name for name, known in repository.remotes.items() if same(known)), None)
