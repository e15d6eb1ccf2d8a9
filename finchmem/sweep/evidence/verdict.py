"""A question to a repository about one citation, and its answer."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import NamedTuple

from finchmem.text.plain import fingerprint

STILL_TRUE, SUPERSEDED, EXPIRED, NEEDS_USER = "STILL TRUE", "SUPERSEDED", "EXPIRED", "NEEDS USER"

# These are said of a citation, and are no verdict on its memory.
INTACT, DOUBTFUL, UNKNOWN, UNHEARD_OF = "intact", "doubtful", "unknown", "unheard of"
REWRITTEN = "rewritten"
LEFT_BEHIND, OPEN_STATUS = "the code has left", "is an open status"  # reasons by which the screen folds suspects
HINT = 0.28  # the weight of a doubt that falls just short of the first screen


class Written(NamedTuple):
    time: int
    commit: str = ""  # that added the line, where the memory lives in the repository that it speaks of
    exact: bool = True  # else `time` is only the start of the day

    @property
    def day(self) -> date:
        return datetime.fromtimestamp(self.time, UTC).date()


class Question(NamedTuple):
    """A citation as of the time when it was written."""

    kind: str
    value: str
    package: str
    written: Written
    commits: tuple[str, ...] = ()  # at which the code may have stood then, oldest first


class Verdict(NamedTuple):
    name: str
    evidence: str = ""
    successor: str = ""  # what to cite instead, where that is certain
    day: str = ""  # on which it went
    weight: float = 0  # of a doubt

    def key(self, owner: str, cited: tuple[str, str, str]) -> str:
        """By which it stays settled for one fact or page, until the repository says something else."""
        return fingerprint("evidence", owner, *cited, self.name, self.successor)


CONFIRMED = Verdict(INTACT)
Answers = Iterator[tuple[Question, Verdict | None]]
