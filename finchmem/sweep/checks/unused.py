"""Facts that have outlived their time, or that nothing uses any more. Disuse alone is only ever a question."""

import functools
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from finchmem.clock import day_of
from finchmem.extractor.decay import SHORT_ENOUGH, STALE_TODO_DAYS, Verdict, compress, judge
from finchmem.store.bookkeeping import Use, read_usage
from finchmem.store.files import read_json
from finchmem.store.formats import pages
from finchmem.store.formats.facts import records_in
from finchmem.store.layout import PAGE_ROLES
from finchmem.store.memory import Memory
from finchmem.store.proposal import Proposal
from finchmem.store.state import FIRST_MET, USES
from finchmem.store.store import Store
from finchmem.sweep.checks.overdue import unsettled_commitments
from finchmem.sweep.finding import Finding
from finchmem.sweep.written import modified_day
from finchmem.text.plain import count, fingerprint, fold

USUAL_SALIENCE = 0.65  # of a fact that states none
WEAK_MATCHES = 5

_RETIRE_OR_KEEP = {"retire": "retire", "keep": "none"}


def check(store: Store) -> list[Finding]:
    with_ttl = store.cache.facts_with_ttl()
    findings = [finding for fact in with_ttl if (finding := _past_its_time(store, fact))]
    if store.layout.team:  # nobody counts the use of its facts
        return findings
    usage = read_usage(store)
    met = _first_met(store, usage)
    if (store.today - met).days > STALE_TODO_DAYS or any(map(_matches_weakly, usage.values())):
        expired = {finding.path for finding in findings}
        findings += _unused(
            store, [fact for fact in store.cache.active_facts() if fact.path not in expired], usage, met
        )
    return findings


def _first_met(store: Store, usage: dict[str, Use]) -> date:
    """The day from which use was counted here: this machine's first sweep, write or recall."""
    if met := day_of(FIRST_MET.read(store).get("day")):
        return met
    from finchmem.store.writing.journal import entry_file

    first_write = day_of(read_json(entry_file(store, 1)).get("time"))
    counted_here = USES.path(store).exists()
    uses = [use.last for use in usage.values() if use.uses and counted_here]
    met = min([store.today, first_write or store.today, *uses])
    FIRST_MET.write(store, {"day": str(met)})
    return met


def _confirmed(fact: Memory) -> date | None:
    """When the fact was last written or found true."""
    if fact.meta.keys().isdisjoint(("_records", "_reviewed", "last_verified")):
        return fact.written
    reviews = (day_of(review.day) for review in records_in(fact, "Reviewed"))
    days = [fact.written, day_of(fact.meta.get("_reviewed")), day_of(fact.meta.get("last_verified")), *reviews]
    return max(filter(None, days), default=None)


def _past_its_time(store: Store, fact: Memory) -> Finding | None:
    days, since = fact.number("ttl_days"), _confirmed(fact)
    if days is None or not since:
        return None
    age = (store.today - since).days
    verdict = judge(type=fact.type, salience=0, age_days=age, idle_days=0, uses=0, ttl_days=days)
    if verdict.rule != "ttl":
        return None
    reason = f"it was to be kept for {days:g} days (ttl_days), and is {age} days old"
    return _finding("expired", fact, reason, _about(fact, "DELETE", "retire", reason, f"ttl {since}"))


def _unused(store: Store, facts: list[Memory], usage: dict[str, Use], met: date) -> Iterator[Finding]:
    lines = functools.cache(lambda: _page_lines(store))
    committed = functools.cache(
        lambda: {commitment.path for commitment in unsettled_commitments(store) if commitment.due}
    )
    mtimes = functools.cache(lambda: {file.path: file.mtime for file in store.cache.files()})
    never = Use()
    for fact in facts:
        use = usage.get(fact.key, never)
        if _matches_weakly(use):
            yield _weak(fact, use)
            continue
        idle = (store.today - max(met, use.last, _confirmed(fact) or modified_day(store, mtimes()[fact.path]))).days
        if idle <= STALE_TODO_DAYS:
            continue
        salience = fact.number("salience")
        verdict = _judged(fact.type, USUAL_SALIENCE if salience is None else min(1, salience), idle, use.uses)
        # An agent loads a flat store's index itself at every start, which finchmem cannot count.
        if verdict.action == "KEEP" or (store.layout.flat and fold(fact.path) in lines()) or fact.path in committed():
            continue
        if verdict.action == "DELETE":
            yield _idle(fact, idle, verdict)
        elif finding := _long_line(fact, lines().get(fold(fact.path), ""), idle, verdict):
            yield finding


@functools.lru_cache(maxsize=1 << 12)
def _judged(type: str, salience: float, idle: int, uses: int) -> Verdict:
    return judge(type=type, salience=salience, age_days=idle, idle_days=idle, uses=uses)


def _page_lines(store: Store) -> dict[str, str]:
    """Each linked file, with the description on its line where that is long."""

    def read(page: str) -> dict[str, str]:
        from finchmem.text.secrets import has_secret

        described = ((fold(link.target), link.description or "") for link in pages.links_in(page, store.read(page)))
        return {target: "" if len(words) <= SHORT_ENOUGH or has_secret(words) else words for target, words in described}

    found = store.cache.derive("long-lines", [file.path for file in store.cache.files(*PAGE_ROLES)], read)
    return {target: words for page in found.values() for target, words in page.items()}


def _matches_weakly(use: Use) -> bool:
    return use.weak >= WEAK_MATCHES and use.weak > 4 * use.uses


def _weak(fact: Memory, use: Use) -> Finding:
    text = f"it matched {use.weak} times too weakly to be served, and was served {count(use.uses, 'time')}"
    reason = f"{text}: retag it (`finchmem edit {fact.name} --tag WORD`), or retire it?"
    proposal = _about(fact, "ASK", "none", reason, "weak " + " ".join(fact.tags))
    return _finding("stale", fact, text, replace(proposal, choices=dict(_RETIRE_OR_KEEP)))


def _idle(fact: Memory, idle: int, verdict: Verdict) -> Finding:
    text = f"{'a todo ' if verdict.rule == 'stale-todo' else ''}unused for {idle} days"
    proposal = _about(fact, "ASK", "retire", f"{text}; {' · '.join(verdict.reasons)}", "idle")
    proposal = replace(proposal, choices=dict(_RETIRE_OR_KEEP))
    return _finding("stale", fact, f"{text}: {fact.description}", proposal)


def _long_line(fact: Memory, line: str, idle: int, verdict: Verdict) -> Finding | None:
    shorter = compress(line) if line else line
    if shorter == line or line.endswith("…"):  # what was cut off may have limited the start
        return None
    text = f"unused for {idle} days, so its line on the page can be shorter"
    proposal = _about(fact, "UPDATE", "compress", f"{text}; {' · '.join(verdict.reasons)}", "compress")
    return _finding("stale", fact, text, replace(proposal, old=line, text=shorter))


def _about(fact: Memory, op: str, action: str, reason: str, rule: str) -> Proposal:
    from finchmem.remember.drafts import about

    proposal = about(fact, op, action, reason)
    return replace(proposal, key=fingerprint(rule, proposal.key))


def _finding(kind: str, fact: Memory, text: str, proposal: Proposal) -> Finding:
    return Finding(kind, fact.path, text, fact.line, key=proposal.key, proposals=[proposal])
