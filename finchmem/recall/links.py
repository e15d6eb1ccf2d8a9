"""The facts that a memory links to, or that link to it."""

from finchmem.store.cache import Cache
from finchmem.store.facts import stem_of, wiki_links
from finchmem.store.memory import Memory
from finchmem.store.search import Spaces, scope
from finchmem.text.plain import fold
from finchmem.text.tokens import words

_MAX_LINKS = 10


def neighbours(cache: Cache, memory: Memory, spaces: Spaces) -> list[Memory]:
    within, named = scope(spaces)
    live = f"kind = 'fact' AND status != 'retired' AND path != ? AND {within}"
    found = []
    for link in wiki_links(memory.body)[:_MAX_LINKS]:
        name = fold(link)
        where = f"(folded_name = ? OR folded_stem = ?) AND {live}"
        found += cache.memories(where, [name, name.removesuffix(".md"), memory.path, *named])
    names = {fold(memory.name), fold(stem_of(memory.path))} if memory.kind == "fact" else set()
    if phrases := " OR ".join(f'"{" ".join(words(name))}"' for name in sorted(names) if words(name)):
        where = (
            f"id IN (SELECT rowid FROM search WHERE search.body MATCH ? LIMIT 200) AND instr(m.body, '[[') AND {live}"
        )
        mentioning = cache.memories(where, [phrases, memory.path, *named])
        found += [fact for fact in mentioning if names & set(map(fold, wiki_links(fact.body)))][:_MAX_LINKS]
    return found
