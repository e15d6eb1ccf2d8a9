"""When this machine last swept a store. Hooks import this, so it stays light."""

from typing import Any

from finchmem.clock import day_of
from finchmem.store.state import LAST_SWEEP
from finchmem.store.store import Store


def last_sweep(store: Store) -> dict[str, Any]:
    """`day` (ISO) of the last full pass, and `counts` of its open findings by kind. Empty if there was none."""
    last = LAST_SWEEP.read(store)
    return last if day_of(last.get("day")) and isinstance(last.get("counts"), dict) else {}


def is_due(store: Store) -> bool:
    """Whether the next sweep is a full pass. One that is dated in the future holds nothing back."""
    day = day_of(last_sweep(store).get("day"))
    return not day or not 0 <= (store.today - day).days < store.policy.sweep_days
