"""The cache's table of cues, by which a tool call finds its memories without a search.

Reading a memory's cues takes as long as indexing it, and most commands need none. So they are read when asked for.
"""

import json
import sqlite3
from collections.abc import Collection, Sequence
from typing import Any

from finchmem.store.cache.database import Database, writing
from finchmem.store.memory import Memory
from finchmem.text.cues import Cue, keys_of

_MOST_TRIED = 2000


def query_cues(cache: Database, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
    """Any query that reads the table."""

    def work(db: sqlite3.Connection) -> list[Any]:
        if db.execute("SELECT 1 FROM uncued LIMIT 1").fetchone():
            with writing(db):
                _read_cues(db)
        return db.execute(sql, parameters).fetchall()

    return cache.run(work)


def read_cues(cache: Database) -> None:
    """Index what changed and read its cues now, and not when a hook waits for them."""
    query_cues(cache, "SELECT 1")


def _read_cues(db: sqlite3.Connection) -> None:
    from finchmem.text.cue_reading import cues_of

    select = f"SELECT {', '.join(Memory._fields)}, id FROM memories WHERE id IN (SELECT memory FROM uncued)"
    for *fields, meta, number in db.execute(select):
        memory = Memory._make((*fields, json.loads(meta)))
        for cue in cues_of(memory.text, memory.description, memory.type, memory.meta):
            row = ((memory.space or "").lower(), number, json.dumps(cue), memory.is_on("guard"))
            db.executemany("INSERT OR IGNORE INTO cues VALUES (?, ?, ?, ?, ?)", [(key, *row) for key in keys_of(cue)])
    db.execute("DELETE FROM uncued")


def cues_for(cache: Database, keys: Collection[str], space: str | None) -> list[tuple[int, Cue]]:
    """The cues that have one of these keys, each with its memory's row number. Guards come first."""
    rows = query_cues(
        cache,
        "SELECT DISTINCT memory, cue, guard FROM cues WHERE key IN (SELECT value FROM json_each(?))"
        " AND space IN ('', ?) ORDER BY guard DESC LIMIT ?",
        [json.dumps(sorted(keys)), (space or "").lower(), _MOST_TRIED],
    )
    return [(number, Cue(*json.loads(cue))) for number, cue, _ in rows]


def spaces_have_cues(cache: Database, keys: Collection[str]) -> bool:
    """Whether it is worth finding out which project this is."""
    select = "SELECT 1 FROM cues WHERE key IN (SELECT value FROM json_each(?)) AND space > '' LIMIT 1"
    return bool(query_cues(cache, select, [json.dumps(sorted(keys))]))


def hard_rules(cache: Database, space: str | None, limit: int) -> list[int]:
    """The row numbers of the constraints and guards that hold in a space: guards, the pinned, its own, the salient."""
    rows = cache.query(
        "SELECT id FROM memories WHERE status != 'retired' AND (space IS NULL OR space = ? COLLATE NOCASE)"
        " AND (type = 'constraint' OR lower(json_extract(meta, '$.guard')) IN ('ask', 'true', '1'))"
        " AND (kind = 'fact' OR path IN (SELECT path FROM files WHERE role IN ('user', 'index', 'space', 'lessons')))"
        " ORDER BY json_extract(meta, '$.source') IS 'team',"  # a repository's rules never crowd out the user's
        " json_extract(meta, '$.guard') IS NULL, json_extract(meta, '$.pinned') IS NULL,"
        " json_extract(meta, '$.source') IS NOT 'user', space IS NULL, json_extract(meta, '$.salience') DESC,"
        " path, line LIMIT ?",
        [space, limit],
    )
    return [number for (number,) in rows]
