"""Where each agent keeps its hooks, its MCP servers and its skills."""

import contextlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from finchmem.agents.hosts import HOSTS
from finchmem.agents.setup.entries import our_hooks
from finchmem.store.projects import repository_root
from finchmem.transcripts import hosts


class Places(NamedTuple):
    hooks: Path
    servers: Path
    skills: Path


def places(agent: str, project: Path | None) -> Places:
    """The user's own, or those of the repository that the folder `project` is in."""
    root = project and (repository_root(project) or project)
    if agent == "codex":
        folder = root / ".codex" if root else hosts.codex_home()
        return Places(folder / "hooks.json", folder / "config.toml", (root or Path.home()) / ".agents" / "skills")
    if agent == "gemini":
        folder = root / ".gemini" if root else hosts.gemini_dir()
        return Places(folder / "settings.json", folder / "settings.json", folder / "skills")
    folder = root / ".claude" if root else hosts.claude_config_dir()
    servers = root / ".mcp.json" if root else hosts.folder_from("CLAUDE_CONFIG_DIR", Path.home()) / ".claude.json"
    return Places(folder / "settings.json", servers, folder / "skills")


def installed_agents() -> list[str]:
    """The agents that have finchmem's hooks, in the user's settings or the current project's."""
    folders = (None, Path(os.getcwd()))
    return [agent for agent in HOSTS if any(_has_hooks(places(agent, folder).hooks) for folder in folders)]


def is_set_up(agent: str, project: Path | None) -> bool:
    return _has_hooks(places(agent, project).hooks)


def _has_hooks(file: Path) -> bool:
    with contextlib.suppress(ValueError, RecursionError):
        settings = json.loads(hosts.file_bytes(file))
        return isinstance(settings, dict) and bool(our_hooks(settings))
    return False
