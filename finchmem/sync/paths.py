"""Which paths are the store's own, and so travel. Everything else in a folder or on a remote is left alone."""

import os
import re
from functools import lru_cache

from finchmem.store.files import read_bytes
from finchmem.store.layout import BOOKKEEPING, POLICY_FILE, Layout
from finchmem.store.store import Store
from finchmem.store.writing.transaction import RECOVERED

Files = dict[str, bytes]  # by path, relative to the store

# Empty, hidden (which covers `..`, `.git` and temporary files), or read as something else on Windows.
_UNSAFE_PART = re.compile(r"|\..*|git~\d.*|[a-z]:.*|.*[\\\x00-\x1f].*", re.IGNORECASE | re.DOTALL)
_LONGEST_NAME = 255


@lru_cache(maxsize=1 << 16)
def is_own(layout: Layout, path: str) -> bool:
    parts = path.removeprefix(f"{BOOKKEEPING}/").split("/")
    if any(_UNSAFE_PART.fullmatch(part) or len(os.fsencode(part)) > _LONGEST_NAME for part in parts):
        return False
    if path.startswith(f"{BOOKKEEPING}/"):
        return "." in parts[-1] and not path.endswith(RECOVERED)
    return path == POLICY_FILE or layout.role(path) is not None


def read_own_files(store: Store, layout: Layout, expected: Files) -> tuple[Files, list[str]]:
    """The store's files as they are now, and the memories whose names cannot travel.

    An `expected` file that cannot be read is an error, never a removal.
    """
    found = {prefix + name for prefix, files in layout.scan() for name, *_ in files} | {POLICY_FILE}
    for folder, _, names in () if (store.root / BOOKKEEPING).is_symlink() else os.walk(store.root / BOOKKEEPING):
        prefix = os.path.relpath(folder, store.root).replace(os.sep, "/")
        found |= {f"{prefix}/{name}" for name in names}
    for path in expected.keys() - found:
        store.read_bytes(path)
    files = {}
    for path in sorted(path for path in found if is_own(layout, path)):
        try:
            files[path] = read_bytes(f"{store.root}/{path}")  # the scan followed no link to get here
        except (OSError, ValueError):
            if path in expected or not os.path.islink(store.root / path):
                store.read_bytes(path)  # raises with the reason, unless the file is simply not there
    return files, sorted(path for path in found if layout.role(path) and not is_own(layout, path))


def differing(one: Files, other: Files) -> list[str]:
    return sorted(path for path in one.keys() | other.keys() if one.get(path) != other.get(path))
