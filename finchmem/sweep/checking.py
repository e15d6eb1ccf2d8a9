"""Running the checks, and taking out of their findings what the user has settled."""

from collections.abc import Callable, Iterable
from pathlib import Path

from finchmem.errors import StoreError
from finchmem.store.bookkeeping import rejections
from finchmem.store.store import Store
from finchmem.sweep.checks import disputes, duplicates, invisible, logs, overdue, secrets, unused, verdicts
from finchmem.sweep.checks.index import checking as index
from finchmem.sweep.evidence import checking as evidence
from finchmem.sweep.finding import Finding
from finchmem.text.plain import fingerprint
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
        "index": index.check,
        "disputes": disputes.check,
    }


def run_checks(store: Store, checks: dict[str, Check], notes: list[str]) -> dict[str, list[Finding]]:
    """The open findings of each check. One that fails leaves a note, and hides nothing that the others find."""
    rejected, found = rejections(store), {}
    store.cache.refresh()  # a store that cannot be read at all is a failure, not a note
    for name, check in checks.items():
        try:
            found[name] = list(_open(check(store), rejected))
        except StoreError as error:
            found[name] = []
            notes.append(f"The {name} check did not finish. {error.message}")
    return found


def measure(store: Store) -> dict[str, int]:
    """The store without its archive, and what its index costs a session."""
    totals = store.cache.totals()
    return {
        "files": totals.files,
        "bytes": totals.size,
        "index_tokens": estimate_tokens(store.read(store.layout.index_page)),
    }


def _open(findings: Iterable[Finding], rejected: set[str]) -> Iterable[Finding]:
    for finding in findings:
        finding.key = finding.key or fingerprint(finding.kind, finding.path, finding.text)
        offered = bool(finding.proposals)
        finding.proposals = [proposal for proposal in finding.proposals if proposal.key not in rejected]
        # Refusing one way to shorten a page does not make the host load more of it.
        declined = offered and not finding.proposals and finding.kind != "over-budget"
        if finding.key not in rejected and not declined:
            yield finding
