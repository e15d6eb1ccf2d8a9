"""Which files of the three sides are one fact, across a rename or a move to the archive."""

import contextlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from finchmem.store.layout import Layout
from finchmem.sync.facts import Version, version_of
from finchmem.sync.paths import Files, retired_from

Sides = tuple[Files, Files, Files]  # the base, then the two that changed it


class Match(NamedTuple):
    base: Version | None
    one: Version | None
    other: Version | None


def match_facts(layout: Layout, sides: Sides, paths: Iterable[str]) -> list[Match]:
    """The facts at these paths. A file that is not a fact on every side that has it is left out."""
    read = [versions for path in paths if (versions := _versions(layout, sides, path))]
    by_side = [[version for versions in read if (version := versions[side])] for side in range(3)]
    copied = {key for side in by_side for key, times in Counter(map(_identity, side)).items() if times > 1}
    base, one, other = (
        {f"at {v.path}" if _identity(v) in copied else _identity(v): v for v in side} for side in by_side
    )
    one, other = _followed(base, one), _followed(base, other)
    return [Match(base.get(key), one.get(key), other.get(key)) for key in sorted(base | one | other)]


def _versions(layout: Layout, sides: Sides, path: str) -> list[Version | None]:
    role = layout.role(path)
    if role in ("fact", "archive", "document"):
        with contextlib.suppress(ValueError):
            versions = [version_of(layout, path, files[path]) if path in files else None for files in sides]
            if role != "document" or all(files[path].startswith(b"---") for files in sides if path in files):
                return versions
    return []


def _identity(version: Version) -> str:
    if fact_id := version.fact.meta.get("id"):
        return f"id {fact_id}"
    origins = retired_from(version.fact) if version.retired else []
    return f"path {origins[-1] if origins else version.path}"


def _followed(base: dict[str, Version], side: dict[str, Version]) -> dict[str, Version]:
    """A fact that was renamed or given an id by hand keeps the key that it has in the base."""
    gone = {clue: key for key, version in base.items() if key not in side for clue in _clues(version)}
    followed = {key: version for key, version in side.items() if key in base}
    for key, version in side.items():
        if key not in base:
            former = (gone[clue] for clue in _clues(version) if clue in gone)
            free = (old for old in former if old not in followed and not (old[:3] == key[:3] == "id "))
            followed[next(free, key)] = version
    return followed


def _clues(version: Version) -> list[tuple[str, str]]:
    return [("path", version.path), ("name", version.fact.name), ("text", version.fact.text)]
