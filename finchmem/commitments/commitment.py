"""One commitment. It has a module of its own so that the prompt hook can read kept ones without loading any rule."""

from typing import NamedTuple


class Commitment(NamedTuple):
    line: int  # from 1
    start: int  # the columns of the date in that line, or of the vague words that stand for one
    end: int
    due: str | None  # ISO; None where it names no day
    other: str | None  # the earlier reading of an ambiguous date
    text: str
    # The sweep adds where it stands in a store.
    path: str = ""
    wording: str = ""  # the date as it is written
    place: int = 0  # how often that wording comes earlier in the line
    key: str = ""  # the fingerprint that a review names
    link: str | None = None  # the file that its line links
