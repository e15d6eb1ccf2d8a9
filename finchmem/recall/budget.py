"""Fitting a capsule into the room that it has."""

from finchmem.recall.capsule import Capsule, Hit, hit_line
from finchmem.text.words import estimate_tokens

MAX_LISTED = 5  # rejections that the text names


class Room:
    """A budget, and what is left of it once a capsule's frame is paid for."""

    def __init__(self, tokens: int, characters: float = float("inf")) -> None:
        self._whole = tokens, characters
        self._tokens, self._characters = tokens, characters

    def reserve(self, frame: Capsule) -> None:
        """Set aside what a capsule takes besides its hits."""
        blank = Hit("", "", "")
        text = frame._replace(used=[blank]).render().replace(hit_line(blank) + "\n", "", 1)
        self._tokens -= estimate_tokens(text)
        self._characters -= _length(text)

    def take(self, hit: Hit) -> bool:
        line = hit_line(hit) + "\n"
        tokens, characters = estimate_tokens(line), _length(line)
        if tokens > self._tokens or characters > self._characters:
            return False
        self._tokens -= tokens
        self._characters -= characters
        return True

    def holds(self, capsule: Capsule) -> bool:
        text = capsule.render()
        return estimate_tokens(text) <= self._whole[0] and _length(text) <= self._whole[1]

    def with_rejections(self, capsule: Capsule) -> Capsule:
        """The capsule with as many of its rejections in the text as there is room for."""
        options = (capsule._replace(listed=listed) for listed in range(min(MAX_LISTED, len(capsule.rejected)), 0, -1))
        return next(filter(self.holds, options), capsule._replace(listed=0))


def _length(text: str) -> int:
    """As a host written in JavaScript counts."""
    return len(text.encode("utf-16-le")) // 2
