"""Files that cannot be read as they are."""

from finchmem.store.store import Store
from finchmem.sweep.finding import Finding
from finchmem.text.plain import fingerprint


def unreadable(store: Store) -> list[Finding]:
    rows = store.cache.query("SELECT path, problem FROM files WHERE problem IS NOT NULL AND role != 'archive'")
    return [
        Finding(
            "unreadable", path, f"{problem[:1].upper()}{problem[1:]}.", key=fingerprint("unreadable", path, problem)
        )
        for path, problem in sorted(rows)
    ]
