"""Edits gathered in memory, on top of a store's files, until one transaction writes them all."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from finchmem.errors import StoreError
from finchmem.store.store import Store
from finchmem.text.encoding import Encoding, decode
from finchmem.text.plain import fold

T = TypeVar("T")
Placer = Callable[[str, list[str]], str]  # a text with some lines put in their place


class Changes:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}
        self._spellings: dict[str, list[str]] = {}
        self._queued: dict[str, dict[Hashable, tuple[Placer, list[str]]]] = {}
        self._known: dict[Hashable, Any] = {}

    def get(self, path: str) -> bytes | None:
        """The file's bytes with the edits so far; None where there is no file."""
        if path not in self._before:
            self._before[path] = self._after[path] = self.store.read_bytes(path)
            self._spellings.setdefault(fold(path), []).append(path)
        for place, lines in self._queued.pop(path, {}).values():
            self.write(path, place(self.read(path), lines))
        return self._after[path]

    def put(self, path: str, data: bytes | None) -> None:
        self.get(path)
        self._after[path] = data

    def exists(self, path: str) -> bool:
        return path in self._queued or self.get(path) is not None

    def is_pending(self, path: str) -> bool:
        """Whether the edits so far add or change this file, in any letter case."""
        return any(self.get(other) not in (None, self._before[other]) for other in self._spellings.get(fold(path), ()))

    def read(self, path: str) -> str:
        """The text with its own line ends; empty where there is no file."""
        return self._decode(path)[0]

    def write(self, path: str, text: str) -> None:
        """Save text in the file's own encoding, with its byte-order mark."""
        encoding = self._decode(path)[1]
        try:
            self.put(path, encoding.encode(text))
        except UnicodeEncodeError:
            raise StoreError(
                f"{path} is saved as {encoding.codec}, which cannot hold this text. Save it as UTF-8 and try again.",
                "encoding",
            ) from None

    def queue_line(self, path: str, line: str, section: Hashable, place: Placer) -> None:
        """Add a line by the time the file is next read. A section's lines go in together, for one pass over it."""
        self._queued.setdefault(path, {}).setdefault(section, (place, []))[1].append(line)

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A value that holds for the whole transaction, however many facts that adds."""
        if key not in self._known:
            self._known[key] = compute()
        known: T = self._known[key]
        return known

    def move(self, path: str, to: str) -> None:
        self.put(to, self.get(path))
        self.put(path, None)

    def pending(self) -> list[str]:
        """The files that the edits so far add or change."""
        return [path for path, (_, after) in self.changed().items() if after is not None]

    def changed(self) -> dict[str, tuple[bytes | None, bytes | None]]:
        """Each file that differs, with its bytes before and after."""
        for path in list(self._queued):
            self.get(path)
        return {path: (old, self._after[path]) for path, old in self._before.items() if old != self._after[path]}

    def _decode(self, path: str) -> tuple[str, Encoding]:
        try:
            return decode(self.get(path) or b"")
        except ValueError as error:
            raise StoreError(f"Cannot change {path}: {error}. Save it as UTF-8 and try again.", "unreadable") from None
