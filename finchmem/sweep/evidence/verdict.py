"""What a repository says of one citation."""

from typing import NamedTuple

from finchmem.text.plain import fingerprint

STILL_TRUE, SUPERSEDED, EXPIRED, NEEDS_USER = "STILL TRUE", "SUPERSEDED", "EXPIRED", "NEEDS USER"

# These are said of a citation, and are no verdict on its memory.
INTACT, DOUBTFUL, UNKNOWN, UNHEARD_OF = "intact", "doubtful", "unknown", "unheard of"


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
