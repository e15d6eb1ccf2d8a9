"""Every check of the index. Its findings are kept for as long as nothing that they rest on changes."""

from typing import Any

from finchmem.store.formats.facts import without_sync
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.checks.index.survey import Survey, is_absent
from finchmem.sweep.finding import Finding
from finchmem.text.plain import fingerprint

_KEY = "index check"


def check(store: Store) -> list[Finding]:
    state, known = store.signature(), store.cache.kept(_KEY)
    if known.get("state") != state or any(is_absent(store, path) != was for path, was in known["absent"].items()):
        known = {"state": state, **_surveyed(store)}
        store.cache.keep(_KEY, known)
    return [
        Finding(kind, path, text, line, key=key, links=links, proposals=list(map(Proposal.from_record, mends)))
        for kind, path, text, line, key, links, mends in known["findings"]
    ]


def _surveyed(store: Store) -> dict[str, Any]:
    from finchmem.sweep.checks.index.budget import over_budget
    from finchmem.sweep.checks.index.drift import drift
    from finchmem.sweep.checks.index.links import dangling, dangling_wiki_links, orphans, unlisted

    survey = Survey(store)
    lost = unlisted(survey)
    broken = [*dangling(survey, lost), *dangling_wiki_links(survey)]
    moved = {mend.other for finding in broken for mend in finding.proposals}
    findings = [*_unreadable(store), *over_budget(survey), *broken, *orphans(lost, moved), *drift(survey)]
    rows = [
        [f.kind, f.path, f.text, f.line, f.key, f.links, [mend.to_record() for mend in f.proposals]] for f in findings
    ]
    return {"absent": survey.absent, "findings": rows}


def _unreadable(store: Store) -> list[Finding]:
    rows = [(file.path, file.problem or "") for file in store.cache.files_with_problems() if file.role != "archive"]
    rows = [(path, without_sync(problem) if store.layout.flat else problem) for path, problem in rows]
    return [
        Finding(
            "unreadable", path, f"{problem[:1].upper()}{problem[1:]}.", key=fingerprint("unreadable", path, problem)
        )
        for path, problem in rows
    ]
