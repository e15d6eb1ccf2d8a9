"""How often and how lately each fact was served. Counted in local state, so that reading never dirties the store."""

import contextlib
import json
import os
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from finchmem.clock import day_of
from finchmem.store.bookkeeping import every_file, own_file
from finchmem.store.files import replace_file
from finchmem.store.memory import Memory
from finchmem.store.state import USES
from finchmem.store.store import Store

_FOLD_ABOVE_BYTES = 1 << 20


class Use(NamedTuple):
    uses: int = 0
    weak: int = 0  # times that it matched, but too weakly to be served
    last: date = date.min  # of a real use


def note_use(store: Store, used: Iterable[Memory], weak: Iterable[Memory] = ()) -> None:
    """Append without the lock: a prompt must not wait for a writer, and a lost count does no harm."""
    counts = {fact.key: Use(weak=1) for fact in weak if fact.kind == "fact"}
    counts |= {fact.key: Use(1, 0, store.today) for fact in used if fact.kind == "fact"}
    if counts:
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
