"""One run of a command that reads a prompt on stdin and prints JSON."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from typing import IO

from finchmem.model.exchange import MAX_REPLY_BYTES, ModelError, NotSentError, Prompt, Reply, detail
from finchmem.model.settings import ModelSettings

NESTED = "FINCHMEM_NESTED"  # hooks do nothing where this is set, so an agent used as the model cannot set them off
_POLL_SECONDS = 0.05


def ask_command(settings: ModelSettings, prompt: Prompt) -> Reply:
    """Raises ModelError. The command runs without a shell, in an empty folder, so no project's settings reach it."""
    try:
        # Files, not pipes: neither a command that reads nothing nor a child that outlives it can block us.
        with (
            tempfile.TemporaryDirectory(prefix="finchmem-model-", ignore_cleanup_errors=True) as folder,
            tempfile.TemporaryFile() as stdin,
            tempfile.TemporaryFile() as stdout,
            tempfile.TemporaryFile() as stderr,
        ):
            stdin.write(f"{prompt.instructions}\n{prompt.material}\n".encode("utf-8", "replace"))
            stdin.seek(0)
            process = subprocess.Popen(
                _arguments(settings.command),
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=folder,
                env=os.environ | {NESTED: "1", "PWD": folder},
                start_new_session=True,
            )
            if status := _wait(process, settings.timeout, (stdout, stderr)):
                last_words = _read(stderr).strip().rpartition("\n")[2]
                raise ModelError(f"command ended with status {status}{detail(last_words)}")
            return Reply(_read(stdout))
    except (OSError, ValueError) as error:
        raise NotSentError(f"command could not be started{detail(getattr(error, 'strerror', None) or '')}") from None


def _arguments(command: tuple[str, ...]) -> list[str]:
    program = shutil.which(os.path.expanduser(command[0]))
    # A relative path would let whichever project we happen to be in choose the program.
    if program is None or not os.path.isabs(program):
        raise NotSentError("command was not found (give a program on PATH, or its full path)")
    return [program, *command[1:]]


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
