"""The command by which a host starts finchmem, and knowing it again in the host's settings."""

import os
import re
import shlex
import sys
import sysconfig
from collections.abc import Sequence

_NAMES = ("finchmem", "finchmem.exe")
_AS_MODULE = ["-P", "-m", "finchmem"]


def program() -> list[str]:
    """By its full path: a host that was started from a desktop has no virtual environment on its PATH."""
    scripts = [sys.argv[0], *(os.path.join(sysconfig.get_path("scripts"), name) for name in _NAMES)]
    runnable = (path for path in scripts if _is_ours(path) and os.path.isfile(path) and os.access(path, os.X_OK))
    script = next(runnable, None)
    return [os.path.abspath(script)] if script else [sys.executable, *_AS_MODULE]


def shell_line(words: Sequence[str], agent: str, windows: bool = os.name == "nt") -> str:
    if not windows:
        return shlex.join(words)
    # Bash, cmd and PowerShell all take forward slashes and double quotes. Gemini CLI uses PowerShell, which needs `&`.
    forward = (word.replace("\\", "/") for word in words)
    line = " ".join(word if re.fullmatch(r"[\w:/.-]+", word) else f'"{word}"' for word in forward)
    return f"& {line}" if agent == "gemini" and line.startswith('"') else line


def runs(words: Sequence[object], command: str) -> bool:
    """Whether these words start that command of finchmem, wherever it is installed."""
    if not words or not isinstance(words[0], str):
        return False
    rest = [word for word in words[1:] if word != "-P"]
    return rest[:1] == [command] if _is_ours(words[0]) else rest[:3] == ["-m", "finchmem", command]


def line_runs(line: object, command: str) -> bool:
    """The same for a shell line. One that does anything else besides is the user's own."""
    if not isinstance(line, str):
        return False
    lexer = shlex.shlex(line.removeprefix("& "), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        words = list(lexer)
    except ValueError:
        return False
    return runs(words, command) and "\n" not in line and all(word.strip("();<>|&") for word in words)


def _is_ours(path: str) -> bool:
    return re.split(r"[/\\]", path)[-1].lower() in _NAMES
