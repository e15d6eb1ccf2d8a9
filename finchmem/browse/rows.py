"""A list with a cursor, a selection and headings. It keeps all three when its items are replaced."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Heading(NamedTuple):
    title: str
    places: range  # of its items


class Rows(Generic[T]):
    def __init__(self, identity: Callable[[T], Hashable], group: Callable[[T], str] | None = None) -> None:
        self.identity, self.group = identity, group
        self.items: Sequence[T] = []
        self.cursor = 0
        self.selected: set[Hashable] = set()
        self._rows: Sequence[int | Heading] = []
        self._top = 0

    @property
    def current(self) -> T | None:
        return self.items[self.cursor] if self.items else None

    @property
    def chosen(self) -> list[T]:
        """What a key acts on: the selection, or else the item under the cursor."""
        if self.selected:
            return [item for item in self.items if self.identity(item) in self.selected]
        return list(self.items[self.cursor : self.cursor + 1])

    @property
    def group_places(self) -> range:
        """Those of the items under the cursor's heading."""
        headings = (row.places for row in self._rows if isinstance(row, Heading))
        return next((places for places in headings if self.cursor in places), range(len(self.items)))

    def show(self, items: Sequence[T]) -> None:
        """The cursor stays on its item, or else goes to the next one that is still there."""
        later, self.items = self.items[self.cursor :], items
        places = dict(zip(map(self.identity, items), itertools.count())) if later else {}
        staying = (places[key] for key in map(self.identity, later) if key in places)
        self.go_to(next(staying, len(items) if later else 0))
        self.selected &= places.keys()
        self._rows = self._with_headings(self.group) if self.group else range(len(items))

    def _with_headings(self, group: Callable[[T], str]) -> list[int | Heading]:
        rows: list[int | Heading] = []
        start = 0
        for title, members in itertools.groupby(self.items, group):
            places = range(start, start := start + len(list(members)))
            rows += [Heading(title, places), *places]
        return rows

    def go_to(self, place: int) -> None:
        self.cursor = max(0, min(place, len(self.items) - 1))

    def find(self, key: Hashable) -> bool:
        """Put the cursor on the item with this identity, if it is shown."""
        place = next((place for place, item in enumerate(self.items) if self.identity(item) == key), None)
        self.go_to(self.cursor if place is None else place)
        return place is not None

    def toggle(self, places: Iterable[int]) -> None:
        """Select these, or deselect them if all are selected."""
        keys = {self.identity(self.items[place]) for place in places if place < len(self.items)}
        self.selected = self.selected - keys if keys <= self.selected else self.selected | keys

    def visible(self, height: int) -> list[int | Heading]:
        """The rows that fit, scrolled as little as keeps the cursor and its neighbours in sight."""
        if not self.items:
            return []
        row, margin = self._rows.index(self.cursor), int(height > 4)
        self._top = max(min(self._top, row - margin, len(self._rows) - height), row + margin + 1 - height, 0)
        self._top = min(self._top, max(len(self._rows) - height, 0))
        rows = list(self._rows[self._top : self._top + height])
        if self.group and margin and isinstance(first := rows[0], int):  # the heading stays while its items scroll
            rows[0] = next(above for above in self._rows if isinstance(above, Heading) and first in above.places)
        return rows
