"""The store's files as a commit would hold them."""

from typing import NamedTuple

from finchmem.store.store import Store
from finchmem.sync.paths import Files, read_own_files
from finchmem.sync.repository import Repository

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
