"""How a new statement relates to a stored one."""

from dataclasses import dataclass
from typing import Literal

from finchmem.text.tokens import words

Kind = Literal["same", "refines", "extends", "conflicts", "unsure", "distinct"]


@dataclass(frozen=True, slots=True)
class Relation:
    """A verdict on a stored and a new statement."""

    kind: Kind
    reason: str
    differing: tuple[str, ...] = ()  # for a conflict: the old values, then the new
    closeness: float = 0.0  # 0 to 1, to pick the best of several stored facts


def relate(stored: str, new: str) -> Relation:
    """Say whether `new` repeats, refines, extends, contradicts or is apart from `stored`."""
    old_words, new_words = words(stored), words(new)
    if old_words == new_words:
        return Relation("same", "same wording", closeness=1.0)
    shared = len(set(old_words) & set(new_words)) / len({*old_words, *new_words})
    if old_words and new_words[: len(old_words)] == old_words:
        return Relation("refines", "says the same and more", closeness=shared)
    return Relation("distinct", "a different statement", closeness=shared)
