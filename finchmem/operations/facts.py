"""`list`, `show`, `edit`, `forget` and `restore`: stored facts, by hand."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from finchmem.operations.place import Place
from finchmem.remember import lookup
from finchmem.store.export import export, exported
from finchmem.store.facts import stem_of
from finchmem.store.memory import Memory
from finchmem.store.state import DRAFT
from finchmem.text.secrets import redact


class Shown(NamedTuple):
    fact: Memory
    content: str  # its file, redacted
    linked_from: list[str]

    def to_json(self) -> dict[str, Any]:
        return {"memory": exported(self.fact), "content": self.content, "linked_from": self.linked_from}


class Edited(NamedTuple):
    fact: Memory
    changed: bool

    def to_json(self) -> dict[str, Any]:
        return {"memory": exported(self.fact)}


class Forgotten(NamedTuple):
    fact: Memory
    purged: bool
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        return {"forgotten": self.fact.name, "path": self.fact.path, "purged": self.purged, "warnings": self.warnings}


def list_facts(place: Place, **filters: Any) -> list[Memory]:
    return lookup.list_facts(place.store, **filters)


def facts_as_json(place: Place, facts: list[Memory]) -> dict[str, Any]:
    """Complete enough for `import` to make them again."""
    return {"memories": export(place.store, facts)}


def named(place: Place, name: str, *, retired: bool | None = False) -> Memory:
    """The one fact with this name, path or id. With `retired=None` either kind will do."""
    return lookup.fact_named(place.store, name, retired=retired)


def show(place: Place, name: str) -> Shown:
    store, fact = place.store, named(place, name, retired=None)
    links = [f"[[{fact.name}]]", f"[[{stem_of(fact.path)}]]"]
    linking = store.cache.facts_holding(links)
    return Shown(fact, redact(store.read(fact.path)), [other.name for other in linking])


def edit(
    place: Place, fact: Memory, fields: Mapping[str, Any], *, space: str | None = None, general: bool = False
) -> Edited:
    """`fields` may hold `text`, `type`, `why` and frontmatter."""
    from finchmem.operations.fields import checked_fields
    from finchmem.remember import by_hand

    edited = by_hand.edit(place.store, fact, checked_fields(fields), place.chosen(space, general))
    return Edited(edited, edited.digest != fact.digest)


def overwrite(place: Place, fact: Memory, content: str) -> Edited:
    """Save a fact's whole file as the user left it in an editor. What cannot be saved is kept as a draft."""
    from finchmem.errors import FinchmemError
    from finchmem.remember import by_hand
    from finchmem.store.files import replace_file

    try:
        edited = by_hand.overwrite(place.store, fact, content)
    except FinchmemError as error:
        draft = DRAFT.prepared(place.store)
        replace_file(draft, redact(content).encode())
        raise FinchmemError(f"{error.message} Your draft is in {draft}.", error.code) from None
    return Edited(edited, edited.digest != fact.digest)


def to_forget(place: Place, name_or_query: str, *, purge: bool = False) -> tuple[Memory, bool]:
    """The fact, and whether it was named outright. One found by a query needs a yes."""
    from finchmem.remember import by_hand

    return by_hand.fact_to_forget(place.store, name_or_query, purge=purge)


def forget(place: Place, fact: Memory, reason: str | None = None, *, purge: bool = False) -> Forgotten:
    """Retire a fact; with `purge`, erase it, and say where its words remain."""
    if not purge:
        from finchmem.remember import by_hand

        by_hand.forget(place.store, fact, reason)
        return Forgotten(fact, False, [])
    from finchmem.store.purge import purge as erase
    from finchmem.sync.history import history_warning

    warnings = [f"{path} says it too, in your own words. Edit it by hand." for path in erase(place.store, fact)]
    return Forgotten(fact, True, [*warnings, *filter(None, [history_warning(place.store, fact)])])


def restore(place: Place, name: str) -> Memory:
    from finchmem.remember import by_hand

    return by_hand.restore(place.store, name)
