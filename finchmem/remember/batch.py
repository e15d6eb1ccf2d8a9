"""One list from many statements: repeats count once and rank first, and a later statement outranks an earlier one."""

from dataclasses import replace
from typing import NamedTuple

from finchmem.capture.doubts import ABSOLUTE
from finchmem.capture.rules.judge import ASKED
from finchmem.compare.compare import relate
from finchmem.compare.neighbours import Shortlist
from finchmem.remember.drafts import skip
from finchmem.store.proposal import Proposal
from finchmem.text.secrets import REDACTED

_NEAREST = 8
_REPEATED = "said before"
_REVERSED = "a later session says otherwise"


class Found(NamedTuple):
    proposal: Proposal
    saying: str = ""  # the turn that it comes from, which is the same in a resumed or forked session
    when: str = ""  # sorts in the order of saying
    rival: str | None = None  # the key of another statement that a model says it makes untrue


def without_repeats(found: list[Found]) -> list[Proposal]:
    """Those that were said most often come first, then the important, then the earlier; SKIPs come last."""
    found = sorted(found, key=lambda one: one.when)
    result = [one.proposal for one in found]
    sayings: dict[int, set[str]] = {}  # of those that still stand
    shortlist, by_key = Shortlist(), dict[str, list[int]]()
    for index, (proposal, saying, _, rival) in enumerate(found):
        if proposal.op == "SKIP":
            continue
        sayings[index] = {saying}
        links = list(filter(None, [proposal.key, saying, rival]))
        is_statement = proposal.maker == "remember" and proposal.op != "DELETE"  # else only its exact repeat counts
        near = shortlist.nearest(_said(proposal), _NEAREST) if is_statement else []
        for other in sorted({*near, *(other for link in links for other in by_key.get(link, ()))}):
            if other in sayings and (verdict := _overlap(found[other], found[index])):
                later_wins, reason = verdict
                winner, loser = (index, other) if later_wins else (other, index)
                also_said = sayings.pop(loser)
                if reason != _REVERSED:
                    sayings[winner] |= also_said
                    result[winner] = _absorbing(result[winner], result[loser], len(sayings[winner]))
                result[loser] = skip(result[loser], reason)
                if not later_wins:
                    break
        if index in sayings:
            shortlist.add(index, _said(proposal) if is_statement else "")
            for link in links:
                by_key.setdefault(link, []).append(index)
    ranked = sorted(result, key=_rank)
    return [replace(p, reason=f"{p.reason}; said {p.times} times") if p.times > 1 else p for p in ranked]


def _rank(proposal: Proposal) -> tuple[float, ...]:
    is_skipped, importance = proposal.op == "SKIP", proposal.meta.get("importance", 10) if proposal.by_model else 10
    return is_skipped, 0 if is_skipped else -proposal.times, proposal.source == "assistant", -importance


def beside_a_model(by_rules: list[Found], by_model: list[Found]) -> list[Found]:
    """What the rules found in a session that a model read in full. Only their surest finds stand alone."""
    # The model never saw a statement with a secret, and the user may wonder what became of it.
    kept = (found for found in by_rules if found.proposal.op != "SKIP" or REDACTED in found.proposal.text)
    return [found._replace(proposal=_as_the_model_saw_it(found, by_model)) for found in kept] + by_model


def _as_the_model_saw_it(found: Found, by_model: list[Found]) -> Proposal:
    proposal = found.proposal
    twins = [one.proposal for one in by_model if one.saying == found.saying and _share_a_quote(proposal, one.proposal)]
    if known := next((twin for twin in twins if twin.op == "SKIP" and twin.target), None):
        return skip(proposal, known.reason)
    if proposal.op == "ADD" and any(twin.op == "ADD" and not twin.space for twin in twins):
        proposal = replace(proposal, space=None).with_statement(project_keys=())  # the model knows where it holds
    is_sure = (
        proposal.reason == ASKED or proposal.target or proposal.type == "todo" or ABSOLUTE.found_in(proposal.quote)
    )
    if is_sure or proposal.op == "SKIP" or any(twin.op != "SKIP" for twin in twins):
        return proposal
    return skip(proposal, "only the offline rules found it, and not the model")


def _said(proposal: Proposal) -> str:
    return proposal.statement.said or proposal.text


def _absorbing(kept: Proposal, repeat: Proposal, sayings: int) -> Proposal:
    """The one that stays takes over the count, and what a model noted for finding it again."""
    cues = {key: repeat.meta[key] for key in ("paths", "commands", "keywords") if key in repeat.meta}
    return replace(kept, times=max(kept.times, repeat.times, sayings), meta=cues | dict(kept.meta))


def _overlap(first: Found, second: Found) -> tuple[bool, str] | None:
    """Whether the later one wins, and what to tell of the loser; None where both stand."""
    earlier, later = first.proposal, second.proposal
    if earlier.key == later.key:
        return _standing(later) > _standing(earlier), _REPEATED
    if later.maker != "remember":
        return None
    if earlier.by_model != later.by_model and first.saying == second.saying and _share_a_quote(earlier, later):
        return _standing(later) > _standing(earlier), "the same quote is listed in other words"
    if earlier.space != later.space:
        return None
    kind = "conflicts" if earlier.key == second.rival or later.key == first.rival else None
    kind = kind or relate(_said(earlier), _said(later)).kind
    if kind == "same":
        return _standing(later) > _standing(earlier), _REPEATED
    if later.source == "assistant" or later.doubts or earlier.meta.get("origin") == later.meta.get("origin"):
        return None
    return {"refines": (True, "a later session says it more fully"), "conflicts": (True, _REVERSED)}.get(kind)


def _share_a_quote(one: Proposal, other: Proposal) -> bool:
    shorter, longer = sorted((one.quote.lower().strip(" ."), other.quote.lower()), key=len)
    return shorter.strip(" .") in longer


def _standing(proposal: Proposal) -> tuple[bool, ...]:
    """Of two wordings the user's own is kept, unless it cannot stand alone or the other knows what it changes."""
    return not (proposal.question == "context" or proposal.doubts), bool(proposal.target), proposal.own_words
