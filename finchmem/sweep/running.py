"""A sweep: a full pass when one is due, and otherwise what is still open from the last."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from finchmem.store.layout import PAGE_ROLES
from finchmem.store.state import INBOX, LAST_SWEEP
from finchmem.store.store import Store
from finchmem.store.writing.transaction import recovered_files, recovered_note
from finchmem.sweep.finding import Finding, SweepReport, ranked
from finchmem.sweep.last_sweep import SavedFindings, is_due, last_sweep

if TYPE_CHECKING:
    from finchmem.store.inbox import Inbox
    from finchmem.store.proposal import Proposal

_MAKERS = ("sync", "sweep")
_UNLISTED = ("question", "verified")  # these only carry a proposal


def sweep(store: Store, *, force: bool = False, cwd: Path | None = None, shown: bool = False) -> SweepReport:
    """What needs attention. Proposals join the inbox; the store is left byte for byte as it was.

    `shown` says that the user will see every proposal, so that `review --accept all` then means these.
    """
    if not store.layout.exists:
        return SweepReport(True, notes=[f"There is no store at {store.root} yet."])
    saved = None if force or is_due(store) else SavedFindings.load(store)
    if not saved:
        return _run(store, cwd, shown, SavedFindings({}, {}, {}, []))
    if outdated := saved.outdated(store):
        return _run(store, cwd, shown, saved, outdated)
    report = _report(store, False, saved, map(_from_record, INBOX.read(store).get("proposals", [])))
    if shown:
        note_shown(store, report.proposals)
    return report


def _from_record(record: dict[str, Any]) -> Proposal:
    """A throttled sweep with nothing to propose need not load what a proposal is."""
    from finchmem.store.proposal import Proposal

    return Proposal.from_record(record)


def note_shown(store: Store, proposals: list[Proposal]) -> None:
    """Make these the list that `review --accept all` means."""
    if proposals and INBOX.read(store).get("shown") != [proposal.n for proposal in proposals]:
        from finchmem.store.inbox import Inbox

        with store.lock(reload=False):
            inbox = Inbox(store)
            inbox.show(proposals)
            inbox.save()


def _run(
    store: Store, cwd: Path | None, shown: bool, saved: SavedFindings, again: list[str] | None = None
) -> SweepReport:
    """A full pass, or only some checks `again`, about the files in which they had found something."""
    from finchmem.store.inbox import Inbox
    from finchmem.sweep.checking import measure, own_checks, run_checks

    notes: list[str] = []
    checks = own_checks(cwd, notes)
    found = run_checks(store, {name: checks[name] for name in again or checks if name in checks}, notes)
    if again:
        found = {name: [f for f in group if _is_repeated(f, saved.watched[name])] for name, group in found.items()}
    saved = saved._replace(size=measure(store), notes=saved.notes if again else notes)
    pages = [store.layout.index_page or store.layout.only, *(file.path for file in store.cache.files(*PAGE_ROLES))]
    with store.lock(reload=False):
        inbox = Inbox(store)
        others = _of_other_checks(store, inbox, saved, again) if again else []
        _offer(inbox, [finding for group in found.values() for finding in group], others)
        for name, group in found.items():
            saved.put(store, name, group, pages if name == "index" else [])
        report = _report(store, not again, saved, inbox.proposals)
        if shown and report.proposals:
            inbox.show(report.proposals)
        inbox.save()
        saved.save(store)
        counts = Counter(finding.kind for finding in report.findings)
        day = last_sweep(store).get("day") if again else None
        LAST_SWEEP.write(store, {"day": day or str(store.today), "counts": counts})
    return report


def _of_other_checks(store: Store, inbox: Inbox, saved: SavedFindings, again: list[str]) -> list[Proposal]:
    """Checking again answers only for those checks' proposals; a full pass answers for all."""
    from finchmem.store.writing.applier import changed_file

    earlier = {key for name in again for row in saved.rows[name] for key in row.proposal_keys}
    return [p for p in inbox.proposals if p.maker in _MAKERS and p.key not in earlier and not changed_file(store, p)]


def _is_repeated(finding: Finding, watched: dict[str, str]) -> bool:
    """A secret is not dealt with by moving its file, to the archive or elsewhere."""
    return finding.path in watched or finding.kind == "secret"


def _offer(inbox: Inbox, findings: list[Finding], others: list[Proposal]) -> None:
    """Put the findings' proposals in the inbox, unless `remember` already left the same question there."""
    asked = {_question_in(waiting): waiting for waiting in inbox.proposals if waiting.maker == "remember"}
    offered: dict[str, Proposal] = {}
    for finding in ranked(findings):
        for place, proposal in enumerate(finding.proposals):
            twin = asked.get(_question_in(proposal))
            if twin and twin.hashes.items() >= proposal.hashes.items():
                finding.proposals[place] = twin
            else:
                offered.setdefault(
                    proposal.key, proposal if proposal.maker in _MAKERS else replace(proposal, maker="sweep")
                )
    inbox.restart_numbers()
    current = [*(proposal for proposal in others if proposal.key not in offered), *offered.values()]
    for maker in _MAKERS:
        inbox.renew(maker, [proposal for proposal in current if proposal.maker == maker])


def _question_in(proposal: Proposal) -> object:
    return frozenset((proposal.path, proposal.other)) if proposal.other else proposal.key


def _report(store: Store, ran: bool, saved: SavedFindings, waiting: Iterable[Proposal]) -> SweepReport:
    by_key, today = {proposal.key: proposal for proposal in waiting}, str(store.today)
    findings = [
        row.finding([by_key[key] for key in row.proposal_keys if key in by_key])
        for rows in saved.rows.values()
        for row in rows
    ]
    for finding in findings:
        if finding.kind == "upcoming" and (finding.due or today) < today:
            finding.kind = "overdue"
    wanted = {proposal.key for finding in findings for proposal in finding.proposals}
    proposals = [proposal for proposal in by_key.values() if proposal.key in wanted or proposal.maker == "sweep"]
    shown = ranked(finding for finding in findings if finding.kind not in _UNLISTED)
    notes = [*saved.notes, *map(recovered_note, recovered_files(store))]
    return SweepReport(ran, shown, proposals, saved.size, notes)
