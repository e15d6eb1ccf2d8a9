"""A fact as JSON, complete enough for `import` to make it again."""

from typing import Any

from finchmem.store.memory import Memory
from finchmem.store.records import Record


def exported(fact: Memory) -> dict[str, Any]:
    noted = (Record(*fields) for fields in fact.meta.get("_records", ()))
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
        "records": [record._asdict() for record in noted],
        "reviewed": fact.meta.get("_reviewed"),
    }


_LISTED_APART = ("id", "type", "memory_type", "tags")
