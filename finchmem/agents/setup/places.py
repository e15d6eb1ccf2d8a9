"""Where each agent keeps its hooks, its MCP servers and its skills, and what of finchmem's is there now."""

import contextlib
import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.agents.hosts import HOSTS
from finchmem.agents.setup.entries import SERVER, our_hooks, our_server, words_of
from finchmem.agents.setup.json_text import without_comments
from finchmem.checkout import repository_root
from finchmem.text.encoding import decode
from finchmem.transcripts import hosts


class Places(NamedTuple):
    hooks: Path
    servers: Path
    skills: Path


def places(agent: str, project: Path | None) -> Places:
    """The user's own, or those of the repository that the folder `project` is in."""
    root = project and (repository_root(project) or project)
    # Every host but Claude Code reads this folder, and Gemini CLI warns of a second skill with the same name.
    shared = (root or Path.home()) / ".agents" / "skills"
    if agent == "codex":
        folder = root / ".codex" if root else hosts.codex_home()
        return Places(folder / "hooks.json", folder / "config.toml", shared)
    if agent == "gemini":
        folder = root / ".gemini" if root else hosts.gemini_dir()
        return Places(folder / "settings.json", folder / "settings.json", folder.parent / ".agents" / "skills")
    if agent == "cursor":
        folder = (root or Path.home()) / ".cursor"
        return Places(folder / "hooks.json", folder / "mcp.json", shared)
    if agent == "opencode":
        script = (root / ".opencode" if root else hosts.opencode_config_dir()) / "plugins" / "finchmem.js"
        return Places(script, script, shared)
    folder = root / ".claude" if root else hosts.claude_config_dir()
    servers = root / ".mcp.json" if root else hosts.folder_from("CLAUDE_CONFIG_DIR", Path.home()) / ".claude.json"
    return Places(folder / "settings.json", servers, folder / "skills")


def hook_command(agent: str, project: Path | None) -> list[str]:
    """The words by which these settings run finchmem's hook; none where it is not set up."""
    file = places(agent, project).hooks
    with contextlib.suppress(ValueError, RecursionError):
        if file.suffix == ".js":
            listed = re.search(rb"(?m)^const HOOK = (\[.*\])", hosts.file_bytes(file))
            return list(map(str, json.loads(listed[1]))) if listed else []
        for group, *_ in our_hooks(_settings(file)).values():
            return words_of(group.get("hooks", [group])[0]["command"])
    return []


def is_installed(agent: str, folder: Path) -> bool:
    """Whether a session in this folder has the hooks of `install`, from the user's settings or the project's."""
    return any(hook_command(agent, project) for project in (None, folder))


def installed_agents() -> list[str]:
    folder = Path(os.getcwd())
    return [agent for agent in HOSTS if is_installed(agent, folder) or has_plugin(agent, folder)]


def claude_has_server(folder: Path) -> bool:
    with contextlib.suppress(ValueError):
        return any(our_server(_settings(places("claude", each).servers), "mcpServers") for each in (None, folder))
    return False


def has_plugin(agent: str, project: Path | None) -> bool:
    """Whether finchmem's plugin is turned on for the user, or for this project."""
    switches: dict[str, Any] = {}
    for where in (places(agent, None), places(agent, project)):
        with contextlib.suppress(AttributeError, TypeError, ValueError):  # the host will complain of that itself
            if agent == "claude":
                switches |= _settings(where.hooks).get("enabledPlugins", {})
            elif agent == "codex":
                listed = _settings(where.servers).get("plugins", {})
                switches |= {name: entry.get("enabled", True) for name, entry in listed.items()}
    return any(is_on for name, is_on in switches.items() if name.partition("@")[0] == SERVER)


def _settings(file: Path) -> dict[str, Any]:
    """Empty unless the file can be parsed and names finchmem."""
    with contextlib.suppress(ValueError, RecursionError):
        text = decode(hosts.file_bytes(file))[0]
        if SERVER in text and file.suffix == ".toml":
            import tomllib

            return tomllib.loads(text)
        if SERVER in text and isinstance(settings := json.loads(without_comments(text)), dict):
            return settings
    return {}
