"""What a session was in the middle of, kept locally across a compaction. It is not memory, and never travels."""

from datetime import timedelta
from typing import Any

from finchmem.clock import day_of
from finchmem.store.files import read_json
from finchmem.store.state import WORKING_STATE
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint

KEPT_DAYS = 30


def keep_working_state(store: Store, session_id: str, state: dict[str, Any]) -> None:
    """Save a session's `topics` and `notes`, and drop those of sessions long over."""
    for old in WORKING_STATE.path(store).glob("*.json"):
        if (day_of(read_json(old).get("day")) or store.today) < store.today - timedelta(KEPT_DAYS):
            old.unlink(missing_ok=True)
    WORKING_STATE.write(store, state | {"day": store.today.isoformat()}, _member(session_id))


def working_state_of(store: Store, session_id: str) -> dict[str, Any]:
    return WORKING_STATE.read(store, _member(session_id))


def _member(session_id: str) -> str:
    return f"{fingerprint(session_id)}.json"
