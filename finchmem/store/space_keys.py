"""The keys by which a space's page names its project, and when two lists of them mean one project.

A remote (`host/owner/name`) says which project it is on any machine. A `folder:` key stands for one folder on one
machine, through every rename. A `commit:` key is the root commit, which all clones of a starter share.
"""

import re
from collections.abc import Iterable, Sequence

from finchmem.text.plain import fingerprint, one_or_many

FOLDER, COMMIT = "folder:", "commit:"

_REMOTE = r"(?i)(?:[a-z][a-z0-9+.-]*://(?:[^/]*@)?([^/:]+)(?::\d*)?/|(?:[^/]*@)?([^/:@]{2,}):(?!//))(.+)"


def remote_key(url: str) -> str | None:
    """A remote without scheme, credentials, port or `.git`. None for a local path."""
    match = re.fullmatch(_REMOTE, url.strip().split("?")[0])
    return f"{match[1] or match[2]}/{match[3].strip('/').removesuffix('.git')}".lower() if match else None


def remotes_in(keys: Iterable[str]) -> list[str]:
    return [key for key in keys if not key.startswith((FOLDER, COMMIT))]


def has_folder(keys: Iterable[str]) -> bool:
    return any(key.startswith(FOLDER) for key in keys)


def are_one_project(one: Sequence[str], other: Sequence[str]) -> bool:
    """A root commit decides only for keys of the first release, and never between two remotes."""
    shared = set(one) & set(other)
    if any(not key.startswith(COMMIT) for key in shared):
        return True
    return bool(shared) and not has_folder([*one, *other]) and not (remotes_in(one) and remotes_in(other))


def namesake(name: str, keys: Sequence[str]) -> str:
    """The space of a project whose name another has. With a remote, every machine arrives at the same."""
    return f"{name[:43]}-{fingerprint(min(remotes_in(keys) or keys))[:6]}"


def keys_on_page(text: str) -> list[str]:
    from finchmem.store.formats import frontmatter

    keys = frontmatter.parse(text).meta.get("keys") or []
    return [str(key).lower() for key in one_or_many(keys)]
