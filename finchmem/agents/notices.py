"""The one line of a session's capsule that says what waits for the user."""

import os

from finchmem.store.files import read_json
from finchmem.store.store import Store
from finchmem.sweep.last import last_sweep
from finchmem.sync.state import last_sync, sync_state
from finchmem.text.plain import count, shorten

_LONGEST_CAUSE = 200


def notices(store: Store) -> list[str]:
    """At most one line. It reads no memory and uses no network."""
    parts = [part for part in (_inbox(store), _overdue(store), _unsynced(store)) if part]
    return ["; ".join(parts) + "."] if parts else []


def _inbox(store: Store) -> str | None:
    waiting = read_json(store.state / "inbox.json").get("proposals")
    if not waiting or not isinstance(waiting, list):
        return None
    return f"{count(len(waiting), 'proposal')} in the inbox (`finchmem review`)"


def _overdue(store: Store) -> str | None:
    overdue = last_sweep(store).get("counts", {}).get("overdue")
    return f"{count(overdue, 'overdue commitment')} (`finchmem sweep`)" if overdue else None


def _unsynced(store: Store) -> str | None:
    last = last_sync(store)
    if last["last_error"]:
        return f"the last sync failed (`finchmem sync`): {shorten(str(last['last_error']), _LONGEST_CAUSE).rstrip('.')}"
    # Git is asked only about a store that is synced, and by hand.
    if store.config.auto_sync or not (last["last_sync"] or os.path.exists(store.root / ".git")):
        return None
    state = sync_state(store) or {}
    differs = any(state.get(key) for key in ("ahead", "behind", "uncommitted", "last_error"))
    return "the store is not in sync (`finchmem sync`)" if differs else None
