"""What each of a host's events sets off. It runs at every prompt and tool call, so imports are late."""

import contextlib
import os
import time
from collections.abc import Callable

from finchmem.agents.event import Event, Reply
from finchmem.agents.hosts import ACTION, COMPACT, END, FAILURE, PROMPT, START, SUBAGENT
from finchmem.agents.session_state import SessionState
from finchmem.operations.place import Place
from finchmem.recall.capsule import CLOSING, Capsule
from finchmem.store.memory import Memory
from finchmem.store.privacy import mark_if_private
from finchmem.store.state import HOOKS_FIRED, INDEXING_LOCK, RESCAN
from finchmem.store.store import Store
from finchmem.store.team import team_problems, with_team

# Seconds that the user is kept waiting before the work moves to the background. Each is below the hook's time-out.
PATIENCE = {START: 8.0, PROMPT: 3.0, COMPACT: 25.0, ACTION: 3.0, FAILURE: 3.0, SUBAGENT: 5.0}

_OWED = "owed"  # the session has not had its opening capsule, or has lost it
_LEAST_COMPACTED_BYTES = 500_000
_RESCAN_SECONDS = {"trusted": 60, "outdated": 2}
_SUBAGENT_TOKENS = 800


def answer(event: Event) -> Reply:
    """Do what the event calls for. Most replies are empty."""
    if event.kind == END:  # opening the store may wait for a writer, and there is no time for that
        _start_job("finish", event)
    if event.kind in (END, None):
        return Reply()
    if event.kind == START:
        _note_fired(event.agent)
    with event.open_store() as store:
        state = SessionState(store, event)
        if event.kind in (START, PROMPT):
            mark_if_private(store, event.session, event.folder)
        if event.kind in (START, COMPACT):
            return Reply((_on_start if event.kind == START else _on_compaction)(event, store, state))
        if event.kind == PROMPT:
            state.user_spoke()
        if _is_being_indexed(store):
            return Reply()
        with with_team(store, event.folder) as both:
            both.cache.trust_last_scan()
            reply = _answer_at_once(event, both, state)
            if both is not store:
                reply = _naming_broken_files(event, both, state, reply)
            _rescan_if_due(event, both)
        return reply


def hand_over(event: Event) -> None:
    """Called when patience has run out, as a first index of a huge store makes it."""
    if event.kind != COMPACT:
        _start_job("catch-up", event)


def _note_fired(agent: str) -> None:
    with contextlib.suppress(OSError):
        HOOKS_FIRED.path().parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        HOOKS_FIRED.path().mkdir(exist_ok=True, mode=0o700)
        HOOKS_FIRED.path(agent).touch(0o600)


def _answer_at_once(event: Event, store: Store, state: SessionState) -> Reply:
    if event.kind in (PROMPT, SUBAGENT):
        return Reply((_on_prompt if event.kind == PROMPT else _on_subagent)(event, store, state))
    from finchmem.agents.calls import after_call, before_call

    return (before_call if event.kind == ACTION else after_call)(event, Place(store, event.folder), state)


def _naming_broken_files(event: Event, both: Store, state: SessionState, reply: Reply) -> Reply:
    """A merge can break a team file in mid-session. The first hook that the agent hears says so, once."""
    is_heard = not reply.question and (event.kind != ACTION or event.host.hears_before_call)
    if not is_heard or event.kind == SUBAGENT or event.call.get("agent_id"):
        return reply
    if not (news := state.unnoticed(team_problems(both))):
        return reply
    lines = Capsule([], [], notices=news).render()
    return Reply(reply.context.removesuffix(CLOSING) + lines.partition("\n")[2] if reply.context else lines)


def _rescan_if_due(event: Event, store: Store) -> None:
    """A large store's scan was taken on trust, so another process looks for edits every now and then."""
    if not store.cache.scan_state:
        return
    file = RESCAN.path(store)
    seconds = _RESCAN_SECONDS[store.cache.scan_state]
    if not os.path.exists(file) or abs(time.time() - os.stat(file).st_mtime) > seconds:
        RESCAN.prepared(store).touch(0o600)
        _start_job("rescan", event)


def _on_start(event: Event, store: Store, state: SessionState) -> str:
    from finchmem.agents.jobs import sweep_or_defer
    from finchmem.agents.opening import must_wait_for_a_prompt

    if event.cause not in ("resume", "fork"):
        state.forget_served()
    state.set_note(_OWED, "yes")
    if _is_being_indexed(store):
        return ""
    deferred = sweep_or_defer(event, store)
    text = "" if must_wait_for_a_prompt(event) else _opening(event, store, state)
    if deferred or store.config.auto_sync:
        _start_job("begin", event)
    return text


def _on_prompt(event: Event, store: Store, state: SessionState) -> str:
    from finchmem.operations.recalling import recall

    capsule, place = Capsule([], []), Place(store, event.folder)
    if store.layout.exists:
        known = _known(event, store, state, at_start=False)
        capsule = recall(place, event.prompt, strict=True, exclude=known, download=False)
        if store.cache.mended:  # a file had changed, and may match as it is now
            capsule = recall(place, event.prompt, strict=True, exclude=known, download=False)
        state.count_served(capsule)
        state.record(place, PROMPT, ((hit.name, hit.path, "it matches the prompt") for hit in capsule.used))
    for warning in capsule.warnings:
        from finchmem.agents.failures import log_failure

        log_failure(PROMPT, warning, store)
    text = capsule.render()
    if state.note(_OWED):
        return "\n".join(filter(None, [_opening(event, store, state, beside=text), text]))
    return text


def _on_subagent(event: Event, store: Store, state: SessionState) -> str:
    from finchmem.operations.acting import hard_rules

    place = Place(store, event.folder)
    capsule = hard_rules(place, _SUBAGENT_TOKENS).capsule
    state.record(place, SUBAGENT, ((hit.name, hit.path, hit.explanation) for hit in capsule.used))
    return capsule.render()


def _on_compaction(event: Event, store: Store, state: SessionState) -> str:
    from finchmem.agents.detaching import start_job

    if event.host.confirms_compaction or _may_be_a_compaction(event, state):
        state.forget_served()
        # The working state must be there by the next start. A model may take longer, and goes on without the host.
        start_job("compaction", event, wait=PATIENCE[COMPACT] - 5)
    return ""


def _may_be_a_compaction(event: Event, state: SessionState) -> bool:
    """For a host that announces one before every turn: the first counts, then one for each long stretch of talk."""
    size = os.path.getsize(event.transcript) if os.path.isfile(event.transcript) else 0
    last = state.note("compacted")
    likely = event.cause == "manual" or size - int(last if last.isdigit() else 0) >= _LEAST_COMPACTED_BYTES
    if likely:
        state.set_note(_OWED, "yes")
    if likely or not last:
        state.set_note("compacted", str(size))
    return likely or not last


def _opening(event: Event, store: Store, state: SessionState, beside: str = "") -> str:
    from finchmem.agents.opening import opening

    capsule, text = opening(event, store, _known(event, store, state, at_start=True), beside)
    state.count_served(capsule)
    state.record(Place(store, event.folder), START, ((hit.name, hit.path, hit.explanation) for hit in capsule.used))
    state.set_note(_OWED, "")
    state.unnoticed(capsule.notices)
    return text


def _known(event: Event, store: Store, state: SessionState, *, at_start: bool) -> Callable[[Memory], bool]:
    """Whether the agent has a memory already: from an earlier capsule, or from what its host loads."""
    loaded = None

    def known(memory: Memory) -> bool:
        nonlocal loaded
        if not store.cache.is_current(memory):
            return True
        # A resumed session may come back as a summary, so its start tells everything again.
        if state.has_served(memory) and not (at_start and event.kind == START):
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
