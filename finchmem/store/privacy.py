"""Which folders and sessions nothing may be learned from, as the config and local state have it.

The marks belong to no one store, so that a session is private whichever store reads it.
"""

import fnmatch
import os
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from finchmem.checkout import main_checkout, real, repository_root
from finchmem.config import env_flag
from finchmem.store.files import read_json, write_json
from finchmem.store.projects import Project, Projects
from finchmem.store.space_keys import remote_key
from finchmem.store.state import PRIVATE_PROJECTS, PRIVATE_SESSIONS
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint

VARIABLE = "FINCHMEM_PRIVATE"

Switch = dict[str, Any]  # a project's `keys`, the time `since` which it is on, and the periods in which it `was`


def mark_session(session_id: str) -> None:
    """For good: the transcript outlasts the variable or the switch that made it private."""
    if session_id and not is_marked(session_id):
        _prepare(PRIVATE_SESSIONS.path())
        PRIVATE_SESSIONS.path(fingerprint(session_id)).touch()


def mark_if_private(store: Store, session_id: str, folder: Path) -> None:
    """For the hooks of a live session. Other processes of the agent, such as its MCP servers, may lack the variable."""
    if env_flag(VARIABLE) or is_switched_on(store, folder):
        mark_session(session_id)
    elif not store.layout.exists and (root := repository_root(folder)) and main_checkout(root) != root:
        Projects(store).at(folder)  # nothing else notes yet whose worktree this is, and it may be gone by the end


def is_marked(session_id: str | None) -> bool:
    return bool(session_id) and os.path.exists(PRIVATE_SESSIONS.path(fingerprint(session_id or "")))


def is_switched_on(store: Store, folder: Path) -> Path | None:
    """The folder in which `finchmem private` was run, if that covers this one. Hooks ask before every prompt."""
    return next((Path(root) for root, switch in _switches(store, [folder]).items() if switch.get("since")), None)


def switch(store: Store, folder: Path, *, on: bool) -> Path:
    """Turn `finchmem private` on or off for a folder's project. Returns the project's folder."""
    project = Projects(store).at(folder)
    home, keys = (project.home, _keys(project)) if project else (real(folder), [])
    switches, now = read_json(PRIVATE_PROJECTS.path()), store.now.astimezone().isoformat()
    if on:
        entry = switches.setdefault(str(home), {})
        entry |= {"keys": keys, "since": entry.get("since") or now}
    for root, entry in switches.items():
        if not on and entry.get("since") and (root == str(home) or set(keys) & set(entry.get("keys", ()))):
            entry["was"] = [*entry.get("was", ()), [entry.pop("since"), now]]
    _prepare(PRIVATE_PROJECTS.path().parent)
    write_json(PRIVATE_PROJECTS.path(), switches)
    return home


def why_closed(store: Store, folders: Sequence[Path], times: Iterable[datetime] = ()) -> str | None:
    """Why nothing may be learned from work in any of these folders, at any of these times; None if it may."""
    if env_flag(VARIABLE):
        return f"{VARIABLE} is set"
    if store.config.exclude and _is_excluded(store, folders):
        return "this project is excluded in your config"
    switches = _switches(store, folders).values()
    if any(entry.get("since") for entry in switches):
        return "this project is private until you run `finchmem private --off`"
    periods = [[*map(datetime.fromisoformat, period)] for entry in switches for period in entry.get("was", ())]
    if any(start <= time.astimezone() < end for time in times for start, end in periods):
        return "the session ran while this project was private"
    return None


def closes_any(store: Store) -> bool:
    """False where no project at all is excluded or private, which is quick to see."""
    return bool(store.config.exclude or read_json(PRIVATE_PROJECTS.path()))


def _switches(store: Store, folders: Sequence[Path]) -> dict[str, Switch]:
    switches = read_json(PRIVATE_PROJECTS.path())
    if not switches:
        return {}
    projects = _projects(Projects(store), folders)
    names, keys = _names(folders, projects), {key for project in projects for key in _keys(project)}
    return {root: entry for root, entry in switches.items() if root in names or keys & set(entry.get("keys", ()))}


def _is_excluded(store: Store, folders: Sequence[Path]) -> bool:
    """A pattern covers all that lies under it. One that names a checkout also covers its clones and its new name."""
    known = Projects(store)
    written = (os.path.expanduser(os.path.expandvars(pattern)) for pattern in store.config.exclude)
    patterns = [re.sub(r"(?:[/\\]\*{0,2})+$", "", pattern) for pattern in written]  # `client/*` means `client`
    paths = [real(pattern) for pattern in patterns if os.path.isabs(pattern)]
    # Also notes their worktrees' owner, for a session whose worktree is gone.
    named = [known.of_checkout(path) for path in paths if os.path.exists(path / ".git")]
    projects = _projects(known, folders)
    names = _names(folders, projects)
    tails = {os.path.join(*Path(name).parts[at:]) for name in names for at in range(len(Path(name).parts))}
    remotes = [project.remote for project in projects if project.remote]
    return (
        any(fnmatch.filter([*tails, *remotes], remote_key(pattern) or pattern) for pattern in patterns)
        or any(str(path) in names or any(path in project.former_homes for project in projects) for path in paths)
        or any(set(_keys(one)) & set(_keys(other)) for one in named for other in projects)
    )


def _projects(known: Projects, folders: Sequence[Path]) -> list[Project]:
    return [project for folder in dict.fromkeys(folders) if (project := known.at(folder))]


def _names(folders: Sequence[Path], projects: list[Project]) -> set[str]:
    """Each folder as it was given and as it really is, the checkout that it was made from, and all above them."""
    places = {*folders, *map(real, folders), *(project.home for project in projects)}
    places |= {project.source for project in projects if project.source}
    places |= {main_checkout(root) for folder in folders if (root := repository_root(folder))}
    return {str(each) for place in places for each in (place, *place.parents)}


def _keys(project: Project) -> list[str]:
    return [project.id, *filter(None, [project.remote])]


def _prepare(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
