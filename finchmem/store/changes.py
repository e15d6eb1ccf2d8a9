"""Edits gathered in memory, on top of a store's files, until one transaction writes them all."""

from finchmem.errors import StoreError
from finchmem.store.store import Store
from finchmem.text.encoding import Encoding, decode


class Changes:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}

    def get(self, path: str) -> bytes | None:
        """The file's bytes with the edits so far; None where there is no file."""
        if path not in self._before:
            self._before[path] = self._after[path] = self.store.read_bytes(path)
        return self._after[path]

    def put(self, path: str, data: bytes | None) -> None:
        self.get(path)
        self._after[path] = data

    def exists(self, path: str) -> bool:
        return self.get(path) is not None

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

    def move(self, path: str, to: str) -> None:
        self.put(to, self.get(path))
        self.put(path, None)

    def pending(self) -> list[str]:
        """The files that the edits so far add or change."""
        return [path for path, (_, after) in self.changed().items() if after is not None]

    def changed(self) -> dict[str, tuple[bytes | None, bytes | None]]:
        """Each file that differs, with its bytes before and after."""
        return {path: (old, self._after[path]) for path, old in self._before.items() if old != self._after[path]}

    def _decode(self, path: str) -> tuple[str, Encoding]:
        try:
            return decode(self.get(path) or b"")
        except ValueError as error:
            raise StoreError(f"Cannot change {path}: {error}. Save it as UTF-8 and try again.", "unreadable") from None
