"""The team store: `.agents/memory/` of a checkout, read beside the user's own store.

It comes from a stranger's repository. No link is followed, its size is bounded, its `finchmem.toml` only marks the
folder and is never read, and its cache and locks are in local state. Hooks import this module, so it stays light.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from finchmem.errors import StoreError
from finchmem.store.cache import Cache
from finchmem.store.layout import POLICY_FILE, Layout, Listing, Role
from finchmem.store.memory import TEAM_FILE_BYTES, TEAM_FILES, TEAM_PREFIX, Memory
from finchmem.store.projects import repository_root
from finchmem.store.rejections import rejections_version
from finchmem.store.state import CACHE, Kind
from finchmem.store.store import Policy, Store
from finchmem.text.plain import digest

TEAM_CACHES = Kind("teams", words=True)  # for each checkout with a team store, a cache of both stores
_MAX_ENTRIES = 5000  # of any kind, in all its folders
_NOT_FACTS = ("readme.md", "memory.md")


def team_folder(folder: Path) -> Path | None:
    """The team store of the checkout that `folder` is in. None if it has none, or if a link leads to it."""
    root = repository_root(folder)
    if not root or not os.path.lexists(root / TEAM_PREFIX / POLICY_FILE):
        return None
    team = root / TEAM_PREFIX
    return None if os.path.islink(team) or os.path.islink(team.parent) else team


def open_team(store: Store, folder: Path) -> "TeamStore | None":
    """This checkout's team store by itself, as a flat store to close after use. `store` is the user's own."""
    team = team_folder(folder)
    return TeamStore(team, store.now) if team and team != store.root else None


def team_facts(team: "TeamStore") -> list[Memory]:
    """Its active facts that can be read, as they may be served. Their paths start at the checkout."""
    from finchmem.store.team_index import read_team_file

    found = (read_team_file(team.layout, name).fact for name, *_ in list_team(team.root)[:TEAM_FILES])
    return [fact for fact in found if fact and fact.status == "active"]


@contextmanager
def with_team(store: Store, folder: Path) -> Iterator[Store]:
    """The user's store with this checkout's team facts in it; `store` itself where there is no team store."""
    team = None if isinstance(store, JoinedStore) else team_folder(folder)
    if not team or team == store.root:
        yield store
        return
    with JoinedStore(store, team) as joined:
        yield joined


def list_team(team: Path) -> Listing:
    """Its Markdown files and links, by their paths in it. The listing stops early in a folder that is far too full."""
    files: Listing = []
    pending, seen = [""], 0
    while pending and seen < _MAX_ENTRIES:
        prefix = pending.pop()
        try:
            with os.scandir(team / prefix) as entries:
                for entry, _ in zip(entries, range(_MAX_ENTRIES - seen), strict=False):
                    seen += 1
                    name = entry.name.lower()
                    if name[0] == "." or name in _NOT_FACTS:
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(f"{prefix}{entry.name}/")
                    elif name.endswith(".md"):
                        stat = entry.stat(follow_symlinks=False)
                        files.append((prefix + entry.name, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size))
        except OSError:  # a checkout is changing it, or it cannot be listed: neither may stop a hook
            continue
    return sorted(files)


class TeamLayout(Layout):
    def scan(self) -> Iterator[tuple[str, Listing]]:
        yield "", [file for file in list_team(self.root)[:TEAM_FILES] if file[3] <= TEAM_FILE_BYTES]


class TeamStore(Store):
    """The team's folder alone. Its cache holds the files as they are written, so serve only `team_facts`."""

    def _look(self) -> None:
        self.policy = Policy()
        self._use(TeamLayout(self.root, flat=True, exists=True))


class JoinedLayout(Layout):
    """The user's own layout, in which a path that starts with `.agents/memory/` is a file of the team's."""

    own: Layout
    team: Layout

    def role(self, path: str) -> Role | None:
        return "fact" if path.startswith(TEAM_PREFIX) else self.own.role(path)

    def file(self, path: str) -> Path:
        if not path.startswith(TEAM_PREFIX):
            return self.own.file(path)
        if os.path.islink(self.team.root) or os.path.islink(self.team.root.parent):
            raise StoreError(f"{TEAM_PREFIX} is behind a link, and links are not followed. Remove it.", "outside_store")
        return self.team.file(path.removeprefix(TEAM_PREFIX))

    def scan(self) -> Iterator[tuple[str, Listing]]:
        yield from self.own.scan()
        # The nameless entry has the team's files read again when the user mutes one.
        yield TEAM_PREFIX, [("", int(digest(rejections_version(self.own))[:15], 16), 0, 0), *list_team(self.team.root)]


class JoinedCache(Cache):
    def _index(self, db: sqlite3.Connection, prefix: str, before: Listing, files: Listing, started: int) -> Listing:
        if prefix != TEAM_PREFIX or not isinstance(self._layout, JoinedLayout):
            return super()._index(db, prefix, before, files, started)
        from finchmem.store.team_index import index_team

        return index_team(db, self._layout.own, self._layout.team, before, files, started)


class JoinedStore(Store):
    """Both stores behind one cache, so that one search ranks them together. Local state is the user's store's.

    Each checkout has such a cache to itself. `sync` and the sweep of the user's store never see it.
    """

    def __init__(self, own: Store, team: Path) -> None:
        self.own, self.team = own, team
        self.now, self.today, self.root, self.state = own.now, own.today, own.root, own.state
        self._look()

    @contextmanager
    def lock(self) -> Iterator[None]:
        with self.own.lock():
            self.cache.close()
            self._look()
            yield

    def reload(self) -> None:
        self.own.reload()
        super().reload()

    def _look(self) -> None:
        self.policy = self.own.policy
        self.layout = layout = JoinedLayout(*self.own.layout._replace(exists=True))
        layout.own, layout.team = self.own.layout, Layout(self.team, flat=True, exists=True)
        file = TEAM_CACHES.path(self, f"{digest(os.fsencode(self.team))}.sqlite")
        self.cache = JoinedCache(layout, file)
        self.cache.seed = CACHE.path(self)
