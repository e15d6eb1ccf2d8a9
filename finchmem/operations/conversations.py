"""`transcript`, `compact` and `extractor`: reading a conversation. None writes to a store."""

from __future__ import annotations

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from finchmem.operations.place import Place
from finchmem.text.secrets import redact

if TYPE_CHECKING:
    from finchmem.compaction.shortening import Summariser
    from finchmem.transcripts.session import Session, Turn


class Transcript(NamedTuple):
    session: Session

    def to_json(self) -> dict[str, Any]:
        session = self.session
        turns = [{"role": t.role, "text": redact(t.text), "time": t.time and t.time.isoformat()} for t in session.turns]
        return {"format": session.format, "turns": turns, "warnings": session.warnings}


class Compacted(NamedTuple):
    messages: list[Any]
    envelope: dict[str, Any] | None  # the other keys of an object that held the messages
    sizes: dict[str, int]
    warnings: list[str]

    def as_given(self) -> object:
        """The conversation in the shape in which it came."""
        return self.messages if self.envelope is None else self.envelope | {"messages": self.messages}

    def to_json(self) -> dict[str, Any]:
        return (self.envelope or {}) | {"messages": self.messages} | self.sizes | {"warnings": self.warnings}


def transcript(source: Path | bytes) -> Transcript:
    from finchmem.transcripts import reading

    return Transcript(reading.read_bytes(source) if isinstance(source, bytes) else reading.read_session(source))


def latest_transcript(place: Place) -> Transcript:
    from finchmem.remember.sessions import SessionCapture

    return Transcript(SessionCapture(place.store, place.folder).latest())


def compact(data: bytes, name: str, budget: int, place: Callable[[], Place], *, use_model: bool = True) -> Compacted:
    """Fit a conversation into `budget` tokens. `name` is its file, or stands for it in an error.

    The `place` is opened only where a model would be asked, to see whether it is private.
    """
    from finchmem.compaction import shortening
    from finchmem.transcripts.reading import read_messages

    messages, envelope = read_messages(data, name)
    warnings: list[str] = []
    summarise = _model_summariser(data, name, place, warnings) if use_model else None
    result = shortening.compact(messages, budget, summarise)
    sizes = {"tokens_before": result.tokens_before, "tokens": result.tokens_after, "folded": result.folded}
    return Compacted(result.messages, envelope, sizes, warnings + result.warnings)


def extractor(request: IO[bytes] | None, now: datetime | None) -> tuple[str, int]:
    """The protocol's reply to the request in a stream, and its exit status."""
    from finchmem.extractor.request import MAX_REQUEST_BYTES, respond

    # One byte too many is enough for the protocol's own refusal.
    return respond(request.read(MAX_REQUEST_BYTES + 1) if request else b"", now)


def _model_summariser(data: bytes, name: str, place: Callable[[], Place], warnings: list[str]) -> Summariser | None:
    from finchmem.compaction.model_summary import as_text, summarise
    from finchmem.config import load_config
    from finchmem.model.settings import ModelSettings
    from finchmem.remember.privacy import why_off_limits
    from finchmem.transcripts import reading

    settings = ModelSettings.from_table(load_config().model)
    if not settings:
        return None
    session = reading.read_session(Path(name)) if os.path.isfile(name) else reading.read_bytes(data, name)
    if reason := why_off_limits(place().store, session, place().folder):
        warnings.append(f"No model was asked: {reason}.")
        return None

    def by_model(turns: list[Turn], budget: int) -> str:
        result = summarise(turns, budget, settings)
        warnings.extend([*result.warnings, result.cost])
        return as_text(result.payload)

    return by_model
