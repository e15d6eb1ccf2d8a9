"""What travels under `.finchmem/`: rejections and use counts. Each machine writes its own files, so none conflict."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from finchmem.store.layout import BOOKKEEPING
from finchmem.store.store import Store

if TYPE_CHECKING:
    from finchmem.store.changes import Changes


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
    lines = (line.split() for _, text in every_file(store, "rejected") for line in text.splitlines())
    return {words[0] for words in lines if words}


def add_rejections(changes: "Changes", keys: Iterable[str]) -> None:
    path = own_file(changes.store, "rejected")
    if lines := "".join(f"{key} {changes.store.today}\n" for key in keys):
        changes.write(path, changes.read(path) + lines)
