"""The knowledge graph of the MCP memory server: JSON Lines of entities and relations."""

import json
import re
from collections.abc import Iterator
from typing import Any

from finchmem.importing.entries import Entry, Source, day_in, type_of
from finchmem.store.formats.naming import name_for
from finchmem.text.plain import count

_THE_USER = ("default_user", "user")  # the first is the name in the server's own example prompt


def read_graph(text: str, name: str) -> Source | None:
    """None for JSON of another kind. Each observation and each relation is one memory."""
    whole = _records(text)  # one array, or one object as the server's `read_graph` tool returns it
    records = [whole] if whole else [_records(line) for line in text.split("\n") if line.startswith("{")]
    if not any(records):
        return None
    entries = [entry for found in records for record in found for entry in _entries(record, name)]
    source = Source("an MCP memory server's graph", entries)
    if unread := sum(not found for found in records):
        source.warnings.append(f"Left out {count(unread, 'line')} with no entity or relation.")
    return source


def _records(text: str) -> list[dict[str, Any]]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return []
    if isinstance(data, list):
        data = {"entities": data}
    if not isinstance(data, dict):
        return []
    listed = [item for key in ("entities", "relations") if isinstance(data.get(key), list) for item in data[key]]
    return [item for item in (data, *listed) if isinstance(item, dict) and (_is_entity(item) or _is_relation(item))]


def _is_entity(record: dict[str, Any]) -> bool:
    return isinstance(record.get("name"), str) and isinstance(record.get("observations"), list)


def _is_relation(record: dict[str, Any]) -> bool:
    return all(isinstance(record.get(key), str) for key in ("from", "relationType", "to"))


def _entries(record: dict[str, Any], origin: str) -> Iterator[Entry]:
    if not _is_entity(record):
        verb = re.sub(r"[_-]+", " ", record["relationType"]).lower()
        yield Entry(f"{_subject(record['from'])} {verb} {record['to']}.", origin)
        return
    subject, is_user = _subject(record["name"]), record["name"].lower() in _THE_USER
    for item in record["observations"]:
        said, time = (item.get("text"), item.get("timestamp")) if isinstance(item, dict) else (item, None)
        if isinstance(said, str) and said.strip():
            text = said if subject.lower() in said.lower() else f"{subject}: {said}"
            created = day_in(time)
            fields = {"created": created and created.isoformat()}
            yield Entry(
                text, origin, type_of("", said), name_for(said), general=is_user, about_user=is_user, fields=fields
            )


def _subject(name: str) -> str:
    return "The user" if name.lower() in _THE_USER else name
