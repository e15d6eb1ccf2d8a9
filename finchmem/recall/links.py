"""The facts that a memory links to, or that link to it."""

import json
from collections.abc import Iterator, Sequence

from finchmem.store.cache import Cache
from finchmem.store.facts import stem_of
from finchmem.store.memory import Memory
from finchmem.store.search import Spaces, scope
from finchmem.text.links import wiki_names
from finchmem.text.plain import fold

_MAX_LINKS = 10
_MAX_LINKING = 200
_LIVE = "kind = 'fact' AND status != 'retired'"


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
    within, named = scope(spaces)
    where = f"(folded_name = ? OR folded_stem = ?) AND {_LIVE} AND {within}"
    names = map(fold, wiki_names(memory.body)[:_MAX_LINKS])
    return [fact for name in names for fact in cache.memories(where, [name, name.removesuffix(".md"), *named])]


def _linking(cache: Cache, names: set[str], spaces: Spaces) -> list[tuple[Memory, set[str]]]:
    """The facts that may link to one of these names, with their links. The search index omits most links."""
    if not names:
        return []
    within, named = scope(spaces)
    where = (
        "id IN (SELECT id FROM memories INDEXED BY memories_with_links"
        f" WHERE instr(body, '[[') AND {_LIVE} AND {within}"
        f" AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lower(body), value)) LIMIT {_MAX_LINKING})"
    )
    facts = cache.memories(where, [*named, json.dumps(sorted(names))])
    return [(fact, set(map(fold, wiki_names(fact.body)))) for fact in facts]
