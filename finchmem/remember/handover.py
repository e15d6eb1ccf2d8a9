"""Where a session left off, kept for the next one on the same branch. It is not memory, and never travels."""

import os
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from finchmem.checkout import branch_of, main_checkout, real, repository_root
from finchmem.remember.working_state import KEPT_DAYS
from finchmem.store.state import HANDOVERS
from finchmem.store.store import Store
from finchmem.text.plain import digest, fingerprint

PARTS = ("goal", "found", "unfinished")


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
        HANDOVERS.write(store, kept | {part: parts.get(part, "") for part in PARTS}, _member(folder))


def take_handover(store: Store, folder: Path, session_id: str) -> Handover | None:
    """This branch's hand-over, which is then gone. The session that left it has no need of it."""
    if not HANDOVERS.members(store):
        return None
    member = _member(folder)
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


def _member(folder: Path) -> str:
    root = repository_root(folder)
    place, branch = (main_checkout(root), branch_of(root)) if root else (real(folder), "")
    return f"{digest(os.fsencode(f'{place} {branch}'))}.json"
