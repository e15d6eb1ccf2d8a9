"""Lets long loops report how far they are without knowing whether anybody watches."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Watcher = Callable[[Sequence[Any], str], Iterable[Any]]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def track(items: Sequence[T], label: str) -> Iterable[T]:
    watch = watcher.get()
    return watch(items, label) if watch else items
