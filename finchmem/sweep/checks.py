"""Every check, and what is left of its findings once the settled ones are taken out."""

from collections.abc import Callable, Iterable
from pathlib import Path

from finchmem.store.bookkeeping import rejections
from finchmem.store.store import Store
from finchmem.sweep import overdue
from finchmem.sweep.finding import Finding
from finchmem.text.plain import fingerprint


def run_checks(
    store: Store, cwd: Path | None, names: Iterable[str] | None = None
) -> tuple[dict[str, list[Finding]], list[str]]:
    """The open findings of each check, and notes."""
    checks: dict[str, Callable[[], list[Finding]]] = {"overdue": lambda: overdue.check(store)}
    rejected = rejections(store)
    found = {name: checks[name]() for name in (checks if names is None else names)}
    for findings in found.values():
        for finding in findings:
            finding.key = finding.key or fingerprint(finding.kind, finding.path, finding.text)
    return {name: [f for f in findings if f.key not in rejected] for name, findings in found.items()}, []
