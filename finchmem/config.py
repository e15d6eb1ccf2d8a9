"""The user's own settings. Only these, never a store's, may name a command, an endpoint or a folder."""

import os
import sys
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.errors import InputError
from finchmem.text.encoding import decode


class UserConfig(NamedTuple):
    store: str = "~/.finchmem"
    auto_approve: bool = False
    auto_sync: bool = False
    semantic: bool = False
    semantic_model: str = "Xenova/all-MiniLM-L6-v2"
    evidence_seconds: int = 30
    exclude: list[str] = []  # noqa: RUF012  (never changed in place)
    model: dict[str, Any] = {}  # noqa: RUF012


def config_path() -> Path:
    if given := os.environ.get("FINCHMEM_CONFIG"):
        return Path(os.path.expanduser(given))
    return _platform_folder("config", "XDG_CONFIG_HOME", ".config") / "config.toml"


def state_root() -> Path:
    if given := os.environ.get("FINCHMEM_STATE"):
        return Path(os.path.expanduser(given)).absolute()
    return _platform_folder("state", "XDG_STATE_HOME", ".local/state")


def _platform_folder(kind: str, variable: str, in_home: str) -> Path:
    """The plain case is answered here, because importing platformdirs takes a tenth of a prompt hook's time."""
    home = os.environ.get("HOME", "")
    if sys.platform in ("linux", "darwin") and os.path.isabs(home) and not os.environ.get(variable):
        return Path(home, in_home if sys.platform == "linux" else "Library/Application Support", "finchmem")
    import platformdirs

    find = platformdirs.user_config_path if kind == "config" else platformdirs.user_state_path
    return find("finchmem", appauthor=False)


def load_config() -> UserConfig:
    path = config_path()
    config = UserConfig(**typed_settings(read_toml(path), UserConfig._field_defaults, path))
    if not all(isinstance(pattern, str) for pattern in config.exclude):
        raise InputError(f"In {path}, exclude must be a list of paths. Correct it.", "bad_config")
    if os.environ.get("FINCHMEM_SEMANTIC"):
        config = config._replace(semantic=env_flag("FINCHMEM_SEMANTIC"))
    return config


def env_flag(name: str) -> bool:
    return os.environ.get(name, "").strip().lower() in {"1", "true", "yes", "on"}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    if [line for line in data.splitlines() if line and not line.startswith(b"#")] == [b"format = 1"]:
        return {"format": 1}  # a store's policy as `init` wrote it, which spares every prompt a parser
    import tomllib

    try:
        return {key.lower(): value for key, value in tomllib.loads(decode(data)[0]).items()}
    except (ValueError, RecursionError) as error:
        raise InputError(f"Cannot read {path}: {error}. Correct it or remove it.", "bad_config") from None


def typed_settings(table: dict[str, Any], defaults: dict[str, Any], path: Path) -> dict[str, Any]:
    """The known keys, each of its default's type. Unknown keys belong to later versions."""
    known = {key: table[key] for key in defaults if key in table}
    for key, value in known.items():
        if type(value) is not type(defaults[key]):
            kinds = {bool: "true or false", int: "a whole number", str: "text", list: "a list", dict: "a table"}
            raise InputError(f"In {path}, {key} must be {kinds[type(defaults[key])]}. Correct it.", "bad_config")
    return known
