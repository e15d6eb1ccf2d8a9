"""Which of a store's facts repeat or contradict each other. Each pair is compared once, and the verdict cached."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from finchmem import progress
from finchmem.store.store import Store
from finchmem.text.plain import fold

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
        return list(candidate_pairs(keys))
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
