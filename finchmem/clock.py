"""The one place that reads the time, so that `--now` and FINCHMEM_NOW govern every rule."""

import os
from datetime import date, datetime

from finchmem.errors import UsageError


def resolve_now(given: str | None = None) -> datetime:
    """The given ISO date or time, else FINCHMEM_NOW, else the clock. Always aware of its zone."""
    text = given or os.environ.get("FINCHMEM_NOW")
    if not text:
        return datetime.now().astimezone().replace(microsecond=0)
    try:
        moment = datetime.fromisoformat(text.strip())
        if not 1970 <= moment.year <= 9000:  # leaves room for date arithmetic
            raise ValueError(text)
        return moment if moment.tzinfo else moment.astimezone()
    except ValueError:
        origin = "--now" if given else "FINCHMEM_NOW"
        raise UsageError(
            f"{origin} is {text!r}, which is no date. Write it as 2026-12-01 or 2026-12-01T09:30.", "bad_date"
        ) from None


def day_of(value: object) -> date | None:
    """The day that an ISO date or time starts with, if it is one."""
    try:
        return date.fromisoformat(str(value)[:10].replace("/", "-"))
    except ValueError:
        return None


def to_the_minute(time: str) -> str:
    """An ISO time as it is shown: 2026-12-01 09:30."""
    return time[:16].replace("T", " ")
