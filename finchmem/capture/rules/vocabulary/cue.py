"""The shape of a cue, and the kinds of statement that cues point to."""

from typing import Literal, NamedTuple

from finchmem.capture.candidate import Scope

ENOUGH = 3  # the weight at which a statement is kept


class Kind(NamedTuple):
    """A kind of durable statement."""

    reason: str
    type: str = "fact"  # the classifier may know better than "fact" or "preference"
    scope: Scope = "project"
    about_user: bool = False


class Cue(NamedTuple):
    """What some phrases point to, and how strongly. Less than ENOUGH needs signs in favour."""

    kind: Kind
    weight: int
    # "opens": only at the start of a clause. "starts": anywhere, and the statement begins there.
    # "within": anywhere, and the statement is the clause around it.
    place: Literal["opens", "starts", "within"]


class Sign(NamedTuple):
    """Evidence for (weight above 0) or against a statement."""

    weight: float
    reason: str


Phrases = tuple[str, ...]  # patterns over folded text, matched as whole words


ASKED = Kind("you asked to remember it")
FORGET = Kind("you asked to forget it")
STANDING = Kind("a standing order", "preference")
RULE = Kind("a rule of the project", "constraint")
CONVENTION = Kind("how the team works")
PREFERENCE = Kind("a stated preference", "preference", "general")
STYLE = Kind("how you like to be answered", "preference", "general", about_user=True)
IDENTITY = Kind("who you are", "identity", "general", about_user=True)
SETUP = Kind("a fact about your machine", scope="general")
PROJECT_FACT = Kind("a fact that the code does not show")
DECISION = Kind("a decision", "decision")
GOTCHA = Kind("a trap that would cost time again", "lesson")
COMMITMENT = Kind("a commitment with a date", "todo")
PROMISE = Kind("a commitment with no date", "todo")
PASSING = Kind("true for a short while", scope="session")
