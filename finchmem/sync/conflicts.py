"""What the user's own `git pull` leaves in the store gets the merge that sync would have made."""

import contextlib
import re
from datetime import date
from itertools import pairwise

from finchmem.errors import SyncError
from finchmem.git import split_paths
from finchmem.store.formats.facts import has_conflict_markers
from finchmem.store.layout import Layout
from finchmem.store.state import LAST_SYNC
from finchmem.store.store import Store
from finchmem.sync.guards import refuse_secrets, refuse_unreadable, some_of
from finchmem.sync.merge.purges import rejected_in
from finchmem.sync.merge.stores import merge_stores
from finchmem.sync.paths import Files, differing
from finchmem.sync.repository import REFLOG_MESSAGE, Repository
from finchmem.sync.worktree import Move, working_files, write_files
from finchmem.text import markdown
from finchmem.text.encoding import decode
from finchmem.text.plain import lines_of

# What git keeps in its folder during each operation.
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}
_MARKER = re.compile(r"(<{7}|\|{7}|>{7})(?: .*)?\r?\n?|(={7})\r?\n?")
_BASE, _OURS, _THEIRS = range(3)
_REBASED = re.compile(r"(\w+) (?:pull|rebase).*finish.*: refs/heads/\S+ onto (\w+)")
_DEEPEST = 5  # markers that were committed can be wrapped in others by a later merge


def resolve_conflicts(store: Store, repository: Repository) -> list[str]:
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
    refuse_secrets({path: data for path, data in merged.items() if committed.get(path) != data}, rejected_in(merged))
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
    is_old = _was_synced(store, repository, head, other)
    merged = ours if is_old else merge_stores(repository.layout, was, ours, theirs, store.today)
    touched = set(differing(repository.files(left_by_git), working))
    untouched = {path: data for path, data in merged.items() if path not in touched}
    return untouched | {path: working[path] for path in touched & working.keys()}


def _was_synced(store: Store, repository: Repository, head: str | None, commit: str) -> bool:
    """Whether a sync has sent what this commit did to the store, and `head` has what came of that."""
    saved = LAST_SYNC.read(store)
    local, remote = saved.get("local_head"), saved.get("remote_head")
    return bool(local and remote) and repository.contains(local, commit) and repository.contains(head, remote)


def without_replays(repository: Repository, working: Files, today: date) -> Files:
    """A rebase applies unpushed commits again, also one whose change to the store was synced and since overtaken.

    A file to which the branch had nothing to add should be as the new base has it. Edits since the rebase are kept.
    """
    if repository.dedicated or not (rebase := _rebase_since_sync(repository)):
        return working
    before, onto, after = rebase
    base, ours, theirs, replayed = map(repository.files, (repository.merge_base(before, onto), before, onto, after))
    merged = merge_stores(repository.layout, base, ours, theirs, today)
    needless = [path for path in differing(replayed, theirs) if merged.get(path) == theirs.get(path)]
    right = {path: data for path, data in replayed.items() if path not in needless}
    right |= {path: theirs[path] for path in needless if path in theirs}
    return merge_stores(repository.layout, replayed, working, right, today) if needless else working


def _rebase_since_sync(repository: Repository) -> tuple[str, str, str] | None:
    """By the branch's reflog: its head before the first rebase, the base of the last one, and its head after that."""
    log = repository.git.ask("reflog", "show", "-200", "--format=%H %gs", f"refs/heads/{repository.branch}", "--")
    rebases = []
    for entry, earlier in pairwise((log or "").splitlines()):
        if entry.endswith(f" {REFLOG_MESSAGE}"):
            break
        if rebased := _REBASED.fullmatch(entry):
            rebases.append((earlier.split()[0], rebased[2], rebased[1]))
    return (rebases[-1][0], rebases[0][1], rebases[0][2]) if rebases else None


def _is_only_the_store(repository: Repository, base: str | None, other: str | None) -> bool:
    staged = split_paths(repository.git.run("diff-index", "--cached", "-z", "--name-only", "HEAD", "--"))
    return all(repository.owns(path, "0") for path in staged) and not repository.foreign_changes(base, other)


def without_markers(layout: Layout, files: Files, today: date, bases: Files | None = None) -> Files:
    """`bases` holds what git knows a conflicted file to have been before."""
    for _ in range(_DEEPEST):
        split = {path: sides for path, data in files.items() if (sides := _sides(data, path in (bases or {})))}
        if not split:
            break
        # Where git kept no base, lines beside the markers stand in for a page's. A fact is better off with none.
        base = {path: sides[_BASE] for path, sides in split.items() if layout.role(path) != "fact"}
        base |= {path: data for path, data in (bases or {}).items() if path in split}
        rest = {path: data for path, data in files.items() if path not in split}
        ours, theirs = ({path: sides[side] for path, sides in split.items()} for side in (_OURS, _THEIRS))
        files = merge_stores(layout, rest | base, rest | ours, rest | theirs, today)
    return files


def _sides(data: bytes, unmerged: bool) -> list[bytes] | None:
    """The base, ours and theirs. Markers that stand only in fenced code are a note about git, unless git says not."""
    if b"<<<<<<< " in data:
        with contextlib.suppress(ValueError):
            text, encoding = decode(data)
            real = unmerged or any(
                line.raw.startswith("<<<<<<< ") for line in markdown.read(text) if line.kind != "code"
            )
            if real and has_conflict_markers(text) and (sides := _split(text)):
                return [encoding.encode(side) for side in sides]
    return None


def _split(text: str) -> list[str] | None:
    sides: list[list[str]] = [[], [], []]
    within, depth = None, 0
    for line in lines_of(text):
        marker = (match[1] or match[2])[0] if (match := _MARKER.fullmatch(line)) else ""
        depth += marker == "<"
        if marker and depth == 1:
            within = {"<": _OURS, "|": _BASE, "=": _THEIRS, ">": None}[marker]
        else:
            for side in range(3) if within is None else [within]:
                sides[side].append(line)
        depth -= marker == ">" and depth > 0
    return None if depth else ["".join(lines) for lines in sides]
