"""Moved to `last_sweep.py`."""

from finchmem.sweep.last_sweep import is_due

__all__ = ["is_due"]
