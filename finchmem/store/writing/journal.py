"""The local record of every transaction, and undoing one. An entry keeps only the lines that it replaced."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from finchmem.errors import ChangedError, NotFoundError, StoreError
from finchmem.store import listing, team_files
from finchmem.store.files import json_bytes, read_json
from finchmem.store.formats import pages
from finchmem.store.inbox import Inbox
from finchmem.store.layout import PAGE_ROLES, POLICY_FILE
from finchmem.store.memory import TEAM_PREFIX
from finchmem.store.proposal import Proposal
from finchmem.store.state import INBOX, JOURNAL
from finchmem.store.store import Store
from finchmem.store.team import JoinedStore
from finchmem.store.writing import patches, transaction
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import digest, lines_of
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
        if store.layout.checkout:
            entry["checkout"] = str(store.layout.checkout)  # whose team store it wrote to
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


def undo(store: Store, number: int | None = None) -> Entry:
    """Reverse one entry, by default the latest that still stands. Returns that entry."""
    with store.lock():
        found = entries(store)
        entry = _entry_to_undo(found, number)
        if "checkout" in entry:
            store = JoinedStore(store, Path(entry["checkout"]))
        changes, inbox = Changes(store), Inbox(store)
        _reverse(changes, entry, [later for later in found if later["id"] > entry["id"]])
        returned = [Proposal.from_record(record) for record in entry["settled"]]
        occasions = {proposal.occasion for proposal in returned}
        inbox.accepted = [occasion for occasion in inbox.accepted if occasion not in occasions]
        inbox.restart_numbers()
        inbox.add(returned)
        commit(changes, f"undo {entry['id']}: {entry['summary']}", inbox=inbox, undoes=entry)
    return entry


def _entry_to_undo(found: list[Entry], number: int | None) -> Entry:
    if number is None:
        # It passes over `init` and what a sync brought, but not over the user's own last change.
        not_undone = (e for e in found if (e["undoable"] or e["final"]) and not e["undone"] and not e["undoes"])
        if not (entry := next(not_undone, None)):
            raise NotFoundError("There is nothing to undo. `finchmem log` lists the changes made on this machine.")
    elif not (entry := next((entry for entry in found if entry["id"] == number), None)):
        raise NotFoundError(f"There is no change {number}. `finchmem log` lists them.")
    if entry["undone"] or not entry["undoable"]:
        state = "was undone already" if entry["undone"] else "cannot be undone"
        cause = ", since no copy is kept of a secret or of what was purged" if entry["final"] else ""
        message = f"Change {entry['id']} {state}{cause}. Name another from `finchmem log`."
        raise StoreError(message, "not_undoable")
    return entry


def _reverse(changes: Changes, entry: Entry, later: list[Entry]) -> None:
    entry = entry | {"files": [patch for patch in entry["files"] if not _is_past_undoing(changes, patch, entry)]}
    moved_on = [patch for patch in entry["files"] if not patches.fits(patch, changes.get(patch["path"]))]
    role = changes.store.layout.role
    made = [patch["path"] for patch in entry["files"] if patch.get("lines") is None]
    frames = [path for path in made if path == POLICY_FILE or role(path) in PAGE_ROLES]
    synced = any(not change["undoable"] and not change["final"] for change in later)
    # Later changes, and the machines that a sync has joined, need the pages that this one made, and the links to them.
    staying = [path for path in frames if moved_on or (synced and role(path) != "space")]
    for patch in entry["files"]:
        path = patch["path"]
        if patch in moved_on:
            _reverse_links(changes, patch, entry["id"], later)
        elif staying and patch.get("links"):
            _swap_lines(changes, patch)
        elif path not in staying:
            changes.put(path, patches.earlier_bytes(patch, changes.get(path)))


def _is_past_undoing(changes: Changes, patch: patches.Patch, entry: Entry) -> bool:
    """A new team file that git has taken away already, or the team store's marker while other facts need it."""
    path, layout = patch["path"], changes.store.layout
    if not path.startswith(TEAM_PREFIX) or patch.get("lines") is not None:
        return False
    if path != TEAM_PREFIX + POLICY_FILE:
        return not changes.exists(path)
    present = {TEAM_PREFIX + name for name, *_ in team_files.list_files(layout.file(path).parent)}
    return not changes.exists(path) or bool(present - {made["path"] for made in entry["files"]})


def _reverse_links(changes: Changes, patch: patches.Patch, number: int, later: list[Entry]) -> None:
    """A page that only finchmem has changed since, for other facts, still gives this change's lines back."""
    path = patch["path"]
    by_finchmem = digest(changes.get(path) or b"") in {entry["pages"].get(path) for entry in later}
    if not (by_finchmem and patch.get("links") and _swap_lines(changes, patch)):
        raise ChangedError(
            f"{path} was edited after change {number}, so undoing it would lose that edit. "
            "Undo the later change first, or use `finchmem edit` or `finchmem forget`."
        )


def _swap_lines(changes: Changes, patch: patches.Patch) -> bool:
    path, links = patch["path"], patch["links"]
    text = changes.read(path)
    numbers = {line.rstrip("\r\n"): number for number, line in enumerate(lines_of(text), 1)}
    if not numbers.keys() >= set(links["gained"]):
        return False
    changes.write(path, pages.remove_lines(text, [numbers[line] for line in links["gained"]]))
    for number, line in links["lost"]:
        listing.relist_line(changes, path, number, line)
    return True
