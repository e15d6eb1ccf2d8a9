"""Lines that disagree with the fact that they link."""

from typing import Any

from finchmem.store.formats.facts import describe, records_in
from finchmem.store.formats.naming import is_title_of
from finchmem.store.formats.pages import can_be_title
from finchmem.store.memory import Memory
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.checks.index.survey import Page, Survey
from finchmem.sweep.finding import Finding
from finchmem.text import markdown
from finchmem.text.plain import fingerprint, shorten

_KEY = "drift"
_SHARES_HALF = 0.25  # of closeness
_SHORT_STATEMENT = 400
_AGREEING = ("refines", "extends")


def drift(survey: Survey) -> list[Finding]:
    cache = survey.store.cache
    # A line that repeats the start of its fact, as most do, needs no closer look.
    openings = cache.openings(160)
    doubtful: dict[str, list[tuple[Page, int]]] = {}
    for page in survey.pages:
        for at, (target, listed) in enumerate(zip(page.targets, page.descriptions, strict=True)):
            if listed and not openings.get(target, "").startswith(listed.rstrip("…")):
                path = survey.resolve(target)
                if path and path in openings and survey.roles[page.path] not in ("fact", "document"):
                    doubtful.setdefault(path, []).append((page, at))
    said = {path: [[page.titles[at], page.descriptions[at]] for page, at in lines] for path, lines in doubtful.items()}
    findings = []
    for path, (_, verdicts) in _verdicts(survey.store, said).items():
        for (page, at), verdict in zip(doubtful[path], verdicts, strict=True):
            if verdict and (fact := cache.fact_at(path)):
                findings.append(_finding(page, at, fact, *verdict))
    return findings


def _verdicts(store: Store, said: dict[str, list[Any]]) -> dict[str, Any]:
    """Kept with each fact, beside the lines that were judged, since either side can change."""

    def judge(path: str) -> list[Any]:
        fact = store.cache.fact_at(path)
        return [said[path], [fact and _disagreement(fact, title, listed) for title, listed in said[path]]]

    known = store.cache.derive(_KEY, said, judge)
    if outdated := [path for path in said if known[path][0] != said[path]]:
        store.cache.drop_derived(_KEY, outdated)
        known |= {path: judge(path) for path in outdated}
        store.cache.derive(_KEY, outdated, known.__getitem__)
    return known


def _disagreement(fact: Memory, title: str, listed: str) -> tuple[str, bool] | None:
    """What the line should say, and whether it contradicts the fact. None where it may stand."""
    from finchmem.compare.compare import relate

    if fact.status != "active" or fact.meta.get("_problem") or listed in fact.body:
        return None
    opening = fact.text.split("\n\n", 1)[0]
    is_short = len(opening) <= _SHORT_STATEMENT and not markdown.read(opening)[0].level
    summary, to_statement = describe(fact.description), relate(opening, listed)
    if is_short and to_statement.kind == "conflicts":
        outdated_too = listed == summary or relate(opening, fact.description).kind == "conflicts"
        return describe(opening) if outdated_too else summary, True
    if (
        summary.rstrip(".。") in listed
        or to_statement.kind == "same"
        or (to_statement.kind in _AGREEING and not _is_own(fact, title))
    ):
        return None
    to_summary = relate(fact.description, listed)
    if to_summary.kind == "conflicts":
        return summary, True
    if not _is_own(fact, title) or to_summary.kind == "same":
        return None  # not finchmem's line: other words are their writer's choice
    earlier = [record.text.split("\n")[0] for record in records_in(fact, "Earlier")] + [str(fact.meta.get("quote"))]
    was_its_wording = fingerprint(listed) in {fingerprint(describe(wording)) for wording in earlier}
    return (summary, False) if was_its_wording or to_summary.closeness >= _SHARES_HALF else None


def _is_own(fact: Memory, title: str) -> bool:
    return (is_title_of(title, fact.name) or can_be_title(title, fact.path)) and "id" in fact.meta


def _finding(page: Page, at: int, fact: Memory, better: str, contradicts: bool) -> Finding:
    listed = page.descriptions[at] or ""
    key = fingerprint("drift", fact.key, listed, better)
    trouble = "contradicts" if contradicts else "is out of step with"
    mend = Proposal(
        op="UPDATE",
        name=fact.name,
        text=better,
        old=listed,
        type=fact.type,
        reason=f"its line in {page.path} {trouble} it: correct the line",
        target=fact.name,
        # Either side may be the one that is right, so `all` does not take it.
        conflict={"with": fact.name, "differing_values": []} if contradicts else None,
        space=fact.space,
        action="correct-line",
        path=fact.path,
        hashes={fact.path: fact.digest},
        key=key,
        maker="sweep",
    )
    text = f"The line “{shorten(listed, 150)}” {trouble} {fact.path}: “{better}”"
    return Finding("drift", page.path, text, page.lines[at], key=key, proposals=[mend])
