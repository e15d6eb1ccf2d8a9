"""A proposal's quote inside the turns around it, read again from the session's file and kept nowhere."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from finchmem.capture.rules.privacy import is_private, without_private, without_withheld
from finchmem.checkout import repository_root
from finchmem.errors import InputError
from finchmem.operations.place import Place
from finchmem.remember.sessions import origin_of
from finchmem.store.proposal import Proposal
from finchmem.store.spaces import checkouts
from finchmem.text.plain import one_line, shorten
from finchmem.text.secrets import redact
from finchmem.transcripts.discovery import find_sessions
from finchmem.transcripts.reading import read_sessions
from finchmem.transcripts.session import Session, Turn

_BEFORE, _AFTER = 130, 400  # characters of each turn. Few before the quote, so that it shows on a small screen
_MOST_OPENED = 30  # files, where none is named for the session


class Said(NamedTuple):
    """Part of one turn. In the turns beside the quote's, `quote` is empty."""

    role: str
    before: str
    quote: str = ""
    after: str = ""


def turns_around(place: Place, proposal: Proposal) -> list[Said]:
    """The quote's turn and one on each side, without secrets or private words. Empty if the session is not here."""
    origin, quote = str(proposal.meta.get("origin", "")), one_line(proposal.quote).rstrip("…")
    session = (
        next(_sessions(place, proposal, origin), None) if origin and quote and proposal.maker == "remember" else None
    )
    if not session or is_private(session.turns):
        return []
    turns = [turn for turn in without_withheld(session.turns) if turn.text.strip()]
    role = "assistant" if proposal.source == "assistant" else "user"
    likely = [at for at, turn in enumerate(turns) if quote[:20] in one_line(turn.text)]
    for at in sorted(likely, key=lambda at: turns[at].role != role):
        before, found, after = _shown(turns[at]).partition(quote)
        if found:
            earlier = [Said(turn.role, _end(_shown(turn))) for turn in turns[max(at - 1, 0) : at]]
            later = [Said(turn.role, shorten(_shown(turn), _AFTER)) for turn in turns[at + 1 : at + 2]]
            rest = " " * after.startswith(" ") + shorten(after, _AFTER)
            return [*earlier, Said(turns[at].role, _end(before), found, rest), *later]
    return []


def _sessions(place: Place, proposal: Proposal, origin: str) -> Iterator[Session]:
    checkout = place.project(proposal.space).checkout if proposal.space else None
    folders = [checkout] if checkout else [place.folder, *checkouts(place.store).values()]
    files = [file for folder in dict.fromkeys(folders) for file in find_sessions(folder, repository_root(folder))]
    named = [file for file in files if origin.rpartition(" ")[2][:8] in str(file)]
    for file in named or files[:_MOST_OPENED]:
        with contextlib.suppress(InputError, OSError):
            written = file.stat().st_mtime_ns
            if origin in _origins(file, written):
                yield from (session for session in _read(file, written) if origin_of(session) == origin)


@functools.lru_cache(1000)
def _origins(file: Path, written: int) -> set[str]:
    return set(map(origin_of, _read(file, written)))


@functools.lru_cache(8)
def _read(file: Path, written: int) -> Sequence[Session]:
    return read_sessions(file)


def _shown(turn: Turn) -> str:
    return one_line(redact(without_private(turn.text)))


def _end(text: str) -> str:
    if len(text) <= _BEFORE:
        return text
    end = text[-_BEFORE:]
    return "…" + end[end.find(" ", 0, 30) + 1 :]
