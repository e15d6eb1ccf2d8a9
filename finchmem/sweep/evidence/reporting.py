"""A citation that the repository does not bear out, as a finding with its mend."""

import re
from dataclasses import replace

from finchmem.remember.proposing import about, retirement
from finchmem.store.memory import Memory
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.evidence.citations import Citation
from finchmem.sweep.evidence.verdict import EXPIRED, Verdict
from finchmem.sweep.finding import Finding
from finchmem.text.secrets import redact

_ONE_STATEMENT = 300


def finding_for(store: Store, path: str, citation: Citation, verdict: Verdict, alone: bool) -> Finding:
    """`alone` says that nothing else which the file cites is borne out."""
    fact, evidence = store.cache.fact_at(path), redact(verdict.evidence)
    key = verdict.key(fact.key if fact else path, (citation.kind, citation.value, citation.package))
    mend = _mend(fact, citation, verdict._replace(evidence=evidence), alone) if fact else None
    proposals = [replace(mend, key=key, maker="sweep")] if mend else []
    return Finding("evidence", path, evidence, citation.line, verdict=verdict.name, key=key, proposals=proposals)


def _mend(fact: Memory, citation: Citation, verdict: Verdict, alone: bool) -> Proposal | None:
    if verdict.name == EXPIRED:
        rests_on_it = alone and len(fact.text) <= _ONE_STATEMENT and citation.value in fact.text
        return retirement(fact, verdict.evidence) if rests_on_it and fact.type != "lesson" else None
    if not verdict.successor or fact.meta.get("_problem"):
        return None
    after = r"(?![\w-]|\.\w)" if not citation.value.endswith("/") else r"(?![\w.-])"
    cited = re.compile(rf"(?:(?<![\w./-])|(?<=\./)|(?<=\bv)){re.escape(citation.value)}{after}")
    lines = [line for line in fact.text.split("\n") if cited.search(line)]
    if len(lines) != 1 or (citation.package and len(cited.findall(lines[0])) > 1):
        return None
    old = lines[0]
    mend = about(fact, "UPDATE", "revise", verdict.evidence)
    # A version may be what the project should use, and the manifest the one that is wrong.
    differing = {"with": fact.name, "differing_values": [citation.value, verdict.successor]}
    text = cited.sub(lambda _: verdict.successor, old)
    return replace(mend, old=old, text=text, conflict=differing if citation.package else None)
