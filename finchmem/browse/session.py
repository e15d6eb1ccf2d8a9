"""One run of the browser: which tab is open, the changes ordered and their undoing, and following the store."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Hashable, Sequence
from typing import Any, NamedTuple

from finchmem.browse.tab import Done, Tab
from finchmem.browse.worker import Worker
from finchmem.errors import FinchmemError
from finchmem.operations import history, watching
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter
from finchmem.text.secrets import redact

_REST = 0.05  # seconds on one item before its details are looked up
_WATCH_EVERY = 1.0
_WATCH_SHARE = 0.03  # of the time, at most: looking at a large store is not free


class Step(NamedTuple):
    """One key's change, as `u` takes it back."""

    done: Done
    changes: list[int]  # in the journal
    tab: Tab[Any]
    item: Hashable


class Session:
    def __init__(self, worker: Worker, tabs: Sequence[Tab[Any]], redraw: Callable[[], None]) -> None:
        self.tabs, self.tab = tabs, tabs[0]
        self.message, self.is_error = "", False
        self.projects: list[str] = []
        self.found: tuple[object, Any] = None, None  # an item, and what was looked up for it
        self.moved_at = 0.0  # when another process last changed what is under the cursor
        self.ordered = 0  # changes that are not yet made
        self.tasks: set[asyncio.Task[None]] = set()
        self.on_crash: Callable[[Exception], None] = lambda error: None
        self._worker, self._redraw = worker, redraw
        self._steps: list[Step] = []  # the worker's own, like the version
        self._version: object = None
        self._listing: asyncio.Task[None] | None = None
        self._turn = 0  # a list that was asked for in an earlier turn is out of date
        self._looking_at: object = None
        self._seek: Hashable = None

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
                self.on_crash(error)

        task = asyncio.create_task(reporting())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    # The list.

    async def open(self) -> None:
        """On the inbox, or on the facts if nothing waits."""
        inbox, facts = self.tabs[:2]
        if await self._worker.run(watching.proposals_waiting):
            await self._list(inbox, self._turn)
        if not inbox.total:
            self.tab = facts
            await self._list(facts, self._turn)

    def switch(self, tab: Tab[Any], seek: Hashable = None) -> None:
        self.tab, self._seek = tab, seek
        if tab.is_stale or seek:
            self.refresh()

    def narrow(self, wanted: Filter) -> None:
        self.tab.wanted = wanted
        self.refresh(from_the_top=True)

    def refresh(self, *, from_the_top: bool = False) -> None:
        self._turn += 1
        self._listing = self.start(self._list(self.tab, self._turn, from_the_top))

    async def listed(self) -> None:
        """Wait for a search, so that a key typed ahead acts on what it finds."""
        if self._listing:
            await self._listing

    async def _list(self, tab: Tab[Any], turn: int, from_the_top: bool = False) -> None:
        def read(place: Place) -> Sequence[Any] | None:
            if turn != self._turn:
                return None
            if tab.is_stale:
                self._has_changed(place)
                tab.total, tab.is_stale = tab.load(place), False
            return tab.matching(place, tab.wanted)

        items = await self._worker.run(read)
        if items is None or turn != self._turn:
            tab.is_stale = True if tab is not self.tab else tab.is_stale
            return
        tab.rows.show(items, from_the_top=from_the_top)
        tab.shown_anew()
        if self._seek and tab is self.tab:
            tab.rows.find(self._seek)
            self._seek = None
        if tab.notes and not self.message:
            self.message, self.is_error = " ".join(tab.notes), False
        tab.notes, self._looking_at = [], None
        self._redraw()

    def look_up(self) -> None:
        """Fetch the details of the item under the cursor, once it rests there."""
        tab, item = self.tab, self.tab.rows.current

        async def after_a_rest() -> None:
            await asyncio.sleep(_REST)
            if item is self._looking_at:
                found = await self._worker.run(lambda place: tab.look_up(place, item))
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

        def recorded(place: Place) -> str:
            try:
                done, changes = history.recording(place, lambda: work(place))
            except (FinchmemError, OSError):
                failed()
                raise
            if changes or done.reverse:
                self._steps.append(Step(done, changes, tab, first))
            return done.message

        self._order(recorded)

    def undo(self) -> None:
        def take_back(place: Place) -> str:
            if not self._steps:
                return "Nothing was changed here. `finchmem undo` reverses earlier changes."
            step = self._steps.pop()
            history.undo_each(place, step.changes)
            if step.done.reverse:
                step.done.reverse(place)
            self._seek = step.item if step.tab is self.tab else None
            return f"Undid: {step.done.message}"

        self._order(take_back)
        self._listing = self.start(self._after_changes())

    def _order(self, work: Callable[[Place], str]) -> None:
        def then_outdate(place: Place) -> str:
            try:
                return work(place)
            finally:
                self._outdate()

        async def finish(made: asyncio.Future[str]) -> None:
            try:
                message = await made
                if not self.is_error:  # a refusal stays until a key is pressed
                    self.say(message)
            finally:
                self.ordered -= 1
                if not self.ordered:
                    self._turn += 1
                    self.start(self._list(self.tab, self._turn))

        self._turn += 1
        self.ordered += 1
        self.start(finish(self._worker.run(then_outdate, fresh=True)))

    async def _after_changes(self) -> None:
        while self.ordered:
            await asyncio.sleep(0.005)
        await self._list(self.tab, self._turn)

    # Other processes.

    async def watch(self) -> None:
        pause = 0.0
        while True:
            await asyncio.sleep(pause)
            started = time.process_time()
            await self.start(self.catch_up())
            pause = min(max(_WATCH_EVERY, (time.process_time() - started) / _WATCH_SHARE), 5)

    async def catch_up(self) -> None:
        if self.ordered:
            return
        if await self._worker.run(self._has_changed, fresh=bool(self.projects)) and not self.ordered:
            tab, before = self.tab, self.tab.rows.current
            await self._list(tab, self._turn)
            if before is not None and tab.rows.current != before:
                self.moved_at = time.monotonic()
        self.projects = await self._worker.run(watching.projects)
        if (inbox := self.tabs[0]).is_stale and inbox is not self.tab:
            inbox.total = await self._worker.run(watching.proposals_waiting)
            self._redraw()

    def _has_changed(self, place: Place) -> bool:
        earlier, self._version = self._version, watching.version(place)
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
