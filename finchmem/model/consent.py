"""The one-time offer to use the user's own agent. Either answer is kept in their config, for them to change."""

from collections.abc import Mapping
from pathlib import Path

from finchmem.config import config_path, read_toml
from finchmem.errors import InputError
from finchmem.model.command import find_program
from finchmem.model.settings import AGENTS, ModelSettings
from finchmem.store.files import replace_file
from finchmem.text.encoding import decode
from finchmem.text.plain import newline_of


def agent_to_offer(preferred: str | None = None) -> str | None:
    """An installed agent, unless the config already has a `[model]` table."""
    return None if "model" in read_toml(config_path()) else installed_agent(preferred)


def installed_agent(preferred: str | None = None) -> str | None:
    return next((name for name in sorted(AGENTS, key=lambda name: name != preferred) if find_program(name)), None)


def terms(agent: str) -> str:
    """What a yes agrees to."""
    return (
        f"finchmem can have your {AGENTS[agent]} read sessions, to find the corrections, agreements and discoveries "
        "that the offline rules miss.\n"
        f"It would run `{agent}` with a cheap model and no tools: on `remember` and `compact`, and when a session ends "
        "if the hooks are installed.\n"
        "It sends what you typed, the end of each reply, and the nearest stored facts and instruction-file rules, with "
        "secrets and private parts removed: about 5,000 tokens for a usual session.\n"
        f"The calls draw on your {AGENTS[agent]} plan, under its terms. You still approve what is saved."
    )


def record_answer(agent: str, *, agreed: bool) -> Path:
    """Add the `[model]` table to the config, and leave every other byte of it."""
    path = config_path()
    table = f'[model]\nagent = "{agent}"\n' + ("" if agreed else "enabled = false  # true lets it read sessions\n")
    try:
        before, encoding = decode(path.read_bytes() if path.exists() else b"")
        gap = "" if not before else "\n" if before.endswith("\n") else "\n\n"
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path.resolve(), encoding.encode(before + (gap + table).replace("\n", newline_of(before))))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Add [model] to it by hand.", "bad_config") from None
    return path


def how_to_get_one(table: Mapping[str, object]) -> str | None:
    """One line for somebody whose `[model]` table leaves them only the offline rules."""
    if ModelSettings.from_table(table):
        return None
    step = "enabled = true" if table.keys() - {"enabled"} else f'agent = "{installed_agent() or "claude"}"'
    return (
        "Without a model, the rules miss what you implied, agreed to or discovered. "
        f"To find those, set {step} under [model] in {config_path()}."
    )
