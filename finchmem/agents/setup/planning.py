"""What `install` and `uninstall` would change. Every file is read and parsed here, before any is written."""

import importlib.util
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.agents.hosts import Host
from finchmem.agents.setup import skill
from finchmem.agents.setup.entries import SERVER, hooks_for
from finchmem.agents.setup.places import Places, is_set_up, places
from finchmem.agents.setup.program import program, shell_line
from finchmem.agents.setup.settings import SettingsFile
from finchmem.errors import UsageError
from finchmem.store.outside import Edit
from finchmem.store.store import Store

# Codex hands a server only the variables that its entry names.
_PASSED_ON = ["FINCHMEM_STORE", "FINCHMEM_STATE", "FINCHMEM_CONFIG", "FINCHMEM_PRIVATE", "FINCHMEM_SEMANTIC"]
_PASSED_ON += ["CODEX_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"]
_SHARES_SKILLS = {"codex": "gemini", "gemini": "codex"}


class Plan(NamedTuple):
    host: Host
    edits: list[Edit]
    receipts: list[Edit]  # in finchmem's own state; written with the edits, and not shown
    warnings: list[str]
    next_steps: list[str]  # for the user, once it is written


def plan_install(host: Host, project: Path | None, store_path: str | None) -> Plan:
    """`project` is a folder of the project whose settings are meant; None means the user's."""
    where, store = places(host.name, project), _store_option(store_path)
    if project and os.path.realpath(where.hooks) == os.path.realpath(places(host.name, None).hooks):
        raise UsageError("Here the project's settings are your own. Run this in a project, or leave out --project.")

    def line_for(command: str, *options: str) -> str:
        return shell_line([*program(), command, *options, *store], host.name)

    server = None
    if importlib.util.find_spec("mcp"):
        words = [*program(), "mcp", *store]
        server = {"command": words[0], "args": words[1:]} | ({"env_vars": _PASSED_ON} if host.name == "codex" else {})
    hooks = hooks_for(host, line_for("hook", "--agent", host.name))
    edits, receipts, warnings = _settings_edits(where, hooks, server)
    skill_edits, skill_warnings = skill.installing(where.skills, line_for)
    # Gemini CLI reads Codex's skills too, and warns of two with one name. So beside Codex it has none of its own.
    if host.name == "gemini" and is_set_up("codex", project):
        skill_edits, skill_warnings = skill.removing(where.skills), []
    elif host.name in _SHARES_SKILLS:
        skill_edits += skill.removing(places(_SHARES_SKILLS[host.name], project).skills)
    if not server:
        warnings.append("The MCP server is left out. To add it, install `finchmem[mcp]` and run this again.")
    if not store and os.environ.get("FINCHMEM_STORE"):
        warnings.append(f"The hooks see FINCHMEM_STORE only where {host.title} does. --store fixes the store for good.")
    if project and edits:
        warnings.append("These commands name this machine's paths, so they will not work in another person's clone.")
    return Plan(host, edits + skill_edits, receipts, warnings + skill_warnings, _next_steps(host, project))


def plan_uninstall(host: Host, project: Path | None) -> Plan:
    where = places(host.name, project)
    edits, receipts, _ = _settings_edits(where, {}, None)
    other = _SHARES_SKILLS.get(host.name)
    if other and not is_set_up(other, project):
        edits += skill.removing(places(other, project).skills)
    if not (other == "gemini" and is_set_up(other, project)):
        edits += skill.removing(where.skills)
    return Plan(host, edits, receipts, [], ["Your memories stay where they are."])


def _store_option(store_path: str | None) -> list[str]:
    if not store_path:
        return []
    Store(store_path)  # a folder that is no store is refused now, not at every prompt
    return ["--store", os.path.abspath(os.path.expanduser(store_path))]


def _settings_edits(
    where: Places, hooks: Mapping[str, dict[str, Any]], server: Mapping[str, Any] | None
) -> tuple[list[Edit], list[Edit], list[str]]:
    files = {path: SettingsFile(path) for path in dict.fromkeys([where.hooks, where.servers])}
    warnings = []
    files[where.hooks].set_hooks(hooks)
    if not files[where.servers].set_server(server):
        warnings.append(f"Another MCP server is named {SERVER} in {where.servers}, so it stays as it is.")
    warnings += [f"Hooks are turned off in {path}. Turn them on." for path in files if _turns_off(files[path].values)]
    edits = [edit for file in files.values() if (edit := file.edit())]
    return edits, [edit for file in files.values() if (edit := file.receipt())], warnings


def _turns_off(settings: Mapping[str, Any]) -> bool:
    def value(table: str, key: str) -> object:
        return settings[table].get(key) if isinstance(settings.get(table), Mapping) else None

    return settings.get("disableAllHooks") is True or False in (
        value("features", "hooks"),
        value("hooksConfig", "enabled"),
    )


def _next_steps(host: Host, project: Path | None) -> list[str]:
    steps = [f"Start a new {host.title} session to use it."]
    if host.name == "codex":
        also = ", and trust this project" if project else ""
        steps.append(f"Codex skips a new or changed hook until you trust it: do that in /hooks{also}.")
    elif project:
        steps.append(f"{host.title} will ask whether you trust this project's new settings.")
    return steps
