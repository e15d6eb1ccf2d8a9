"""Facts against the repository of their space."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from finchmem.store import frontmatter, records
from finchmem.store.facts import records_in
from finchmem.store.memory import Memory
from finchmem.store.projects import repository_root
from finchmem.store.spaces import checkouts, current_space
from finchmem.store.store import Store
from finchmem.sweep.evidence.citations import Citation, citations
from finchmem.sweep.evidence.paths import judge_paths
from finchmem.sweep.evidence.repository import Repository
from finchmem.sweep.evidence.verdict import CONFIRMED, EXPIRED, NEEDS_USER, SUPERSEDED, Verdict
from finchmem.sweep.evidence.versions import judge_versions
from finchmem.text.plain import count, fold
from finchmem.text.secrets import redact

if TYPE_CHECKING:
    from finchmem.sweep.finding import Finding

Cited = tuple[str, str, str]  # a citation's kind, value and package
_QUICK_SECONDS = 0.3
_MAX_QUICK_PATHS = 200

_NAMED = 5


def check(store: Store, cwd: Path | None) -> tuple[list["Finding"], list[str]]:
    """What the repositories contradict, and notes on what they bear out or what could not be checked."""
    here = current_space(store, cwd) if cwd else None
    places: dict[str | None, Path | None] = {fold(name): root for name, root in checkouts(store).items()}
    if here and here.name:
        places[fold(here.name)] = here.checkout
    if store.layout.flat:
        places[None] = own_checkout(store, cwd)
    findings: list[Finding] = []
    notes: list[str] = []
    elsewhere: list[str] = []
    for space, paths in _files_by_space(store).items():
        checkout = places.get(space)
        label = space or (checkout.name if checkout else "this store")
        if checkout:
            found, note = _check_space(store, paths, Repository(checkout))
            findings += found
            notes += [f"{label}: {note}"] if note else []
        else:
            elsewhere.append(label)
    if elsewhere:
        more = f" and {len(elsewhere) - _NAMED:,} more" if len(elsewhere) > _NAMED else ""
        notes.insert(0, f"{', '.join(elsewhere[:_NAMED])}{more}: not checked, no checkout here")
    return findings, notes


def contradictions(store: Store, facts: Iterable[Memory], checkout: Path) -> dict[str, str]:
    """For recall: each fact that the checkout plainly contradicts, with the evidence. Quick, and never a judgement."""
    claims = [
        (fact, [citation for citation in citations(fact.text) if citation.kind != "commit"])
        for fact in facts
        if fact.kind == "fact" and _is_one_claim(fact)
    ]
    cited = sorted({_cited(citation) for _, found in claims for citation in found})[:_MAX_QUICK_PATHS]
    verdicts = _judge(Repository(checkout, _QUICK_SECONDS), cited, thorough=False)
    return {
        fact.path: redact(verdict.evidence)
        for fact, found in claims
        for citation in reversed(found)
        if (verdict := verdicts.get(_cited(citation))) and verdict.name in (SUPERSEDED, EXPIRED)
        if not _is_settled(store, fact, verdict.key(fact.key, _cited(citation)))
    }


def _is_one_claim(fact: Memory) -> bool:
    """One stale path does not make a whole document untrue, and a lesson outlives the file where it was learned."""
    return len(fact.text) <= 600 and fact.type not in ("lesson", "todo")


def _is_settled(store: Store, fact: Memory, key: str) -> bool:
    """Whether the user has seen this evidence in a sweep, and kept the fact."""
    from finchmem.store.bookkeeping import rejections

    reviews = (review for review in records_in(fact, "Reviewed") if review.detail == "still-true")
    return any(key in review.settles for review in reviews) or key in rejections(store)


def _check_space(store: Store, paths: list[str], repository: Repository) -> tuple[list["Finding"], str]:
    from finchmem.sweep.evidence.reporting import finding_for

    by_file = store.cache.derive("citations", paths, lambda path: _citations_in(store.read(path)))
    cited = {(kind, value, package) for found in by_file.values() for kind, value, _, package in found}
    verdicts = _judge(repository, cited, thorough=True)
    findings, confirmed = [], 0
    for path, found in by_file.items():
        answers = [(row, verdict) for row in found if (verdict := verdicts.get((row[0], row[1], row[3])))]
        alarms = [(Citation(*row), verdict) for row, verdict in answers if verdict is not CONFIRMED]
        confirmed += bool(answers) and not alarms
        findings += [finding_for(store, path, *alarm, alone=len(alarms) == len(answers)) for alarm in alarms]
    if repository.failed:
        return findings, "not fully checked, since git could not read the repository"
    return findings, f"{count(confirmed, 'fact')} STILL TRUE, by all that can be checked" if confirmed else ""


def _judge(repository: Repository, cited: Iterable[Cited], *, thorough: bool) -> dict[Cited, Verdict]:
    """A verdict on each citation of which the repository knows anything."""
    by_kind: dict[str, list[tuple[str, str]]] = {"path": [], "version": [], "commit": []}
    for kind, value, package in cited:
        by_kind[kind].append((package, value))
    paths = judge_paths(repository, (value for _, value in by_kind["path"]), thorough=thorough)
    verdicts = {("path", path, ""): verdict for path, verdict in paths.items()}
    for (package, version), verdict in judge_versions(repository, by_kind["version"], thorough=thorough).items():
        verdicts["version", version, package] = verdict
    commits = [value for _, value in by_kind["commit"]]
    unknown = repository.unknown(commits) if commits else set()
    for commit in [] if repository.failed else commits:
        if commit not in unknown:
            verdicts["commit", commit, ""] = CONFIRMED
        elif not repository.is_shallow:
            evidence = f"commit {commit} is not in this clone: it may be rebased, unfetched or another repository's"
            verdicts["commit", commit, ""] = Verdict(NEEDS_USER, evidence)
    return verdicts


def _cited(citation: Citation) -> Cited:
    return citation.kind, citation.value, citation.package


def _citations_in(text: str) -> list[Citation]:
    text = redact(text)
    head = frontmatter.parse(text)
    body, first_line = records.blanked(text[head.body_start :]), text.count("\n", 0, head.body_start) + 1
    return citations(body, first_line) if body.strip() else citations(str(head.meta.get("description", "")))


def _files_by_space(store: Store) -> dict[str | None, list[str]]:
    """Facts, and the pages that hold notes. General memory has no repository, unless the store is one project's."""
    by_space: dict[str | None, list[str]] = {}
    for space, path in store.cache.paths_by_space(general=store.layout.flat):
        by_space.setdefault(space and fold(space), []).append(path)
    return {space: sorted(by_space[space]) for space in sorted(by_space, key=str)}


def own_checkout(store: Store, cwd: Path | None) -> Path | None:
    """The project of a flat store. A repository that merely backs the store up is none."""
    from finchmem.transcripts.hosts import claude_project_of

    if store.root.parent.parent.name == "projects" and store.root.name == "memory":
        project = claude_project_of(store.root)
        return project if project and os.path.exists(project / ".git") else None
    root = repository_root(store.root.parent)
    if not root or root == Path(os.path.realpath(Path.home())):
        return None
    belongs = ".claude" in store.root.relative_to(root).parts or (cwd and repository_root(cwd) == root)
    return root if belongs else None
