"""The one way to run `git`: no hooks, no prompt without a terminal, and nothing inherited from another repository.

Hooks import this module, so what starts a process is imported where it is used.
"""

import contextlib
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from finchmem.errors import SyncError
from finchmem.text.plain import shorten

if TYPE_CHECKING:
    import subprocess

_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "log.follow=false",
    "log.showSignature=false",
    "protocol.ext.allow=never",
)
# Inside another repository's hook these point to that repository: they are `git rev-parse --local-env-vars`, and those
# that change how a path is read. GIT_CONFIG_COUNT stays, since only the user sets it, as for `safe.directory`.
_NOT_INHERITED = (
    r"GIT_(?:DIR|COMMON_DIR|(?:IMPLICIT_)?WORK_TREE|(?:INDEX|GRAFT|SHALLOW)_FILE|(?:INTERNAL_SUPER_)?PREFIX|NAMESPACE"
    r"|CONFIG|CONFIG_PARAMETERS|NO_REPLACE_OBJECTS|REPLACE_REF_BASE|QUARANTINE_PATH|\w*OBJECT_DIRECTOR\w+|\w+_PATHSPECS)"
)
# An empty GIT_ASKPASS also keeps git from `core.askPass` and SSH_ASKPASS. An ssh before 8.4 needs its own emptied.
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
_NO_FETCHING = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
_NOISE = ("hint:", "To ", "Done", "error: failed to push", "Please make sure", "and the repository exists")


class Done(NamedTuple):
    ok: bool
    out: bytes
    err: bytes

    @property
    def cause(self) -> str:
        """What git said went wrong, on one line and without credentials."""
        lines = (line.strip() for line in self.err.decode("utf-8", "replace").splitlines())
        said = (re.sub(r"^(?:fatal|error): ", "", line) for line in lines if line and not line.startswith(_NOISE))
        return shorten(without_credentials("; ".join(line.rstrip(".") for line in said)), 400) or "git gave no reason"


def ask_git(root: Path, *arguments: str, stdin: str = "", timeout: float = 30) -> tuple[int | None, str]:
    """A read-only question about anybody's repository: it fetches nothing, takes no lock, and never raises.

    Returns the exit status and the output. The status is None where git is missing or took too long.
    """
    status, output = ask_git_for_bytes(root, *arguments, stdin=stdin, timeout=timeout)
    return status, os.fsdecode(output)


def ask_git_for_bytes(root: Path, *arguments: str, stdin: str = "", timeout: float = 30) -> tuple[int | None, bytes]:
    import subprocess

    try:
        done = subprocess.run(
            _command(arguments),
            cwd=root,
            env=_environment() | _NO_FETCHING,
            input=os.fsencode(stdin),
            capture_output=True,
            timeout=timeout,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None, b""
    return done.returncode, done.stdout


class Git:
    """Git in a store's own repository, where a failure is a SyncError."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def attempt(self, *arguments: str, stdin: bytes = b"") -> Done:
        import subprocess

        try:
            done = subprocess.run(
                _command(arguments), cwd=self.folder, env=_environment(), input=stdin, capture_output=True
            )
        except FileNotFoundError:
            raise _not_installed() from None
        return Done(done.returncode == 0, done.stdout, done.stderr)

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        done = self.attempt(*arguments, stdin=stdin)
        if not done.ok:
            raise SyncError(f"git failed in {self.folder}: {done.cause}. Mend that and sync again.", "git")
        return done.out

    def ask(self, *arguments: str) -> str | None:
        """A short answer; None where git has none."""
        done = self.attempt(*arguments)
        return os.fsdecode(done.out).rstrip("\r\n") if done.ok else None

    def over_network(self, *arguments: str, timeout: float, interactive: bool) -> Done:
        """Raises TimeoutError. Unless `interactive`, git has no terminal, so that ssh cannot ask either."""
        import subprocess
        import tempfile
        import threading

        # Files, not pipes: a shared ssh connection outlives git, and would hold a pipe open.
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            process = subprocess.Popen(
                _command(arguments),
                cwd=self.folder,
                env=_environment(interactive),
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                start_new_session=not interactive,
            )
            try:
                waiter = threading.Thread(target=process.wait, daemon=True)  # `wait(timeout)` polls, and so comes late
                waiter.start()
                waiter.join(min(threading.TIMEOUT_MAX, timeout))
                if process.returncode is None:
                    raise TimeoutError
            finally:
                if process.returncode is None:
                    _stop(process, whole_group=not interactive)
            out.seek(0)
            err.seek(0)
            return Done(process.returncode == 0, out.read(), err.read(1 << 16))


def without_credentials(text: str) -> str:
    """A URL, or a message that holds some, without user name, password or query."""
    text = re.sub(r"(?<=://)\S{1,2000}@", "", text)
    return re.sub(r"(://[^\s?'\"]{1,2000})\?[^\s'\"]*", r"\1", text)


def split_paths(output: bytes) -> list[str]:
    """The fields of a command that was run with `-z`."""
    return [field for field in os.fsdecode(output).split("\0") if field]


def join_paths(paths: list[str]) -> bytes:
    return b"".join(os.fsencode(path) + b"\0" for path in paths)


def _command(arguments: tuple[str, ...]) -> list[str]:
    return ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *arguments]


def _environment(interactive: bool = False) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not _is_a_repositorys(name)}
    return kept | {"GIT_OPTIONAL_LOCKS": "0", "LANGUAGE": "en"} | ({} if interactive else _NO_PROMPTS)


def _is_a_repositorys(variable: str) -> bool:
    return variable.startswith("GIT_") and re.fullmatch(_NOT_INHERITED, variable) is not None


def _stop(process: "subprocess.Popen[bytes]", whole_group: bool) -> None:
    """Politely first, so that git removes its lock files."""
    import signal
    import subprocess

    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform != "win32" and whole_group:
            os.killpg(process.pid, signal.SIGTERM)
        else:
            process.terminate()
        process.wait(2)
    process.kill()
    process.wait()


def _not_installed() -> SyncError:
    return SyncError("Sync needs the git program, and it is not on the PATH. Install git.", "no_git")
