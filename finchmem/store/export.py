"""A fact as JSON, complete enough for `import` to make it again."""

from typing import Any

from finchmem.store.facts import records_in
from finchmem.store.memory import Memory

_LISTED_APART = ("id", "type", "memory_type", "tags")


def exported(fact: Memory) -> dict[str, Any]:
    return {
        "name": fact.name,
        "path": fact.path,
        "type": fact.type,
        "text": fact.text,
        "status": fact.status,
        "id": fact.meta.get("id"),
        "space": fact.space,
        "description": fact.description,
        "tags": fact.tags,
        "body": fact.body,
        "fields": {key: value for key, value in fact.meta.items() if key[0] != "_" and key not in _LISTED_APART},
        "records": [record._asdict() for record in records_in(fact)],
        "reviewed": fact.meta.get("_reviewed"),
    }
