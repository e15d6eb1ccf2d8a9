"""A verdict on two statements."""

from typing import Literal, NamedTuple

Kind = Literal["same", "refines", "extends", "conflicts", "unsure", "distinct"]
STRONGEST_FIRST: tuple[Kind, ...] = ("same", "conflicts", "refines", "extends", "unsure", "distinct")


class Relation(NamedTuple):
    """How a new statement stands to a stored one."""

    kind: Kind
    reason: str  # a short phrase for the user
    differing: tuple[str, ...] = ()  # for a conflict: the old values, then the new
    closeness: float = 0.0  # 0 to 1, to pick the best of several stored facts


UNRELATED = Relation("distinct", "a different statement")
OTHER_DETAILS = Relation("extends", "same statement, with other details")
