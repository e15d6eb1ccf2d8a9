"""One settings file of an agent, in JSON or TOML, while it is being changed."""

import contextlib
import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from finchmem.agents.setup import entries
from finchmem.agents.setup.json_text import comments_in, rewritten, without_comments
from finchmem.errors import InputError
from finchmem.store.files import json_bytes, read_json
from finchmem.store.host_files import Edit, current
from finchmem.store.state import INSTALLS
from finchmem.text.encoding import decode
from finchmem.text.plain import digest, newline_of

_CURSOR_VERSION = {"version": 1}  # Cursor reads no hooks without it
_FILE = "file"


class SettingsFile:
    def __init__(self, path: Path, agent: str) -> None:
        self._path = path
        self._agent = agent
        self._real = Path(os.path.realpath(path))
        self._is_toml = path.suffix == ".toml"
        self._servers = "mcp_servers" if self._is_toml else "mcpServers"
        self._bytes = current(self._real)
        with self._refusing():
            self._text, self._encoding = decode(self._bytes or b"")
            self.values = self._parsed(self._text)
            self._shown = self._ours()
        # What was there but empty before the install cannot be told afterwards, so it is noted in local state.
        self._receipt = INSTALLS.path(f"{digest(os.fsencode(self._real))}.json")
        self._stay = self._noted_empty() if self._shown else self._found_empty()

    def set_hooks(self, wanted: Mapping[str, dict[str, Any]]) -> None:
        with self._refusing():
            if wanted and self._agent == "cursor" and "version" not in self.values:
                self.values.update(_CURSOR_VERSION)
            entries.set_hooks(self.values, wanted, self._stay, flat=self._agent == "cursor")

    def set_server(self, wanted: Mapping[str, Any] | None) -> bool:
        with self._refusing():
            return entries.set_server(self.values, self._servers, wanted, self._stay)

    def edit(self) -> Edit | None:
        """None if nothing of ours changes."""
        with self._refusing():
            if (shown := self._ours()) == self._shown:
                return None
            text = self._toml_text() if self._is_toml else rewritten(self._text, dict(self.values))
            if not self._holds_values(text) or (not self._is_toml and comments_in(text) != comments_in(self._text)):
                raise ValueError("its layout cannot be edited safely")
            is_spent = self._is_bare(text) and not (self._path.is_symlink() or _FILE in self._stay)
            return Edit(self._real, self._bytes, None if is_spent else self._encoding.encode(text), self._shown, shown)

    def receipt(self) -> Edit | None:
        """The change to the note of what `uninstall` must leave standing."""
        before = current(self._receipt) if os.path.isfile(self._receipt) else None
        after = json_bytes({"empty": self._stay}) if self._stay and self._ours() else None
        return None if before == after else Edit(self._receipt, before, after, "", "")

    def _found_empty(self) -> list[str]:
        is_bare = self._bytes is not None and self._is_bare(self._text)
        return [_FILE] if is_bare else entries.empty_places(self.values, self._servers)

    def _is_bare(self, text: str) -> bool:
        return "".join(text.split()) in ("", "{}", '{"version":1}')

    def _json(self, text: str) -> Any:
        """Only Gemini CLI allows comments."""
        return json.loads((without_comments(text) if self._agent == "gemini" else text).strip() or "{}")

    def _noted_empty(self) -> list[str]:
        noted = read_json(self._receipt).get("empty")
        return noted if isinstance(noted, list) else []

    def _parsed(self, text: str) -> entries.Settings:
        values = _tomlkit().parse(text) if self._is_toml else self._json(text)
        if not isinstance(values, dict):
            raise ValueError("it is not a JSON object")
        return values

    def _holds_values(self, text: str) -> bool:
        with contextlib.suppress(ValueError):
            return bool(self.values == (tomllib.loads if self._is_toml else self._json)(text))
        return False

    def _toml_text(self) -> str:
        # A new table goes at the end where it can: in the middle, tomlkit leaves blank lines and misplaces dotted keys.
        appended = f"{self._text.rstrip()}\n\n{self._ours()}".lstrip("\n")
        text = appended if not self._shown and self._holds_values(appended) else _tomlkit().dumps(self.values)
        if newline_of(self._text) == "\r\n":
            text = text.replace("\r\n", "\n").replace("\n", "\r\n")
        ending = self._text[len(self._text.rstrip("\r\n")) :] if self._text.strip() else "\n"
        return text.rstrip("\r\n") + ending

    def _ours(self) -> str:
        ours: dict[str, Any] = {}
        if not self._is_toml and (hooks := entries.our_hooks(self.values)):
            ours["hooks"] = hooks
        if server := entries.our_server(self.values, self._servers):
            known = ("command", "args", "env_vars")
            ours[self._servers] = {entries.SERVER: {key: server[key] if key in known else "…" for key in server}}
        if not ours:
            return ""
        return str(_tomlkit().dumps(ours)) if self._is_toml else json.dumps(ours, indent=2, ensure_ascii=False)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        parse_error: type[Exception] = _tomlkit().exceptions.TOMLKitError if self._is_toml else ValueError
        try:
            yield
        except (ValueError, RecursionError, parse_error) as error:
            kind = "TOML" if self._is_toml else "JSON"
            message = f"Cannot parse {self._path}: {error}. Nothing was changed. Make it valid {kind}, then try again."
            raise InputError(message, "bad_settings") from None


def _tomlkit() -> Any:
    """Only Codex has its settings in TOML, and `status` reads every agent's."""
    import tomlkit

    return tomlkit
