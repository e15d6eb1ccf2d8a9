"""What is taken from a team file, and what is not. A stranger may have written it."""

import os
import re
import sqlite3
from typing import NamedTuple

from finchmem.store import indexing
from finchmem.store.facts import read_fact, stem_of
from finchmem.store.files import read_bytes
from finchmem.store.layout import Layout, Listing, storable
from finchmem.store.memory import LESSON_FIELDS, TEAM_FILE_BYTES, TEAM_FILES, TEAM_PREFIX, Memory
from finchmem.store.naming import slug
from finchmem.store.rejections import rejected_keys
from finchmem.text.encoding import decode
from finchmem.text.invisible import without_invisible
from finchmem.text.plain import digest, fingerprint
from finchmem.text.secrets import redact

# The frontmatter that is shared, and that is read back. The rest would speak for the user (`source`, `quote`), name a
# project of theirs (`space`), pass for a fact of theirs (`id`) or rank above them (`salience`).
SHARED_KEYS = (
    *("author", "created", "updated", "tags", "paths", "commands", "pinned", "guard", "ttl_days"),
    *LESSON_FIELDS,
)
_DERIVED_KEYS = ("_records", "_reviewed")
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7}|\|{7})(?: |\r?$)", re.MULTILINE)
_PLAIN_NAME = re.compile(r"\w[\w.-]{0,79}")


class TeamFile(NamedTuple):
    digest: str
    fact: Memory | None = None
    problem: str | None = None  # why it has no fact


def mute_key(fact: Memory) -> str:
    """A muting is kept as a rejection of the wording, so a fact that the team rewrites is heard again."""
    return fingerprint("muted team fact", fact.text)


def read_team_file(team: Layout, name: str) -> TeamFile:
    """A broken file gives no fact at all: half of a rule, or both sides of a conflict, would mislead."""
    try:
        file = os.path.join(team.root, name)
        if os.lstat(file).st_size > TEAM_FILE_BYTES:
            return TeamFile("", problem=f"it is larger than {TEAM_FILE_BYTES >> 10} KB")
        data = read_bytes(file)
        text = decode(data)[0]
    except OSError as error:
        return TeamFile("", problem=f"it cannot be opened ({error.strerror})")
    except ValueError as error:
        return TeamFile("", problem=str(error))
    path, mark = TEAM_PREFIX + storable(name), digest(data)
    if _CONFLICT_MARKER.search(text):
        return TeamFile(mark, problem="it holds a git conflict marker")
    fact = read_fact(path, text, mark)
    if problem := fact.meta.get("_problem"):
        return TeamFile(mark, problem=problem)
    if (safe := redact(without_invisible(text))) != text:
        fact = read_fact(path, safe, mark)
    return TeamFile(mark, _as_the_teams(fact) if fact.text else None)


def _as_the_teams(fact: Memory) -> Memory:
    meta = {key: fact.meta[key] for key in (*SHARED_KEYS, *_DERIVED_KEYS) if key in fact.meta}
    # The name stands in the capsule's label, where a sentence could pass for finchmem's own words.
    name = fact.name if _PLAIN_NAME.fullmatch(fact.name) else slug(stem_of(fact.path))
    kind = "fact" if fact.type == "identity" else fact.type  # nobody else says who the user is
    return fact._replace(name=name, type=kind, space=None, meta=meta | {"type": kind, "source": "team"})


def index_team(
    db: sqlite3.Connection, own: Layout, team: Layout, before: Listing, files: Listing, started: int
) -> Listing:
    """As `index_folder`, for a listing of `JoinedLayout.scan`, whose first entry stands for the user's rejections."""
    read, beyond = files[1 : TEAM_FILES + 1], files[TEAM_FILES + 1 :]
    kept = set(read).intersection(before[: TEAM_FILES + 1]) if before[:1] == files[:1] else set()
    for name, *_ in set(before[1 : TEAM_FILES + 2]) - kept:
        indexing._drop(db, TEAM_PREFIX + storable(name))
    changed, rejected = [entry for entry in read if entry not in kept], rejected_keys(own)
    for entry in changed:
        found = read_team_file(team, entry[0])
        if found.fact and mute_key(found.fact) in rejected:
            muted = found.fact._replace(status="retired", meta=found.fact.meta | {"_muted": True})
            found = found._replace(fact=muted)
        _insert(db, entry, found)
    if beyond:
        _insert(db, beyond[0], TeamFile("", problem=f"it and the files after it are beyond the first {TEAM_FILES}"))
    racy = {name for name, mtime, ctime, _ in changed if indexing._is_racy(mtime, ctime, started)}
    return [(entry[0], 0, 0, -1) if entry[0] in racy else entry for entry in files]


def _insert(db: sqlite3.Connection, entry: tuple[str, int, int, int], found: TeamFile) -> None:
    name, mtime, _, size = entry
    path = TEAM_PREFIX + storable(name)
    indexing._drop(db, path)  # two names that are not UTF-8 can be stored as one
    row = [path, "fact", found.digest, size, mtime // 1_000_000_000, found.problem, False]
    db.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    if found.fact:
        indexing._insert(db, found.fact)
