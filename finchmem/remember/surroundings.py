"""Where a command or a session runs: its project, that project's sessions, and the agent's own memory of it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from finchmem.errors import FinchmemError
from finchmem.remember.proposing import Proposer
from finchmem.store.projects import Projects, holds_repositories
from finchmem.store.space_keys import are_one_project
from finchmem.store.spaces import Directory, Space, current_space
from finchmem.store.store import Store
from finchmem.store.team import joined
from finchmem.transcripts.hosts import claude_memory_dir

if TYPE_CHECKING:
    from finchmem.transcripts.session import Session


class ProjectFolders(NamedTuple):
    """The folders whose sessions are one project's."""

    cwd: Path
    root: Path | None = None  # all under it counts
    others: tuple[Path, ...] = ()

    @classmethod
    def around(cls, store: Store, cwd: Path) -> Self:
        directory = Directory(store)
        project = directory.project_at(cwd)
        if not project:
            return cls(cwd)
        space = directory.space_of(project)
        # Without git, what lies under a folder is surely one project only once that folder has a space.
        is_whole = project.checkout or (space.name in directory.pages() and not holds_repositories(project.root))
        spaces = ((known, directory.space_of(known)) for known in directory.projects.present())
        # Until one of them has a page, namesakes have one name.
        clones = (known for known, its in spaces if its.name == space.name and are_one_project(its.keys, space.keys))
        folders = (folder for each in (project, *clones) for folder in directory.projects.folders_of(each))
        return cls(cwd, project.root if is_whole else None, tuple(dict.fromkeys(folders)))

    def session_files(self) -> list[Path]:
        from finchmem.transcripts.discovery import find_sessions

        return find_sessions(*self)

    def files_above(self) -> list[Path]:
        from finchmem.transcripts.discovery import find_sessions_above

        return find_sessions_above(self.root) if self.root else []

    def holds(self, folder: str | None) -> bool:
        from finchmem.transcripts.discovery import ran_in

        return ran_in(folder, *self)


def folder_of(store: Store, session: "Session", cwd: Path) -> Path:
    """The folder whose project a session is about. `cwd` is where it is being read.

    One that started above a repository is about the first that it entered, or else opened a file of. One whose folder
    is gone, and unknown, is about the reader's project, or else a project of that folder's name: its facts must not
    turn general.
    """
    projects = Projects(store)
    started = Path(session.cwd) if session.cwd and os.path.isabs(session.cwd) and "\0" not in session.cwd else cwd
    project = projects.at(started)
    if project and project.checkout:
        return started
    used = [*map(Path, session.folders), *(Path(file).parent for file in session.files)]
    entered = ((folder, projects.at(folder)) for folder in used if folder.is_absolute())
    below = not project or holds_repositories(project.root)
    if below and (first := next((folder for folder, its in entered if its and its.checkout), None)):
        return first
    is_known = project and (os.path.isdir(project.home) or project.commits or project.remote)
    return started if is_known or not projects.at(cwd) else cwd


def proposer_for(store: Store, folder: Path, chosen: Space | None = None) -> Proposer:
    here = current_space(store, folder)
    both = joined(store, folder) if not chosen or chosen.name in (None, here.name) else store
    return Proposer(
        store,
        chosen or here,
        fixed_space=chosen is not None,
        host=host_store(store, here.checkout or folder),
        team=None if both is store else both,
    )


def host_store(store: Store, project: Path) -> Store | None:
    """Claude Code's own memory folder for a project, unless that is the store in use."""
    folder = claude_memory_dir(project)
    try:
        host = Store(folder, store.now) if folder else None
    except FinchmemError:
        return None
    return host if host and host.root != store.root else None
