"""What git still knows of a purged fact."""

from finchmem.errors import SyncError
from finchmem.git import Git, without_credentials
from finchmem.store.facts import stem_of
from finchmem.store.memory import Memory
from finchmem.store.projects import repository_root
from finchmem.store.store import Store
from finchmem.sync.paths import retired_from
from finchmem.sync.repository import Repository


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
