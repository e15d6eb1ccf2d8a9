"""The one-time offer to use the user's own agent. Either answer is kept in their config, for them to change."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from finchmem.config import config_path, read_toml
from finchmem.errors import InputError
from finchmem.model.settings import AGENTS, ModelSettings, find_program
from finchmem.store.files import replace_file
from finchmem.text.encoding import decode
from finchmem.text.plain import newline_of


def agent_to_offer(preferred: str | None = None) -> str | None:
    """An installed agent, unless the config already has a `[model]` table."""
    return None if "model" in read_toml(config_path()) else installed_agent(preferred)


def agent_to_offer_again(table: Mapping[str, object]) -> str | None:
    """The installed agent that a table without a model names, or any. None where the user set up another model."""
    if table.keys() & {"url", "command"}:
        return None
    named = str(table.get("agent") or "")
    return installed_agent() if not named else named if named in AGENTS and find_program(named) else None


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
    """Put the answer in the config's `[model]` table, and leave every other byte of the file."""
    path = config_path()
    try:
        before, encoding = decode(path.read_bytes() if path.exists() else b"")
        if (after := _with_answer(before, agent, agreed)) is None:
            raise InputError(f"Cannot change [model] in {path}. Set it by hand.", "bad_config")
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path.resolve(), encoding.encode(after))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Add [model] to it by hand.", "bad_config") from None
    return path


def _with_answer(config: str, agent: str, agreed: bool) -> str | None:
    """None where the table is written in a form that a change of lines does not reach."""
    was, newline, named = tomllib.loads(config), newline_of(config), f'agent = "{agent}"'
    if "model" not in was:
        gap = "" if not config else "\n" if config.endswith("\n") else "\n\n"
        table = f"[model]\n{named}\n" + ("" if agreed else "enabled = false  # true lets it read sessions\n")
        return config + (gap + table).replace("\n", newline)
    if not agreed:
        return config
    if not (header := re.search(r"(?m)^[ \t]*\[model\][^\r\n]*", config)):
        return None
    rest = re.sub(r"(?m)^([ \t]*enabled[ \t]*=[ \t]*)false", r"\1true", config[header.end() :], count=1)
    after = config[: header.end()] + ("" if "agent" in was["model"] else newline + named) + rest
    meant = was["model"] | {"agent": agent} | ({"enabled": True} if "enabled" in was["model"] else {})
    return after if tomllib.loads(after) == was | {"model": meant} else None


def how_to_get_one(table: Mapping[str, object]) -> str | None:
    """One line for somebody whose `[model]` table leaves them only the offline rules."""
    if ModelSettings.from_table(table):
        return None
    return f"Without a model, the rules miss what you implied, agreed to or discovered. {step_to_one(table)}"


def step_to_one(table: Mapping[str, object]) -> str:
    if agent := agent_to_offer_again(table):
        return f"To use {AGENTS[agent]}, run `finchmem remember --use-model`."
    if table.keys() & {"url", "command"}:
        return f"To use yours, set enabled = true under [model] in {config_path()}."
    wanted = AGENTS.get(str(table.get("agent")), " or ".join(AGENTS.values()))
    return f"To get one, install {wanted} and run `finchmem remember --use-model`."
