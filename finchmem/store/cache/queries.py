"""Every question that is asked of the SQLite cache, by name. Full-text search is in `search`."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from finchmem import progress
from finchmem.store.cache.database import Database
from finchmem.store.layout import Layout
from finchmem.store.memory import TEAM_PREFIX, Memory
from finchmem.text.plain import digest, fingerprint, fold

MEMORY_COLUMNS = ", ".join(f"m.{field}" for field in Memory._fields)
_LIVE_FACT = "kind = 'fact' AND status != 'retired'"
_OF_TEAM = f"path GLOB '{TEAM_PREFIX}*'"
_ACTIVE_FACT = "kind = 'fact' AND status = 'active'"

# Old logs and loose documents are for `recall` alone. The pinned come first, and imports last. Before the tier counts,
# what a tool call will bring gives way; a hard rule only by its frontmatter, since that comes after the action.
# Within a tier: this space, facts, the salient, the new.
_START_ORDER = f"""
SELECT id, CASE WHEN type = 'constraint' THEN 0
                WHEN {_OF_TEAM} THEN 2
                WHEN type = 'identity' OR type = 'preference' AND space IS NULL THEN 1
                WHEN space IS NOT NULL THEN 2 ELSE 3 END AS tier
FROM memories
WHERE status != 'retired' AND (space IS NULL OR space = ? COLLATE NOCASE)
  AND (kind = 'fact' OR json_extract(meta, '$._logged') AND json_extract(meta, '$.created') >= date(?, ?)
       OR path IN (SELECT path FROM files WHERE role IN ('user', 'index', 'space', 'lessons')))
ORDER BY lower(ifnull(json_extract(meta, '$.pinned'), '')) NOT IN ('1', 'true'),
         json_extract(meta, '$.source') IS 'import',
         coalesce(json_extract(meta, '$.paths'), json_extract(meta, '$.commands'), '[]') != '[]'
         OR tier > 1 AND id IN (SELECT memory FROM cues WHERE key NOT LIKE '!%'),
         tier, {_OF_TEAM}, space IS NULL, type != 'identity', json_extract(meta, '$.source') IS 'assistant', kind,
         CAST(coalesce(json_extract(meta, '$.salience'), 0.5) AS REAL) DESC,
         coalesce(json_extract(meta, '$.updated'), json_extract(meta, '$.created')) DESC, path, line
"""

Spaces = Iterable[str | None] | None  # general memory and these spaces; None means every space


class StoredFile(NamedTuple):
    path: str
    role: str  # a Role, except that a document with a name counts as "fact"
    digest: str
    size: int
    mtime: int  # in seconds
    problem: str | None
    secret: bool  # it may hold one: always so for a page with fact lines, which indexing does not read


class Totals(NamedTuple):
    files: int
    size: int  # in bytes
    newest: int  # the latest mtime


class Heading(NamedTuple):
    """A fact without its texts, for a pass over all of them."""

    path: str
    name: str
    description: str
    type: str
    space: str | None


class Dated(NamedTuple):
    row: int  # for `by_row`
    path: str
    type: str
    status: str
    written: date | None


class Wording(NamedTuple):
    path: str
    fingerprint: str
    space: str | None
    text: str


class Passage(NamedTuple):
    """What a memory's vector is made from."""

    path: str
    line: int
    description: str
    trigger: object
    body: str
    in_scope: bool


def memory_from(row: Sequence[Any]) -> Memory:
    """The Memory in a row that starts with MEMORY_COLUMNS."""
    return Memory._make((*row[:11], json.loads(row[11])))


def scope(spaces: Spaces) -> tuple[str, list[str]]:
    """A condition on the `memories` table, with its parameters."""
    if spaces is None:
        return "1", []
    named = [space for space in spaces if space]
    return f"(space IS NULL OR space COLLATE NOCASE IN ({', '.join('?' * len(named))}))", named


class Cache(Database):
    def __init__(self, layout: Layout, file: Path) -> None:
        super().__init__(layout, file)
        self._files: dict[tuple[str, ...], list[StoredFile]] = {}  # each check of a sweep asks for them

    def close(self) -> None:
        super().close()
        self._files = {}

    def refresh(self) -> None:
        """Index what changed now, and not at the first question."""
        self.query("SELECT 1")

    # Whole memories, in the order of their paths and lines.

    def memories(self) -> list[Memory]:
        return self._select("1")

    def facts(self, retired: bool = False) -> list[Memory]:
        """Every fact; the retired ones too if asked."""
        return self._select("kind = 'fact'" + ("" if retired else " AND status != 'retired'"))

    def fact_at(self, path: str) -> Memory | None:
        return next(iter(self._select("path = ? AND kind = 'fact'", [path])), None)

    def named(self, name: str) -> list[Memory]:
        """The facts that go by this name, file name, path or id, retired ones included."""
        folded = fold(name)
        where = "folded_name = ? OR folded_stem = ? OR fact_id = ? OR path = ?"
        found = self._select(where, [folded, folded.removesuffix(".md"), name, name])
        return [memory for memory in found if memory.kind == "fact"]

    def retired_with_ids(self, ids: Sequence[str]) -> list[Memory]:
        return self._select("fact_id IN (SELECT value FROM json_each(?)) AND status = 'retired'", [json.dumps(ids)])

    def worded(self, text: str) -> list[Memory]:
        """The facts and notes that say exactly this, retired ones included."""
        return self._select("fingerprint = ?", [fingerprint(text)])

    def memories_at(self, path: str, line: int) -> list[Memory]:
        return self._select("path = ? AND line = ?", [path, line])

    def first_facts(self, limit: int) -> list[Memory]:
        return self._select("id IN (SELECT id FROM memories WHERE kind = 'fact' ORDER BY path LIMIT ?)", [limit])

    def newest_facts(self, limit: int) -> list[Memory]:
        """The live facts that were made last."""
        day = "substr(json_extract(meta, '$.created'), 1, 10)"
        newest = f"SELECT id FROM memories WHERE {_LIVE_FACT} ORDER BY {day} DESC, path LIMIT ?"
        return self._select(f"id IN ({newest})", [limit])

    def count_facts(self) -> int:
        return int(self._column(f"SELECT count(*) FROM memories WHERE {_LIVE_FACT}")[0])

    def active_facts(self) -> list[Memory]:
        return self._select(_ACTIVE_FACT)

    def team_facts(self) -> list[Memory]:
        """Of a joined store, the muted ones too."""
        return self._select(_OF_TEAM)

    def team_digest(self) -> str:
        (digests,) = self._column(f"SELECT group_concat(digest || status) FROM memories WHERE {_OF_TEAM}")
        return digest((digests or "").encode())

    def team_sizes(self, width: int) -> dict[int, int]:
        """By row number, about how many bytes each team fact takes when `width` characters of its body are served."""
        served = "CAST(name || iif(instr(body, description), '', description) || substr(body, 1, ?) || meta AS BLOB)"
        return dict(self.query(f"SELECT id, length({served}) FROM memories WHERE {_OF_TEAM}", [width]))

    def facts_with_ttl(self) -> list[Memory]:
        return self._select(f"""{_ACTIVE_FACT} AND instr(meta, '"ttl_days"')""")

    def disputed_facts(self) -> list[Memory]:
        return self._select("kind = 'fact' AND status = 'disputed'")

    def retired(self) -> list[Memory]:
        return self._select("status = 'retired'")

    def logged_entries(self) -> list[Memory]:
        """The lines that finchmem wrote into daily logs."""
        return self._select("""kind = 'note' AND instr(meta, '"_logged"')""")

    def facts_holding(self, texts: Sequence[str], retired: bool = False) -> list[Memory]:
        """The facts whose body has one of these texts, letter for letter; the retired ones too if asked."""
        facts = "kind = 'fact'" if retired else _LIVE_FACT
        return self._select(f"{facts} AND ({' OR '.join(['instr(body, ?)'] * len(texts)) or '0'})", texts)

    def facts_linked_as(self, name: str, spaces: Spaces) -> list[Memory]:
        """The live facts that `[[name]]` means."""
        folded, (within, named) = fold(name), scope(spaces)
        where = f"(folded_name = ? OR folded_stem = ?) AND {_LIVE_FACT} AND {within}"
        return self._select(where, [folded, folded.removesuffix(".md"), *named])

    def facts_that_may_link(self, names: Collection[str], spaces: Spaces, limit: int) -> list[Memory]:
        """Live facts that have a wiki link, and one of these folded names somewhere."""
        within, named = scope(spaces)
        where = (
            "id IN (SELECT id FROM memories INDEXED BY memories_with_links"
            f" WHERE instr(body, '[[') AND {_LIVE_FACT} AND {within}"
            " AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lower(body), value)) LIMIT ?)"
        )
        return self._select(where, [*named, json.dumps(sorted(names)), limit])

    def start_order(self, space: str | None, today: date, log_days: int) -> list[tuple[int, int]]:
        """The row number and tier of each memory that a session may start with, the most needed first."""
        from finchmem.store.cache.cues import query_cues

        return query_cues(self, _START_ORDER, [space, today.isoformat(), f"-{log_days} days"])

    def by_row(self, numbers: Collection[int]) -> dict[int, Memory]:
        select = f"SELECT {MEMORY_COLUMNS}, id FROM memories m WHERE id IN ({', '.join('?' * len(numbers))})"
        return {row[-1]: memory_from(row) for row in self.query(select, list(numbers))}

    # A few columns of many memories, which is several times quicker.

    def spaces(self) -> list[str]:
        return self._column("SELECT DISTINCT space FROM memories WHERE space IS NOT NULL")

    def headings(self) -> list[Heading]:
        """Of every live fact."""
        select = f"SELECT {', '.join(Heading._fields)} FROM memories WHERE {_LIVE_FACT} ORDER BY path"
        return list(map(Heading._make, self.query(select)))

    def dated_facts(self) -> list[Dated]:
        """Of every fact, the retired ones too."""
        rows = self.query("SELECT id, path, type, status, written FROM memories WHERE kind = 'fact' ORDER BY +path")
        return [Dated._make((*row[:4], row[4] and date.fromisoformat(row[4]))) for row in rows]

    def folded_names(self) -> dict[str, str]:
        """By each fact's path."""
        return dict(self.query("SELECT path, folded_name FROM memories WHERE kind = 'fact'"))

    def openings(self, characters: int) -> dict[str, str]:
        """The start of each fact's statement, by its path."""
        return dict(self.query("SELECT path, substr(text, 1, ?) FROM memories WHERE kind = 'fact'", [characters]))

    def sound_wordings(self) -> list[Wording]:
        """Of the active facts that can be parsed and hold no secret."""
        source = f"memories JOIN files USING (path) WHERE {_ACTIVE_FACT} AND NOT secret AND problem IS NULL"
        return list(map(Wording._make, self.query(f"SELECT {', '.join(Wording._fields)} FROM {source} ORDER BY path")))

    def passages(self, characters: int, spaces: Spaces) -> list[Passage]:
        """Of every memory that is not retired, in whatever space."""
        within, named = scope(spaces)
        rows = self.query(
            f"SELECT path, line, description, json_extract(meta, '$.trigger'), substr(body, 1, ?), {within}"
            " FROM memories WHERE status != 'retired' ORDER BY path, line",
            [characters, *named],
        )
        return list(map(Passage._make, rows))

    def paths_of_types(self, *types: str) -> set[str]:
        where = f"kind = 'fact' AND type IN ({', '.join('?' * len(types))})"
        return set(self._column(f"SELECT path FROM memories WHERE {where}", types))

    def paths_of_possible_lists(self) -> set[str]:
        """The facts of several lines that may link other files."""
        where = "kind = 'fact' AND instr(text, char(10)) AND (instr(text, '.md') OR instr(text, '[['))"
        return set(self._column(f"SELECT path FROM memories WHERE {where}"))

    def paths_by_space(self, general: bool) -> list[tuple[str | None, str]]:
        """Each space with its live facts and the pages that hold its notes. `general` memory too, if asked.

        An instruction file counts even if it holds no note, as when it is all headings and blocks of commands.
        """
        return self.query(
            "SELECT DISTINCT space, path FROM memories WHERE status != 'retired' AND (? OR space IS NOT NULL)"
            " AND (kind = 'fact' OR ? OR path IN (SELECT path FROM files WHERE role IN ('index', 'space')))"
            " UNION SELECT NULL, path FROM files"
            " WHERE ? AND problem IS NULL AND path NOT IN (SELECT path FROM memories)",
            [general, self._layout.foreign, self._layout.foreign],
        )

    # Files.

    def files(self, *roles: str) -> list[StoredFile]:
        if roles not in self._files:
            where = f"role IN ({', '.join('?' * len(roles))})" if roles else "1"
            rows = self.query(f"SELECT {', '.join(StoredFile._fields)} FROM files WHERE {where} ORDER BY path", roles)
            self._files[roles] = list(map(StoredFile._make, rows))
        return list(self._files[roles])

    def paths_in_role(self, role: str) -> list[str]:
        """Quicker than `files`, for a hook."""
        return self._column("SELECT path FROM files WHERE role = ? ORDER BY path", [role])

    def files_at(self, paths: Iterable[str]) -> list[StoredFile]:
        select = f"SELECT {', '.join(StoredFile._fields)} FROM files WHERE path = ?"
        return [StoredFile._make(row) for path in paths for row in self.query(select, [path])]

    def files_with_problems(self, of_team: bool = False) -> list[StoredFile]:
        where = "problem IS NOT NULL" + f" AND {_OF_TEAM}" * of_team
        select = f"SELECT {', '.join(StoredFile._fields)} FROM files WHERE {where} ORDER BY path"
        return list(map(StoredFile._make, self.query(select)))

    def roles(self) -> dict[str, str]:
        """Of each file outside the archive."""
        return dict(self.query("SELECT path, role FROM files WHERE role != 'archive'"))

    def totals(self, archive: bool = False) -> Totals:
        select = "SELECT count(*), ifnull(sum(size), 0), ifnull(max(mtime), 0) FROM files WHERE ? OR role != 'archive'"
        return Totals._make(self.query(select, [archive])[0])

    def files_digest(self, role: str | None = None) -> str:
        """Changes with the name, bytes or readability of any file, or of any in this role."""
        select = "SELECT group_concat(path || digest || ifnull(problem, ''), char(10)) FROM files"
        (files,) = self._column(f"{select} WHERE ?1 IS NULL OR role = ?1", [role])
        return digest((files or "").encode())

    # Values that others derive, kept here so that they are computed once.

    def derive(self, key: str, paths: Iterable[str], compute: Callable[[str], Any]) -> dict[str, Any]:
        """A JSON value for each file, computed once and kept until that file's bytes change."""
        wanted = list(paths)
        if len(wanted) < 5000:
            select = "SELECT path, value FROM derived WHERE path IN (SELECT value FROM json_each(?)) AND key = ?"
            known = dict(self.query(select, [json.dumps(wanted), key]))
        else:
            known = dict(self.query("SELECT path, value FROM derived WHERE key = ?", [key]))
        missing = [path for path in wanted if path not in known]
        if missing:
            select = "SELECT path, digest FROM files WHERE path IN (SELECT value FROM json_each(?))"
            digests = dict(self.query(select, [json.dumps(missing)]))
            fresh = {path: json.dumps(compute(path)) for path in progress.track(missing, "Checking")}
            # Another process may have indexed a newer version meanwhile, which this value does not describe.
            keep = "INSERT OR REPLACE INTO derived SELECT path, ?, ? FROM files WHERE path = ? AND digest = ?"
            self.write(keep, [(key, value, path, digests.get(path)) for path, value in fresh.items()])
            known |= fresh
        return dict(zip(wanted, json.loads(f"[{','.join(known[path] for path in wanted)}]"), strict=True))

    def drop_derived(self, key: str, paths: Iterable[str]) -> None:
        self.write("DELETE FROM derived WHERE path = ? AND key = ?", [(path, key) for path in paths])

    def kept(self, key: str) -> dict[str, Any]:
        """A value derived from the whole store. No change drops it, so it must say what it was made from."""
        values = self._column("SELECT value FROM derived WHERE path = '' AND key = ?", [key])
        return dict(json.loads(values[0])) if values else {}

    def keep(self, key: str, value: dict[str, Any]) -> None:
        self.write("INSERT OR REPLACE INTO derived VALUES ('', ?, ?)", [(key, json.dumps(value))])

    def _select(self, where: str, parameters: Sequence[object] = ()) -> list[Memory]:
        rows = self.query(f"SELECT {MEMORY_COLUMNS} FROM memories m WHERE {where} ORDER BY path, line", parameters)
        return [memory_from(row) for row in rows]

    def _column(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        return [value for (value,) in self.query(sql, parameters)]
