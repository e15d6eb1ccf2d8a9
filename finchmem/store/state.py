"""Local state: every file that finchmem keeps outside a store. It never travels, and only the user can read it.

Each kind is declared here, with whether it can hold the user's words, so that a purge reaches them all.
A released name never changes. Hooks import this module, so it stays light.
"""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from finchmem.config import state_root
from finchmem.store.files import read_json, replace_file, write_json
from finchmem.text.plain import digest


class Owner(Protocol):
    """An open store."""

    @property
    def state(self) -> Path: ...


class Kind(NamedTuple):
    """A file of one store's local state, or a folder of files, each of which is a `member`."""

    name: str
    words: bool  # it can hold the user's words. A fact's name or path counts, since it is made of them

    def path(self, store: Owner, member: str = "") -> Path:
        return store.state / self.name / member

    def prepared(self, store: Owner, member: str = "") -> Path:
        """The path, with its folder made."""
        store.state.mkdir(parents=True, exist_ok=True, mode=0o700)
        if member:
            self.path(store).mkdir(exist_ok=True, mode=0o700)
        return self.path(store, member)

    def members(self, store: Owner) -> list[str]:
        return os.listdir(self.path(store)) if self.path(store).is_dir() else []

    def read(self, store: Owner, member: str = "") -> dict[str, Any]:
        """Its JSON; empty where it is missing or ruined."""
        return read_json(self.path(store, member))

    def write(self, store: Owner, value: dict[str, Any], member: str = "") -> None:
        write_json(self.prepared(store, member), value)


class SharedKind(NamedTuple):
    """A file or folder that belongs to no one store. One that holds words has a record on each line."""

    name: str
    words: bool

    def path(self, member: str = "") -> Path:
        return state_root() / self.name / member


# Writing.
WRITE_LOCK = Kind("lock", words=False)
STAGING = Kind("staging.json", words=True)  # a transaction's plan, before its commit
COMMITTED = Kind("committed.json", words=True)  # and after it
INBOX = Kind("inbox.json", words=True)
JOURNAL = Kind("journal", words=True)
DRAFT = Kind("draft.md", words=True)  # an edit that could not be saved

# Finding and serving.
CACHE = Kind("cache.sqlite", words=True)
TEAM_CACHES = Kind("teams", words=True)  # for each checkout with a team store, a cache of both stores
VECTORS = Kind("vectors.sqlite", words=True)
INDEXING_LOCK = Kind("indexing.lock", words=False)
RESCAN = Kind("rescan.lock", words=False)  # its time is when a hook last asked for a scan
USES = Kind("uses.txt", words=True)
IRRELEVANT = Kind("irrelevant.json", words=False)  # fingerprints of what the user called not relevant
PROJECTS = Kind("projects.json", words=False)  # where each project is checked out

# Sessions.
SESSIONS = Kind("sessions", words=False)  # fingerprints of what each was served, and how far it was read
SERVED = Kind("served", words=True)  # the names of what each was told, when and why
WORKING_STATE = Kind("working", words=True)
HANDOVERS = Kind("handovers", words=True)  # where the last session on each branch left off
READINGS = Kind("readings", words=True)  # a model's replies, one a file
READ_TURNS = Kind("read-turns.txt", words=False)  # fingerprints of the turns that a model has read
SIGHTINGS = Kind("sightings.json", words=True)  # what models found, saved or not

# Sweeping.
SWEEP_LOCK = Kind("sweeping.lock", words=False)
LAST_SWEEP = Kind("sweep.json", words=False)
FINDINGS = Kind("findings.json", words=True)
FIRST_MET = Kind("met.json", words=False)  # the day from which disuse is counted
WRITTEN_DAYS = Kind("written.json", words=False)  # by digest, when a file was written before it was stamped
VERIFIED = Kind("verified.json", words=True)  # what an agent found of each statement, with its evidence

# Syncing.
SYNC_LOCK = Kind("sync.lock", words=False)
SYNC_RUNNING = Kind("sync.running", words=False)  # left by a sync that was killed; its time is the last sign of life
SYNC_PENDING = Kind("sync-pending.json", words=False)  # the commit to which the branch has yet to move
LAST_SYNC = Kind("sync.json", words=True)  # its error may name a file

HOOK_FAILURES = SharedKind("hook-failures.jsonl", words=True)
PRIVATE_SESSIONS = SharedKind("private-sessions", words=False)  # an empty file for each, named by its fingerprint
PRIVATE_PROJECTS = SharedKind("private-projects.json", words=False)  # where, and when, `private` was on
HOOKS_FIRED = SharedKind("hooks-fired", words=False)  # an empty file for each agent, touched at a session's start
INSTALLS = SharedKind("installs", words=False)  # what `install` changed in each settings file
WITNESSES = SharedKind("witnesses", words=False)  # for each repository, a blob that holds each cited name

_DECLARED = [kind for kind in list(globals().values()) if isinstance(kind, Kind | SharedKind)]


def folder_for(root: Path) -> Path:
    """Where the store at `root` has its local state."""
    return state_root() / digest(os.fsencode(root))


def erase(store: Owner, traces: set[str]) -> None:
    """Delete every database, and whatever else holds one of these texts. A file of no known kind is searched too.

    The caller holds the lock, has closed the cache, and takes single proposals out of the inbox itself.
    """
    spared = {INBOX.name, *(kind.name for kind in _DECLARED if isinstance(kind, Kind) and not kind.words)}
    for file in store.state.rglob("*"):
        searched = file.is_file() and file.relative_to(store.state).parts[0] not in spared
        if searched and (".sqlite" in file.name or mentions(_text_of(file), traces)):
            file.unlink(missing_ok=True)
    for log in (kind.path() for kind in _DECLARED if isinstance(kind, SharedKind) and kind.words):
        if mentions(text := _text_of(log), traces):
            replace_file(log, "\n".join(line for line in text.split("\n") if not mentions(line, traces)).encode())


def mentions(text: str, traces: set[str]) -> bool:
    """Whether plain text or JSON holds one of the traces."""
    lower = text.lower()
    forms = ((trace, json.dumps(trace)[1:-1], json.dumps(trace, ensure_ascii=False)[1:-1]) for trace in traces)
    return any(form.lower() in lower for spellings in forms for form in spellings)


def _text_of(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8", "replace")
    except FileNotFoundError:
        return ""
