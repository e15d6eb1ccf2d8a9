"""The store's folder: reading it as a commit would hold it, and writing a merge into it so that no kill can break it.

The commit is made first, but no branch points to it. One transaction then writes the files together with a note that
names the commit. Moving the branch and updating the index follow from the note, now or at the start of the next sync.
"""

import os
from functools import partial
from typing import NamedTuple

from finchmem.errors import SyncError
from finchmem.store.files import json_bytes
from finchmem.store.purging.erasing import still_saying
from finchmem.store.purging.purge import erase_traces
from finchmem.store.purging.tombstones import tombstones_in
from finchmem.store.state import LAST_SYNC, SYNC_PENDING
from finchmem.store.store import Store
from finchmem.store.writing import journal
from finchmem.store.writing.changes import Changes
from finchmem.store.writing.transaction import RECOVERED
from finchmem.sync.locks import note_alive
from finchmem.sync.merge.pages import merge_file
from finchmem.sync.merge.purges import new_keys, purged_facts
from finchmem.sync.merge.stores import merge_stores
from finchmem.sync.paths import Files, differing, read_own_files
from finchmem.sync.repository import Repository
from finchmem.sync.summary import changes_between, headline
from finchmem.text.plain import fingerprint

_MISNAMED = "Not every system can hold such a name. Rename it, and sync again."
_IGNORED = "A rule in {} ignores it. Narrow the rule, or move it to a .gitignore in the store if that is meant."


class Working(NamedTuple):
    files: Files
    private: list[str]  # new files that the store's own ignore rules keep on this machine
    stranded: dict[str, str]  # those that stay though nobody asked for it, each with the cause and the way out


def working_files(store: Store, repository: Repository, committed: Files) -> Working:
    files, misnamed = read_own_files(store, repository.layout._replace(exists=True), committed)
    ignored = repository.ignored([path for path in (*files, *misnamed) if path not in committed])
    files = {path: data for path, data in files.items() if path not in ignored}
    private = [path for path, rules in ignored.items() if rules.startswith(repository.prefix)]
    stranded = {path: _MISNAMED for path in misnamed if path not in ignored}
    stranded |= {path: _IGNORED.format(rules) for path, rules in ignored.items() if path not in private}
    if repository.settings.get("core.autocrlf", "").lower() == "true":
        # Line ends that git's own checkout changed are nobody's edit.
        files |= {path: old for path, old in committed.items() if files.get(path) == old.replace(b"\n", b"\r\n")}
    return Working(files, private, stranded)


class Move(NamedTuple):
    """What the branch has to do once the files are written."""

    branch: str | None
    old: str | None
    new: str
    merged: str | None = None  # the remote's commit that `new` takes in
    ends_pull: bool = False


class Written(NamedTuple):
    """What the user should hear of a write."""

    edited: list[str]  # files that were saved meanwhile, and merged again
    purged: int  # facts
    still_saying: list[str]  # files whose prose holds the words of those


def write_files(store: Store, repository: Repository, before: Files, after: Files, move: Move | None = None) -> Written:
    """The caller holds the store's lock. `before` is what the folder held when the merge read it."""
    layout, changes = repository.layout, _changes(store, before, after)
    if purged := purged_facts(layout, before, after):
        erase_traces(store, after, purged, set())  # first too, since a kill would leave nothing to know them by
    local = journal.carried_over(changes, partial(merge_file, today=store.today))
    local |= {SYNC_PENDING.name: json_bytes(move._asdict())} if move else {}
    # Undoing a whole sync would send every other machine's work back to it as a removal.
    summary = f"sync: {headline(layout, changes_between(layout, before, after), 200)}"
    journal.commit(changes, summary, undoable=False, local=local)
    edited = _merge_edits(store, repository, before, after)
    left = still_saying(after, erase_traces(store, after, purged, set())) if purged else []
    if move:
        _move_branch(store, repository, move)
    return Written(edited, len(purged), left)


def _changes(store: Store, before: Files, after: Files) -> Changes:
    changes = Changes(store)
    for path in differing(before, after):
        held, read = changes.get(path), before.get(path)
        if held != read and (read is None or held != read.replace(b"\n", b"\r\n")):
            advice = "Sync again; if git ignores that file, move it aside first."
            raise SyncError(f"{path} is not as it was committed, so nothing was merged. {advice}", "changed")
        changes.put(path, after.get(path))
    return changes


def _merge_edits(store: Store, repository: Repository, before: Files, after: Files) -> list[str]:
    """A transaction leaves alone a file that is saved while it writes. That file lacks the other machines' lines.

    It is merged before the branch moves, or the next commit would send those lines back as removed.
    """
    if not (unwritten := [path for path in differing(before, after) if _is_unwritten(store, path, after)]):
        return []
    now = working_files(store, repository, after).files
    written = {path: data for path, data in now.items() if path not in unwritten}
    held = {path: now[path] for path in unwritten if path in now}
    # A file that was written and then edited is the merge's, with that edit.
    arrived = written | {path: after[path] for path in unwritten if path in after}
    merged = merge_stores(repository.layout, before, before | held, arrived, store.today)
    changes = _changes(store, now, merged)
    for path in after.keys() & unwritten:
        changes.put(path + RECOVERED, None)
    journal.commit(changes, "sync: merged an edit that was saved meanwhile", undoable=False)
    return sorted({*held, *_merge_edits(store, repository, now, merged)})


def _is_unwritten(store: Store, path: str, after: Files) -> bool:
    if path not in after:
        return store.read_bytes(path) is not None
    return os.path.isfile(store.root / (path + RECOVERED)) and store.read_bytes(path + RECOVERED) == after[path]


def finish_pending(store: Store, repository: Repository) -> None:
    """Do what a killed sync had yet to do after writing its files."""
    saved = SYNC_PENDING.read(store)
    if saved.keys() == set(Move._fields) and saved["branch"] == repository.branch:
        move, head = Move(**saved), repository.resolve("HEAD")
        # If the user has committed since, the merged files are in their commit, and merging again changes nothing.
        if head in (move.old, move.new) and repository.resolve(f"{move.new}^{{commit}}"):
            _merge_edits(store, repository, repository.files(head), repository.files(move.new))
            _move_branch(store, repository, move, is_there=head == move.new)
    SYNC_PENDING.path(store).unlink(missing_ok=True)


def _move_branch(store: Store, repository: Repository, move: Move, *, is_there: bool = False) -> None:
    note_alive(store)
    if not is_there:
        repository.move_branch(move.old, move.new)
    repository.stage(move.new)
    repository.stage_unwritten(repository.foreign_changes(move.old, move.new))
    if move.ends_pull:
        repository.git.run("merge", "--quit")
    if move.merged:
        LAST_SYNC.write(store, LAST_SYNC.read(store) | {"merged": move.merged, "merged_into": move.new})
    SYNC_PENDING.path(store).unlink(missing_ok=True)


def meet_purges(store: Store, repository: Repository, head: str | None) -> None:
    """Erase from local state what was purged since the last sync, even if a plain `git pull` brought the purge."""
    saved, now = LAST_SYNC.read(store), repository.files(head)
    known = tombstones_in(now)
    if known and (sign := fingerprint(*sorted(known))) != saved.get("purges"):
        last = saved.get("remote_head") and repository.resolve(f"{saved['remote_head']}^{{commit}}")
        before = repository.files(last)
        erase_traces(store, now, purged_facts(repository.layout, before, now), new_keys(before, now))
        LAST_SYNC.write(store, saved | {"purges": sign})
