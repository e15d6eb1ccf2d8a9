"""What the repository does not bear out, as findings with their mends."""

import re
from collections.abc import Iterator
from dataclasses import replace

from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.evidence.citations import Citation
from finchmem.sweep.evidence.verdict import EXPIRED, Verdict
from finchmem.sweep.finding import Finding
from finchmem.text.plain import fingerprint
from finchmem.text.secrets import redact

Alarm = tuple[Citation, Verdict]
_ONE_STATEMENT = 300


def findings_for(store: Store, path: str, alarms: list[Alarm], alone: bool) -> Iterator[Finding]:
    """`alone` says that nothing else which the file cites is borne out."""
    fact = store.cache.fact_at(path) if alarms else None
    for citation, verdict in alarms:
        evidence, key = redact(verdict.evidence), verdict.key(fact.key if fact else path, citation.subject)
        mend = None
        if verdict.successor:
            mend = _new_name(store, path, citation, verdict.successor, evidence)
        elif verdict.name == EXPIRED and alone and fact and citation.value in fact.text:
            mend = retiring(store, path, evidence)
        # Refusing the first mend settles the citation, for recall too. Each further line has its own.
        first = next(other for other, _ in alarms if other.subject == citation.subject)
        own = key if citation == first or not mend or mend.op == "DELETE" else fingerprint(key, mend.old)
        proposals = [replace(mend, key=own)] if mend else []
        yield Finding("evidence", path, evidence, citation.line, verdict=verdict.name, key=key, proposals=proposals)


def retiring(store: Store, path: str, reason: str) -> Proposal | None:
    """Only of a short fact. A lesson outlives the code in which it was learned."""
    from finchmem.remember.proposing import retirement

    fact = store.cache.fact_at(path)
    is_short = fact and len(fact.text) <= _ONE_STATEMENT and fact.type != "lesson"
    return replace(retirement(fact, reason), maker="sweep") if fact and is_short else None


def rewording(store: Store, path: str, old: str, new: str, reason: str) -> Proposal | None:
    """Of one passage of any file. None where it is not plain which bytes that would change."""
    from finchmem.remember.proposing import about

    fact, (file,) = store.cache.fact_at(path), store.cache.files_at([path])
    if file.problem or old == new:
        return None
    if fact and fact.text.count(old) == 1:
        return replace(about(fact, "UPDATE", "revise", reason), old=old, text=new, maker="sweep")
    if store.read(path).replace("\r\n", "\n").count(old) != 1:
        return None
    name, hashes = fact.name if fact else path, {path: file.digest}
    return Proposal(
        "UPDATE", name, new, reason=reason, old=old, action="reword", path=path, hashes=hashes, maker="sweep"
    )


def _new_name(store: Store, path: str, citation: Citation, successor: str, reason: str) -> Proposal | None:
    before = r"(?<![\w/-])" if citation.kind == "name" and "-" not in citation.value else r"(?<![\w./-])"
    after = (
        r"(?![\w.-])"
        if citation.value.endswith("/")
        else r"(?![\w-]|\.\w)"
        if citation.kind != "name"
        else r"(?![\w-])"
    )
    cited = re.compile(rf"(?:{before}|(?<=\./)|(?<=\bv)|(?<=--)){re.escape(citation.value)}{after}")
    old = "".join(store.read(path).split("\n")[citation.line - 1 : citation.line]).strip()
    if len(cited.findall(old)) > 1 and citation.kind == "version":
        return None
    mend = rewording(store, path, old, cited.sub(lambda _: successor, old), reason)
    if not mend or citation.kind not in ("version", "name", "task"):
        return mend
    # A new name is only likely, and a version may be what the project should use. So `all` does not take these.
    return replace(mend, conflict={"with": mend.name, "differing_values": [citation.value, successor]})
