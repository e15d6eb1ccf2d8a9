"""The fields that a user gives for a fact, checked."""

from collections.abc import Container, Mapping
from typing import Any

from finchmem.clock import day_of
from finchmem.errors import UsageError
from finchmem.remember.stating import checked
from finchmem.store.memory import LESSON_FIELDS, TYPES
from finchmem.text.plain import one_line


def checked_fields(
    given: Mapping[str, Any] | None, cleared: Container[str] = (), *, new: bool = False
) -> dict[str, Any]:
    """The fields that have a value, fit to store. A lesson's field makes a `new` fact a lesson."""
    fields = {key: value for key, value in sorted((given or {}).items()) if value not in (None, ())}
    if fields.get("type", TYPES[0]) not in TYPES:
        raise UsageError(f"{fields['type']!r} is not a type. Use one of {', '.join(TYPES)}.")
    if "last_verified" in fields and not day_of(fields["last_verified"]):
        raise UsageError(f"--last-verified is {fields['last_verified']!r}. Write it as 2026-12-01.", "bad_date")
    for key, value in fields.items():
        if isinstance(value, str):
            fields[key] = checked(value, cleared) if key == "text" else one_line(checked(value, cleared))
        elif isinstance(value, tuple | list):
            fields[key] = list(dict.fromkeys(one_line(checked(item, cleared)) for item in value if item.strip()))
    if "name" in fields and not any(map(str.isalnum, fields["name"])):
        raise UsageError("A name needs a letter or a digit. Give another.")
    if new and fields.keys() & set(LESSON_FIELDS):
        fields.setdefault("type", "lesson")
    return fields
