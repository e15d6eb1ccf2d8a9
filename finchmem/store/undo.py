"""Reversing a journal entry, as a new transaction."""

from finchmem.errors import ChangedError, NotFoundError, StoreError
from finchmem.store import journal, listing, pages, patches
from finchmem.store.changes import Changes
from finchmem.store.inbox import Inbox
from finchmem.store.journal import Entry
from finchmem.store.layout import PAGE_ROLES, POLICY_FILE
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.text.plain import digest, lines_of


def undo(store: Store, number: int | None = None) -> Entry:
    """Reverse one entry, by default the latest that still stands. Returns that entry."""
    with store.lock():
        found = journal.entries(store)
        entry = _entry_to_undo(found, number)
        changes, inbox = Changes(store), Inbox(store)
        _reverse(changes, entry, [later for later in found if later["id"] > entry["id"]])
        returned = [Proposal.from_record(record) for record in entry["settled"]]
        occasions = {proposal.occasion for proposal in returned}
        inbox.accepted = [occasion for occasion in inbox.accepted if occasion not in occasions]
        inbox.restart_numbers()
        inbox.add(returned)
        journal.commit(changes, f"undo {entry['id']}: {entry['summary']}", inbox=inbox, undoes=entry)
    return entry


def _entry_to_undo(found: list[Entry], number: int | None) -> Entry:
    if number is None:
        # It passes over `init` and what a sync brought, but not over the user's own last change.
        standing = (e for e in found if (e["undoable"] or e["final"]) and not e["undone"] and not e["undoes"])
        if not (entry := next(standing, None)):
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
