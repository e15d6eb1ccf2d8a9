"""What each of a host's events sets off. The prompt's path runs before every prompt, so the rest is imported late."""

import os
from collections.abc import Callable

from finchmem.agents.event import Event
from finchmem.agents.hosts import COMPACT, END, PROMPT, START
from finchmem.agents.tally import Tally
from finchmem.operations.place import Place
from finchmem.recall.capsule import Capsule
from finchmem.store.memory import Memory
from finchmem.store.state import INDEXING_LOCK
from finchmem.store.store import Store

# Seconds that the user is kept waiting before the work moves to the background. Each is below the hook's time-out.
PATIENCE = {START: 8.0, PROMPT: 3.0, COMPACT: 25.0}

_OWED = "owed"  # the session has not had its opening capsule, or has lost it
_LEAST_COMPACTED_BYTES = 500_000


def answer(event: Event) -> str:
    """Do what the event calls for. Returns the text to add to the agent's context, which is often none."""
    if event.kind == END:  # opening the store may wait for a writer, and there is no time for that
        _start_job("finish", event)
    elif event.kind:
        with event.open_store() as store:
            tally = Tally(store, event.session)
            return {START: _on_start, PROMPT: _on_prompt, COMPACT: _on_compaction}[event.kind](event, store, tally)
    return ""


def hand_over(event: Event) -> None:
    """Called when patience has run out, as a first index of a huge store makes it."""
    if event.kind in (START, PROMPT):
        _start_job("catch-up", event)


def _on_start(event: Event, store: Store, tally: Tally) -> str:
    from finchmem.agents.jobs import sweep_or_defer

    if event.cause not in ("resume", "fork"):
        tally.forget_served()
    tally.set_note(_OWED, "yes")
    if _is_being_indexed(store):
        return ""
    deferred = sweep_or_defer(event, store)
    text = _opening(event, store, tally)
    if deferred or store.config.auto_sync:
        _start_job("begin", event)
    return text


def _on_prompt(event: Event, store: Store, tally: Tally) -> str:
    from finchmem.operations.recalling import recall

    if _is_being_indexed(store):
        return ""
    capsule = Capsule([], [])
    if store.layout.exists:
        known = _known(event, store, tally, at_start=False)
        capsule = recall(Place(store, event.folder), event.prompt, strict=True, exclude=known, download=False)
        tally.count_served(capsule)
    for warning in capsule.warnings:
        from finchmem.agents.failures import log_failure

        log_failure(PROMPT, warning, store)
    text = capsule.render()
    if tally.note(_OWED):
        return "\n".join(filter(None, [_opening(event, store, tally, beside=text), text]))
    return text


def _on_compaction(event: Event, store: Store, tally: Tally) -> str:
    from finchmem.agents.detaching import start_job

    if event.host.confirms_compaction or _may_be_a_compaction(event, tally):
        tally.forget_served()
        # The working state must be there by the next start. A model may take longer, and goes on without the host.
        start_job("compaction", event, wait=PATIENCE[COMPACT] - 5)
    return ""


def _may_be_a_compaction(event: Event, tally: Tally) -> bool:
    """For a host that announces one before every turn: the first counts, then one for each long stretch of talk."""
    size = os.path.getsize(event.transcript) if os.path.isfile(event.transcript) else 0
    last = tally.note("compacted")
    likely = event.cause == "manual" or size - int(last if last.isdigit() else 0) >= _LEAST_COMPACTED_BYTES
    if likely:
        tally.set_note(_OWED, "yes")
    if likely or not last:
        tally.set_note("compacted", str(size))
    return likely or not last


def _opening(event: Event, store: Store, tally: Tally, beside: str = "") -> str:
    from finchmem.agents.opening import opening

    capsule, text = opening(event, store, _known(event, store, tally, at_start=True), beside)
    tally.count_served(capsule)
    tally.set_note(_OWED, "")
    return text


def _known(event: Event, store: Store, tally: Tally, *, at_start: bool) -> Callable[[Memory], bool]:
    """Whether the agent has a memory already: from an earlier capsule, or from what its host loads."""
    loaded = None

    def known(memory: Memory) -> bool:
        nonlocal loaded
        # A resumed session may come back as a summary, so its start tells everything again.
        if tally.has_served(memory) and not (at_start and event.kind == START):
            return True
        from finchmem.agents.loaded import Loaded

        loaded = loaded or Loaded(event.agent, event.folder, store.root, at_start=at_start)
        return loaded.holds(memory)

    return known


def _is_being_indexed(store: Store) -> bool:
    if not os.path.exists(INDEXING_LOCK.path(store)):
        return False
    from finchmem.store.files import is_held

    return is_held(INDEXING_LOCK.path(store))


def _start_job(job: str, event: Event) -> None:
    from finchmem.agents.detaching import start_job

    start_job(job, event)
