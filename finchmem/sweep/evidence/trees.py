"""Drawings of a folder tree, in which a line's path is only whole with the lines above it."""

import re
from collections.abc import Iterable, Iterator

from finchmem.text import markdown

_ENTRY = re.compile(r"([\s│|├└─┣┗┃━`+\\-]{0,200}+)([\w.@\[(][\w.@+\[\]()/-]{0,200}+)(?:$|\s+(?=[^\w\s])|\s\s)")
_BRANCH = re.compile(r"[├└┣┗]|[|`+\\]--")


def drawn_paths(lines: Iterable[markdown.Line]) -> Iterator[tuple[int, str]]:
    """Each line's number with its path, both with the tree's top and without, since that may be the repository."""
    above: list[tuple[int, str]] = []  # the column and name of each folder that is open
    for line in lines:
        if line.kind != "code":
            above = []
        elif entry := _ENTRY.match(line.shown):
            column, name, is_branch = len(entry[1]), entry[2], _BRANCH.search(entry[1])
            above = [(start, folder) for start, folder in above if start < column]
            folders = [folder.removeprefix("./").rstrip("/") for _, folder in above if folder.strip("./")]
            is_inside = not any(".." in part for part in (*folders, name))
            if is_inside and (is_branch or all(folder.endswith("/") for _, folder in above)):
                yield from ((line.number, "/".join([*part, name])) for part in (folders, folders[1:]) if part)
            above.append((column, name))
