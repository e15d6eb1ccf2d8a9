"""Moved to `last_sweep.py`."""

from finchmem.sweep.last_sweep import SavedFindings as Standing

__all__ = ["Standing"]
