"""The store's folder: reading it as a commit would hold it, and writing a merge into it so that no kill can break it.

The commit is made first, but no branch points to it. One transaction then writes the files together with a note that
names the commit. Moving the branch and updating the index follow from the note, now or at the start of the next sync.
"""

from functools import partial
from typing import NamedTuple

from finchmem.errors import SyncError
from finchmem.store import journal
from finchmem.store.changes import Changes
from finchmem.store.files import json_bytes
from finchmem.store.purge import erase_traces
from finchmem.store.state import LAST_SYNC, SYNC_PENDING
from finchmem.store.store import Store
from finchmem.sync.locks import note_alive
from finchmem.sync.merge.pages import merge_file
from finchmem.sync.paths import Files, differing, read_own_files
from finchmem.sync.repository import Repository
from finchmem.sync.summary import changes_between, headline, purged_facts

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


def write_files(store: Store, repository: Repository, before: Files, after: Files, move: Move | None = None) -> None:
    """The caller holds the store's lock. `before` is what the folder held when the merge read it."""
    layout, changes = repository.layout, Changes(store)
    for path in differing(before, after):
        held, read = changes.get(path), before.get(path)
        if held != read and (read is None or held != read.replace(b"\n", b"\r\n")):
            advice = "Sync again; if git ignores that file, move it aside first."
            raise SyncError(f"{path} is not as it was committed, so nothing was merged. {advice}", "changed")
        changes.put(path, after.get(path))
    if purged := purged_facts(layout, before, after):
        erase_traces(store, purged)
    local = journal.carried_over(changes, partial(merge_file, today=store.today))
    local |= {SYNC_PENDING.name: json_bytes(move._asdict())} if move else {}
    # Undoing a whole sync would send every other machine's work back to it as a removal.
    summary = f"sync: {headline(layout, changes_between(layout, before, after), 200)}"
    journal.commit(changes, summary, undoable=False, local=local)
    if purged:
        store.cache.discard()
    finish_pending(store, repository)


def finish_pending(store: Store, repository: Repository) -> None:
    saved = SYNC_PENDING.read(store)
    if saved.keys() == set(Move._fields) and saved["branch"] == repository.branch:
        move, head = Move(**saved), repository.resolve("HEAD")
        # If the user has committed since, the merged files are in their commit, and merging again changes nothing.
        if head in (move.old, move.new) and repository.resolve(f"{move.new}^{{commit}}"):
            note_alive(store)
            if head != move.new:
                repository.move_branch(move.old, move.new)
            repository.stage(move.new)
            repository.stage_unwritten(repository.foreign_changes(move.old, move.new))
            if move.ends_pull:
                repository.git.run("merge", "--quit")
            if move.merged:
                LAST_SYNC.write(store, LAST_SYNC.read(store) | {"merged": move.merged, "merged_into": move.new})
    SYNC_PENDING.path(store).unlink(missing_ok=True)
