"""The facts that a memory links to, or that link to it."""

from collections.abc import Iterator, Sequence

from finchmem.store.cache import Cache, Spaces
from finchmem.store.facts import stem_of
from finchmem.store.memory import Memory
from finchmem.text.links import wiki_names
from finchmem.text.plain import fold

_MAX_LINKS = 10
_MAX_LINKING = 200


def neighbours(cache: Cache, memories: Sequence[Memory], spaces: Spaces) -> Iterator[tuple[Memory, Memory]]:
    """Pairs of a memory and a fact that is linked with it."""
    linking = _linking(cache, {name for memory in memories for name in _names(memory)}, spaces)
    for memory in memories:
        names = _names(memory)
        inward = [fact for fact, links in linking if names & links][:_MAX_LINKS]
        yield from ((memory, fact) for fact in _linked(cache, memory, spaces) + inward if fact.path != memory.path)


def _names(memory: Memory) -> set[str]:
    return {fold(memory.name), fold(stem_of(memory.path))} if memory.kind == "fact" else set()


def _linked(cache: Cache, memory: Memory, spaces: Spaces) -> list[Memory]:
    return [fact for name in wiki_names(memory.body)[:_MAX_LINKS] for fact in cache.facts_linked_as(name, spaces)]


def _linking(cache: Cache, names: set[str], spaces: Spaces) -> list[tuple[Memory, set[str]]]:
    """The facts that may link to one of these names, with their links. The search index omits most links."""
    if not names:
        return []
    facts = cache.facts_that_may_link(names, spaces, _MAX_LINKING)
    return [(fact, set(map(fold, wiki_names(fact.body)))) for fact in facts]
