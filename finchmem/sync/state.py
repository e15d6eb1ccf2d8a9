"""How a store stands to its remote, as far as this machine knows. Hooks import it, so it loads git's side late."""

from typing import Any

from finchmem.store.state import LAST_SYNC
from finchmem.store.store import Store


def last_sync(store: Store) -> dict[str, Any]:
    """`last_sync`, the time of the last confirmed sync, and `last_error`, a failure since then. Either may be None."""
    saved = LAST_SYNC.read(store)
    return {"last_sync": saved.get("last_sync"), "last_error": saved.get("last_error")}


def record(store: Store, **values: str | None) -> None:
    LAST_SYNC.write(store, LAST_SYNC.read(store) | values)


def sync_state(store: Store) -> dict[str, Any] | None:
    """None if the store is not set up for sync. `behind` is as of the last fetch: the network is not used."""
    from finchmem.errors import FinchmemError
    from finchmem.git import without_credentials
    from finchmem.sync.paths import differing
    from finchmem.sync.repository import find_repository

    try:
        repository = find_repository(store.layout)
        upstream = repository.upstream() if repository else None
    except FinchmemError:
        return None
    if not repository or not upstream:
        return None
    ours = repository.resolve("HEAD")
    if repository.prefix and not repository.own_entries(ours):
        return None  # it only lies inside somebody's repository
    theirs = repository.resolve(f"refs/remotes/{upstream.remote}/{upstream.branch or repository.branch}")
    base = repository.merge_base(ours, theirs)

    def commits(head: str | None, other: str | None) -> int:
        if not head or repository.own_entries(head) == repository.own_entries(base):
            return 0
        span = f"{other}..{head}" if other else head
        return int(
            repository.git.ask("--literal-pathspecs", "rev-list", "--count", span, "--", f"./{repository.prefix}") or 0
        )

    state = {"remote": without_credentials(upstream.url), "ahead": commits(ours, theirs)}
    state |= {"behind": commits(theirs, ours), "uncommitted": 0, **last_sync(store)}
    from finchmem.sync.worktree import working_files  # with it comes the whole merge

    try:
        committed = repository.files(ours)
        return state | {"uncommitted": len(differing(committed, working_files(store, repository, committed).files))}
    except FinchmemError as error:
        return state | {"last_error": error.message}
