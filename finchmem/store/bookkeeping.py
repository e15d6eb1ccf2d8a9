"""Rejections and use counts, which travel under `.finchmem/`. Each machine writes its own files, so none conflict.

Use is counted in local state until a sync publishes it, so that reading never dirties the store.
"""

import contextlib
import itertools
import json
import os
from collections.abc import Iterable, Iterator
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from finchmem.clock import day_of
from finchmem.store.files import replace_file
from finchmem.store.layout import BOOKKEEPING
from finchmem.store.memory import Memory
from finchmem.store.rejections import TAKEN_BACK, RejectionLine, rejections_in
from finchmem.store.state import USES
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint

if TYPE_CHECKING:
    from finchmem.store.writing.changes import Changes


PURGES = "purged"
_FOLD_ABOVE_BYTES = 1 << 20


def own_file(store: Store, folder: str) -> str:
    return f"{BOOKKEEPING}/{folder}/{store.machine}.txt"


def every_file(store: Store, folder: str) -> Iterator[tuple[str, str]]:
    """The path and text of each machine's file."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        for name in sorted(os.listdir(store.layout.file(f"{BOOKKEEPING}/{folder}"))):
            if name.endswith(".txt"):
                path = f"{BOOKKEEPING}/{folder}/{name}"
                yield path, store.read(path)


def purge_key(identity: object) -> str:
    """What stands for a fact's id, or else its path, in a tombstone."""
    return fingerprint("id", str(identity))


def rejections(store: Store) -> set[str]:
    """The fingerprints of proposals that were rejected, and of findings that were settled, on any machine."""
    return {line.key for line in standing_rejections(store)}


def standing_rejections(store: Store) -> list[RejectionLine]:
    return rejections_in([*every_file(store, "rejected"), *every_file(store, TAKEN_BACK)])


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


class Use(NamedTuple):
    uses: int = 0
    weak: int = 0  # times that it matched, but too weakly to be served
    last: date = date.min  # of a real use


def note_use(store: Store, used: Iterable[Memory], weak: Iterable[Memory] = ()) -> None:
    """Append without the lock: a prompt must not wait for a writer, and a lost count does no harm."""
    counts = {fact.key: Use(weak=1) for fact in weak if fact.kind == "fact" and not fact.of_team}
    counts |= {fact.key: Use(1, 0, store.today) for fact in used if fact.kind == "fact" and not fact.of_team}
    if counts and not store.layout.team:  # one person's use says nothing about a team's fact
        with contextlib.suppress(OSError):
            descriptor = os.open(USES.prepared(store), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
            with os.fdopen(descriptor, "wb") as stream:
                stream.write(_render(counts))


def read_usage(store: Store) -> dict[str, Use]:
    """Use on every machine, by `Memory.key`."""
    totals = _own_totals(store)
    for path, text in every_file(store, "usage"):
        if path != own_file(store, "usage"):
            _add_lines(text, totals)
    return totals


def usage_to_publish(store: Store) -> tuple[str, bytes]:
    """This machine's file of use counts and what it should hold, for `sync`. Empty if nothing was ever used."""
    return own_file(store, "usage"), _render(_own_totals(store))


def _own_totals(store: Store) -> dict[str, Use]:
    """The local counts are cumulative, and the published ones an earlier copy of them, so the larger one is right."""
    file = USES.path(store)
    data = file.read_bytes() if file.exists() else b""
    local = _add_lines(data.decode("utf-8", "replace"), {})
    if len(data) > _FOLD_ABOVE_BYTES and data.count(b"\n") > 2 * len(local):
        replace_file(file, _render(local))
    for key, published in _add_lines(store.read(own_file(store, "usage")), {}).items():
        local[key] = Use._make(map(max, published, local.get(key, Use())))
    return local


def _render(counts: dict[str, Use]) -> bytes:
    rows = ([key, use.uses, use.weak, use.last.isoformat()] for key, use in sorted(counts.items()))
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def _add_lines(text: str, totals: dict[str, Use]) -> dict[str, Use]:
    for line in text.split("\n"):
        with contextlib.suppress(ValueError, TypeError, OverflowError, RecursionError):
            key, uses, weak, last = json.loads(line)[:4]
            so_far = totals.get(key, Use())
            latest = max(so_far.last, day_of(last) or date.min)
            totals[key] = Use(so_far.uses + max(0, int(uses)), so_far.weak + max(0, int(weak)), latest)
    return totals
