"""The parts of a text in which every character counts, also case and symbols that the parser drops."""

import unicodedata
from string import punctuation

from finchmem.text.plain import lazy_pattern

MAX_NAMED = 4
_EMPHASIS = lazy_pattern(r"\*\*(?![/*])|(?<![^\s(])\*(?=[a-zA-Z]{1,40}[ *])|(?<=[a-zA-Z])\*(?![^\s,.])")
_RUN = lazy_pattern(r"[!#-&*+\--:<-Z\\^_a-z|~]+")
_RATE = lazy_pattern(r"(?i)\w*/(?:s|sec|second|min|minute|h|hour|day|month)|\d{4}/[\d/]+|and/or")
_EXACT = lazy_pattern(r"^--?[a-zA-Z]|[/\\^~=|&]|\w[*+_!]\w|^[*!+_][\w.]|\w[*_]$|\.\*|>>|<<")


def lost_literals(dropped: str, kept: str) -> tuple[str, ...]:
    """The paths, flags, patterns and operators that `kept` lacks, or that only it spells with symbols."""
    ours, theirs = _runs(dropped), _runs(kept)
    lost = [run for run in ours if run not in theirs]
    bare = {run.strip(punctuation) for run in lost if run}
    respelled = [run for run in theirs if run not in ours and run.strip(punctuation) in bare]
    return tuple([*(run for run in lost if ours[run]), *(run for run in respelled if theirs[run])][:MAX_NAMED])


def _runs(text: str) -> dict[str, bool]:
    """Each run of ASCII without its closing marks, and whether its spelling counts."""
    runs = _RUN.findall(_EMPHASIS.sub(" ", unicodedata.normalize("NFKC", text)))
    return {run.rstrip(".:!?/").removeprefix("./"): _is_exact(run.rstrip(".:!?")) for run in runs}


def _is_exact(run: str) -> bool:
    emphasised = run.startswith("_") and run.endswith("_") and not run.startswith("__")
    return bool(_EXACT.search(run)) and not (emphasised or run in ("=", "&", "|", "/", "w/") or _RATE.fullmatch(run))
