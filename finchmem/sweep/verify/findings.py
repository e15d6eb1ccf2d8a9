"""Verdicts that still hold, as findings: rewordings of what is stale, and stamps for what is true."""

from collections.abc import Iterator
from dataclasses import replace

from finchmem.store.formats import records
from finchmem.store.payloads import Stamp
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.evidence.claims import Claim
from finchmem.sweep.evidence.reporting import retiring, rewording
from finchmem.sweep.evidence.verdict import EXPIRED, NEEDS_USER, STILL_TRUE, SUPERSEDED
from finchmem.sweep.finding import Finding
from finchmem.sweep.verify.checked import NO_CLAIM, Checked, is_statement
from finchmem.text.plain import fingerprint, shorten

_NOTE = 400  # characters


def with_verdicts(
    store: Store, path: str, claims: list[Claim], checked: dict[int, Checked], found: list[Finding]
) -> list[Finding]:
    """A file's findings, where a suspicion gives way to the verdicts on its lines. `checked` is by a claim's line."""
    if not checked:
        return found
    statements = [claim for claim in claims if is_statement(claim)]
    proved = {finding.line for finding in found if finding.kind == "evidence"}

    def is_answered(finding: Finding) -> bool:
        first, last = finding.line or 0, finding.last_line or finding.line or 0
        answers = [checked.get(c.line) for c in statements if c.line <= last and first <= c.last_line]
        return bool(answers) and all(answer and answer.verdict != NEEDS_USER for answer in answers)

    kept = [finding for finding in found if finding.kind != "suspect" or not is_answered(finding)]
    for claim in statements:
        if (answer := checked.get(claim.line)) and proved.isdisjoint(range(claim.line, claim.last_line + 1)):
            told = list(_finding(store, path, claim, answer, alone=len(statements) == 1))
            kept = [other for other in kept if not told or other.last_line or other.line != claim.line] + told
    if not kept and all(claim.line in checked for claim in statements):
        kept += _stamp(store, path, [answer for answer in checked.values() if answer.verdict == STILL_TRUE])
    return kept


def _finding(store: Store, path: str, claim: Claim, answer: Checked, alone: bool) -> Iterator[Finding]:
    if answer.verdict in (STILL_TRUE, NO_CLAIM):
        return
    key = fingerprint("verified", path, claim.text, answer.verdict)
    is_stale, mend = answer.verdict in (SUPERSEDED, EXPIRED), None
    if answer.verdict == EXPIRED and alone:
        mend = retiring(store, path, answer.note)
    if is_stale and answer.rewording and not mend:
        mend = rewording(store, path, claim.text, answer.rewording, answer.note)
    proposals = [replace(mend, key=key)] if mend else []
    kind = "evidence" if is_stale else "suspect"
    yield Finding(kind, path, answer.note, claim.line, verdict=answer.verdict, key=key, proposals=proposals, weight=0.5)


def _stamp(store: Store, path: str, true: list[Checked]) -> Iterator[Finding]:
    """Only a fact is stamped. Agents load a page or an instruction file whole, so a stamp would cost every session."""
    fact = store.cache.fact_at(path)
    if not fact or not true or fact.meta.get("_problem"):
        return
    key = fingerprint("verified", fact.text, *(answer.blob + answer.commit for answer in true))
    if any(key in record.settles for record in records.records_of(store.read(path))):
        return
    note = shorten("Verified by an agent: " + " ".join(answer.note for answer in true), _NOTE)
    stamp = Proposal("UPDATE", fact.name, note, fact.type, f"stamp it {STILL_TRUE}", action="stamp", path=path)
    # Naming a key keeps the stamp from settling the fact's dates, which the agent was not asked about.
    stamp = replace(stamp, hashes={path: fact.digest}, payload=Stamp("still-true", (key,)), key=key, maker="sweep")
    yield Finding("verified", path, note, fact.line, verdict=STILL_TRUE, key=key, proposals=[stamp])
