"""Full-text search over the cache. A query is only ever words, so no text can be read as FTS5 syntax."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from finchmem.store.cache.database import TOKENIZER
from finchmem.store.cache.queries import MEMORY_COLUMNS, Cache, Spaces, memory_from, scope
from finchmem.store.memory import TEAM_PREFIX, Memory
from finchmem.text.words import content_words, words

MAX_QUERY_TERMS = 64


class Match(NamedTuple):
    memory: Memory
    score: float  # BM25; higher is better


def query_terms(text: str) -> list[str]:
    found = content_words(text[:20_000]) or words(text[:20_000])
    return list(dict.fromkeys(found))[:MAX_QUERY_TERMS]


def search(cache: Cache, text: str, spaces: Spaces = None, limit: int = 20, every_word: bool = False) -> list[Match]:
    """The best facts and notes for a text."""
    return search_terms(cache, query_terms(text), spaces, limit, every_word)


def search_terms(
    cache: Cache,
    terms: Sequence[str],
    spaces: Spaces,
    limit: int,
    every_word: bool = False,
    space_factor: float = 1.0,
) -> list[Match]:
    """As `search`, for words that `words` gave. Several words in one term are a phrase."""
    if not terms:
        return []
    expression = (" AND " if every_word else " OR ").join(f'"{term}"' for term in terms)
    within, named = scope(spaces)
    rows = cache.query(
        f"SELECT {MEMORY_COLUMNS}, best.score FROM memories m JOIN ("
        "  SELECT id, -bm25(search) * iif(space IS NULL, 1, ?) AS score FROM search JOIN memories ON id = search.rowid"
        f" WHERE search MATCH ? AND {within} ORDER BY score DESC, path, line LIMIT ?"
        ") best USING (id) ORDER BY score DESC, path, line",
        [space_factor, expression, *named, limit],
    )
    return [Match(memory_from(row), row[-1]) for row in rows]


def search_one_store(cache: Cache, text: str, space: str | None, limit: int, *, of_team: bool) -> list[Memory]:
    """Of a joined store: the best active facts for a text among the team's alone, or among the user's."""
    if not (expression := " OR ".join(f'"{term}"' for term in query_terms(text))):
        return []
    within, named = scope([space])
    rows = cache.query(
        f"SELECT {MEMORY_COLUMNS} FROM search JOIN memories m ON id = search.rowid"
        f" WHERE search MATCH ? AND {within} AND kind = 'fact' AND status = 'active' AND (path GLOB ?) = ?"
        " ORDER BY bm25(search), path LIMIT ?",
        [expression, *named, f"{TEAM_PREFIX}*", of_team, limit],
    )
    return list(map(memory_from, rows))


def frequencies(cache: Cache, terms: Sequence[str]) -> tuple[int, list[int]]:
    """How many memories can be found at all, and how many of them have each term."""
    each = "SELECT (SELECT count(*) FROM search WHERE search MATCH value) FROM json_each(?) ORDER BY key"
    counts = cache.query(each, [json.dumps([f'"{term}"' for term in terms])])
    return cache.query("SELECT count(*) FROM search_docsize")[0][0], [count for (count,) in counts]


def stems_starting(cache: Cache, prefix: str, limit: int = 5) -> list[str]:
    return _indexed_stems(cache, f"term > ?1 AND term < ?1 || char(0x10FFFF) LIMIT {limit}", prefix)


def stems_holding(cache: Cache, character: str) -> list[str]:
    return _indexed_stems(cache, "instr(term, ?1) LIMIT 30", character)


def _indexed_stems(cache: Cache, condition: str, value: str) -> list[str]:
    def work(db: sqlite3.Connection) -> list[str]:
        db.execute("CREATE VIRTUAL TABLE IF NOT EXISTS temp.vocabulary USING fts5vocab (main, search, row)")
        return [stem for (stem,) in db.execute(f"SELECT term FROM vocabulary WHERE {condition}", [value])]

    return cache.run(work)


def stems(terms: Sequence[str]) -> list[str]:
    """Each word as the index knows it; empty for one that it cannot hold."""
    with _scratch_index(terms) as db:
        found = dict(db.execute("SELECT doc, term FROM occurrences WHERE offset = 0"))
    return [found.get(number, "") for number in range(len(terms))]


def locate_stems(texts: Sequence[str], wanted: Sequence[str]) -> list[dict[str, list[int]]]:
    """For each text of space-separated words, the positions at which it has each of the wanted stems."""
    found: list[dict[str, list[int]]] = [{} for _ in texts]
    sql = "SELECT doc, term, offset FROM occurrences WHERE term IN (SELECT value FROM json_each(?))"
    with _scratch_index(texts) as db:
        for number, stem, position in db.execute(sql, [json.dumps(wanted)]):
            found[number].setdefault(stem, []).append(position)
    return found


@contextmanager
def _scratch_index(texts: Sequence[str]) -> Iterator[sqlite3.Connection]:
    """SQLite's stemmer can be reached only through an index."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(f"CREATE VIRTUAL TABLE texts USING fts5 (words, content = '', tokenize = '{TOKENIZER}')")
        db.execute("CREATE VIRTUAL TABLE occurrences USING fts5vocab (texts, instance)")
        db.executemany("INSERT INTO texts (rowid, words) VALUES (?, ?)", enumerate(texts))
        yield db
