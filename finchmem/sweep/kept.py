"""Values that are derived from the whole store. They have no file's path, so each says what it was made from."""

import json
from typing import Any

from finchmem.store.store import Store
from finchmem.text.plain import digest


def kept(store: Store, key: str) -> dict[str, Any]:
    rows = store.cache.query("SELECT value FROM derived WHERE path = '' AND key = ?", [key])
    return dict(json.loads(rows[0][0])) if rows else {}


def keep(store: Store, key: str, value: dict[str, Any]) -> None:
    store.cache.write("INSERT OR REPLACE INTO derived VALUES ('', ?, ?)", [(key, json.dumps(value))])


def state_of(store: Store, role: str | None = None) -> str:
    """Changes with the policy, and with the name, bytes or readability of any file, or of any in this role."""
    select = "SELECT group_concat(path || digest || ifnull(problem, ''), char(10)) FROM files"
    files = store.cache.query(f"{select} WHERE ?1 IS NULL OR role = ?1", [role])[0][0]
    return digest(f"{tuple(store.policy)}\n{files}".encode())
