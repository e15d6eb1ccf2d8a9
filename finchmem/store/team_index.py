"""Bringing a checkout's team facts into the cache that it shares with the user's own."""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from finchmem.config import read_toml
from finchmem.errors import FinchmemError
from finchmem.store import team_files
from finchmem.store.cache import indexing
from finchmem.store.formats.facts import read_fact
from finchmem.store.layout import POLICY_FILE, Layout, Listing, storable
from finchmem.store.memory import TEAM_PREFIX, Memory
from finchmem.store.rejections import rejected_keys
from finchmem.text.encoding import decode
from finchmem.text.invisible import without_invisible
from finchmem.text.plain import digest, fingerprint
from finchmem.text.secrets import redact

BEYOND_THE_LIMIT = f"only the {team_files.MAX_FILES:,} files before it are read"


class TeamFile(NamedTuple):
    digest: str = ""
    fact: Memory | None = None
    problem: str | None = None  # why it has no fact


def mute_key(text: str) -> str:
    """A muting is kept as a rejection of the wording, so a fact that the team rewrites is heard again."""
    return fingerprint("muted team fact", text)


def read_team_file(team: Path, name: str) -> TeamFile:
    """A broken file gives no fact at all, since half of a rule would mislead."""
    try:
        data = team_files.read_whole(team / name)
    except (OSError, ValueError) as error:
        return TeamFile(problem=indexing.cause_of(error))
    path, mark, text = TEAM_PREFIX + storable(name), digest(data), decode(data)[0]
    fact = read_fact(path, text, mark)
    if problem := fact.meta.get("_problem"):
        return TeamFile(mark, problem=problem)
    if (safe := redact(without_invisible(text))) != text:
        fact = read_fact(path, safe, mark)
    return TeamFile(mark, team_files.as_the_teams(fact) if fact.text else None)


def marker_problem(team: Path) -> str | None:
    """`finchmem.toml` marks the folder, and sets nothing. All the same, the team should hear that it is broken."""
    try:
        team_files.read_whole(team / POLICY_FILE)
        version = read_toml(team / POLICY_FILE).get("format", 1)
    except (OSError, ValueError) as error:
        return indexing.cause_of(error)
    except FinchmemError:
        return "it is not valid TOML"
    return None if version == 1 else "it asks for a store format that this finchmem does not know"


def index_team(db: sqlite3.Connection, layout: Layout, before: Listing, files: Listing, started: int) -> Listing:
    """As `index_folder`, for a listing of `JoinedLayout.scan`. Where its first entry differs, all are read again."""
    team, last = layout.top(TEAM_PREFIX) / TEAM_PREFIX, team_files.MAX_FILES
    read, beyond = files[1 : last + 1], files[last + 1 :]
    kept = set(read).intersection(before[: last + 1]) if before[:1] == files[:1] else set()
    for name, *_ in set(before[: last + 2]) - kept:
        indexing.drop_file(db, TEAM_PREFIX + storable(name))
    changed, rejected = [entry for entry in read if entry not in kept], rejected_keys(layout)
    for entry in changed:
        found = read_team_file(team, entry[0])
        if (fact := found.fact) and mute_key(fact.text) in rejected:
            found = found._replace(fact=fact._replace(status="retired", meta=fact.meta | {"_muted": True}))
        _insert(db, entry, found)
    if beyond:
        _insert(db, beyond[0], TeamFile(problem=BEYOND_THE_LIMIT))
    if problem := marker_problem(team):
        _insert(db, (POLICY_FILE, 0, 0, 0), TeamFile(problem=problem))
    return indexing.with_racy_marked(files, changed, started)


def _insert(db: sqlite3.Connection, entry: tuple[str, int, int, int], found: TeamFile) -> None:
    name, mtime, _, size = entry
    path = TEAM_PREFIX + storable(name)
    indexing.drop_file(db, path)  # two names that are not UTF-8 can be stored as one
    row = [path, "fact", found.digest, size, mtime // 1_000_000_000, found.problem, False]
    db.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    if found.fact:
        indexing.insert_memory(db, found.fact)
