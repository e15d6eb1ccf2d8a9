"""The user's facts beside the team's: which contradict each other, the question about each pair, and muting.

`both` is a joined store. Nothing here writes to the repository. Hooks call `rivals`, so the rest is imported late.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from finchmem.store.cache.search import search_one_store
from finchmem.store.memory import Memory
from finchmem.store.rejections import rejected_keys, rejections_version
from finchmem.store.spaces import current_space
from finchmem.store.store import Store
from finchmem.text.plain import digest

if TYPE_CHECKING:
    from finchmem.store.proposal import Proposal

MAKER = "team"
_KEPT = "team-rivals"
_COMPARED = 8  # of the other store's facts, the nearest


def rivals(both: Store, memories: Sequence[Memory]) -> dict[str, list[Memory]]:
    """By a fact's path, those of the other store that contradict it, unless the user said that both hold."""
    facts = [memory for memory in memories if memory.kind == "fact" and memory.status == "active"]
    if not both.layout.checkout or not facts:
        return {}
    # Comparing takes longer than a hook may, so each answer is kept until a fact or a rejection changes.
    signature = both.signature("fact") + digest(rejections_version(both.layout))
    kept = both.cache.kept(_KEPT)
    known: dict[str, list[str]] = kept["of"] if kept.get("signature") == signature else {}
    if missing := [fact for fact in facts if fact.path not in known]:
        space, settled = current_space(both, both.layout.checkout).name, rejected_keys(both.layout)
        known |= {fact.path: _paths_of_rivals(both, fact, space, settled) for fact in missing}
        both.cache.keep(_KEPT, {"signature": signature, "of": known})
    found = {fact.path: list(filter(None, map(both.cache.fact_at, known[fact.path]))) for fact in facts}
    return {path: others for path, others in found.items() if others}


def contradictions(both: Store) -> list[tuple[Memory, Memory]]:
    """Each pair: the user's fact, then the team's. They are looked for from the smaller store."""
    teams = both.cache.team_facts() if both.layout.checkout else []
    if teams and both.cache.totals().files < 2 * len(teams):
        owns = [fact for fact in both.cache.active_facts() if not fact.of_team]
        against = rivals(both, owns)
        return [(own, theirs) for own in owns for theirs in against.get(own.path, ())]
    against = rivals(both, teams)
    return [(own, theirs) for theirs in teams for own in against.get(theirs.path, ())]


def renew_questions(store: Store, both: Store, space: str | None) -> list[Proposal]:
    """Bring this project's questions in the inbox in step with the checked-out files, and return them."""
    from finchmem.store.inbox import Inbox

    with store.lock():
        both.cache.close()  # the user's own may have been written to since
        questions = [_question(own, theirs, space) for own, theirs in contradictions(both)]
        inbox = Inbox(store)
        elsewhere = [waiting for waiting in inbox.proposals if waiting.maker == MAKER and waiting.space != space]
        inbox.renew(MAKER, [*elsewhere, *questions])
        inbox.save()
    return [waiting for waiting in inbox.proposals if waiting.maker == MAKER and waiting.space == space]


def muting(fact: Memory, *, ends: bool = False) -> Proposal:
    from finchmem.store.proposal import Proposal

    op, action = ("ADD", "unmute") if ends else ("DELETE", "mute")
    return Proposal(op, fact.name, fact.text, fact.type, f"{action}d on request", old=fact.text, action=action)


def _paths_of_rivals(both: Store, fact: Memory, space: str | None, settled: set[str]) -> list[str]:
    from finchmem.compare.neighbours import compare
    from finchmem.remember.drafts import pair_key

    def contradict(own: Memory, theirs: Memory) -> bool:
        is_open = pair_key(own.text, theirs.text) not in settled
        return is_open and compare(theirs, own.text).relation.kind == "conflicts"

    if (fact.space or space or "").lower() != (space or "").lower():  # it is about another project
        return []
    others = search_one_store(both.cache, fact.text, space, _COMPARED, of_team=not fact.of_team)
    return [other.path for other in others if (contradict(other, fact) if fact.of_team else contradict(fact, other))]


def _question(own: Memory, theirs: Memory, space: str | None) -> Proposal:
    from dataclasses import replace

    from finchmem.remember.drafts import about, pair_key

    everywhere = "" if own.space else ", in every project"
    effects = f"mine mutes the team's for you; team retires yours{everywhere}"
    return replace(
        about(own, "ASK", "none", f"the team's {theirs.name} contradicts yours: which holds? ({effects})"),
        old=theirs.text,
        space=space,
        conflict={"with": theirs.name, "differing_values": [], "store": "team"},
        choices={"mine": "mute", "team": "retire", "both": "none"},
        key=pair_key(own.text, theirs.text),
        maker=MAKER,
    )
