"""A fact as JSON, complete enough for `import` to make it again."""

from typing import Any

from finchmem.store.formats.facts import records_in
from finchmem.store.memory import Memory
from finchmem.store.store import Store

_LISTED_APART = ("id", "type", "memory_type", "tags")


def export(store: Store, facts: list[Memory]) -> list[dict[str, Any]]:
    """With `about_user`, which only a line on the user's page says."""
    page = store.layout.user_page
    about_user = listed_on(page, store.read(page))
    return [exported(fact) | {"about_user": fact.path in about_user} for fact in facts]


def listed_on(page: str, text: str) -> set[str]:
    from finchmem.store.formats.pages import links_in

    return {link.target for link in links_in(page, text) if link.description is not None}


def exported(fact: Memory) -> dict[str, Any]:
    return {
        "name": fact.name,
        "path": fact.path,
        "type": fact.type,
        "text": fact.text,
        "status": fact.status,
        "id": fact.meta.get("id"),
        "space": fact.space,
        "store": "team" if fact.of_team else "personal",
        "description": fact.description,
        "tags": fact.tags,
        "body": fact.body,
        "fields": {key: value for key, value in fact.meta.items() if key[0] != "_" and key not in _LISTED_APART},
        "records": [record._asdict() for record in records_in(fact)],
        "reviewed": fact.meta.get("_reviewed"),
    }
