"""What a session was in the middle of, kept locally across a compaction. It is not memory, and never travels."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from finchmem.clock import day_of
from finchmem.store.files import read_json, write_json
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint

KEPT_DAYS = 30


def keep_working_state(store: Store, session_id: str, state: dict[str, Any]) -> None:
    """Save a session's `topics` and `notes`, and drop those of sessions long over."""
    for old in store.local("working").glob("*.json"):
        if (day_of(read_json(old).get("day")) or store.today) < store.today - timedelta(KEPT_DAYS):
            old.unlink(missing_ok=True)
    write_json(_file(store, session_id), state | {"day": store.today.isoformat()})


def working_state_of(store: Store, session_id: str) -> dict[str, Any]:
    return read_json(_file(store, session_id))


def _file(store: Store, session_id: str) -> Path:
    return store.state / "working" / f"{fingerprint(session_id)}.json"
