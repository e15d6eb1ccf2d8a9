"""Changes that the user orders by hand: forget, restore and edit. Each is one change, however many facts it has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from finchmem.errors import UsageError
from finchmem.remember.drafts import about, retirement
from finchmem.remember.lookup import ambiguous, fact_named, facts_matching, unmatched
from finchmem.remember.team import muting
from finchmem.remember.user_input import checked
from finchmem.store.bookkeeping import rejections
from finchmem.store.formats.facts import read_fact
from finchmem.store.formats.naming import slug
from finchmem.store.memory import Memory
from finchmem.store.payloads import Amendment, Overwrite
from finchmem.store.proposal import Proposal
from finchmem.store.spaces import Space
from finchmem.store.store import Store
from finchmem.store.team_files import SHARED_KEYS
from finchmem.store.writing import applier
from finchmem.text.dates import write_out_dates
from finchmem.text.plain import count, one_line


def fact_to_forget(store: Store, name_or_query: str, *, purge: bool = False) -> tuple[Memory, bool]:
    """The fact, and whether it was named outright. One found by a query needs a yes."""
    if store.cache.named(name_or_query):
        return fact_named(store, name_or_query, retired=None if purge else False), True
    found = facts_matching(store, name_or_query, retired=purge)
    if len(found) > 1:
        raise ambiguous(name_or_query, found)
    if not found:
        raise unmatched(store, name_or_query)
    return found[0], False


def forget(store: Store, facts: Sequence[Memory], reason: str | None = None) -> None:
    reason = checked(reason) if reason else "forgotten on request"
    proposals = [muting(fact) if fact.of_team else retirement(fact, reason) for fact in facts]
    applier.apply(store, proposals, summary=_summary("forget", proposals))


def restore(store: Store, facts: Sequence[Memory]) -> list[Memory]:
    proposals = [
        muting(fact, ends=True) if fact.of_team else about(fact, "ADD", "restore", "restored on request")
        for fact in facts
    ]
    return _apply(store, "restore", proposals) + [fact._replace(status="active") for fact in facts if fact.of_team]


def edit(store: Store, edits: Sequence[tuple[Memory, Mapping[str, Any]]], space: Space | None = None) -> list[Memory]:
    """Each fact's fields may hold `text`, `name`, `type`, `why` and frontmatter, where None removes a key."""
    return _apply(store, "edit", [_amendment(store, fact, fields, space) for fact, fields in edits])


def _apply(store: Store, verb: str, proposals: list[Proposal]) -> list[Memory]:
    """Returns the facts as they are now."""
    written = applier.apply(store, proposals, summary=_summary(verb, proposals))
    return [fact for proposal in written if (fact := store.cache.fact_at(proposal.path or ""))]


def _amendment(store: Store, fact: Memory, fields: Mapping[str, Any], space: Space | None) -> Proposal:
    given, text = dict(fields), fact.text
    if fact.of_team:
        _check_for_team(fact, fields, space)
    if "text" in given:
        text = write_out_dates(checked(given.pop("text"), rejections(store)), store.today)
        if "quote" in fact.meta:
            given["quote"] = one_line(text)
    name = slug(given.pop("name")) if "name" in given else ""
    return replace(
        about(fact, "UPDATE", "amend", "edited by hand"),
        text=text,
        old=fact.text,
        type=given.pop("type", fact.type),
        space=space.name if space else fact.space,
        payload=Amendment(given.pop("why", ""), tuple(space.keys) if space else (), name),
        meta=given,
    )


def _check_for_team(fact: Memory, fields: Mapping[str, Any], space: Space | None) -> None:
    from finchmem.remember.sharing import all_said, check_for_team

    if space:
        raise UsageError(f"{fact.name} is the team's, so it holds in this repository and has no space.", "team_fact")
    if private := sorted(fields.keys() - {"text", "name", "type", "why", "description", *SHARED_KEYS}):
        raise UsageError(f"{fact.name} is the team's, and a team fact has no {private[0]}.", "team_fact")
    text = fields.get("text", "")
    check_for_team(text, fields.get("type", ""), all_said(text, fields))


def overwrite(store: Store, fact: Memory, content: str) -> Memory:
    """Save a fact's whole file as the user left it in an editor."""
    edited = read_fact(fact.path, content)
    if problem := edited.meta.get("_problem"):
        raise UsageError(f"The edit was not saved, because {problem}.")
    if not edited.text or ("id" in fact.meta and edited.meta.get("id") != fact.meta["id"]):
        raise UsageError("The edit was not saved: a fact keeps its id, and needs a statement.")
    proposal = replace(about(fact, "UPDATE", "overwrite", "edited by hand"), old=fact.text, payload=Overwrite(content))
    return next(iter(_apply(store, "edit", [proposal])), fact)


def _summary(verb: str, proposals: list[Proposal]) -> str:
    names = ", ".join(proposal.name for proposal in proposals[:3]) + (", …" if proposals[3:] else "")
    return f"{verb} {count(len(proposals), 'fact')}: {names}" if proposals[1:] else f"{verb} {names}"
