"""The store's files as a commit would hold them."""

from typing import NamedTuple

from finchmem.store.store import Store
from finchmem.sync.paths import Files, read_own_files
from finchmem.sync.repository import Repository


class Working(NamedTuple):
    files: Files
    ignored: list[str]  # new files that the user's ignore rules keep on this machine


def working_files(store: Store, repository: Repository, committed: Files) -> Working:
    files = read_own_files(store, repository.layout._replace(exists=True), committed)
    ignored = repository.ignored([path for path in files if path not in committed])
    for path in ignored:
        del files[path]
    if repository.settings.get("core.autocrlf", "").lower() == "true":
        # Line ends that git's own checkout changed are nobody's edit.
        files |= {path: old for path, old in committed.items() if files.get(path) == old.replace(b"\n", b"\r\n")}
    return Working(files, ignored)
