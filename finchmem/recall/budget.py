"""Fitting hits into the room that a capsule has."""

from collections.abc import Sequence

from finchmem.recall.capsule import Capsule, Hit, hit_line
from finchmem.text.tokens import estimate_tokens


class Room:
    """What is left of a budget once a capsule's frame is paid for."""

    def __init__(self, frame: Capsule, tokens: int, characters: float = float("inf")) -> None:
        blank = Hit("", "", "")
        text = frame._replace(used=[blank]).render().replace(hit_line(blank) + "\n", "", 1)
        self.tokens = tokens - estimate_tokens(text)
        self.characters = characters - _length(text)

    def take(self, hit: Hit) -> bool:
        line = hit_line(hit) + "\n"
        tokens, characters = estimate_tokens(line), _length(line)
        if tokens > self.tokens or characters > self.characters:
            return False
        self.tokens -= tokens
        self.characters -= characters
        return True

    def fill(self, hits: Sequence[Hit]) -> list[Hit]:
        return [hit for hit in hits if self.take(hit)]


def _length(text: str) -> int:
    """As a host written in JavaScript counts."""
    return len(text.encode("utf-16-le")) // 2
