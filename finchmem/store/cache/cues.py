"""The cache's table of cues, by which a tool call finds its memories without a search."""

import json
from collections.abc import Collection

from finchmem.store.cache.database import Database
from finchmem.text.cues import Cue

_MOST_TRIED = 2000


def cues_for(cache: Database, keys: Collection[str], space: str | None) -> list[tuple[int, Cue]]:
    """The cues that have one of these keys, each with its memory's row number. Guards come first."""
    rows = cache.query(
        "SELECT DISTINCT memory, cue, guard FROM cues WHERE key IN (SELECT value FROM json_each(?))"
        " AND space IN ('', ?) ORDER BY guard DESC LIMIT ?",
        [json.dumps(sorted(keys)), (space or "").lower(), _MOST_TRIED],
    )
    return [(number, Cue(*json.loads(cue))) for number, cue, _ in rows]


def spaces_have_cues(cache: Database, keys: Collection[str]) -> bool:
    """Whether it is worth finding out which project this is."""
    select = "SELECT 1 FROM cues WHERE key IN (SELECT value FROM json_each(?)) AND space > '' LIMIT 1"
    return bool(cache.query(select, [json.dumps(sorted(keys))]))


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
