"""Changes to an agent's own settings and rule files: shown first, then written all or not at all."""

import contextlib
import difflib
import os
import stat
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from finchmem.errors import ChangedError, InputError
from finchmem.store.files import read_bytes, temporary_beside, write_new


class Edit(NamedTuple):
    path: Path  # with links resolved, so that a link stays a link
    before: bytes | None  # None where there is no file
    after: bytes | None
    # finchmem's own entries alone. The lines around them may hold another server's secrets, in any shape.
    shown_before: str
    shown_after: str

    @property
    def action(self) -> str:
        return "create" if self.before is None else "remove" if self.after is None else "change"

    def diff(self) -> str:
        from finchmem.text.secrets import redact

        lines = difflib.unified_diff(self.shown_before.splitlines(), self.shown_after.splitlines(), lineterm="")
        # A hunk's line numbers would not be the file's.
        return redact("\n".join("…" if line.startswith("@@") else line for line in list(lines)[3:]))

    def to_json(self) -> dict[str, str]:
        return {"path": str(self.path), "action": self.action, "diff": self.diff()}


def current(path: Path) -> bytes | None:
    try:
        return read_bytes(path)
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"Cannot read {path}: {cause}. Nothing was changed.", "bad_settings") from None


def write_all(edits: Sequence[Edit]) -> None:
    """Every new file is on the disk before the first takes an old one's place."""
    staged: list[Path | None] = []
    try:
        for edit in edits:
            if edit.before is not None and not os.access(edit.path, os.W_OK):
                raise InputError(f"{edit.path} is read-only, so nothing was changed. Make it writable.", "bad_settings")
            staged.append(_stage(edit.path, edit.after))
        if moved := next((edit for edit in edits if current(edit.path) != edit.before), None):
            raise ChangedError(f"{moved.path} changed meanwhile, so nothing was written. Run the command again.")
        _swap(edits, staged)
    finally:
        for temporary in filter(None, staged):
            temporary.unlink(missing_ok=True)
    for edit in edits:
        if edit.after is None and edit.path.name == "SKILL.md":
            with contextlib.suppress(OSError):  # the user keeps other files there
                edit.path.parent.rmdir()


def _swap(edits: Sequence[Edit], staged: Sequence[Path | None]) -> None:
    for done, (edit, temporary) in enumerate(zip(edits, staged, strict=True)):
        try:
            _put(temporary, edit.path)
        except BaseException:
            for earlier in edits[:done]:
                _put(_stage(earlier.path, earlier.before), earlier.path)
            raise


def _put(temporary: Path | None, path: Path) -> None:
    if temporary:
        os.replace(temporary, path)
    else:
        path.unlink(missing_ok=True)


def _stage(path: Path, data: bytes | None) -> Path | None:
    if data is None:
        return None
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = temporary_beside(path)
    try:
        # Claude Code keeps its sign-in in .claude.json, so that file starts private.
        write_new(temporary, data, 0o600 if path.exists() or path.name == ".claude.json" else 0o666)
        if path.exists():
            temporary.chmod(stat.S_IMODE(path.stat().st_mode))
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    return temporary
