"""What a repository says of one citation."""

from typing import NamedTuple

STILL_TRUE, SUPERSEDED, EXPIRED, NEEDS_USER = "STILL TRUE", "SUPERSEDED", "EXPIRED", "NEEDS USER"


class Verdict(NamedTuple):
    name: str
    evidence: str = ""
    successor: str = ""  # what to cite instead, where that is certain


CONFIRMED = Verdict(STILL_TRUE)
