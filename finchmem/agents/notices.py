"""The one line of a session's capsule that says what waits for the user. It reads local state alone."""

from finchmem.store.files import read_json
from finchmem.store.store import Store
from finchmem.text.plain import count


def notices(store: Store) -> list[str]:
    """At most one line."""
    parts = [part for part in (_inbox(store),) if part]
    return ["; ".join(parts) + "."] if parts else []


def _inbox(store: Store) -> str | None:
    waiting = read_json(store.state / "inbox.json").get("proposals")
    return f"{count(len(waiting), 'proposal')} in the inbox (`finchmem review`)" if waiting else None
