"""Finishing what a plain `git pull` left in conflict, with the merge that sync would have made."""

from finchmem.errors import SyncError
from finchmem.git import split_paths
from finchmem.store.store import Store
from finchmem.sync.guards import refuse_secrets, refuse_unreadable, some_of
from finchmem.sync.markers import without_markers
from finchmem.sync.merging import merge_stores
from finchmem.sync.paths import Files, differing
from finchmem.sync.repository import Repository
from finchmem.sync.working import working_files
from finchmem.sync.writing import Move, write_files

# What git keeps in its folder during each operation.
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


def settle_operation(store: Store, repository: Repository) -> list[str]:
    """Merge the store's conflicted files, and return them. Raises if git is left in the middle of something."""
    operation = next((name for sign, name in _OPERATIONS.items() if (repository.folders[0] / sign).exists()), None)
    if not operation:
        return []
    advice = f"Finish it with `git {operation} --continue`, then sync again."
    head = repository.resolve("HEAD")
    committed = repository.files(head)
    working = working_files(store, repository, committed).files
    unmerged = {path for path, _, stage in repository.staged() if stage}
    conflicted = sorted(unmerged | set(differing(working, without_markers(repository.layout, working, store.today))))
    if not conflicted:
        raise SyncError(f"A git {operation} is under way in {repository.top}. {advice}", "git_busy")
    other = repository.resolve(
        "REBASE_HEAD" if operation == "rebase" else f"{operation.upper().replace('-', '_')}_HEAD"
    )
    base = repository.merge_base(head, other) if operation == "merge" else repository.resolve(f"{other}^")
    merged = working if operation == "revert" else _merged_again(store, repository, working, base, head, other)
    merged = without_markers(repository.layout, merged, store.today, conflict_bases(repository))
    refuse_unreadable(merged)
    refuse_secrets({path: data for path, data in merged.items() if committed.get(path) != data})
    commit = repository.commit(merged, "Merge the memory store", head, other)
    if operation == "merge" and _is_only_the_store(repository, base, other):
        write_files(store, repository, working, merged, Move(repository.branch, head, commit, ends_pull=True))
        return conflicted
    write_files(store, repository, working, merged)
    repository.stage(commit)
    raise SyncError(f"Merged {some_of(conflicted)}, but the git {operation} is still under way. {advice}", "git_busy")


def conflict_bases(repository: Repository) -> Files:
    """Each unmerged file as it was before both sides changed it."""
    oids = {path: entry.oid for path, entry, stage in repository.staged() if stage == 1}
    blobs = repository.blobs(oids.values())
    return {path: blobs[oid] for path, oid in oids.items()}


def _merged_again(
    store: Store, repository: Repository, working: Files, base: str | None, head: str | None, other: str | None
) -> Files:
    """Git's own result is not trusted: it folds an edit into a forgotten fact unasked. Edits made since are kept."""
    left_by_git = repository.resolve("AUTO_MERGE")
    if not left_by_git or not other:
        return working
    was, ours, theirs = map(repository.files, (base, head, other))
    merged = merge_stores(repository.layout, was, ours, theirs, store.today)
    touched = set(differing(repository.files(left_by_git), working))
    untouched = {path: data for path, data in merged.items() if path not in touched}
    return untouched | {path: working[path] for path in touched & working.keys()}


def _is_only_the_store(repository: Repository, base: str | None, other: str | None) -> bool:
    staged = split_paths(repository.git.run("diff-index", "--cached", "-z", "--name-only", "HEAD", "--"))
    return all(repository.owns(path, "0") for path in staged) and not repository.foreign_changes(base, other)
