"""A sweep: a full pass when one is due, and otherwise what is still open from the last."""

from collections import Counter
from pathlib import Path

from finchmem.store.files import write_json
from finchmem.store.store import Store
from finchmem.sweep.last import LAST_FILE, is_due
from finchmem.sweep.report import SweepReport


def sweep(store: Store, *, force: bool = False, cwd: Path | None = None) -> SweepReport:
    """What needs attention. Proposals join the inbox; the store is left byte for byte as it was."""
    from finchmem.sweep.checks import run_checks

    if not store.layout.exists:
        return SweepReport(True)
    ran = force or is_due(store)
    found, notes = run_checks(store, cwd)
    findings = [finding for group in found.values() for finding in group]
    if ran:
        write_json(store.local(LAST_FILE), {"day": str(store.today), "counts": Counter(f.kind for f in findings)})
    return SweepReport(ran, findings, notes=notes)
