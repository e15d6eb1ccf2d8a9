"""Duplicates to merge, and contradictions to ask about. Each pair is compared once, and the verdict cached."""

import functools
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from finchmem import progress
from finchmem.extractor.decay import STICKY_TYPES
from finchmem.store.bookkeeping import rejections
from finchmem.store.formats.facts import records_in
from finchmem.store.memory import Memory
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.file_commitments import ENDING
from finchmem.sweep.finding import Finding
from finchmem.text.links import links_on
from finchmem.text.plain import fingerprint, fold, shorten

_CLEAREST_FIRST = ("same", "covers", "conflicts", "extends")

_MOST_CONFLICTS = 2  # for one fact: more say that a template is being filled in
_ONE_STATEMENT = 400  # characters


class Pair(NamedTuple):
    one: str  # paths
    other: str
    kind: str  # "same", "covers" (one says all that the other does, and more), "extends" or "conflicts"
    reason: str
    differing: list[str]


class _Fact(NamedTuple):
    wording: str  # a fingerprint
    space: str
    text: str


def check(store: Store) -> list[Finding]:
    pairs = sorted(related_pairs(store), key=lambda pair: (_CLEAREST_FIRST.index(pair.kind), pair.one, pair.other))
    fact_at, rejected = functools.cache(store.cache.fact_at), rejections(store)
    rivals = Counter(path for pair in pairs if pair.kind == "conflicts" for path in pair[:2])
    findings, kept, merged = [], set[str](), set[str]()
    for pair in pairs:
        if merged.intersection(pair[:2]) or (pair.kind == "conflicts" and _is_a_series(pair, rivals)):
            continue
        one, other = fact_at(pair.one), fact_at(pair.other)
        if not (one and other and _is_alive(one) and _is_alive(other)):
            continue
        finding = _conflict(pair, one, other) if pair.kind == "conflicts" else _duplicate(pair, one, other)
        if not finding or finding.key in rejected:
            continue
        if finding.kind == "duplicate":  # merges that are accepted together must not build on each other
            target = finding.proposals[0].path or ""
            if finding.path in kept or (pair.kind == "extends" and target in kept):
                continue
            kept.add(target)
            merged.add(finding.path)
        findings.append(finding)
    return findings


def _is_a_series(pair: Pair, rivals: Counter[str]) -> bool:
    return min(rivals[pair.one], rivals[pair.other]) > _MOST_CONFLICTS


def _is_alive(fact: Memory) -> bool:
    whole = [review for review in records_in(fact, "Reviewed") if not review.settles]
    return not whole or whole[-1].detail not in ENDING


def _duplicate(pair: Pair, kept: Memory, other: Memory) -> Finding | None:
    from finchmem.remember.drafts import joined

    if pair.kind != "covers":
        kept, other = sorted((kept, other), key=_lasting_first)
    # Neither a project's detail nor a passing one may take the place of what holds everywhere or for good.
    if _reach(kept) > _reach(other) or (pair.kind == "extends" and _reach(kept) != _reach(other)):
        return None
    if pair.kind != "extends" and any(
        link.address not in kept.body for link in links_on(other.text) if link.form == "inline"
    ):
        return None  # the same words can link different things
    text = joined(kept.text, other.text) if pair.kind == "extends" else kept.text
    reason = f"{pair.reason}: {other.name} is retired, and its reason and links move here"
    old = "" if other.text == text else other.text
    proposal = replace(_about_both(kept, other, "MERGE", "merge", reason), old=old, text=text)
    words = f"repeats {kept.name}: {shorten(other.text, 160)}"
    return Finding("duplicate", other.path, words, other.line, key=proposal.key, proposals=[proposal])


def _reach(fact: Memory) -> int:
    return bool(fact.space) + ("ttl_days" in fact.meta)


def _lasting_first(fact: Memory) -> tuple[int, bool, date, str]:
    return _reach(fact), fact.type not in (*STICKY_TYPES, "lesson"), fact.created or date.max, fact.path


def _conflict(pair: Pair, one: Memory, other: Memory) -> Finding:
    older, newer = sorted((one, other), key=lambda fact: fact.written or date.min)
    is_later = older.written and older.written != newer.written and older.space == newer.space
    reason = f"{pair.reason} ({newer.name}): replace the old, keep the old, or keep both?"
    proposal = replace(
        _about_both(older, newer, "ASK", "retire" if is_later else "none", reason),
        old=older.text,
        text=newer.text,
        conflict={"with": older.name, "differing_values": pair.differing},
        choices={"replace": "retire", "keep": "retire-other", "both": "none"},
    )
    words = f"{shorten(older.text, 120)} But {newer.name} says: {shorten(newer.text, 120)}"
    return Finding("conflict", older.path, words, older.line, key=proposal.key, proposals=[proposal])


def _about_both(fact: Memory, other: Memory, op: str, action: str, reason: str) -> Proposal:
    from finchmem.remember.drafts import about, pair_key

    proposal, key = about(fact, op, action, reason), pair_key(fact.text, other.text)
    if fingerprint(fact.text) == fingerprint(other.text):  # copies can only be told apart by their files
        key = fingerprint(key, other.key)
    return replace(proposal, other=other.path, key=key, hashes={**proposal.hashes, other.path: other.digest})


def related_pairs(store: Store) -> list[Pair]:
    state, known = store.signature("fact"), store.cache.kept("pairs")
    if known.get("state") != state:
        known = {"state": state, "pairs": list(_compare_all(store))}
        store.cache.keep("pairs", known)
    return list(map(Pair._make, known["pairs"]))


def _compare_all(store: Store) -> Iterator[Pair]:
    # What is read from a file with a secret or a problem is not what stands in it, so it cannot be merged.
    rows = store.cache.sound_wordings()
    facts = {path: _Fact(wording[:12], fold(space or ""), text) for path, wording, space, text in rows}
    if len(facts) < 2:
        return
    before, verdicts = store.cache.kept("verdicts"), {}
    for one, other in progress.track(_candidates(store, facts), "Comparing"):
        name = facts[one].wording + facts[other].wording
        if name not in before:
            before[name] = _verdict(facts[one].text, facts[other].text)
        verdicts[name] = verdict = before[name]
        if verdict:
            swapped, *relation = verdict
            yield Pair(*((other, one) if swapped else (one, other)), *relation)
    store.cache.keep("verdicts", verdicts)


def _candidates(store: Store, facts: dict[str, _Fact]) -> list[tuple[str, str]]:
    """Pairs within one space, and of a project's fact with a general one."""
    from finchmem.compare.neighbours import blocking_keys, candidate_pairs

    keys = store.cache.derive("blocks", facts, lambda path: blocking_keys(facts[path].text))
    if len({fact.space for fact in facts.values()}) == 1:
        return candidate_pairs(keys)
    within = candidate_pairs({path: [key + facts[path].space for key in own] for path, own in keys.items()})
    across = (pair for pair in candidate_pairs(keys) if bool(facts[pair[0]].space) != bool(facts[pair[1]].space))
    return [*within, *across]


def _verdict(one: str, other: str) -> list[Any] | None:
    """Whether the two change places, and then the rest of a Pair."""
    from finchmem.compare.compare import relate

    forward = relate(one, other)
    if forward.kind == "distinct":
        return None
    backward = relate(other, one)
    if conflict := next((way for way in (forward, backward) if way.kind == "conflicts"), None):
        return [conflict is backward, "conflicts", conflict.reason, list(conflict.differing)]
    if forward.kind == backward.kind == "same":
        return [False, "same", forward.reason, []]
    if "same" in (forward.kind, backward.kind):
        return [backward.kind == "same", "covers", "says the same, and more", []]
    if "refines" in (forward.kind, backward.kind):
        return [forward.kind == "refines", "covers", "says the same, and more", []]
    is_short = max(len(one), len(other)) <= _ONE_STATEMENT
    if is_short and forward.kind == backward.kind == "extends":
        return [False, "extends", "same statement, with other details", []]
    return None


def check_disputes(store: Store) -> list[Finding]:
    """Facts that two machines changed in different ways, which a sync left to the user."""
    if not store.cache.disputed_facts():
        return []
    from finchmem.sync.disputes import dispute_proposals

    return [Finding("conflict", p.path or "", p.reason, key=p.key, proposals=[p]) for p in dispute_proposals(store)]
