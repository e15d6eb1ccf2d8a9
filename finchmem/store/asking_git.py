"""A read-only question to git: it fetches nothing, takes no lock, and runs no program that the repository names."""

import os
from pathlib import Path

_STEERING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_LITERAL_", "GIT_GLOB_", "GIT_NOGLOB_", "GIT_ICASE_")


def ask_git(root: Path, *arguments: str, stdin: str = "", timeout: float = 30) -> tuple[int | None, str]:
    """The exit status and the output. The status is None where git is missing or took too long."""
    import subprocess

    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_STEERING)}
    try:
        done = subprocess.run(
            ["git", "-c", "core.fsmonitor=false", "-c", "log.follow=false", *arguments],
            cwd=root,
            env=inherited | {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""},
            input=os.fsencode(stdin),
            capture_output=True,
            timeout=timeout,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None, ""
    return done.returncode, os.fsdecode(done.stdout)
