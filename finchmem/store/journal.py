"""The local record of every transaction, for `log` and `undo`. An entry keeps only the lines that it replaced."""

import contextlib
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from finchmem.errors import ChangedError, NotFoundError, StoreError
from finchmem.store import transaction
from finchmem.store.changes import Changes
from finchmem.store.files import json_bytes, read_json
from finchmem.store.inbox import INBOX_FILE, Inbox
from finchmem.store.layout import PAGE_ROLES
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.text.plain import digest
from finchmem.text.secrets import has_secret, redact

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
    undoes: Entry | None = None,
    local: Mapping[str, bytes] | None = None,
) -> int | None:
    """Write the changes, the inbox and their journal entry as one transaction. The caller holds the lock.

    Returns the entry's id, or None if no file of the store differed. `settled` go back to the inbox on undo.
    `local` are further files of local state to write with them.
    """
    store, files = changes.store, changes.changed()
    local = dict(local or {}) | ({INBOX_FILE: inbox.to_bytes()} if inbox and inbox.changed else {})
    ids = _ids(store)
    number = (ids[-1] + 1 if ids else 1) if files else None
    if number:
        entry = {
            "id": number,
            "time": store.now.isoformat(),
            "summary": redact(summary),
            "undoable": undoable,
            "undoes": undoes["id"] if undoes else None,
            "files": [_reverse_patch(path, *versions) for path, versions in files.items()] if undoable else [],
            "made": transaction.missing_folders(store, files),
            "settled": [proposal.to_record() for proposal in settled],
        }
        local[f"journal/{number}.json"] = json_bytes(entry)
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


def undo(store: Store, number: int | None = None) -> Entry:
    """Reverse one entry, by default the latest that still stands, as a new transaction. Returns that entry."""
    with store.lock():
        entry = _entry_to_undo(entries(store), number)
        changes, inbox = Changes(store), Inbox(store)
        for patch in entry["files"]:
            changes.put(patch["path"], _earlier_bytes(patch, changes.get(patch["path"]), entry["id"]))
        returned = [Proposal.from_record(record) for record in entry["settled"]]
        occasions = {proposal.occasion for proposal in returned}
        inbox.accepted = [occasion for occasion in inbox.accepted if occasion not in occasions]
        inbox.restart_numbers()
        inbox.add(returned)
        commit(changes, f"undo {entry['id']}: {entry['summary']}", inbox=inbox, undoes=entry)
    return entry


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
            with contextlib.suppress(StoreError, ChangedError, ValueError):
                if old and new and (earlier := _earlier_bytes(patch, old, number)):
                    pages[path] = earlier, merge(path, old, earlier, new)
                    entry["files"][index] = _reverse_patch(path, pages[path][1], new)
                    rewritten[f"journal/{number}.json"] = json_bytes(entry)
    return rewritten


def entry_file(store: Store, number: int) -> Path:
    return store.state / "journal" / f"{number}.json"


def _ids(store: Store) -> list[int]:
    folder = store.state / "journal"
    names = os.listdir(folder) if folder.is_dir() else []
    return sorted(int(name[:-5]) for name in names if name.endswith(".json") and name[:-5].isdecimal())


def _entry_to_undo(found: list[Entry], number: int | None) -> Entry:
    if number is None:
        standing = (entry for entry in found if entry["undoable"] and not entry["undone"] and not entry["undoes"])
        if entry := next(standing, None):
            return entry
        raise NotFoundError("There is nothing to undo. `finchmem log` lists the changes made on this machine.")
    entry = next((entry for entry in found if entry["id"] == number), None)
    if not entry:
        raise NotFoundError(f"There is no change {number}. `finchmem log` lists them.")
    if entry["undone"] or not entry["undoable"]:
        state = "was undone already" if entry["undone"] else "cannot be undone"
        raise StoreError(f"Change {number} {state}. `finchmem log` lists the others.", "not_undoable")
    return entry


def _reverse_patch(path: str, old: bytes | None, new: bytes | None) -> Entry:
    patch: Entry = {"path": path, "after": None if new is None else digest(new)}
    if old is None:
        return patch | {"lines": None}
    was, now = old.splitlines(keepends=True), (new or b"").splitlines(keepends=True)
    head = _shared_start(was, now)
    tail = _shared_start(was[head:][::-1], now[head:][::-1])
    replaced = b"".join(was[head : len(was) - tail])
    if has_secret(replaced.replace(b"\0", b"").decode("utf-8", "replace")):
        return patch | {"secret": True}
    return patch | {"head": head, "tail": tail, "lines": replaced.decode("utf-8", "surrogateescape")}


def _shared_start(one: list[bytes], other: list[bytes]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _earlier_bytes(patch: Entry, current: bytes | None, number: int) -> bytes | None:
    if patch.get("secret"):
        message = f"Change {number} cannot be undone: {patch['path']} held a secret, so no copy was kept."
        raise StoreError(f"{message} Name an earlier change to undo.", "not_undoable")
    if (None if current is None else digest(current)) != patch["after"]:
        raise ChangedError(
            f"{patch['path']} was edited after change {number}, so undoing it would lose that edit. "
            "Use `finchmem edit` or `finchmem forget` instead."
        )
    if patch["lines"] is None:
        return None
    lines = (current or b"").splitlines(keepends=True)
    replaced: bytes = patch["lines"].encode("utf-8", "surrogateescape")
    return b"".join([*lines[: patch["head"]], replaced, *lines[len(lines) - patch["tail"] :]])
