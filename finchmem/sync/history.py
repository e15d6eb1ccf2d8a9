"""The store's git history: the commits that join a branch and a remote, and what stays there of a purged fact.

Where only the store differs, joining is an ordinary merge. Where a side has other work, the merged store becomes a
commit of its own that both sides then merge. Either way the user's own `git pull` and `git push` find the store agreed.
"""

import os
from collections.abc import Mapping
from typing import NamedTuple

from finchmem.checkout import repository_root
from finchmem.errors import SyncError
from finchmem.git import Git, split_paths, without_credentials
from finchmem.store.formats.facts import stem_of
from finchmem.store.memory import Memory
from finchmem.store.purging.erasing import retired_from
from finchmem.store.store import Store
from finchmem.sync.guards import secret_line
from finchmem.sync.merge.purges import rejected_in
from finchmem.sync.paths import Files
from finchmem.sync.repository import Repository
from finchmem.sync.summary import commit_message

Parents = Mapping[str, str | None]

_MERGE = "Merge the memory store"


class Heads(NamedTuple):
    local: str
    remote: str


def joined(
    repository: Repository, ours: str | None, theirs: str | None, base: str | None, files: Files, fresh: Parents
) -> Heads:
    """`base` is the commit that the two have in common. `fresh` are the commits that this sync made on the branch."""
    may_push = _holds_only_the_store(repository, ours, theirs, base)
    arriving = repository.foreign_changes(base, theirs)
    # A repository that is only for the store carries the likes of a README along, without checking them out.
    unseen = repository.dedicated and may_push and not any(os.path.lexists(repository.top / path) for path in arriving)
    may_pull = not arriving or unseen
    if may_push and may_pull:
        head = _merged(repository, theirs, ours, files)
        return Heads(head, head)
    shared = _merged(repository, ours if may_push else theirs if may_pull else base, None, files)
    # A commit that is never pushed would be applied again by the user's `git pull --rebase`. `shared` takes its place.
    while not may_push and ours and ours in fresh:
        ours = fresh[ours]
    return Heads(_merged(repository, ours, shared, files), _merged(repository, theirs, shared, files))


def _merged(repository: Repository, head: str | None, other: str | None, files: Files) -> str:
    """A commit that has both in its history, `files` as the store, and all else as `head` has it."""
    base = repository.merge_base(head, other)
    if other not in (None, base) and head not in (None, base):
        return repository.commit(files, _MERGE, head, other)
    tip = head if other in (None, base) else other
    held = repository.files(tip)
    return (
        tip if tip and held == files else repository.commit(files, commit_message(repository.layout, held, files), tip)
    )


def _holds_only_the_store(repository: Repository, ours: str | None, theirs: str | None, base: str | None) -> bool:
    """Whether our unpushed commits may be published: none is about anything else, and none ever held a secret."""
    if not ours or ours == base:
        return True
    if repository.foreign_changes(base, ours):
        return False
    commits = (
        repository.git.run("rev-list", "--parents", ours, *([f"^{theirs}"] if theirs else [])).decode().splitlines()
    )
    asked = "".join(f"{line.split()[0]}\n" for line in commits).encode()
    options = ("--stdin", "-r", "-z", "-c", "--raw", "--root", "--no-renames")
    fields = iter(split_paths(repository.git.run("diff-tree", *options, stdin=asked)))
    empty, oids = {line.split()[0] for line in commits if len(line.split()) < 3}, set()
    for field in fields:
        if not field.startswith(":"):
            empty.discard(field)
            continue
        words = field.lstrip(":").split()
        mode, oid = words[len(words) // 2 - 1], words[-2]
        if not repository.owns(next(fields), mode):
            return False
        oids |= {oid} if int(mode) else set()
    earlier = oids - {entry.oid for entry in repository.own_entries(ours).values()}
    blobs, cleared = repository.blobs(earlier), rejected_in(repository.files(ours))
    return not (repository.prefix and empty) and not any(secret_line(blobs[oid], cleared) for oid in earlier)


def history_warning(store: Store, fact: Memory) -> str | None:
    """None if no commit ever held the fact."""
    top = repository_root(store.root)
    if not top or not store.root.is_dir():
        return None
    try:
        if not _was_committed(store, fact):
            return None
        upstream = Repository(top, store.layout).upstream()
    except SyncError:
        return f"The text may remain in the git history of {top}, which could not be read. Check it with `git log`."
    where = f", and once pushed, at {without_credentials(upstream.url)} and in every clone" if upstream else ""
    return (
        f"The text remains in git history: in {top}{where}. If it was a secret, change the secret. "
        "To erase it there too, sync every machine, rewrite the history (`git filter-repo --replace-text`), "
        "force-push it yourself, and clone afresh on the other machines."
    )


def _was_committed(store: Store, fact: Memory) -> bool:
    """By its paths, which is quick, or else by its words, which finds it under any name."""
    paths = {fact.path, f"{store.layout.facts_dir}{stem_of(fact.path)}.md", *retired_from(fact)}
    words = max(fact.text.split("\n"), key=len)[:200]
    log = ("--literal-pathspecs", "log", "--all", "--reflog", "--full-history", "-1", "--format=%H")
    git = Git(store.root)
    return bool(
        git.ask(*log, "--", *sorted(paths)) or (words and git.run(*log, "--no-textconv", f"-S{words}", "--", "."))
    )
