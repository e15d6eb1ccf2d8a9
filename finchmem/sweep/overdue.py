"""Moved to `checks/overdue.py`."""

from finchmem.sweep.checks.overdue import overdue_dates, unsettled_commitments

__all__ = ["overdue_dates", "unsettled_commitments"]
