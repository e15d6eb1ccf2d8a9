"""The capsule that opens a session: the context, with the session's own working state inside the same wrapper."""

from collections.abc import Callable

from finchmem.agents.event import Event
from finchmem.operations.place import Place
from finchmem.operations.recalling import context
from finchmem.recall.capsule import CLOSING, OPENING, Capsule, inert
from finchmem.remember.working_state import working_state_of
from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.text.words import estimate_tokens

_HEADING = "WORKING STATE of this session at its last compaction; it is not saved memory"
_STATE_SHARE = 1 / 3  # of the room


def opening(event: Event, store: Store, known: Callable[[Memory], bool], beside: str) -> tuple[Capsule, str]:
    """The capsule and its text, which stays within the host's limit together with the text `beside` it."""
    tokens = event.host.tokens - estimate_tokens(beside)
    state = _working_state(event, store, int(tokens * _STATE_SHARE))
    capsule = context(
        Place(store, event.folder),
        budget_characters=event.host.characters - len(f"{beside}{state}".encode("utf-16-le")) // 2,
        budget_tokens=tokens - estimate_tokens(state),
        exclude=known,
    )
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
