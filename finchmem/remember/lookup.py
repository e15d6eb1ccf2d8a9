"""Finding the fact that a user names."""

from finchmem.errors import NotFoundError
from finchmem.store.cache.search import query_terms, search
from finchmem.store.formats.facts import records_in
from finchmem.store.formats.naming import is_made_from
from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.text.plain import fold
from finchmem.text.words import words


def fact_named(store: Store, name: str, *, retired: bool | None = False) -> Memory:
    """The one fact with this name, file name, path or id. With `retired=None` either kind will do, active first."""
    from finchmem.text.secrets import redact

    known = store.cache.named(name) or _once_named(store, name)
    active = [fact for fact in known if fact.status != "retired"]
    archived = [fact for fact in known if fact.status == "retired"]
    found = archived if retired else active or (archived if retired is None else [])
    found = [f for f in found if f.path == name] or [f for f in found if fold(f.name) == fold(name)] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous(name, found)
    if known:
        state = "is not retired" if retired else f"is retired; `finchmem restore {known[0].name}` brings it back"
        raise NotFoundError(f"{known[0].name} {state}.")
    raise NotFoundError(f"No memory is named {redact(name)!r}. `finchmem list --all` shows their names.")


def facts_matching(store: Store, query: str, *, retired: bool = False) -> list[Memory]:
    """The facts, in any space, that hold every word of a query; the retired ones too if asked."""
    found = [hit.memory for hit in search(store.cache, query, None, 50, every_word=True) if hit.memory.kind == "fact"]
    terms = set(query_terms(query))
    archived = store.cache.retired() if retired and terms else []
    return found + [fact for fact in archived if terms <= set(words(fact.text))]


def unmatched(store: Store, query: str) -> NotFoundError:
    """No fact holds the words. A note on a page or in a log may, and it would still be recalled."""
    from finchmem.text.secrets import redact

    notes = [hit.memory for hit in search(store.cache, query, None, 5, every_word=True) if hit.memory.kind != "fact"]
    places = ", ".join(f"{note.path}:{note.line}" for note in notes)
    advice = f"A note does, so edit it by hand: {places}." if notes else "`finchmem list` shows them."
    return NotFoundError(f"No fact matches {redact(query)!r}. {advice}")


def ambiguous(query: str, found: list[Memory]) -> NotFoundError:
    from finchmem.text.secrets import redact

    unique_names = len({fact.name for fact in found}) == len(found)
    names = ", ".join(fact.name if unique_names else fact.path for fact in found[:10]) + (", …" if found[10:] else "")
    return NotFoundError(f"{len(found)} memories match {redact(query)!r}: {names}. Name one of them.", "ambiguous")


def _once_named(store: Store, name: str) -> list[Memory]:
    """The facts that had this generated name, until a correction made it false."""
    corrected = (fact for fact in store.cache.facts() if "_records" in fact.meta)
    return [fact for fact in corrected if any(is_made_from(name, was.text) for was in records_in(fact, "Earlier"))]
