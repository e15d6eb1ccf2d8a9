"""The work that a hook leaves to a process of its own. Run as `python -m finchmem.agents.jobs JOB EVENT`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from finchmem.agents.event import Event
from finchmem.agents.failures import log_failure
from finchmem.agents.hosts import COMPACT
from finchmem.agents.session_state import SessionState, drop_old_sessions
from finchmem.config import env_flag
from finchmem.errors import SyncError
from finchmem.operations.place import Place
from finchmem.remember.handover import KEPT_DAYS
from finchmem.store.cache.cues import read_cues
from finchmem.store.files import is_held, locked
from finchmem.store.privacy import VARIABLE, mark_session
from finchmem.store.state import INDEXING_LOCK, RESCAN, SWEEP_LOCK
from finchmem.store.store import Store
from finchmem.store.team import with_team
from finchmem.sweep.last_sweep import SavedFindings, is_due

# A store up to this size is swept before the session's capsule is made, so that the capsule tells what was found.
_QUICK_FILES, _QUICK_BYTES = 1000, 1_500_000


def sweep_or_defer(event: Event, store: Store) -> bool:
    """Run the throttled sweep if it has work and will be quick. True if it is left to a job."""
    drop_old_sessions(store, KEPT_DAYS)
    if not _needs_sweep(store):
        return False
    totals = store.cache.totals()
    if totals.files > _QUICK_FILES or totals.size > _QUICK_BYTES:
        return True
    with _logging("sweep", store):
        _sweep(event, store)
    return False


def _needs_sweep(store: Store) -> bool:
    saved = SavedFindings.load(store)
    return store.layout.exists and (not saved or is_due(store) or bool(saved.outdated(store)))


def _index(event: Event, store: Store) -> None:
    file = INDEXING_LOCK.prepared(store)
    if not is_held(file):
        with locked(file), with_team(store, event.folder) as both:
            read_cues(store.cache)
            read_cues(both.cache)


def _rescan(event: Event, store: Store) -> None:
    file = RESCAN.prepared(store)
    if not is_held(file):
        with locked(file), with_team(store, event.folder) as both:
            read_cues(both.cache)


def _sweep(event: Event, store: Store) -> None:
    from finchmem.operations.sweeping import sweep

    file = SWEEP_LOCK.prepared(store)
    if _needs_sweep(store) and not is_held(file):
        with locked(file):
            sweep(Place(store, event.folder), with_team=False)


def _harvest(event: Event, store: Store) -> None:
    from finchmem.operations.remembering import leave_handover, remember_sessions
    from finchmem.remember.privacy import why_off_limits
    from finchmem.transcripts.discovery import last_change
    from finchmem.transcripts.reading import read_session
    from finchmem.transcripts.session import Session

    transcript = _transcript(event, store)
    if env_flag(VARIABLE):
        mark_session(event.session)
    if not transcript or why_off_limits(store, Session(event.agent, id=event.session, cwd=event.cwd), event.folder):
        return
    state, compaction = (
        SessionState(store, event._replace(session=event.session or str(transcript))),
        event.kind == COMPACT,
    )
    with locked(state.lock_file()):  # a hook may fire twice, and a model is paid for each reading
        version = f"{os.path.isfile(transcript) and transcript.stat().st_size} {last_change(transcript)}"
        if state.note("read") == f"{version} {compaction}":
            return
        session = read_session(transcript, scripts=False)
        session.id = event.session or session.id  # the next start asks for the working state by this
        place = Place(store, event.folder)
        harvested = remember_sessions(place, session, compaction=compaction, shown=False)
        if not compaction:
            leave_handover(place, session, harvested.handover)
        state.set_note("read", f"{version} {compaction}")


def _transcript(event: Event, store: Store) -> Path | None:
    """None for a session in which nothing was said: hosts write no file for it."""
    from finchmem.remember.surroundings import ProjectFolders

    if event.transcript:
        path = event.folder / event.transcript
        return path if os.path.isfile(path) and path.stat().st_size else None
    files = ProjectFolders.around(store, event.folder).session_files() if event.session else []
    return next((path for path in files if f"-{event.session}." in f"-{path.name}."), None)


def _sync(event: Event, store: Store) -> None:
    """`sync` records its own failure, and the next start's notice tells of it."""
    if store.config.auto_sync and store.layout.exists:
        from finchmem.operations.syncing import sync

        with suppress(SyncError):  # in the hooks' log it would outlast the next sync that works
            sync(Place(store, event.folder))


@contextmanager
def _logging(step: str, store: Store | None = None) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # nobody watches this process, so the log is the only place for it
        log_failure(step, error, store)


Step = Callable[[Event, Store], None]
JOBS: dict[str, tuple[Step, ...]] = {
    "begin": (_sync, _sweep),
    "catch-up": (_index, _sync, _sweep),
    "rescan": (_rescan,),
    "compaction": (_harvest,),
    "finish": (_harvest, _sync),
}


def run_job(job: str, event: Event) -> None:
    """One step's failure does not stop the next."""
    with _logging(event.kind or job), event.open_store() as store:
        for step in JOBS[job]:
            with _logging("sync" if step is _sync else event.kind or job, store):
                step(event, store)


if __name__ == "__main__":
    run_job(sys.argv[1], Event(*json.loads(sys.argv[2])))
