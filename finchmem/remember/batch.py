"""One list from many statements: repeats count once and rank first, and a later statement outranks an earlier one."""

from collections import defaultdict
from dataclasses import replace

from finchmem.compare.compare import relate
from finchmem.compare.pairing import blocking_keys
from finchmem.remember.proposing import skip
from finchmem.store.proposal import Proposal

_NEAREST = 20
_REVERSED = "a later session says otherwise"


def without_repeats(proposals: list[Proposal]) -> list[Proposal]:
    """Takes proposals oldest first. Those that recur in several sessions come back first, SKIPs last."""
    result = list(proposals)
    sessions: dict[int, set[str]] = {}
    by_key: dict[str, list[int]] = defaultdict(list)
    for index, proposal in enumerate(proposals):
        if proposal.op == "SKIP":
            continue
        sessions[index] = {str(proposal.meta.get("origin"))}
        keys = [proposal.key, *([] if proposal.op == "DELETE" else blocking_keys(_said(proposal)))]
        earlier = sorted({other for key in keys for other in by_key[key][-_NEAREST:] if other in sessions})
        for other in earlier:
            if verdict := _overlap(result[other], proposal):
                later_wins, reason = verdict
                winner, loser = (index, other) if later_wins else (other, index)
                also_in = sessions.pop(loser)
                if reason != _REVERSED:
                    sessions[winner] |= also_in
                result[loser] = skip(result[loser], reason)
                if not later_wins:
                    break
        for key in keys:
            by_key[key].append(index)
    for index, seen_in in sessions.items():
        if len(seen_in) > 1:
            reason = f"{result[index].reason}; said in {len(seen_in)} sessions"
            result[index] = replace(result[index], reason=reason, times=len(seen_in))
    order = sorted(range(len(result)), key=lambda i: (-len(sessions.get(i, ())), result[i].source == "assistant"))
    return [result[index] for index in order]


def _said(proposal: Proposal) -> str:
    return proposal.statement.said or proposal.text


def _overlap(earlier: Proposal, later: Proposal) -> tuple[bool, str] | None:
    """Whether the later one wins, and what to tell of the loser; None where both stand."""
    if earlier.key == later.key:
        return False, "said before"
    if earlier.space != later.space or later.maker != "remember":
        return None
    same_session = earlier.meta.get("origin") == later.meta.get("origin")
    by_model = later.by_model and not earlier.by_model
    same_quote = later.turn == earlier.turn and (later.quote in earlier.quote or earlier.quote in later.quote)
    if same_session and by_model and same_quote:  # the user's own words go first, unless they cannot stand alone
        return (True, "the model's wording stands alone") if earlier.question == "context" else (False, "said before")
    kind = relate(_said(earlier), _said(later)).kind
    if kind == "same":
        return False, "said before"
    if later.source == "assistant" or same_session:
        return None
    return {"refines": (True, "a later session says it more fully"), "conflicts": (True, _REVERSED)}.get(kind)
