"""For recall: the facts that a checkout plainly contradicts. Quick, and never a judgement."""

from collections.abc import Iterable
from pathlib import Path

from finchmem.store.formats.facts import records_in
from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.sweep.evidence.citations import VERSIONS, Cited, citations
from finchmem.sweep.evidence.paths import judge_paths
from finchmem.sweep.evidence.repository import Repository, UnansweredError
from finchmem.sweep.evidence.verdict import EXPIRED, SUPERSEDED, Verdict
from finchmem.sweep.evidence.versions import judge_versions
from finchmem.text.secrets import redact

_SECONDS = 1
_MOST_CITATIONS = 200


def contradictions(store: Store, facts: Iterable[Memory], checkout: Path) -> dict[str, str]:
    """Each such fact's path, with the evidence."""
    claims = [
        (fact, [c.subject for c in citations(fact.text) if c.kind in ("path", *VERSIONS) and not c.hedged])
        for fact in facts
        if fact.kind == "fact" and _is_one_claim(fact)
    ]
    of_team = store.layout.team or all(fact.of_team for fact, _ in claims)
    repository = Repository(checkout, _SECONDS, as_checked_out=of_team)
    try:
        verdicts = _judge(repository, sorted({cited for _, found in claims for cited in found})[:_MOST_CITATIONS])
    except UnansweredError:
        return {}
    return {
        fact.path: redact(verdict.evidence)
        for fact, found in claims
        for cited in reversed(found)
        if (verdict := verdicts.get(cited)) and verdict.name in (SUPERSEDED, EXPIRED)
        if not _is_settled(store, fact, verdict.key(fact.key, cited))
    }


def _judge(repository: Repository, cited: list[Cited]) -> dict[Cited, Verdict]:
    paths = judge_paths(repository, (value for kind, value, _ in cited if kind == "path"), thorough=False)
    pairs = ((package, value) for kind, value, package in cited if kind in VERSIONS)
    versions = judge_versions(repository, pairs, thorough=False)
    return {("path", path, ""): verdict for path, verdict in paths.items()} | {
        (kind, version, package): verdict for (package, version), verdict in versions.items() for kind in VERSIONS
    }


def _is_one_claim(fact: Memory) -> bool:
    """One stale path does not make a whole document untrue, and a lesson outlives the file where it was learned."""
    return len(fact.text) <= 600 and fact.type not in ("lesson", "todo")


def _is_settled(store: Store, fact: Memory, key: str) -> bool:
    """Whether the user has seen this evidence in a sweep, and kept the fact."""
    from finchmem.store.bookkeeping import rejections

    reviews = (review for review in records_in(fact, "Reviewed") if review.detail == "still-true")
    return any(key in review.settles for review in reviews) or key in rejections(store)
