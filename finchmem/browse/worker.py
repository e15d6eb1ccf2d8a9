"""A thread that works on the store, so that no key waits for a disk, a lock or git."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from finchmem.operations.place import Place

T = TypeVar("T")


class Worker:
    """Work is done in the order in which it was given."""

    def __init__(self, open_place: Callable[[], Place]) -> None:
        self._open_place = open_place
        self._place: Place | None = None
        self._thread = ThreadPoolExecutor(1, "store")

    def run(self, work: Callable[[Place], T], *, fresh: bool = False) -> asyncio.Future[T]:
        """With `fresh`, the files and the clock are read again first."""

        def in_thread() -> T:
            if fresh:
                self._release()
            self._place = self._place or self._open_place()
            return work(self._place)

        # Shielded, since a change that the user ordered is made even if they quit before its turn.
        return asyncio.shield(asyncio.wrap_future(self._thread.submit(in_thread)))

    def finish(self) -> None:
        self._thread.submit(self._release)
        self._thread.shutdown()

    def _release(self) -> None:
        if self._place:
            self._place.store.cache.close()
        self._place = None
