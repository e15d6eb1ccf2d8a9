"""The list of checks, and running them."""

from collections.abc import Callable
from pathlib import Path

from finchmem.errors import StoreError
from finchmem.store.store import Store
from finchmem.sweep.checks import duplicates, invisible, logs, overdue, secrets, spaces, unreadable, unused, verdicts
from finchmem.sweep.checks.index import checking as index
from finchmem.sweep.evidence import checking as evidence
from finchmem.sweep.finding import Finding
from finchmem.sweep.settled import Settled
from finchmem.text.plain import count
from finchmem.text.words import estimate_tokens

Check = Callable[[Store], list[Finding]]


def own_checks(cwd: Path | None, notes: list[str]) -> dict[str, Check]:
    """Each check by its name. What one could not check is added to `notes`."""

    def check_evidence(store: Store) -> list[Finding]:
        findings, remarks = evidence.check(store, cwd)
        notes.extend(remarks)
        return findings

    return {
        "overdue": overdue.check,
        "verdicts": verdicts.check,
        "secrets": secrets.check,
        "invisible": invisible.check,
        "duplicates": duplicates.check,
        "unused": unused.check,
        "logs": logs.check,
        "evidence": check_evidence,
        "index": lambda store: (unreadable.check_team_files if store.layout.team else index.check)(store),
        "markers": unreadable.check_markers,
        "disputes": duplicates.check_disputes,
        "spaces": spaces.check,
    }


def run_checks(store: Store, checks: dict[str, Check], notes: list[str]) -> dict[str, list[Finding]]:
    """The open findings of each check. One that fails leaves a note, and hides nothing that the others find."""
    settled, found = Settled(store), {}
    store.cache.refresh()  # a store that cannot be read at all is a failure, not a note
    for name, check in checks.items():
        try:
            found[name] = list(settled.still_open(check(store)))
        except StoreError as error:
            found[name] = []
            notes.append(f"The {name} check did not finish. {error.message}")
    if settled.ignored:
        notes.append(f"Findings in {count(len(settled.ignored), 'ignored file')} are left out.")
    return found


def measure(store: Store) -> dict[str, int]:
    """The store without its archive, and the size of its index."""
    totals = store.cache.totals()
    return {
        "files": totals.files,
        "bytes": totals.size,
        "index_tokens": estimate_tokens(store.read(store.layout.index_page)),
    }
