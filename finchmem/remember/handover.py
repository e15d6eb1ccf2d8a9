"""What a session leaves on this machine: its working state, for itself after a compaction, and a hand-over for the
next session on the same branch. Neither is memory, and neither travels.
"""

import os
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.checkout import branch_of, main_checkout, real, repository_root
from finchmem.clock import day_of
from finchmem.store.files import read_json
from finchmem.store.state import HANDOVERS, WORKING_STATE
from finchmem.store.store import Store
from finchmem.text.plain import digest, fingerprint

PARTS = ("goal", "found", "unfinished")

KEPT_DAYS = 30


class Handover(NamedTuple):
    parts: dict[str, str]  # those of PARTS that say something
    by_model: bool
    age: timedelta


def keep_handover(store: Store, folder: Path, session_id: str, parts: Mapping[str, str], *, by_model: bool) -> None:
    """Replace this branch's hand-over, and drop this session's earlier ones and those that nobody came back for."""
    for member in HANDOVERS.members(store):
        old = HANDOVERS.read(store, member)
        if _age(store, old) is None or old.get("session") == fingerprint(session_id):
            HANDOVERS.path(store, member).unlink(missing_ok=True)
    if any(parts.values()):
        kept = {"session": fingerprint(session_id), "ended": store.now.timestamp(), "by_model": by_model}
        HANDOVERS.write(store, kept | {part: parts.get(part, "") for part in PARTS}, _branch_file(folder))


def take_handover(store: Store, folder: Path, session_id: str) -> Handover | None:
    """This branch's hand-over, which is then gone. The session that left it has no need of it."""
    if not HANDOVERS.members(store):
        return None
    member = _branch_file(folder)
    kept = HANDOVERS.read(store, member)
    age = _age(store, kept)
    if age is None or (session_id and kept.get("session") == fingerprint(session_id)):
        return None
    try:
        HANDOVERS.path(store, member).unlink()
    except OSError:  # another start was quicker
        return None
    parts = {part: kept[part] for part in PARTS if kept.get(part) and isinstance(kept[part], str)}
    return Handover(parts, bool(kept.get("by_model")), age) if parts else None


def _age(store: Store, kept: Mapping[str, object]) -> timedelta | None:
    """None for one that is too old, or damaged."""
    ended = kept.get("ended")
    seconds = store.now.timestamp() - ended if isinstance(ended, float | int) else None
    return timedelta(seconds=max(0, seconds)) if seconds is not None and seconds < KEPT_DAYS * 86_400 else None


def _branch_file(folder: Path) -> str:
    root = repository_root(folder)
    place, branch = (main_checkout(root), branch_of(root)) if root else (real(folder), "")
    return f"{digest(os.fsencode(f'{place} {branch}'))}.json"


def keep_working_state(store: Store, session_id: str, state: dict[str, Any]) -> None:
    """Save a session's `topics` and `notes`, and drop those of sessions long over."""
    for old in WORKING_STATE.path(store).glob("*.json"):
        if (day_of(read_json(old).get("day")) or store.today) < store.today - timedelta(KEPT_DAYS):
            old.unlink(missing_ok=True)
    WORKING_STATE.write(store, state | {"day": store.today.isoformat()}, _session_file(session_id))


def working_state_of(store: Store, session_id: str) -> dict[str, Any]:
    return WORKING_STATE.read(store, _session_file(session_id))


def _session_file(session_id: str) -> str:
    return f"{fingerprint(session_id)}.json"
