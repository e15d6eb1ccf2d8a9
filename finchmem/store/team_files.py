"""The files of a team store, which a stranger may have written: which are read, and what is taken from one.

Hooks import this module, so it stays light.
"""

import os
import re
from pathlib import Path

from finchmem.errors import UsageError
from finchmem.store.files import read_bytes
from finchmem.store.memory import LESSON_FIELDS, Memory
from finchmem.text.encoding import decode

MAX_FILES = 1000
MAX_BYTES = 32 * 1024  # of one file
_MAX_ENTRIES = 5000  # of any kind, in all its folders
_NOT_FACTS = ("readme.md", "memory.md", "user.md", "memory")  # the last three are a personal store's

# The frontmatter that is shared, and that is read back. The rest would speak for the user (`source`, `quote`), name a
# project of theirs (`space`), pass for a fact of theirs (`id`) or rank above them (`salience`).
SHARED_KEYS = (
    *("author", "created", "updated", "tags", "paths", "commands", "pinned", "guard", "ttl_days"),
    *LESSON_FIELDS,
)
_CONFLICT_MARKER = r"(?m)^(?:<{7}|>{7}|\|{7})(?: |\r?$)"
_PLAIN_NAME = r"\w[\w.-]{0,79}"


def is_for_facts(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _NOT_FACTS


def list_files(team: Path) -> list[tuple[str, int, int, int]]:
    """Its Markdown files and links, as `Layout.scan` gives them. It stops early in a folder that is far too full."""
    files, pending, seen = [], [""], 0
    while pending and seen < _MAX_ENTRIES:
        prefix = pending.pop()
        try:
            with os.scandir(team / prefix) as entries:
                for entry, _ in zip(entries, range(_MAX_ENTRIES - seen), strict=False):
                    seen += 1
                    if not is_for_facts(entry.name):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(f"{prefix}{entry.name}/")
                    elif entry.name.lower().endswith(".md"):
                        stat = entry.stat(follow_symlinks=False)
                        files.append((prefix + entry.name, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size))
        except OSError:  # a checkout is changing it, or it cannot be listed: neither may stop a hook
            continue
    return sorted(files)


def read_whole(file: str | Path) -> bytes:
    """Raises ValueError for a file that must not be read at all. Both sides of a conflict would mislead."""
    if os.lstat(file).st_size > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES >> 10} KB")
    data = read_bytes(file)
    text = decode(data)[0]
    if "\r" in text and "\n" not in text:
        raise ValueError("its lines end with CR alone")
    if re.search(_CONFLICT_MARKER, text):
        raise ValueError("it holds a git conflict marker")
    return data


def check_size(name: str, text: str) -> None:
    if len(text.encode()) > MAX_BYTES:
        raise UsageError(f"A team file holds at most {MAX_BYTES >> 10} KB. Shorten {name}, or split it.")


def as_the_teams(fact: Memory) -> Memory:
    """The fact without whatever its file claims beyond that."""
    from finchmem.store.formats.naming import slug

    meta = {key: value for key, value in fact.meta.items() if key in SHARED_KEYS or key[0] == "_"}
    # The name stands in the capsule's label, where a sentence could pass for finchmem's own words.
    name = fact.name if re.fullmatch(_PLAIN_NAME, fact.name) else slug(fact.path.rpartition("/")[2][:-3])
    kind = "fact" if fact.type == "identity" else fact.type  # nobody else says who the user is
    return fact._replace(name=name, type=kind, space=None, meta=meta | {"type": kind, "source": "team"})
