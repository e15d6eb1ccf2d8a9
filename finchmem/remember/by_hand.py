"""Changes that the user orders for one fact: forget, restore and edit."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from finchmem.errors import UsageError
from finchmem.remember.lookup import ambiguous, fact_named, facts_matching, unmatched
from finchmem.remember.proposing import about, retirement
from finchmem.remember.stating import checked
from finchmem.store import applier
from finchmem.store.facts import read_fact
from finchmem.store.memory import Memory
from finchmem.store.payloads import Amendment, Overwrite
from finchmem.store.spaces import Space
from finchmem.store.store import Store
from finchmem.text.dates import write_out_dates
from finchmem.text.plain import one_line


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


def forget(store: Store, fact: Memory, reason: str | None = None) -> None:
    proposal = retirement(fact, checked(reason) if reason else "forgotten on request")
    applier.apply(store, [proposal], summary=f"forget {fact.name}")


def restore(store: Store, name: str) -> Memory:
    fact = fact_named(store, name, retired=True)
    proposal = about(fact, "ADD", "restore", "restored on request")
    (restored,) = applier.apply(store, [proposal], summary=f"restore {fact.name}")
    return store.cache.fact_at(restored.path or "") or fact


def edit(store: Store, fact: Memory, fields: Mapping[str, Any], space: Space | None = None) -> Memory:
    """`fields` may hold `text`, `type`, `why` and frontmatter."""
    given, text = dict(fields), fact.text
    if "text" in given:
        text = write_out_dates(checked(given.pop("text")), store.today)
        if "quote" in fact.meta:
            given["quote"] = one_line(text)
    proposal = replace(
        about(fact, "UPDATE", "amend", "edited by hand"),
        text=text,
        old=fact.text,
        type=given.pop("type", fact.type),
        space=space.name if space else fact.space,
        payload=Amendment(given.pop("why", ""), tuple(space.keys) if space else ()),
        meta=given,
    )
    applier.apply(store, [proposal], summary=f"edit {fact.name}")
    return store.cache.fact_at(fact.path) or fact


def overwrite(store: Store, fact: Memory, content: str) -> Memory:
    """Save a fact's whole file as the user left it in an editor."""
    edited = read_fact(fact.path, content)
    if problem := edited.meta.get("_problem"):
        raise UsageError(f"The edit was not saved, because {problem}.")
    if not edited.text or ("id" in fact.meta and edited.meta.get("id") != fact.meta["id"]):
        raise UsageError("The edit was not saved: a fact keeps its id, and needs a statement.")
    proposal = replace(about(fact, "UPDATE", "overwrite", "edited by hand"), old=fact.text, payload=Overwrite(content))
    applier.apply(store, [proposal], summary=f"edit {fact.name}")
    return store.cache.fact_at(fact.path) or fact
