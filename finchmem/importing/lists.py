"""Memories in JSON: the extractor protocol's list, mem0's exports, and finchmem's own."""

import re
from datetime import date
from typing import Any

from finchmem.clock import day_of
from finchmem.errors import InputError
from finchmem.importing.entries import Entry, Source, day_in, expiry, type_of
from finchmem.importing.markdown import closed_status
from finchmem.store.formats.records import Record, records_of
from finchmem.store.memory import canonical_type

_FIELD_NAME = re.compile(r"[^\W_][\w .-]{0,99}")
_OWN_KEYS = ("name", "description", "type", "memory_type", "space", "status", "metadata")


def read_list(data: object, name: str, today: date) -> Source:
    """Takes the bare list, or a request or reply that holds one."""
    items = data.get("data", data) if isinstance(data, dict) else data
    if isinstance(items, dict):
        items = next((items[key] for key in ("memories", "existing_memories", "results") if key in items), None)
    if not isinstance(items, list):
        raise InputError(
            f"{name} is JSON, but holds no list of memories. Export one with `finchmem list --all --json`."
        )
    if from_mem0 := [item for item in items if isinstance(item, dict) and _mem0_text(item)]:
        return _read_mem0(from_mem0, len(items), name, today)
    items = [{"text": item} if isinstance(item, str) else item for item in items]
    usable = [item for item in items if isinstance(item, dict) and isinstance(item.get("text"), str)]
    if items and not usable:
        raise InputError(f"No memory in {name} has a `text`. For a conversation, use `finchmem remember --from`.")
    is_export = any(_is_exported(item) for item in usable)
    entries = [copied(item) if _is_exported(item) else _listed(item, name, today) for item in usable]
    source = Source("a finchmem export" if is_export else "a memory list", entries)
    if len(usable) < len(items):
        source.warnings.append(f"Left out {len(items) - len(usable)} of the list, for having no `text`.")
    return source


def copied(item: dict[str, Any]) -> Entry:
    """A fact as `store.export` wrote it. The file may have been edited since, so no shape is taken for granted."""
    text, body = item["text"], _string(item, "body")
    given = item["fields"] if isinstance(item.get("fields"), dict) else {}
    fields = {key: value for key, value in given.items() if _FIELD_NAME.fullmatch(key) and key.lower() not in _OWN_KEYS}
    status, stamp = _string(item, "status"), day_of(item.get("reviewed"))
    return Entry(
        text=text,
        origin=_string(item, "path"),
        type=canonical_type(item.get("type")),
        name=_string(item, "name"),
        space=_string(item, "space") or None,
        general=not _string(item, "space"),
        about_user=item.get("about_user") is True,
        left_out="it is a team's, and comes with its repository" if item.get("store") == "team" else "",
        fields={"description": _string(item, "description"), "id": _string(item, "id"), **fields, "tags": _tags(item)},
        copy={
            "body": body if body.startswith(text) else text,
            "status": "retired" if closed_status(status) else "disputed" if status == "disputed" else "active",
            "records": _records(item.get("records")),
            "reviewed": stamp and stamp.isoformat(),
        },
    )


def _is_exported(item: dict[str, Any]) -> bool:
    return {"name", "path", "status"} <= item.keys()


def _listed(item: dict[str, Any], name: str, today: date) -> Entry:
    created = day_in(item.get("created_at"))
    numbers = {key: item[key] for key in ("salience", "ttl_days") if type(item.get(key)) in (int, float)}
    fields = {"id": _string(item, "id"), "created": created and created.isoformat(), "tags": _tags(item)}
    fields |= {key: number for key, number in numbers.items() if 0 <= number <= (1 if key == "salience" else 36_500)}
    kind = type_of(item.get("type"), item["text"])
    return Entry(
        text=item["text"],
        origin=name,
        type=kind,
        general=kind == "identity",
        fields=fields,
        left_out=closed_status(item.get("status")) or expiry(fields, today),
    )


def _mem0_text(item: dict[str, Any]) -> str:
    """The library and the platform say `memory`; OpenMemory's backup says `content`, beside a `state`."""
    return "" if "text" in item else _string(item, "content" if "state" in item and "memory" not in item else "memory")


def _read_mem0(items: list[dict[str, Any]], total: int, name: str, today: date) -> Source:
    source = Source("a mem0 export", [], general=True)  # mem0 knows users, and no projects
    for item in items:
        shaped = {"text": _mem0_text(item), "tags": item.get("categories"), "status": item.get("state")}
        entry = _listed(shaped | {"created_at": item.get("created_at")}, name, today)
        if (end := day_in(item.get("expiration_date"))) and end < today:
            entry.left_out = f"it expired on {end}"
        source.entries.append(entry)
    owned = [(entry, _string(item, "user_id")) for entry, item in zip(source.entries, items, strict=True)]
    if len({user for entry, user in owned if user and not entry.left_out}) > 1:
        for entry, user in owned:
            entry.doubt = user and f"it is about the user {user}"
    if len(users := {user for _, user in owned if user}) > 1:
        source.warnings.append(f"It holds the memories of {len(users)} users. Accept only your own.")
    if len(items) < total:
        source.warnings.append(f"Left out {total - len(items)} of the list, for having no `memory`.")
    return source


def _records(given: object) -> list[list[Any]]:
    """Those that read back as one record when written."""
    kept = []
    for item in given if isinstance(given, list) else ():
        if isinstance(item, dict):
            settles = item["settles"] if isinstance(item.get("settles"), list | tuple) else ()
            keys = tuple(key for key in map(str, settles) if re.fullmatch("[0-9a-f]+", key))
            kind, day, text, detail = (_string(item, key) for key in ("kind", "day", "text", "detail"))
            read_back = records_of(Record(kind, day, text, detail, keys).render())
            if len(read_back) == 1 and (read_back[0].kind, read_back[0].day, read_back[0].detail) == (
                kind,
                day,
                detail,
            ):
                kept.append([kind, day, text, detail, list(keys)])
    return kept


def _tags(item: dict[str, Any]) -> list[str]:
    return [tag for tag in item["tags"] if isinstance(tag, str)] if isinstance(item.get("tags"), list) else []


def _string(item: dict[str, Any], key: str) -> str:
    return str(item[key]) if type(item.get(key)) in (str, int) else ""
