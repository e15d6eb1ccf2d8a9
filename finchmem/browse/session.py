"""One run of the browser: which tab is open, the changes ordered and their undoing, and following the store."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from finchmem.browse.tab import Done, Tab
from finchmem.errors import FinchmemError
from finchmem.operations import catalogue, history
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter
from finchmem.text.secrets import redact

T = TypeVar("T")
_TOP = object()
_REST = 0.05  # seconds on one item before its details are looked up
_WATCH_EVERY = 1.0
_WATCH_SHARE = 0.03  # of the time, at most: looking at a large store is not free


class Worker:
    """A thread that works on the store, in the order given, so that no key waits for a disk, a lock or git."""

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


class Step(NamedTuple):
    """One key's change, as `u` takes it back."""

    done: Done
    changes: list[int]  # in the journal
    tab: Tab[Any]
    item: Hashable


class Display(Protocol):
    def redraw(self) -> None: ...

    def crash(self, error: Exception) -> None: ...


class BrowserSession:
    def __init__(self, open_place: Callable[[], Place], tabs: Sequence[Tab[Any]], display: Display) -> None:
        self.tabs, self.tab = tabs, tabs[0]
        self.message, self.is_error = "", False
        self.projects: list[str] = []
        self.found: tuple[object, Any] = None, None  # an item, and what was looked up for it
        self.is_partial = False  # the list is only the start of the facts
        self.moved_at = 0.0  # when the row under the cursor last changed unasked
        self.tasks: set[asyncio.Task[None]] = set()
        self._redraw, self._crash = display.redraw, display.crash
        self._worker = Worker(open_place)
        self._reader = Worker(open_place)  # for details alone, so that no change waits for a long session's file
        self._loader = Worker(open_place)  # for a slow tab alone
        self._loading: asyncio.Task[None] | None = None
        self._may_go_on = asyncio.Event()  # that tab is loaded, or the user has left it
        self._read_at: object = None
        self._steps: list[Step] = []  # the worker's own, like the version
        self._version: object = None
        self._listing: asyncio.Task[None] | None = None
        self._last_change: asyncio.Task[None] | None = None
        self._turn = 0  # a list that was asked for in an earlier turn is out of date
        self._looking_at: object = None
        self._seek: Hashable = None  # where the cursor goes in the next list
        self._is_awaited = self._has_looked = False

    def say(self, message: str, *, is_error: bool = False) -> None:
        self.message, self.is_error = message, is_error
        self._redraw()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def reporting() -> None:
            try:
                await work
            except (FinchmemError, OSError) as error:
                self.say(message_of(error), is_error=True)
            except Exception as error:
                self._crash(error)

        task = asyncio.create_task(reporting())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    def finish(self) -> None:
        """Returns when every change that was ordered is written."""
        self._turn, self._looking_at = self._turn + 1, None
        for worker in (self._worker, self._reader, self._loader):
            worker.finish()

    # The list.

    async def open(self) -> None:
        """The first screen: the inbox, or the facts if nothing waits. The rest is read once that is drawn."""
        for tab in self.tabs[:2]:
            items, tab.total = await self._worker.run(tab.glance)
            tab.show(items)
            self.tab, self.is_partial = tab, len(items) < tab.total
            if items:
                return

    def switch(self, tab: Tab[Any], seek: Hashable = None) -> None:
        self.tab, self._seek = tab, seek
        self._may_go_on.set()
        self.refresh(awaited=seek is not None)

    def narrow(self, wanted: Filter) -> None:
        self.tab.wanted, self._seek = wanted, _TOP
        self.refresh(awaited=True)

    def refresh(self, *, awaited: bool = False) -> asyncio.Task[None]:
        """List the open tab again, after the changes ordered so far. `awaited` is for one that moves the cursor."""
        self._turn += 1
        self._is_awaited |= awaited
        if not self._listing or self._listing.done():
            self._listing = self.start(self._list())
        return self._listing

    async def listed(self, *, whole: bool = False) -> None:
        """Wait for a search or an undo, so that a key typed ahead acts on what the user expects."""
        if whole and self.is_partial:
            await self.refresh()
        elif self._listing and self._is_awaited:
            await self._listing

    async def _list(self) -> None:
        turn, items = None, None
        try:
            while turn != self._turn:
                tab, turn = self.tab, self._turn
                if tab.is_slow:
                    await self._load_apart(tab)
                items = await self._worker.run(partial(self._read, tab, turn))
        except (FinchmemError, OSError):
            tab.rows.show([])  # or the rows would seem to be what a bad filter found
            raise
        finally:
            seek, is_expected = self._seek, self._is_awaited
            self._seek, self._is_awaited = None, False
        before = tab.rows.current
        if self.is_partial and tab is self.tabs[1]:
            self.is_partial, seek = False, seek or (None if tab.rows.cursor else _TOP)
        tab.show(items or [])
        if seek is _TOP:
            tab.rows.go_to(0)
        elif seek is not None:
            tab.rows.find(seek)
        if not is_expected and before and tab.rows.current and tab.is_a_surprise(before, tab.rows.current):
            self.moved_at = time.monotonic()
        if tab.notes and not self.message:
            self.message, self.is_error = " ".join(tab.notes), False
        tab.notes, self._looking_at = [], None
        self._redraw()

    async def _load_apart(self, tab: Tab[Any]) -> None:
        """Returns early if the user opens another tab. The loading then goes on."""

        async def load() -> None:
            try:
                tab.total = await self._loader.run(tab.load, fresh=True)
            finally:
                self._loading = None
                self._may_go_on.set()

        await self._worker.run(lambda place: tab.is_stale and self._has_changed(place))  # after the ordered changes
        while tab is self.tab and (self._loading or tab.is_stale):
            if not self._loading:
                tab.is_stale, self._loading = False, self.start(load())
            self._may_go_on.clear()
            await self._may_go_on.wait()

    def _read(self, tab: Tab[Any], turn: int, place: Place) -> Sequence[Any]:
        if turn != self._turn:
            return []
        if tab.is_stale and not tab.is_slow:
            self._has_changed(place)
            tab.is_stale = False
            tab.total = tab.load(place)
        return tab.matching(place, tab.wanted)

    def look_up(self) -> None:
        """Fetch the details of the item under the cursor, once it rests there."""
        tab, item = self.tab, self.tab.rows.current

        def read(place: Place) -> Any:
            return tab.look_up(place, item) if item is self._looking_at else None

        async def after_a_rest() -> None:
            await asyncio.sleep(_REST)
            if item is self._looking_at:
                fresh, self._read_at = self._read_at != self._version, self._version
                found = await self._reader.run(read, fresh=fresh)
                if item is self._looking_at:
                    self.found = (tab, tab.identity(item)), found
                    self._redraw()

        if item is not None and item is not self._looking_at:
            self._looking_at = item
            self.start(after_a_rest())

    # Changes.

    def change(self, work: Callable[[Place], Done], leaving: Sequence[Any], failed: Callable[[], None]) -> None:
        tab, rows = self.tab, self.tab.rows
        first = next(map(tab.identity, rows.chosen), None)
        if leaving:
            gone = set(map(tab.identity, leaving))
            rows.show([item for item in rows.items if tab.identity(item) not in gone])

        def recorded(place: Place) -> Done:
            try:
                done, changes = history.recording(place, lambda: work(place))
            except (FinchmemError, OSError):
                failed()
                raise
            if changes or done.reverse:
                self._steps.append(Step(done, changes, tab, first))
            return done

        self._order(recorded)

    def undo(self) -> None:
        def take_back(place: Place) -> Done:
            if not self._steps:
                return Done("Nothing was changed here. `finchmem undo` reverses earlier changes.")
            step = self._steps.pop()
            history.undo_each(place, step.changes)
            if step.done.reverse:
                step.done.reverse(place)
            if step.tab is self.tab:
                self._seek = step.item
            return Done(f"Undid: {step.done.message}")

        self._order(take_back, awaited=True)

    async def all_went_well(self) -> bool:
        """Wait for the changes that are still being written. A refusal must be seen before the screen goes."""
        if self._last_change:
            await self._last_change
        return not self.is_error

    def _order(self, work: Callable[[Place], Done], *, awaited: bool = False) -> None:
        def then_outdate(place: Place) -> Done:
            try:
                return work(place)
            finally:
                self._outdate()

        async def report(made: asyncio.Future[Done]) -> None:
            done = await made
            if done.then:
                done.then()
            if not self.is_error:  # a refusal stays until a key is pressed
                self.say(done.message)

        self._last_change = self.start(report(self._worker.run(then_outdate, fresh=True)))
        self.refresh(awaited=awaited)

    # Other processes.

    async def watch(self) -> None:
        pause = 0.0
        await self.refresh()
        while True:
            await asyncio.sleep(pause)
            started = time.process_time()
            await self.start(self.catch_up())
            pause = min(max(_WATCH_EVERY, (time.process_time() - started) / _WATCH_SHARE), 5)

    async def catch_up(self) -> None:
        turn, before = self._turn, self.tab.rows.current
        if await self._worker.run(self._has_changed, fresh=self._has_looked):
            await self.refresh()
            if self._turn == turn + 1 and before is not None and self.tab.rows.current != before:
                self.moved_at = time.monotonic()
        self._has_looked = True
        self.projects = await self._worker.run(catalogue.projects)
        if (inbox := self.tabs[0]).is_stale and inbox is not self.tab:
            inbox.total = await self._worker.run(catalogue.proposals_waiting)
            self._redraw()

    def _has_changed(self, place: Place) -> bool:
        earlier, self._version = self._version, catalogue.version(place)
        if changed := earlier not in (None, self._version):
            self._outdate()
        return changed

    def _outdate(self) -> None:
        for tab in self.tabs:
            tab.is_stale = True


def message_of(error: FinchmemError | OSError) -> str:
    if isinstance(error, OSError):
        return f"{error.strerror or error}. Check the path, its permissions and the disk."
    if error.code == "changed":
        return redact(error.message.replace(" Run `finchmem review`.", " This is how it stands now."))
    return redact(error.message)
