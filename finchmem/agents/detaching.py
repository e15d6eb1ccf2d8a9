"""Starting a job that outlives the hook, and that its host neither waits for nor kills."""

import contextlib
import json
import os
import sys
from functools import partial

from finchmem.agents.event import Event


def start_job(job: str, event: Event, wait: float = 0) -> None:
    """Run one of `jobs.JOBS`. It shares no pipe with the host, which would wait for the pipe to close."""
    # -P keeps the project's own files from standing in for modules. No words go where `ps` would show them.
    bare = event._replace(prompt="", call={})
    command = [sys.executable, "-P", "-m", "finchmem.agents.jobs", job, json.dumps(bare)]
    if job == "rescan" and sys.platform in ("linux", "darwin"):  # a prompt waits, and `subprocess` is slow to import
        silent = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in range(3)]
        with contextlib.suppress(NotImplementedError):
            os.posix_spawn(sys.executable, command, os.environ, file_actions=silent, setsid=True)
            return
    import subprocess

    start = partial(
        subprocess.Popen, command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    if sys.platform == "win32":
        apart = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        try:
            child = start(creationflags=apart | subprocess.CREATE_BREAKAWAY_FROM_JOB)
        except PermissionError:  # the host's job object lets nothing leave it
            child = start(creationflags=apart)
    else:
        child = start(start_new_session=True)
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(wait)
