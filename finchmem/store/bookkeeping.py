"""What travels under `.finchmem/`: rejections and use counts. Each machine writes its own files, so none conflict."""

import contextlib
import itertools
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from finchmem.store.layout import BOOKKEEPING
from finchmem.store.store import Store

if TYPE_CHECKING:
    from finchmem.store.changes import Changes


TAKEN_BACK = "taken-back"  # a line here cancels one line of a machine's rejections, which only that machine edits


class RejectionLine(NamedTuple):
    machine: str
    key: str
    day: str
    turn: str  # tells a rejection from the same one, taken back on the same day

    def __str__(self) -> str:
        return " ".join(self).rstrip()


def own_file(store: Store, folder: str) -> str:
    return f"{BOOKKEEPING}/{folder}/{store.machine}.txt"


def every_file(store: Store, folder: str) -> Iterator[tuple[str, str]]:
    """The path and text of each machine's file."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        for name in sorted(os.listdir(store.layout.file(f"{BOOKKEEPING}/{folder}"))):
            if name.endswith(".txt"):
                path = f"{BOOKKEEPING}/{folder}/{name}"
                yield path, store.read(path)


def rejections(store: Store) -> set[str]:
    """The fingerprints of proposals that were rejected, and of findings that were settled, on any machine."""
    return {line.key for line in standing_rejections(store)}


def standing_rejections(store: Store) -> list[RejectionLine]:
    return rejections_in([*every_file(store, "rejected"), *every_file(store, TAKEN_BACK)])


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


def add_rejections(changes: "Changes", keys: Iterable[str]) -> None:
    if not (keys := list(keys)):
        return
    store, path = changes.store, own_file(changes.store, "rejected")
    earlier = set(changes.read(path).splitlines())

    def line_for(key: str) -> str:
        forms = (f"{key} {store.today}" + (f" {turn}" if turn > 1 else "") for turn in itertools.count(1))
        return next(form for form in forms if form not in earlier)

    changes.write(path, changes.read(path) + "".join(f"{line_for(key)}\n" for key in keys))


def take_back_rejections(changes: "Changes", keys: set[str]) -> None:
    path = own_file(changes.store, TAKEN_BACK)
    if lines := "".join(f"{line}\n" for line in standing_rejections(changes.store) if line.key in keys):
        changes.write(path, changes.read(path) + lines)
