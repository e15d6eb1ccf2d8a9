"""The `[model]` table of the user's own config. A store never supplies one."""

import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any
from urllib.parse import urlsplit

from finchmem.errors import InputError

AGENTS = {"claude": "Claude Code", "codex": "Codex"}
# An agent's command starts slowly, and its calls draw on a plan and not on a meter.
_AGENT_DEFAULTS = {"timeout": 180, "max_input_tokens": 200_000}
_RANGES = {
    "timeout": (0.01, 3600),
    "max_input_tokens": (1000, 10**7),
    "chunk_tokens": (200, 10**6),
    "max_reply_tokens": (50, 10**5),
}


@dataclass(frozen=True, slots=True)
class ModelSettings:
    """An installed `agent`, an OpenAI-compatible `url`, or a `command` that reads a prompt and prints JSON."""

    agent: str = ""  # a key of AGENTS
    url: str = ""
    name: str = ""
    key_env: str = ""  # the variable that holds the key, so that the key is in no file
    command: tuple[str, ...] = ()
    timeout: float = 60  # seconds for one call
    max_input_tokens: int = 20_000  # the cap on all that one run sends, instructions included
    chunk_tokens: int = 16_000  # of conversation in one call
    max_reply_tokens: int = 4000

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> "ModelSettings | None":
        """None where the table is empty or says `enabled = false`. Raises InputError where it is malformed."""
        if not isinstance(table, Mapping):
            raise _wrong("is not a table", "Start it with a line that says [model]")
        given = dict(table)
        enabled = given.pop("enabled", bool(given))
        if not isinstance(enabled, bool):
            raise _wrong("has an `enabled` that is neither true nor false", "Write it without quotes")
        if not enabled:
            return None
        known = [field.name for field in fields(cls)]
        if given.keys() - known:
            raise _wrong("has a key that is not known", f"Use only enabled, {', '.join(known)}")
        given = (_AGENT_DEFAULTS if given.get("agent") else {}) | given
        settings = cls(**{key: _checked(key, value) for key, value in given.items()})
        if sum(map(bool, (settings.agent, settings.url, settings.command))) != 1:
            raise _wrong("needs either `agent`, `url` or `command`", "Give one of them")
        if settings.url and not settings.name:
            raise _wrong("has a `url` but no `name`", "Add the name that the server knows the model by")
        return settings


def _checked(key: str, value: Any) -> Any:
    if key in _RANGES:
        return _number(key, value)
    if key == "command":
        if not isinstance(value, list) or not value or not all(isinstance(part, str) for part in value):
            raise _wrong("has a `command` that is not a list of strings", 'Write it as ["program", "argument"]')
        return tuple(map(str, value))
    if not isinstance(value, str):
        raise _wrong(f"has a `{key}` that is not a string", "Put it in quotes")
    if key == "agent" and value not in AGENTS:
        raise _wrong("has an `agent` that is not known", 'Write "claude" or "codex", or use `command`')
    if key == "name" and value.startswith("-"):
        raise _wrong("has a `name` that is not a model's name", "Correct it")
    if key == "url" and not _is_web_address(value):
        raise _wrong("has a `url` that is not a plain http or https address", "Leave out any user name or password")
    if key == "key_env" and not re.fullmatch(r"[A-Z_][A-Z0-9_]*|[a-z_]+", value):
        raise _wrong("has a `key_env` that is not a variable's name", "Name the variable, and put the key in that")
    return str(value)


def _number(key: str, value: Any) -> float:
    low, high = _RANGES[key]
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise _wrong(f"has a `{key}` that is out of range", f"Give a number from {low} to {high}")
    return float(value) if key == "timeout" else int(value)


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return (
            parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and "@" not in parts.netloc
        )
    except ValueError:
        return False


def find_program(name: str) -> str | None:
    program = shutil.which(os.path.expanduser(name))
    # A relative path would let whichever project we happen to be in choose the program.
    return program if program and os.path.isabs(program) else None


def _wrong(cause: str, next_step: str) -> InputError:
    return InputError(f"The [model] section of your config {cause}. {next_step}.", "bad_model_settings")
