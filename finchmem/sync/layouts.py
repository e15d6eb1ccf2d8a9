"""Whether a commit holds a workspace or a flat store, so that joining a remote never changes how facts are read."""

from finchmem.errors import SyncError
from finchmem.store import frontmatter
from finchmem.store.layout import BOOKKEEPING, Layout
from finchmem.sync.repository import Repository

_SAMPLE = 50


def layout_with(repository: Repository, commit: str | None, ours: str | None) -> Layout:
    """How to read the store once this commit is merged into ours. Raises if that would hide one side's facts."""
    layout = repository.layout
    flat = _is_flat(repository, commit, layout)
    if flat is None or flat == layout.flat:
        return layout
    if layout.exists and (flat or _is_flat(repository, ours, layout)):
        kinds = ["a workspace with a memory/ folder", "one flat folder of facts"]
        raise SyncError(
            f"This store is {kinds[layout.flat]}, and the remote is {kinds[flat]}. "
            "Give it a remote of its own, or join from an empty folder and `finchmem import` these facts.",
            "other_layout",
        )
    return layout._replace(flat=flat)


def _is_flat(repository: Repository, commit: str | None, layout: Layout) -> bool | None:
    """None where the commit does not show."""
    entries = {path.lower(): entry for path, entry in repository.entries(commit).items() if entry.mode[:3] == "100"}
    if any(path.startswith("memory/") and path.endswith(".md") for path in entries):
        return False
    if any(path.startswith((f"{BOOKKEEPING}/archive/", f"{BOOKKEEPING}/log/")) for path in entries):
        return True
    top = [entry.oid for path, entry in entries.items() if "/" not in path and path.endswith(".md")][:_SAMPLE]
    blobs = repository.blobs(top)
    heads = (frontmatter.parse(blobs[oid].decode("utf-8-sig", "replace")).meta for oid in top)
    if any({"name", "description"} <= head.keys() for head in heads):
        return True
    return True if "memory.md" in entries and not layout.exists else None
