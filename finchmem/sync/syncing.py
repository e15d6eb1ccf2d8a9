"""`sync`: commit, fetch, merge and push, until the remote is seen to hold what this machine holds."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from finchmem.errors import FinchmemError, SyncError
from finchmem.store.actions.disputes import MAY_BE_TWIN
from finchmem.store.bookkeeping import usage_to_publish
from finchmem.store.formats.facts import stem_of
from finchmem.store.state import LAST_SYNC
from finchmem.store.store import Store
from finchmem.store.writing import transaction
from finchmem.sync import guards, state
from finchmem.sync.conflicts import conflict_bases, resolve_conflicts, without_markers, without_replays
from finchmem.sync.disputes import disputed_facts, renew_disputes
from finchmem.sync.guards import layout_with
from finchmem.sync.history import joined
from finchmem.sync.locks import clear_stale_locks, note_alive, only_sync
from finchmem.sync.merge.purges import rejected_in
from finchmem.sync.merge.stores import merge_stores, without_case_collisions
from finchmem.sync.paths import Files, differing
from finchmem.sync.remote import TIMEOUT, Branches, Remote
from finchmem.sync.repository import Repository, Upstream, find_repository
from finchmem.sync.summary import changes_between, commit_message, headline
from finchmem.sync.worktree import Move, Written, finish_pending, meet_purges, working_files, write_files
from finchmem.text.plain import count, one_line, printable
from finchmem.text.secrets import redact

Confirm = Callable[[str], bool]
_ROUNDS = 10


@dataclass
class SyncResult:
    in_sync: bool = False
    pulled: int = 0  # files that changed here
    pushed: int = 0  # files that changed on the remote
    disputed: list[str] = field(default_factory=list)
    remote: str = ""
    received: str = ""  # what was pulled, in a line
    sent: str = ""
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("in_sync", "pulled", "pushed", "disputed", "remote", "warnings")}


class _Question(SyncError):
    """Raised under the store's lock, and asked once that is let go."""

    code = "needs_confirmation"

    def __init__(self, topic: str, situation: str) -> None:
        super().__init__(f"{situation} To go on all the same, run `finchmem sync --yes`.")
        self.topic, self.situation = topic, situation


def sync(
    store: Store, *, confirm: Confirm | None = None, interactive: bool = False, timeout: float = TIMEOUT
) -> SyncResult:
    """`confirm` is asked before much of the store goes. With `interactive`, git may ask for a password."""
    with only_sync(store):
        try:
            result = _sync(store, confirm, interactive, timeout)
        except (FinchmemError, OSError) as error:
            message = one_line(printable(redact(str(error))))
            state.record(store, last_error=message)
            raise SyncError(message, getattr(error, "code", "io")) from None
        state.record(store, last_sync=store.now.isoformat(), last_error=None)
    return result


def _sync(store: Store, confirm: Confirm | None, interactive: bool, timeout: float) -> SyncResult:
    store.reload()
    repository = find_repository(store.layout)
    mended = _prepare(store, repository) if repository else []
    upstream = repository.upstream() if repository else None
    if not repository or not upstream:
        raise SyncError(f"{store.root} has no git remote. Give it one with `finchmem init --remote URL`.", "no_remote")
    run = _Run(store, repository, upstream, Remote(repository.git, upstream.remote, upstream.url, timeout, interactive))
    run.warnings += [f"Merged the conflict that git left in {guards.some_of(mended)}."] if mended else []
    try:
        while True:
            try:
                return run.until_confirmed()
            except _Question as question:
                if not confirm or not confirm(question.situation):
                    raise
                run.approved.add(question.topic)
    finally:
        renew_disputes(store)


def _prepare(store: Store, repository: Repository) -> list[str]:
    """Finish what a killed sync or a plain `git pull` left. Returns the files whose conflicts were merged."""
    clear_stale_locks(store, repository)
    with store.lock():
        if not store.layout.exists:
            repository.layout = layout_with(repository, repository.resolve("HEAD"), None)
        finish_pending(store, repository)
        if repository.prefix and (lock := repository.folders[0] / "index.lock").exists():
            raise SyncError(f"Another git is at work in {repository.top}. If none is, remove {lock}.", "git_busy")
        mended = resolve_conflicts(store, repository)
    if not repository.branch:
        raise SyncError(f"{repository.top} is on no branch. Switch to one, and sync again.", "git_busy")
    return mended


@dataclass
class _Run:
    store: Store
    repository: Repository
    upstream: Upstream
    remote: Remote
    approved: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    stranded: dict[str, str] = field(default_factory=dict)
    own_commits: dict[str, str | None] = field(default_factory=dict)  # those made here, each with its parent
    staged: set[str | None] = field(default_factory=set)  # the commit with which the index was made to agree
    scanned: Files = field(default_factory=dict)
    received: tuple[Files, Files] | None = None  # the store before the first merge, and after the last
    sent: tuple[Files, Files] = field(default_factory=lambda: ({}, {}))

    def until_confirmed(self) -> SyncResult:
        with self.store.lock():
            self._publish_usage()
            self._commit()
        failures: list[tuple[str | None, SyncError]] = []
        for attempt in range(_ROUNDS):
            branch, theirs = self._fetch()
            # Where the remote has not moved, a failed push was no lost race. A second try allows for its lock.
            if len(failures) > 1 and failures[-1][0] == failures[-2][0] == theirs:
                raise failures[-1][1]
            with self.store.lock():
                wanted = self._merge(theirs)
                if wanted == theirs:
                    meet_purges(self.store, self.repository, theirs)
            if wanted == theirs:
                ours = None if self.repository.dedicated else self.repository.resolve("HEAD")
                state.record(self.store, remote_head=theirs, local_head=ours)
                guards.refuse_stranded(self.stranded)
                if not self.store.root.is_dir():
                    message = f"There is no store in {self.store.root}, here or at {self.remote}."
                    raise SyncError(f"{message} Make or join one with `finchmem init --remote URL`.", "no_remote")
                return self._result(theirs)
            note_alive(self.store)
            if failure := self.remote.push(wanted or "", branch):
                failures.append((theirs, failure))
                time.sleep(0.05 * 2 ** min(attempt, 4))
            else:
                self.sent = (self.repository.files(theirs), self.repository.files(wanted))
        advice = "Sync again. If it goes on, check with `git remote -v` that pushes go to that address."
        raise SyncError(f"{self.remote} never showed this machine's commit as its head. {advice}", "unconfirmed")

    def _publish_usage(self) -> None:
        path, counts = usage_to_publish(self.store)
        if counts and (published := self.store.read_bytes(path)) != counts:
            transaction.write_all(self.store, {path: (published, counts)}, {})  # no change of the user's to log

    def _commit(self) -> str | None:
        """Commit what changed in the store. Returns the branch's head."""
        store, repository, layout = self.store, self.repository, self.repository.layout
        head = repository.resolve("HEAD")
        committed = repository.files(head)
        working, private, self.stranded = working_files(store, repository, committed)
        self._warn(private, "Git ignores {}, so only this machine has it.")
        files = self._without_markers(self._without_replays(working))
        if files != committed:
            self._scan(committed, files)
            guards.refuse_filters(repository, differing(committed, files))
            self._ask_if_lost(committed, files, "HEAD")
            old, head = head, repository.commit(files, commit_message(layout, committed, files), head)
            self.own_commits[head] = old
            note_alive(store)
            repository.move_branch(old, head)
        if head in self.staged:
            return head
        note_alive(store)
        if repository.stage(head):
            self.staged = {head}
        else:
            self._warn([str(repository.folders[0] / "index")], "{} is locked, so `git status` is out of date.")
        return head

    def _without_replays(self, working: Files) -> Files:
        files = without_replays(self.repository, working, self.store.today)
        if files != working:
            write_files(self.store, self.repository, working, files)
            self._warn(differing(working, files), "A rebase applied old changes to {} again; they are taken back.")
        return files

    def _without_markers(self, working: Files) -> Files:
        if not any(b"<<<<<<< " in data for data in working.values()):
            return working
        files = without_markers(self.repository.layout, working, self.store.today, conflict_bases(self.repository))
        write_files(self.store, self.repository, working, files)
        self._warn(differing(working, files), "Merged the conflict that git left in {}.")
        return files

    def _fetch(self) -> tuple[str, str | None]:
        """The remote's branch for the store, and its head: None where it is yet to be made."""
        branches = self.remote.branches()
        branch = self._branch(branches)
        head, tracking = branches.heads.get(branch), self.remote.tracking_ref(branch)
        if head and head != self.repository.resolve(tracking):
            note_alive(self.store)
            self.remote.fetch(branch)
            head = self.repository.resolve(tracking)
        return branch, head

    def _branch(self, branches: Branches) -> str:
        repository, local = self.repository, self.repository.branch or ""
        branch = self.upstream.branch or local
        if repository.prefix:
            if branches.heads and branch not in branches.heads:
                advice = "Push it yourself, or switch to a branch that is there, and sync again."
                raise SyncError(
                    f"The store is committed, but {self.remote} has no branch {branch}. {advice}", "no_branch"
                )
            return branch
        if branch not in branches.heads:
            branch = branches.default or self.upstream.branch or self.remote.first_branch() or local
        note_alive(self.store)
        repository.configure(f"branch.{local}.remote", self.upstream.remote)
        repository.configure(f"branch.{local}.merge", f"refs/heads/{branch}")
        self.upstream = self.upstream._replace(branch=branch)
        return branch

    def _merge(self, theirs: str | None) -> str | None:
        """Bring the remote's commit into the store. Returns what the remote's head should be."""
        repository, today = self.repository, self.store.today
        if repository.resolve("HEAD") == theirs:
            return theirs
        ours = self._commit()  # again, since the lock was not held while fetching
        common = repository.merge_base(ours, theirs)
        if not common:
            guards.refuse_second_store(repository.entries(theirs).keys(), str(self.remote))
        layout = repository.layout = layout_with(repository, theirs, ours)
        own, other = repository.files(ours), repository.files(theirs)
        guards.refuse_unreadable(other)
        merged = merge_stores(layout, repository.files(self._base(ours, theirs, common)), own, other, today)
        merged = without_case_collisions(layout, without_markers(layout, merged, today), own, today)
        guards.refuse_unreadable(merged)
        self._scan(other, merged)
        if removal := guards.large_removal(layout, own, merged, forgets_count=True):
            self._ask(removal, f"Merging {self.remote} would remove {removal}.")
        self._ask_if_lost(other, merged, (common or theirs or "")[:12])
        if not merged and not own and not other:
            return theirs
        heads = joined(repository, ours, theirs, common, merged, self.own_commits)
        if heads.local == ours:
            return heads.remote
        written = write_files(self.store, repository, own, merged, Move(repository.branch, ours, heads.local, theirs))
        self.received = (self.received[0] if self.received else own, merged)
        self._report(written, merged)
        if written.edited:
            self._commit()
            return self._merge(theirs)
        return heads.remote

    def _report(self, written: Written, files: Files) -> None:
        self._warn(written.edited, "{} was saved during the sync; that edit is merged too.")
        erased = [count(written.purged, "memory", "memories")] if written.purged else []
        self._warn(erased, "Erased {} that another machine purged, with any edit made here. Git history still has it.")
        self._warn(written.still_saying, "{} still says what was purged, in your own words. Edit it by hand.")
        twins = [stem_of(path) for path, data in files.items() if MAY_BE_TWIN.encode() in data]
        self._warn(twins, "{} may say what another machine purged. If so, run `finchmem forget NAME --purge`.")

    def _base(self, ours: str | None, theirs: str | None, common: str | None) -> str | None:
        """The last state that both sides have seen."""
        repository, saved = self.repository, LAST_SYNC.read(self.store)
        seen, merged, into = (saved.get(key) for key in ("remote_head", "merged", "merged_into"))
        moved = theirs and seen not in (None, common)
        if moved and repository.contains(ours, seen) and not repository.contains(theirs, seen):
            self._ask(
                "rewritten", f"The history at {self.remote} was rewritten, and a sync would put the old commits back."
            )
        # Beside other work, a merge that could not be pushed does not show in the history that the two share.
        unshared = merged not in (None, common) and repository.contains(merged, common)
        if unshared and repository.contains(theirs, merged) and repository.contains(ours, into):
            return common if repository.contains(theirs, into) else merged
        return common

    def _scan(self, old: Files, new: Files) -> None:
        fresh = {path: data for path, data in new.items() if data not in (old.get(path), self.scanned.get(path))}
        guards.refuse_secrets(fresh, rejected_in(new))
        self.scanned |= fresh

    def _ask_if_lost(self, before: Files, after: Files, source: str) -> None:
        if removal := guards.large_removal(self.repository.layout, before, after, forgets_count=False):
            way_back = f"`git restore --source={source} .` in {self.store.root} brings them back."
            self._ask("lost", f"This machine has lost {removal}, and a sync would remove them everywhere. {way_back}")

    def _ask(self, topic: str, situation: str) -> None:
        if topic not in self.approved:
            raise _Question(topic, situation)

    def _warn(self, names: list[str], template: str) -> None:
        if names and (warning := printable(redact(template.format(guards.some_of(names))))) not in self.warnings:
            self.warnings.append(warning)

    def _result(self, head: str | None) -> SyncResult:
        repository, layout = self.repository, self.repository.layout
        strange = repository.entries(head).keys() - repository.own_entries(head).keys()
        left = sorted(path for path in strange if layout.role(path) or path.lower().startswith("memory/facts"))
        self._warn(left, "Left out {} from the remote: only plain files with safe names are written.")
        received = self.received or ({}, {})
        return SyncResult(
            in_sync=True,
            pulled=len(differing(*received)),
            pushed=len(differing(*self.sent)),
            disputed=sorted(fact.name for fact in disputed_facts(self.store)),
            remote=str(self.remote),
            received=headline(layout, changes_between(layout, *received), 200),
            sent=headline(layout, changes_between(layout, *self.sent), 200),
            warnings=self.warnings,
        )
