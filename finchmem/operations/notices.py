"""The one line of a session's capsule that says what waits for the user."""

import os

from finchmem.store.state import INBOX, LAST_SYNC
from finchmem.store.store import Store
from finchmem.sweep.last_sweep import SavedFindings, signature
from finchmem.sync.state import last_sync, sync_state
from finchmem.text.plain import count, shorten

_LONGEST_CAUSE = 200
_MOST_COMPARED = 1000  # files; a larger store is judged by their times


def notices(store: Store) -> list[str]:
    """At most one line. It sweeps nothing and uses no network."""
    parts = [part for part in (_inbox(store), _overdue(store), _unsynced(store)) if part]
    return ["; ".join(parts) + "."] if parts else []


def _inbox(store: Store) -> str | None:
    waiting = INBOX.read(store).get("proposals")
    if not waiting or not isinstance(waiting, list):
        return None
    return f"{count(len(waiting), 'proposal')} in the inbox (`finchmem review`)"


def _overdue(store: Store) -> str | None:
    """What the last sweep found and is past its date by now, in the files that nobody has touched since."""
    saved, today = SavedFindings.load(store) or SavedFindings({}, {}, {}, []), str(store.today)
    overdue = sum(
        saved.watched.get(check, {}).get(finding.path) == signature(store, finding.path)
        for check, findings in saved.rows.items()
        for finding in findings
        if finding.kind in ("overdue", "upcoming") and (finding.due or today) < today
    )
    return f"{count(overdue, 'overdue commitment')} (`finchmem sweep`)" if overdue else None


def _unsynced(store: Store) -> str | None:
    last = last_sync(store)
    if last["last_error"]:
        return f"the last sync failed (`finchmem sync`): {shorten(str(last['last_error']), _LONGEST_CAUSE).rstrip('.')}"
    if store.config.auto_sync or not (last["last_sync"] or os.path.exists(store.root / ".git")):
        return None
    return "the store is not in sync (`finchmem sync`)" if _differs_from_remote(store) else None


def _differs_from_remote(store: Store) -> bool:
    totals = store.cache.totals(archive=True)
    if totals.files > _MOST_COMPARED:
        record = LAST_SYNC.path(store)
        return record.exists() and totals.newest > record.stat().st_mtime
    state = sync_state(store) or {}
    return any(state.get(key) for key in ("ahead", "behind", "uncommitted", "last_error"))
