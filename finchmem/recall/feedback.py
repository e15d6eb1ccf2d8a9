"""The user's "this was not relevant". It is kept on this machine, and lapses when the memory is reworded."""

from typing import Any

from finchmem.store.memory import Memory
from finchmem.store.state import IRRELEVANT
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint

_FACTOR = 1 / 2  # for each time: about one more telling word is then needed
_AT_A_PROMPT = "prompt"


class Feedback:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._marks = IRRELEVANT.read(store)

    def factor(self, memory: Memory) -> float:
        """What a match with a prompt is still worth."""
        return _FACTOR ** self._of(memory).count(_AT_A_PROMPT)

    def mutes(self, memory: Memory, reason: str) -> bool:
        """Whether the user turned down this reason for serving it at an action."""
        return fingerprint(reason) in self._of(memory)

    def add(self, memory: Memory, reason: str | None) -> None:
        """`reason` is what matched at an action, and None for a prompt."""
        self._marks[_key(memory)] = [*self._of(memory), _mark(reason)]
        IRRELEVANT.write(self._store, self._marks)

    def clear(self, memory: Memory) -> None:
        if self._marks.pop(_key(memory), None) is not None:
            IRRELEVANT.write(self._store, self._marks)

    def times(self, memory: Memory, reason: str | None) -> int:
        """How often `add` was given these."""
        return self._of(memory).count(_mark(reason))

    def put_back(self, memory: Memory, earlier: "Feedback") -> None:
        self._marks[_key(memory)] = earlier._of(memory)
        IRRELEVANT.write(self._store, self._marks)

    def _of(self, memory: Memory) -> list[Any]:
        marks = self._marks.get(_key(memory)) if self._marks else None
        return marks if isinstance(marks, list) else []


def _mark(reason: str | None) -> str:
    return _AT_A_PROMPT if reason is None else fingerprint(reason)


def _key(memory: Memory) -> str:
    return fingerprint(memory.space or "", memory.text)
