"""The local record of every transaction, for `log` and `undo`. An entry keeps only the lines that it replaced."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from finchmem.store import patches, transaction
from finchmem.store.changes import Changes
from finchmem.store.files import json_bytes, read_json
from finchmem.store.inbox import Inbox
from finchmem.store.layout import PAGE_ROLES
from finchmem.store.proposal import Proposal
from finchmem.store.state import INBOX, JOURNAL
from finchmem.store.store import Store
from finchmem.text.plain import digest
from finchmem.text.secrets import redact

KEPT_ENTRIES = 1000
_CARRIED_ENTRIES = 30
Entry = dict[str, Any]


def commit(
    changes: Changes,
    summary: str,
    *,
    inbox: Inbox | None = None,
    settled: Sequence[Proposal] = (),
    undoable: bool = True,
    final: bool = False,
    undoes: Entry | None = None,
    local: Mapping[str, bytes] | None = None,
) -> int | None:
    """Write the changes, the inbox and their journal entry as one transaction. The caller holds the lock.

    Returns the entry's id, or None if no file of the store differed. `settled` go back to the inbox on undo.
    A `final` change cannot be undone, and a bare `undo` stops at it.
    `local` are further files of local state to write with them.
    """
    store, files = changes.store, changes.changed()
    local = dict(local or {}) | ({INBOX.name: inbox.to_bytes()} if inbox and inbox.changed else {})
    ids = _ids(store)
    number = (ids[-1] + 1 if ids else 1) if files else None
    if number:
        pages = {path: digest(new or b"") for path, (_, new) in files.items() if store.layout.role(path) in PAGE_ROLES}
        kept = files if undoable and not final else {}
        reverse = [patches.reverse_patch(path, old, new, path in pages) for path, (old, new) in kept.items()]
        final = final or any(patch.get("secret") for patch in reverse)
        entry = {
            "id": number,
            "time": store.now.isoformat(),
            "summary": redact(summary),
            "undoable": undoable and not final,
            "final": final,
            "undoes": undoes["id"] if undoes else None,
            "files": reverse,
            "pages": pages,
            "made": transaction.missing_folders(store, files),
            "settled": [proposal.to_record() for proposal in settled],
        }
        local[f"{JOURNAL.name}/{number}.json"] = json_bytes(entry)
    if files or local:
        transaction.write_all(store, files, local, prune=undoes["made"] if undoes else ())
    for old in ids[:-KEPT_ENTRIES]:
        entry_file(store, old).unlink(missing_ok=True)
    return number


def entries(store: Store) -> list[Entry]:
    """Newest first, each with `undone` set if a later entry reversed it."""
    found = [entry for number in reversed(_ids(store)) if (entry := read_json(entry_file(store, number)))]
    undone: set[int] = set()
    for entry in found:
        entry["undone"] = entry["id"] in undone
        if entry["undoes"] and not entry["undone"]:
            undone.add(entry["undoes"])
    return found


def last_id(store: Store) -> int | None:
    return max(_ids(store), default=None)


def carried_over(changes: Changes, merge: Callable[[str, bytes, bytes, bytes], bytes]) -> dict[str, bytes]:
    """The latest entries, rewritten so that they can still be undone after these changes to the pages.

    `merge` takes a path, a base and two versions of it. The result is for `commit`'s `local`.
    """
    store, rewritten = changes.store, {}
    pages = {path: pair for path, pair in changes.changed().items() if store.layout.role(path) in (*PAGE_ROLES, "log")}
    for number in reversed(_ids(store)[-_CARRIED_ENTRIES:] if pages else []):
        entry = read_json(entry_file(store, number))
        for index, patch in enumerate(entry.get("files", [])):
            old, new = pages.pop(path := patch["path"], (None, None))
            if not (old and new and patches.fits(patch, old)):
                continue
            with contextlib.suppress(ValueError):
                if earlier := patches.earlier_bytes(patch, old):
                    pages[path] = earlier, merge(path, old, earlier, new)
                elif store.layout.role(path) == "log":
                    pages[path] = None, _without_entries(new, old)
                if path in pages:
                    entry["files"][index] = patches.reverse_patch(path, pages[path][1], new, "links" in patch)
                    rewritten[f"{JOURNAL.name}/{number}.json"] = json_bytes(entry)
    return rewritten


def _without_entries(log: bytes, begun: bytes) -> bytes:
    """A daily log that a change began keeps its heading, since other entries stand under it now."""
    entries = {line for line in begun.splitlines() if line.strip() and not line.startswith(b"#")}
    return b"".join(line for line in log.splitlines(keepends=True) if line.rstrip(b"\r\n") not in entries)


def entry_file(store: Store, number: int) -> Path:
    return JOURNAL.path(store, f"{number}.json")


def _ids(store: Store) -> list[int]:
    names = JOURNAL.members(store)
    return sorted(int(name[:-5]) for name in names if name.endswith(".json") and name[:-5].isdecimal())
