"""What every reader yields: who said what, when, and in which folders."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from finchmem.text.phrases import compiled
from finchmem.text.plain import digest

_CD = r"""(?:^|[;&|(])[ \t]*(?:cd|pushd)[ \t]+(?:--[ \t]+)?(?:"([^"\n]+)"|'([^'\n]+)'|([^\s;&|)]+))"""
_MOST_FILES = 20
_FOLDER_ARGUMENTS = ("workdir", "cwd", "dir_path", "directory")


@dataclass(frozen=True, slots=True)
class Turn:
    """One message. A "user" turn holds only what the human typed, an "assistant" turn only its visible prose."""

    role: str
    text: str
    time: datetime | None = None  # of saying, in the user's zone
    id: str = field(default="", compare=False)  # the same in every fork, resumption and later reading of the session
    scripted: bool = False  # the prompt of a script or a scheduled job, read only from a file that the user names


@dataclass(slots=True)
class Session:
    """One conversation, with what its file says about where it came from."""

    format: str
    turns: list[Turn] = field(default_factory=list)
    id: str | None = None
    cwd: str | None = None
    warnings: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)  # every working folder that it used, `cwd` among them
    started: datetime | None = None
    files: list[str] = field(default_factory=list, compare=False)  # the first that its tools were given, by full path
    forked_from: str | None = None  # the id of the session whose turns it copied under new times
    file: str | None = field(default=None, compare=False)  # from which it was read

    def visit(self, folder: object) -> None:
        if isinstance(folder, str) and folder and folder not in self.folders and "\0" not in folder:
            self.folders.append(folder)

    def visit_for_tool(self, arguments: dict[str, object], cwd: str | None) -> None:
        """Note the folder that a tool call was given, and each one that its shell command changed into."""
        command = arguments.get("command") or arguments.get("cmd")
        script = command[-1] if isinstance(command, list) and command else command
        steps = [step for name in _FOLDER_ARGUMENTS if isinstance(step := arguments.get(name), str)]
        if isinstance(script, str) and ("cd" in script or "pushd" in script):
            steps += map("".join, compiled(_CD, re.MULTILINE).findall(script))
        file = arguments.get("file_path") or arguments.get("filePath")
        if len(self.files) < _MOST_FILES and isinstance(file, str) and os.path.isabs(file) and file.isprintable():
            self.files.append(file)
        here = cwd or ""
        for step in steps:
            step = compiled(r"^\$(?:HOME\b|\{HOME\})").sub("~", step)
            if step != "-" and step.isprintable() and "$" not in step:
                here = os.path.normpath(os.path.join(here, os.path.expanduser(step)))
                self.visit(here if os.path.isabs(here) else None)


def dated_and_identified(session: Session) -> list[Turn]:
    """The turns with their ids and local times. One without a time of its own takes the last one known.

    An id stands for the words and the moment of saying, since hosts give a copied message a new id of theirs.
    """
    turns: list[Turn] = []
    seen: Counter[str] = Counter()
    opening = session.id or (session.turns[0].text[:2000] if session.turns else "")
    latest = _local(session.started or next((turn.time for turn in session.turns if turn.time), None))
    for turn in session.turns:
        moment = turn.time.timestamp() if turn.time and turn.time.tzinfo else turn.time or opening
        key = digest(f"{turn.role}\n{moment}\n{turn.text}".encode(errors="replace"))
        latest = _local(turn.time) or latest
        turns.append(Turn(turn.role, turn.text, latest, f"{key}-{seen[key]}" if key in seen else key, turn.scripted))
        seen[key] += 1
    return turns


def _local(time: datetime | None) -> datetime | None:
    """Hosts log in UTC wherever the user is. Any other offset is the one that the user had."""
    try:
        return time.astimezone() if time and time.tzinfo and not time.utcoffset() else time
    except (OverflowError, OSError, ValueError):
        return None
