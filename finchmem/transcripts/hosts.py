"""Where each agent keeps its files. Hooks import this before every prompt, so it stays light."""

import os
import re
import unicodedata
from pathlib import Path

from finchmem.checkout import main_checkout, real, repository_root

LONGEST_NAME = 200  # past this, Claude Code cuts a project folder's name and adds a hash
_HEAD_LINES = 200  # the first records of a session often have no cwd
_HEAD_BYTES = 4 << 20


def folder_from(variable: str, default: Path) -> Path:
    value = os.environ.get(variable, "").strip()
    return Path(os.path.expanduser(value)) if value else default


def claude_config_dir() -> Path:
    return folder_from("CLAUDE_CONFIG_DIR", Path.home() / ".claude")


def codex_home() -> Path:
    return folder_from("CODEX_HOME", Path.home() / ".codex")


def gemini_dir() -> Path:
    return folder_from("GEMINI_CLI_HOME", Path.home()) / ".gemini"


def opencode_config_dir() -> Path:
    return folder_from("XDG_CONFIG_HOME", Path.home() / ".config") / "opencode"


def opencode_database() -> Path:
    return folder_from("XDG_DATA_HOME", Path.home() / ".local" / "share") / "opencode" / "opencode.db"


def openclaw_state_dir() -> Path:
    return folder_from("OPENCLAW_STATE_DIR", Path.home() / ".openclaw")


def openclaw_workspaces() -> list[Path]:
    """The workspaces that exist: those that the settings name, then `workspace` and `workspace-<agent>`."""
    state = openclaw_state_dir()
    # The settings are JSON5, and this is the one key wanted from them.
    named = re.findall(
        r"""(?m)(?:^|[{,])[ \t]*["']?workspace["']?\s*:\s*["']([^"'\n]+)""", _text(state / "openclaw.json")
    )
    found = [Path(os.path.expanduser(name.replace("\\\\", "\\"))) for name in named]
    found += [path for path in children(state) if path.name.partition("-")[0] == "workspace"]
    return list(dict.fromkeys(path for path in found if path.is_absolute() and os.path.isdir(path)))


def claude_project_dirs(folder: Path) -> list[Path]:
    """Claude Code's existing folders for work in `folder`. Their names are lossy, so other projects may share one."""
    projects = claude_config_dir() / "projects"
    fixed = os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME") if os.environ.get("CLAUDE_CONFIG_DIR") else None
    name = fixed or claude_name(folder)
    if fixed or len(name) <= LONGEST_NAME:
        return [projects / name] if os.path.isdir(projects / name) else []
    alike = [path for path in children(projects) if path.name.startswith(f"{name[:LONGEST_NAME]}-")]
    return [path for path in alike if not (project := _project_by_sessions(path)) or claude_name(project) == name]


def claude_name(folder: Path) -> str:
    return _slug(os.path.realpath(folder))


def claude_memory_dir(project_root: Path) -> Path | None:
    """The auto-memory folder that Claude Code loads for a repository; None if there is none or it is turned off."""
    if os.environ.get("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "").lower() in ("1", "true", "yes", "on"):
        return None
    settings = _memory_settings(claude_config_dir() / "settings.json")
    for name in ("settings.json", "settings.local.json"):
        settings |= _memory_settings(project_root / ".claude" / name)
    if settings.get("autoMemoryEnabled") is False:
        return None
    moved = _moved_memory(settings)
    folders = [moved] if moved else [path / "memory" for path in claude_project_dirs(_main_checkout(project_root))]
    return next((folder for folder in folders if os.path.isdir(folder)), None)


def is_moved_by(project_root: Path, memory_dir: Path) -> bool:
    """Whether this project's own settings put its auto-memory there. The user's settings move every project's."""
    files = (project_root / ".claude" / name for name in ("settings.json", "settings.local.json"))
    moved = (_moved_memory(_memory_settings(file)) for file in files)
    return any(folder and real(folder) == memory_dir for folder in moved)


def claude_memory_dirs() -> list[Path]:
    """Every auto-memory folder in Claude Code's own tree, and the one that the user's settings name."""
    found = [project / "memory" for project in children(claude_config_dir() / "projects")]
    moved = _moved_memory(_memory_settings(claude_config_dir() / "settings.json"))
    return [folder for folder in dict.fromkeys([*found, moved]) if folder and os.path.isdir(folder)]


def claude_project_of(memory_dir: Path) -> Path | None:
    """The checkout that an auto-memory folder belongs to, if it is on this machine and the name fits only one."""
    project = real(memory_dir).parent
    if memory_dir.name != "memory" or project.parent.name != "projects":
        return None
    found = _project_by_sessions(project)
    if found and os.path.isdir(found):
        return _main_checkout(found)
    anchor = Path(f"{project.name[0]}:\\" if os.name == "nt" else "/")
    fitting = _folders_named(anchor, project.name[len(str(anchor)) :])
    fitting = [folder for folder in fitting if os.path.exists(folder / ".git")] or fitting
    return fitting[0] if len(fitting) == 1 and not found else None


def claude_session_cwd(session: Path) -> str | None:
    """The folder in which a Claude Code session started."""
    try:
        with session.open("rb") as file:
            for _ in range(_HEAD_LINES):
                line = file.readline(_HEAD_BYTES)
                if b'"cwd"' in line and isinstance(cwd := json_object(line).get("cwd"), str):
                    return cwd
    except OSError:
        pass
    return None


def children(folder: Path) -> list[Path]:
    """A folder's entries in order; none if it is missing or closed."""
    try:
        return [folder / name for name in sorted(os.listdir(folder))]
    except (OSError, ValueError):
        return []


def json_object(data: bytes) -> dict[str, object]:
    import json

    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def file_bytes(path: Path) -> bytes:
    """A small file's content; nothing if it is missing, closed or no regular file."""
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError:
        return b""


def _text(path: Path) -> str:
    return file_bytes(path).decode("utf-8", "replace")


def _slug(path: str) -> str:
    # JavaScript counts a character beyond the basic plane as two.
    return re.sub("[^A-Za-z0-9]", lambda mark: "--" if mark[0] > "\uffff" else "-", unicodedata.normalize("NFC", path))


def _memory_settings(path: Path) -> dict[str, object]:
    data = file_bytes(path)
    return json_object(data) if b"autoMemory" in data or b"\0" in data else {}


def _moved_memory(settings: dict[str, object]) -> Path | None:
    value = settings.get("autoMemoryDirectory")
    folder = Path(os.path.expanduser(value)) if isinstance(value, str) and "\0" not in value else None
    return folder if folder and folder.is_absolute() else None


def _main_checkout(folder: Path) -> Path:
    """The repository that a folder or a linked worktree is part of; the folder itself outside any."""
    return main_checkout(repository_root(folder) or real(folder))


def _project_by_sessions(project: Path) -> Path | None:
    sessions = (path for path in children(project) if path.suffix == ".jsonl")
    started = (cwd for session in sessions if (cwd := claude_session_cwd(session)))
    own = project.name[:LONGEST_NAME]
    return next((Path(cwd) for cwd in started if _slug(cwd)[:LONGEST_NAME] == own or own[0] != "-"), None)


def _folders_named(parent: Path, rest: str) -> list[Path]:
    """The folders under `parent` whose path below it turns into `rest`."""
    found = []
    for child in children(parent):
        name = _slug(child.name)
        if f"{rest}-".startswith(f"{name}-") and os.path.isdir(child) and not os.path.islink(child):
            found += [child] if rest == name else _folders_named(child, rest[len(name) + 1 :])
    return found
