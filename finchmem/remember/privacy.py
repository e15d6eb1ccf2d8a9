"""The one question to ask before a session is read, kept, handed over or sent to a model."""

import contextlib
import time
from pathlib import Path

from finchmem.capture.rules.privacy import is_private
from finchmem.errors import InputError
from finchmem.remember.surroundings import ProjectFolders
from finchmem.store.privacy import closes_any, is_marked, why_closed
from finchmem.store.spaces import Directory
from finchmem.store.store import Store
from finchmem.transcripts.discovery import last_change
from finchmem.transcripts.reading import read_session
from finchmem.transcripts.session import Session

_LIVE_SECONDS = 600  # a log that has not grown for this long is not the caller's


def why_off_limits(store: Store, session: Session, folder: Path) -> str | None:
    """Why nothing may be learned from a session that worked in `folder`; None if it may."""
    folders = [folder, *(Path(each) for each in (session.cwd, *session.folders) if each and "\0" not in each)]
    if session.file and not session.cwd:  # Aider's and SpecStory's logs lie in their project
        folders.append(Path(session.file).parent)
    if reason := why_closed(store, folders, (turn.time for turn in session.turns if turn.time)):
        return reason
    marked = is_marked(session.id) or is_marked(session.forked_from) or is_private(session.turns)
    return "the session is marked private" if marked else None


def is_space_closed(store: Store, space: str | None) -> bool:
    """Whether what was learned in a project is now kept from models, even while another project's session is read."""
    if not space or not closes_any(store):
        return False
    directory = Directory(store)
    homes = [known.home for known in directory.projects.remembered() if directory.space_of(known).name == space]
    return bool(homes and why_closed(store, homes))


def why_not_now(store: Store, folder: Path) -> str | None:
    """The same for an agent that calls from a session without naming it. That is taken to be the project's latest."""
    session = Session("")
    for path in ProjectFolders.around(store, folder).session_files()[:1]:
        with contextlib.suppress(InputError, OSError):
            session = read_session(path) if time.time() - (last_change(path) or 0) / 1e9 < _LIVE_SECONDS else session
    return why_off_limits(store, session, folder)
