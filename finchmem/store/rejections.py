"""Reading the user's rejections. The cache needs them too: one may say that a doubtful match is no secret."""

import contextlib
import os
from collections.abc import Iterable
from typing import NamedTuple

from finchmem.store.files import read_bytes
from finchmem.store.layout import BOOKKEEPING, Layout

TAKEN_BACK = "taken-back"  # a line here cancels one line of a machine's rejections, which only that machine edits


class RejectionLine(NamedTuple):
    machine: str
    key: str
    day: str
    turn: str  # tells a rejection from the same one, taken back on the same day

    def __str__(self) -> str:
        return " ".join(self).rstrip()


def rejections_in(files: Iterable[tuple[str, str]]) -> list[RejectionLine]:
    """The rejections that were not taken back, given the path and text of each bookkeeping file."""
    lines, cancelled = [], set[str]()
    for path, text in files:
        folder, _, name = path.removeprefix(f"{BOOKKEEPING}/").partition("/")
        if folder == TAKEN_BACK:
            cancelled.update(line.strip() for line in text.splitlines())
        elif folder == "rejected":
            rows = filter(None, map(str.split, text.splitlines()))
            lines += [RejectionLine(name.removesuffix(".txt"), *[*row, "", ""][:3]) for row in rows]
    return [line for line in lines if str(line) not in cancelled] if cancelled else lines


def rejected_keys(layout: Layout) -> set[str]:
    texts = []
    for path, file in _files(layout).items():
        with contextlib.suppress(OSError, ValueError):
            texts.append((path, read_bytes(file.path).decode("utf-8", "replace")))
    return {line.key for line in rejections_in(texts)}


def rejections_version(layout: Layout) -> bytes:
    """Differs whenever they may have changed, and opens no file."""
    stats = []
    for path, file in _files(layout).items():
        with contextlib.suppress(OSError):
            stats.append((path, file.stat().st_mtime_ns, file.stat().st_size))
    return ascii(sorted(stats)).encode()


def _files(layout: Layout) -> dict[str, os.DirEntry[str]]:
    """No link is followed, since a store may come from elsewhere."""
    top = os.path.join(layout.bookkeeping_in or layout.root, BOOKKEEPING)
    found: dict[str, os.DirEntry[str]] = {}
    for name in ("rejected", TAKEN_BACK):
        folder = os.path.join(top, name)
        if os.path.isdir(folder) and not os.path.islink(top) and not os.path.islink(folder):
            with contextlib.suppress(OSError), os.scandir(folder) as entries:
                files = (each for each in entries if each.name.endswith(".txt") and each.is_file(follow_symlinks=False))
                found |= {f"{BOOKKEEPING}/{name}/{file.name}": file for file in files}
    return found
