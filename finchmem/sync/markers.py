"""Files in which a plain git merge left conflict markers get the merge that sync would have made."""

import contextlib
import re
from datetime import date

from finchmem.store.facts import has_conflict_markers
from finchmem.store.layout import Layout
from finchmem.sync.merging import merge_stores
from finchmem.sync.paths import Files
from finchmem.text import markdown
from finchmem.text.encoding import decode
from finchmem.text.plain import lines_of

_MARKER = re.compile(r"(<{7}|\|{7}|>{7})(?: .*)?\r?\n?|(={7})\r?\n?")
_BASE, _OURS, _THEIRS = range(3)
_DEEPEST = 5  # markers that were committed can be wrapped in others by a later merge


def without_markers(layout: Layout, files: Files, today: date, bases: Files | None = None) -> Files:
    """`bases` holds what git knows a conflicted file to have been before."""
    for _ in range(_DEEPEST):
        split = {path: sides for path, data in files.items() if (sides := _sides(data, path in (bases or {})))}
        if not split:
            break
        # Where git kept no base, lines beside the markers stand in for a page's. A fact is better off with none.
        base = {path: sides[_BASE] for path, sides in split.items() if layout.role(path) != "fact"}
        base |= {path: data for path, data in (bases or {}).items() if path in split}
        rest = {path: data for path, data in files.items() if path not in split}
        ours, theirs = ({path: sides[side] for path, sides in split.items()} for side in (_OURS, _THEIRS))
        files = merge_stores(layout, rest | base, rest | ours, rest | theirs, today)
    return files


def _sides(data: bytes, unmerged: bool) -> list[bytes] | None:
    """The base, ours and theirs. Markers that stand only in fenced code are a note about git, unless git says not."""
    if b"<<<<<<< " in data:
        with contextlib.suppress(ValueError):
            text, encoding = decode(data)
            real = unmerged or any(
                line.raw.startswith("<<<<<<< ") for line in markdown.read(text) if line.kind != "code"
            )
            if real and has_conflict_markers(text) and (sides := _split(text)):
                return [encoding.encode(side) for side in sides]
    return None


def _split(text: str) -> list[str] | None:
    sides: list[list[str]] = [[], [], []]
    within, depth = None, 0
    for line in lines_of(text):
        marker = (match[1] or match[2])[0] if (match := _MARKER.fullmatch(line)) else ""
        depth += marker == "<"
        if marker and depth == 1:
            within = {"<": _OURS, "|": _BASE, "=": _THEIRS, ">": None}[marker]
        else:
            for side in range(3) if within is None else [within]:
                sides[side].append(line)
        depth -= marker == ">" and depth > 0
    return None if depth else ["".join(lines) for lines in sides]
