"""What the four tabs have in common, and what they may ask of the screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from finchmem.browse.lines import Field, Line
from finchmem.browse.rows import Rows
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter, holding
from finchmem.store.memory import Memory
from finchmem.text.plain import fold

T = TypeVar("T")


class Done(NamedTuple):
    """A change that was made. `reverse` is for one that the store's journal does not hold."""

    message: str
    reverse: Callable[[Place], object] | None = None
    then: Callable[[], object] | None = None  # a question that it raised


class Key(NamedTuple):
    """A command, or an answer in a menu."""

    key: str
    label: str
    run: Callable[[], object]
    help: str = ""


class Screen(Protocol):
    def change(self, work: Callable[[Place], Done], leaving: Sequence[Any] = ()) -> None:
        """Make a change, after those that were ordered before it. `leaving` go off the list at once."""

    def ask(self, label: str, then: Callable[[str], object], text: str = "") -> None: ...

    def choose(self, question: str, answers: Sequence[Key]) -> None: ...

    def choose_project(self, question: str, then: Callable[[str], object]) -> None:
        """`then` is given a project's name, or `general`."""

    def say(self, message: str) -> None: ...

    def reload(self) -> None: ...

    def narrow(self, wanted: Filter) -> None: ...

    def show_fact(self, fact: Memory) -> None: ...

    def in_editor(self, text: str) -> str | None: ...


class Tab(ABC, Generic[T]):
    """`load`, `glance`, `matching` and `look_up` run in other threads. The rest reads no file."""

    title: ClassVar[str]
    while_loading: ClassVar[str] = "Reading…"
    is_slow: ClassVar[bool] = False  # to load, so no other tab waits for it
    filters: ClassVar[Sequence[str]] = ()  # the fields of a Filter that apply, besides the search

    def __init__(self, screen: Screen, group: Callable[[T], str] | None = None) -> None:
        self.screen = screen
        self.rows = Rows(self.identity, group)
        self.wanted = Filter()
        self.total: int | None = None  # None until it is loaded
        self.is_stale = True
        self.notes: list[str] = []  # to tell the user once

    @abstractmethod
    def load(self, place: Place) -> int:
        """Read everything, and say how many items there are."""

    def glance(self, place: Place) -> tuple[Sequence[T], int]:
        """Enough for the first screen, and how many items there are."""
        return [], 0

    @abstractmethod
    def matching(self, place: Place, wanted: Filter) -> Sequence[T]:
        """Of what was loaded."""

    @abstractmethod
    def identity(self, item: T) -> Hashable: ...

    @abstractmethod
    def row(self, item: T) -> tuple[Line, Line]:
        """What stands at the left, and at the right."""

    @abstractmethod
    def caption(self, item: T) -> Line: ...

    def look_up(self, place: Place, item: T) -> Any:
        """What the details need beyond the item. They are drawn without it until it is there."""
        return None

    @abstractmethod
    def details(self, item: T, found: Any) -> list[Field]: ...

    @abstractmethod
    def keys(self) -> list[Key]:
        """The most used first, since the last line shows as many as fit."""

    @abstractmethod
    def when_empty(self) -> str: ...

    def show(self, items: Sequence[T]) -> None:
        """These have every change that was ordered."""
        self.rows.show(items)

    def is_a_surprise(self, before: T, now: T) -> bool:
        """Whether a key that was meant for the one could do harm to the other, which has taken its place."""
        return False

    def mode(self) -> str:
        """What is shown and in which order, where there is a choice."""
        return ""

    def command(self, key: str, label: str, run: Callable[[list[T]], object], help: str) -> Key:
        """One that acts on the selection, or else on the item under the cursor."""
        return Key(key, label, lambda: (chosen := self.rows.chosen) and run(chosen), help)

    def command_for_one(self, key: str, label: str, run: Callable[[T], object], help: str) -> Key:
        def for_one(chosen: list[T]) -> None:
            if chosen[1:]:
                self.screen.say("That is for one at a time. Esc ends the selection.")
            else:
                run(chosen[0])

        return self.command(key, label, for_one, help)


def searched(items: Sequence[T], wording: Callable[[T], str], wanted: Filter) -> list[T]:
    return [items[place] for place in holding([fold(wording(item)) for item in items], wanted.search)]
