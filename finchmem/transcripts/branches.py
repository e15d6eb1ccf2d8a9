"""Conversations that fork where the human went back and wrote a message anew."""

from finchmem.transcripts.session import Turn

ROOT = 0


class Branches:
    """A tree of turns that grows as a log is read. Only the branch that the log ends on is kept."""

    def __init__(self) -> None:
        self.current = ROOT
        self._parents = [ROOT]
        self._nodes: dict[int, int] = {}  # by the hash of a record's id, which takes far less memory than the id
        self._turns: list[Turn | None] = []
        self._owners: list[int] = []

    def node_of(self, record_id: object) -> int | None:
        return self._nodes.get(hash(record_id)) if isinstance(record_id, str) else None

    def fork(self, parent: int | None) -> None:
        """Start a node. Under an unknown parent, whose line may be damaged, the conversation just goes on."""
        self._parents.append(self.current if parent is None else parent)
        self.current = len(self._parents) - 1

    def name(self, record_id: object, node: int) -> None:
        if isinstance(record_id, str):
            self._nodes[hash(record_id)] = node

    def add(self, turn: Turn) -> int:
        """Put a turn on the current node, and return what `withdraw` needs."""
        self._turns.append(turn)
        self._owners.append(self.current)
        return len(self._turns) - 1

    def withdraw(self, place: int) -> None:
        self._turns[place] = None

    def live_turns(self) -> list[Turn]:
        live = bytearray(len(self._parents))
        node = self.current
        while not live[node]:
            live[node], node = 1, self._parents[node]
        return [turn for turn, owner in zip(self._turns, self._owners, strict=True) if turn and live[owner]]
