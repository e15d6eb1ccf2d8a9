"""Aider's chat history, to which every session in a project is appended."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.records import as_time
from finchmem.transcripts.session import Session, Turn

_START = "# aider chat started at "
_CHAT_COMMAND = re.compile(r"/(?:ask|code|architect|context)(?:\s+|\Z)")
_CONFIRMATION = "(Y)es/(N)o"
_HANDED_TO_EDITOR = re.compile(r"Edit the files\?.{0,80}: y(?:es)?\s*\Z", re.IGNORECASE)
_COMPARED = 200  # characters by which a reply is known again


def recognises_text(head: str) -> bool:
    return head.startswith(_START) or (head.startswith(("#### ", "> ")) and f"\n{_START}" in head)


def read_text(head: str, lines: Iterable[str]) -> Iterator[Session]:
    # Aider ends its own lines with two spaces, unless an editor has trimmed the file since.
    ending = "  " if "  \n" in head or head.endswith("  ") else ""
    chat = _Chat("")
    for kind, group in groupby(lines, key=lambda line: _kind(line.rstrip("\n"), ending)):
        if kind == "start":
            if chat.session.turns:
                yield chat.session
            chat = _Chat(list(group)[-1].removeprefix(_START).strip())
        elif kind == "input":
            chat.input("\n".join(line[5:].rstrip() for line in group).strip())
        elif kind == "tool":
            chat.tool_output(list(group))
        else:
            chat.reply("".join(group))
    yield chat.session


def _kind(line: str, ending: str) -> str:
    if line.startswith(_START):
        return "start"
    if line.endswith(ending):
        if line.startswith("#### ") or line == "####":
            return "input"
        if line.startswith("> ") or line == ">":
            return "tool"
    return "reply"


class _Chat:
    def __init__(self, started: str) -> None:
        self.session = Session("aider", id=started or None)
        self._time = as_time(started)
        self._repeat = ""  # the message of a chat command, which is logged again by itself
        self._replies: list[str] = []
        self._editor_is_next = False

    def input(self, entry: str) -> None:
        is_machine = self._editor_is_next or entry == self._repeat or _squeezed(entry) in self._replies
        self._repeat, self._replies, self._editor_is_next = "", [], False
        if command := _CHAT_COMMAND.match(entry):
            entry = self._repeat = entry[command.end() :]
        elif is_machine or entry.startswith(("/", "!")) or entry == "<blank>" or _is_confirmation(entry):
            self._editor_is_next = bool(_HANDED_TO_EDITOR.match(entry))
            return
        if text := typed_text(entry):
            self.session.turns.append(Turn("user", text, self._time))

    def tool_output(self, lines: list[str]) -> None:
        self._editor_is_next |= any(_HANDED_TO_EDITOR.match(line, 2) for line in lines)

    def reply(self, content: str) -> None:
        if text := visible_prose(content):
            # In architect mode the reply comes back as input, for the model that edits.
            self._replies.append(_squeezed(text))
            self._editor_is_next = False
            self.session.turns.append(Turn("assistant", text, self._time))


def _is_confirmation(entry: str) -> bool:
    """A question that Aider answered for the user, logged together with its answer."""
    return _CONFIRMATION in entry and entry.rpartition("]:")[2].strip().lower() in (
        "",
        "y",
        "n",
        "a",
        "s",
        "d",
        "yes",
        "no",
    )


def _squeezed(text: str) -> str:
    return "".join(text[: 4 * _COMPARED].split())[:_COMPARED]
