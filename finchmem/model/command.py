"""Running a program as the model: the prompt goes to its stdin, and it prints JSON."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple

from finchmem.model.exchange import MAX_REPLY_BYTES, ModelError, NotSentError, Prompt, Reply, detail
from finchmem.model.settings import ModelSettings, find_program

NESTED = "FINCHMEM_NESTED"  # hooks do nothing where this is set, so an agent used as the model cannot set them off
_POLL_SECONDS = 0.05


class Ended(NamedTuple):
    status: int
    stdout: str
    last_words: str  # the last line of stderr


def ask_command(settings: ModelSettings, prompt: Prompt) -> Reply:
    """The user's own `command`. Raises ModelError."""
    with scratch_folder() as empty:
        ended = execute(settings.command, f"{prompt.instructions}\n{prompt.material}", empty, settings.timeout)
    if ended.status:
        raise ModelError(f"command ended with status {ended.status}{detail(ended.last_words)}")
    return Reply(ended.stdout)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty folder to run in, so that no project's settings reach the program."""
    try:
        with tempfile.TemporaryDirectory(prefix="finchmem-model-", ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        raise NotSentError(f"command has no temporary folder to run in{detail(error.strerror or '')}") from None


def execute(
    command: Sequence[str], text: str, folder: Path, seconds: float, variables: Mapping[str, str] | None = None
) -> Ended:
    """Run a program without a shell. Raises ModelError where it cannot start, takes too long or prints too much."""
    try:
        # Files, not pipes: neither a command that reads nothing nor a child that outlives it can block us.
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
            stdin.write(f"{text}\n".encode("utf-8", "replace"))
            stdin.seek(0)
            process = subprocess.Popen(
                [_program(command[0]), *command[1:]],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=folder,
                env={**os.environ, **(variables or {}), NESTED: "1", "PWD": str(folder)},
                start_new_session=True,
            )
            status = _wait(process, seconds, (stdout, stderr))
            return Ended(status, _read(stdout), _read(stderr).strip().rpartition("\n")[2])
    except (OSError, ValueError) as error:
        raise NotSentError(f"command could not be started{detail(getattr(error, 'strerror', None) or '')}") from None


def _program(name: str) -> str:
    if program := find_program(name):
        return program
    raise NotSentError(f"command was not found{detail(name)}: it must be on PATH, or given by its full path")


def _wait(process: subprocess.Popen[bytes], seconds: float, outputs: tuple[IO[bytes], ...]) -> int:
    deadline = time.monotonic() + seconds
    try:
        while True:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            if any(os.fstat(output.fileno()).st_size > MAX_REPLY_BYTES for output in outputs):
                raise ModelError("command printed far too much")
            if process.returncode is not None:
                return process.returncode
            if time.monotonic() > deadline:
                raise ModelError(f"did not answer within {seconds:g} s")
    finally:
        if process.returncode is None:  # also on Ctrl-C, which does not reach another session
            _kill_with_children(process)


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _read(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read(MAX_REPLY_BYTES).decode("utf-8", "replace")
