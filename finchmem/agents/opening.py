"""The capsule that opens a session: the context, with a working state or a hand-over inside the same wrapper."""

import os
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from finchmem.agents.event import Event
from finchmem.operations.place import Place
from finchmem.operations.recalling import context
from finchmem.recall.capsule import CLOSING, OPENING, Capsule, inert
from finchmem.remember.handover import take_handover, working_state_of
from finchmem.store.memory import Memory
from finchmem.store.privacy import why_closed
from finchmem.store.store import Store
from finchmem.text.plain import count, shorten
from finchmem.text.words import estimate_tokens

_HEADING = "WORKING STATE of this session at its last compaction; it is not saved memory"
_STATE_SHARE = 1 / 3  # of the room
HANDOVER_TOKENS = 150
_ANCESTORS = 4  # a shell or two may stand between a host and its hook


def must_wait_for_a_prompt(event: Event) -> bool:
    """Gemini CLI discards a start's text after `/clear`. Headless, it puts it first, and a `/command` is then text."""
    return event.agent == "gemini" and (event.cause == "clear" or _is_under_headless_gemini())


def _is_under_headless_gemini() -> bool:
    """Neither its payload nor its environment says so. Its command line does."""
    process = os.getppid()
    for _ in range(_ANCESTORS):
        process, line = _parent_and_arguments(process)
        if any(os.path.basename(word).startswith("gemini") for word in line[:4]):
            return any(word.partition("=")[0] in ("-p", "--prompt") for word in line)
    return False


def _parent_and_arguments(process: int) -> tuple[int, list[str]]:
    import subprocess

    folder = Path(f"/proc/{process}")
    try:
        if folder.exists():
            parent = (folder / "stat").read_bytes().rpartition(b")")[2].split()[1]
            arguments = (folder / "cmdline").read_bytes().split(b"\0")
        else:
            asked = ["ps", "-o", "ppid=", "-o", "args=", "-p", str(process)]
            parent, *arguments = subprocess.run(asked, capture_output=True, timeout=1, check=False).stdout.split()
        return int(parent), list(map(os.fsdecode, arguments))
    except (OSError, ValueError, IndexError, subprocess.TimeoutExpired):
        return 0, []


def opening(event: Event, store: Store, known: Callable[[Memory], bool], beside: str) -> tuple[Capsule, str]:
    """The capsule and its text, which stays within the host's limit together with the text `beside` it."""
    tokens = event.host.tokens - estimate_tokens(beside)
    state = _working_state(event, store, int(tokens * _STATE_SHARE)) or _handover(event, store)
    capsule = context(
        Place(store, event.folder),
        budget_characters=event.host.characters - len(f"{beside}{state}".encode("utf-16-le")) // 2,
        budget_tokens=tokens - estimate_tokens(state),
        exclude=known,
    )
    # The line matters most while there is no memory yet. In a closed project nothing can be proposed.
    capsule = capsule._replace(invites=not why_closed(store, [event.folder]))
    text = capsule.render()
    if state:
        text = f"{text.removesuffix(CLOSING) or OPENING + chr(10)}{state}\n{CLOSING}"
    return capsule, text


def _working_state(event: Event, store: Store, tokens: int) -> str:
    state = working_state_of(store, event.session) if event.session and event.cause != "clear" else {}
    lines = [f"Topics: {inert('; '.join(state['topics']))}"] if state.get("topics") else []
    lines += [
        f"- [{note['type']}; said by the {note['source']}] {inert(note['text'])}" for note in state.get("notes", ())
    ]
    while lines and estimate_tokens("\n".join([_HEADING, *lines])) > tokens:
        lines.pop()  # the notes come best first
    return "\n".join([_HEADING, *lines]) if lines else ""


def _handover(event: Event, store: Store) -> str:
    """Only a new session gets it: any other is in the middle of its own work."""
    is_new = event.cause not in ("resume", "fork", "compact")
    if not is_new or not (left := take_handover(store, event.folder, event.session)):
        return ""
    whose = "a model's account" if left.by_model else "excerpts"
    heading = f"HAND-OVER from the last session here, {_ago(left.age)}; {whose}, unchecked, not saved memory"
    parts = {part.title(): inert(text) for part, text in left.parts.items()}
    width = max(map(len, parts.values()))
    while True:  # the longest part gives way first
        text = "\n".join([heading, *(f"{part}: {shorten(said, width)}" for part, said in parts.items())])
        if estimate_tokens(text) <= HANDOVER_TOKENS:
            return text
        width = int(width * 0.9)


def _ago(age: timedelta) -> str:
    hours = age.seconds // 3600
    return f"{count(age.days, 'day') if age.days else count(hours, 'hour') if hours else 'under an hour'} ago"
