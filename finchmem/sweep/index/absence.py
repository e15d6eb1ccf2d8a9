"""Whether a linked file is missing. It may be one that is no memory, of which the cache knows nothing."""

import os

from finchmem.errors import StoreError
from finchmem.store.store import Store
from finchmem.text.plain import fold


def is_absent(store: Store, path: str) -> bool:
    """False also for what lies outside the store or behind a link, where finchmem does not look."""
    try:
        if os.path.lexists(store.layout.file(path)):
            return False
        if store.layout.role(path) not in (None, "archive"):
            return True  # the survey has tried its other spellings
        found: list[str] = []
        for part in path.split("/"):
            names = os.listdir(store.layout.file("/".join(found)) if found else store.root)
            if not (match := next((name for name in names if fold(name) == fold(part)), None)):
                return True
            found.append(match)
    except NotADirectoryError:
        return True
    except (StoreError, OSError):
        pass
    return False
