"""Checking the text and the fields that a user gives, before any of it is stored."""

from collections.abc import Container, Mapping
from typing import Any

from finchmem.clock import day_of
from finchmem.errors import SecretError, UsageError
from finchmem.store.memory import LESSON_FIELDS, TYPES
from finchmem.text.invisible import without_invisible
from finchmem.text.plain import one_line, printable
from finchmem.text.secret_forms import RANDOM_STRING
from finchmem.text.secrets import open_secrets, redact

MAX_CHARACTERS = 20_000


def checked(text: str, cleared: Container[str] = ()) -> str:
    """A user's text, fit to store: not empty, not huge, no secret, and no control characters.

    `cleared` are the store's rejections, among which is what the user called no secret.
    """
    text = without_invisible(printable(text)).strip()
    if not text:
        raise UsageError("There is nothing to remember: the text is empty. Give a statement in quotes.")
    if len(text) > MAX_CHARACTERS:
        raise UsageError(f"One memory holds at most {MAX_CHARACTERS:,} characters. Use --from for a longer text.")
    if secrets := open_secrets(text, cleared):
        advice = "Say where it is kept instead."
        if all(secret.rule == RANDOM_STRING.name for secret in secrets):
            advice += ' If it is a public id, write the word "id" before it.'
        elif all(secret.doubtful for secret in secrets):
            advice += " If that is no secret, word it so that it does not read as one."
        raise SecretError(f"Secrets are never stored: {redact(text)[:200]!r}. {advice}")
    return text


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
