"""The log of hooks that failed. A hook may not complain to its host, so `finchmem status` reads this instead.

It is one log for every store, in the state folder, because the failure may be that no store could be opened.
"""

import contextlib
import json
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from finchmem.clock import day_of, resolve_now
from finchmem.errors import FinchmemError
from finchmem.store.files import append_private, replace_file
from finchmem.store.state import HOOK_FAILURES
from finchmem.text.plain import printable, shorten

if TYPE_CHECKING:
    from finchmem.store.store import Store

RECENT_DAYS = 7
_MOST_LISTED = 10
_LARGEST_LOG = 200_000
_LONGEST_MESSAGE = 400


def log_failure(event: str, error: BaseException | str, store: "Store | None" = None) -> str:
    """Returns the message, redacted. A failure without a store is shown with every store."""
    from finchmem.text.secrets import redact

    message = shorten(printable(redact(_message(error)[:20_000])), _LONGEST_MESSAGE)
    time, place = (store.now, store.state.name) if store else (_now(), None)
    entry = {"time": time.isoformat(), "event": event, "message": message, "store": place}
    with contextlib.suppress(OSError):
        _append(HOOK_FAILURES.path(), json.dumps(entry).encode() + b"\n")
    return message


def recent_failures(store: "Store | None" = None) -> list[dict[str, str]]:
    """The last week's `time`, `event` and `message`, oldest first. One that repeats is listed at its latest time.

    Without a store, as when it cannot be opened, those of every store are listed.
    """
    since = (store.now if store else _now()).date() - timedelta(RECENT_DAYS)
    latest: dict[tuple[str, str], dict[str, str]] = {}
    for line in _lines(HOOK_FAILURES.path()):
        with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError):
            entry = json.loads(line)
            failure = {key: str(entry[key]) for key in ("time", "event", "message")}
            ours = not store or entry["store"] in (None, store.state.name)
            if ours and (day := day_of(failure["time"])) and day >= since:
                latest.pop((failure["event"], failure["message"]), None)
                latest[failure["event"], failure["message"]] = failure
    return list(latest.values())[-_MOST_LISTED:]


def _message(error: BaseException | str) -> str:
    if isinstance(error, FinchmemError | str):
        return str(error)
    return f"{type(error).__name__}: {error}"


def _now() -> datetime:
    try:
        return resolve_now()
    except FinchmemError:
        return datetime.now().astimezone().replace(microsecond=0)


def _lines(file: Path) -> list[bytes]:
    try:
        return file.read_bytes().splitlines(keepends=True)
    except OSError:
        return []


def _append(file: Path, line: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    append_private(file, line)
    if file.stat().st_size > _LARGEST_LOG:
        lines = _lines(file)
        replace_file(file, b"".join(lines[len(lines) // 2 :]))
