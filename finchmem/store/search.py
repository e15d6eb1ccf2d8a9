"""Full-text search over the cache. A query is only ever words, so no text can be read as FTS5 syntax."""

from collections.abc import Iterable
from typing import NamedTuple

from finchmem.store.cache import MEMORY_COLUMNS, Cache, memory_from
from finchmem.store.memory import Memory
from finchmem.text.stopwords import STOPWORDS
from finchmem.text.tokens import words

MAX_QUERY_TERMS = 64


class Match(NamedTuple):
    memory: Memory
    score: float  # BM25; higher is better


def searchable(memory: Memory) -> tuple[str, str]:
    """The words that a memory is found by: those that say what it is about, and the rest."""
    head = [memory.description]
    if memory.kind == "fact":
        head += [memory.name, *memory.tags, str(memory.meta.get("trigger", ""))]
    return " ".join(words(" ".join(head))), " ".join(words(memory.body))


def query_terms(text: str) -> list[str]:
    found = list(dict.fromkeys(words(text[:20_000])))
    return ([word for word in found if word not in STOPWORDS] or found)[:MAX_QUERY_TERMS]


def search(
    cache: Cache, text: str, spaces: Iterable[str | None] | None = None, limit: int = 20, every_word: bool = False
) -> list[Match]:
    """The best facts and notes for a text, from general memory and these spaces; None means every space."""
    terms = query_terms(text)
    if not terms:
        return []
    expression = (" AND " if every_word else " OR ").join(f'"{term}"' for term in terms)
    named = [space for space in spaces or () if space]
    within = "1" if spaces is None else f"(space IS NULL OR space COLLATE NOCASE IN ({', '.join('?' * len(named))}))"
    rows = cache.query(
        f"SELECT {MEMORY_COLUMNS}, best.score FROM memories m JOIN ("
        "  SELECT id, -bm25(search) AS score FROM search JOIN memories ON id = search.rowid"
        f" WHERE search MATCH ? AND {within} ORDER BY score DESC, path, line LIMIT ?"
        ") best USING (id) ORDER BY score DESC, path, line",
        [expression, *named, limit],
    )
    return [Match(memory_from(row), row[-1]) for row in rows]
