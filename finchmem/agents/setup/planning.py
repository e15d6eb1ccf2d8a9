"""What `install` and `uninstall` would change, and how each set-up stands. Planning writes nothing."""

import importlib.util
import os
import shutil
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.agents.hosts import HOSTS, Host
from finchmem.agents.setup import own_files
from finchmem.agents.setup.entries import SERVER, hooks_for, program, server_for, shell_line
from finchmem.agents.setup.places import has_plugin, hook_command, installed_agents, places
from finchmem.agents.setup.settings import SettingsFile
from finchmem.errors import InputError, UsageError
from finchmem.store.host_files import Edit, write_all
from finchmem.store.state import HOOKS_FIRED
from finchmem.store.store import Store


class Plan(NamedTuple):
    host: Host
    edits: list[Edit]
    receipts: list[Edit]  # in finchmem's own state; written with the edits, and not shown
    warnings: list[str]
    next_steps: list[str]  # for the user, once it is written

    def write(self) -> None:
        write_all(self.edits + self.receipts)


def plan_install(host: Host, project: Path | None, store_path: str | None) -> Plan:
    """`project` is a folder of the project whose settings are meant; None means the user's."""
    if project and _is_the_users(host.name, project):
        raise UsageError("Here the project's settings are your own. Run this in a project, or leave out --project.")
    plan = _plan(host, project, program(), _store_option(store_path))
    if not store_path and os.environ.get("FINCHMEM_STORE"):
        plan.warnings.append(f"The hooks see FINCHMEM_STORE only where {host.title} does. --store fixes it for good.")
    if project and plan.edits:
        plan.warnings.append("These commands name this machine's paths, so they will not work in another clone.")
    if host.name == "cursor":
        plan.warnings.append("This set-up follows Cursor's documentation, and has not been run in Cursor.")
    if os.path.isfile(fired := HOOKS_FIRED.path(host.name)):  # changed hooks have yet to show that they work
        plan.receipts.append(Edit(fired, b"", None, "", ""))
    return plan


def plan_uninstall(host: Host, project: Path | None) -> Plan:
    edits, receipts, _ = _hook_edits(host, project, None, None)
    if not _shares_its_skill(host, project):
        edits += own_files.removing_skill(places(host.name, project).skills)
    if host.name == "gemini":
        edits += own_files.removing_skill(_former_gemini_skills(project))
    return Plan(host, edits, receipts, [], ["Your memories stay where they are."])


def setups(folder: Path) -> list[dict[str, Any]]:
    """For each agent that has finchmem: the command that would bring it up to date, if any, and its last start."""
    found = []
    for agent in installed_agents():
        projects = [None] if _is_the_users(agent, folder) else [None, folder]
        upgrades = (_upgrade(HOSTS[agent], project) for project in projects)
        fired = HOOKS_FIRED.path(agent)
        day = date.fromtimestamp(fired.stat().st_mtime).isoformat() if os.path.isfile(fired) else None
        found.append({"agent": agent, "upgrade": next(filter(None, upgrades), None), "last_fired": day})
    return found


def _upgrade(host: Host, project: Path | None) -> str | None:
    """Judged with the program and the store that the set-up names, which need not be the running ones."""
    words = hook_command(host.name, project)
    if "hook" not in words:
        return None
    store = words[words.index("--store") :][:2] if "--store" in words else []
    try:
        is_current = shutil.which(words[0]) and not _plan(host, project, words[: words.index("hook")], store).edits
    except InputError:  # `install` will say which file cannot be parsed
        is_current = False
    command = ["finchmem", "install", host.name, *(["--project"] if project else []), *store]
    return None if is_current else shell_line(command, "")


def _plan(host: Host, project: Path | None, start: Sequence[str], store: Sequence[str]) -> Plan:
    server = [*start, "mcp", *store] if importlib.util.find_spec("mcp") else None
    edits, receipts, warnings = _hook_edits(host, project, [*start, "hook", "--agent", host.name, *store], server)
    if not server:
        warnings.append("The MCP server is left out. To add it, install `finchmem[mcp]` and run this again.")
    skills = places(host.name, project).skills
    # The plugin's skill cannot stand aside as its hooks do. So ours goes, unless a store or a host needs it.
    if has_plugin(host.name, project) and not store and not _shares_its_skill(host, project):
        edits += own_files.removing_skill(skills)
    else:
        written, notes = own_files.writing_skill(skills, lambda command: shell_line([*start, command, *store], ""))
        edits, warnings = edits + written, warnings + notes
    if skills == places("gemini", project).skills:
        edits += own_files.removing_skill(_former_gemini_skills(project))
    return Plan(host, edits, receipts, warnings, _next_steps(host, project))


def _shares_its_skill(host: Host, project: Path | None) -> bool:
    skills = places(host.name, project).skills
    others = (agent for agent in HOSTS if agent != host.name and places(agent, project).skills == skills)
    return any(hook_command(agent, project) for agent in others)


def _former_gemini_skills(project: Path | None) -> Path:
    return places("gemini", project).hooks.with_name("skills")


def _is_the_users(agent: str, project: Path) -> bool:
    return os.path.realpath(places(agent, project).hooks) == os.path.realpath(places(agent, None).hooks)


def _store_option(store_path: str | None) -> list[str]:
    if not store_path:
        return []
    Store(store_path)  # a folder that is no store is refused now, not at every prompt
    return ["--store", os.path.abspath(os.path.expanduser(store_path))]


def _hook_edits(
    host: Host, project: Path | None, hook: Sequence[str] | None, server: Sequence[str] | None
) -> tuple[list[Edit], list[Edit], list[str]]:
    """The edits, receipts and warnings that leave just these two commands in the host's settings."""
    where = places(host.name, project)
    if host.name == "opencode":
        script = where.hooks
        edits, warnings = own_files.writing_script(script, hook, server) if hook else (own_files.removing(script), [])
        return edits, [], warnings
    files = {path: SettingsFile(path, host.name) for path in dict.fromkeys([where.hooks, where.servers])}
    warnings = []
    files[where.hooks].set_hooks(hooks_for(host, shell_line(hook, host.name)) if hook else {})
    if not files[where.servers].set_server(server_for(host.name, server) if server else None):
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
