"""The team store: `.agents/memory/` of a checkout, read beside the user's own store.

It comes from a stranger's repository. No link is followed, `team_files` bounds what is read, and its caches and locks
are in local state. Hooks import this module, so it stays light.
"""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from finchmem.checkout import home_folder, repository_root
from finchmem.errors import UsageError
from finchmem.store.cache.queries import Cache, StoredFile
from finchmem.store.layout import POLICY_FILE, Layout, Listing, has_team_store
from finchmem.store.memory import TEAM_PREFIX, Memory
from finchmem.store.rejections import rejections_version
from finchmem.store.state import CACHE, TEAM_CACHES
from finchmem.store.store import Store
from finchmem.store.team_files import MAX_FILES, list_files
from finchmem.text.plain import digest, printable, shorten

_MOST_NAMED = 3


def team_folder(folder: Path) -> Path | None:
    """The team store of the checkout that `folder` is in. None if it has none, or if a link leads to it."""
    root = repository_root(folder)
    return root / TEAM_PREFIX if root and has_team_store(root) else None


def open_team(store: Store, folder: Path) -> Store | None:
    """This checkout's team store by itself, as a flat store to close after use. `store` is the user's own."""
    team = team_folder(folder)
    return Store(team, store.now, as_team=True) if team and team != store.root else None


def team_facts(team: Store) -> list[Memory]:
    """Its active facts that can be read, as they may be served. Their paths start at the checkout."""
    from finchmem.store.team_index import read_team_file

    found = (read_team_file(team.root, name).fact for name, *_ in list_files(team.root)[:MAX_FILES])
    return [fact for fact in found if fact and fact.status == "active"]


def joined(store: Store, folder: Path) -> Store:
    """The user's store with this checkout's team facts in it; `store` itself where there is no team store."""
    root, has_team = store.checkout_at(folder)
    is_new = has_team and not store.layout.checkout
    return JoinedStore(store, root) if root and is_new and root / TEAM_PREFIX != store.root else store


def with_team(store: Store, folder: Path) -> contextlib.AbstractContextManager[Store]:
    """`joined`, for the length of a `with`."""
    both = joined(store, folder)
    return contextlib.nullcontext(store) if both is store else both


def checkout_to_share_in(store: Store, folder: Path) -> Path:
    """The checkout whose team store is written from this folder, whether or not it has one yet."""
    root = repository_root(folder)
    if not root or root in (store.root, home_folder()):
        raise UsageError("A team store lives in a project's git repository. Run this inside one.", "no_repository")
    if store.root == root / TEAM_PREFIX:
        raise UsageError("The store in use is this repository's team store. Run this with your own, without --store.")
    Layout(root).file(TEAM_PREFIX + POLICY_FILE)  # refuses a link
    return root


def team_problems(both: Store) -> list[str]:
    """A line for each of the first few team files that are broken. A stranger chose their names, so those are cut."""
    files = broken_team_files(both)
    lines = [
        f"The team file {_short(file.path)} is left out: {_short(file.problem or '')}." for file in files[:_MOST_NAMED]
    ]
    more = [f"So are {len(files) - _MOST_NAMED} more; `finchmem status --json` lists them."]
    return lines + more * (len(files) > _MOST_NAMED)


def broken_team_files(both: Store) -> list[StoredFile]:
    return both.cache.files_with_problems(of_team=True) if both.layout.checkout else []


def _short(text: str) -> str:
    return shorten(printable(text), 100).rstrip(".")


class JoinedLayout(Layout):
    def scan(self) -> Iterator[tuple[str, Listing]]:
        yield from super().scan()
        yield TEAM_PREFIX, self.scan_team()

    def scan_team(self) -> Listing:
        team, changed = self.top(TEAM_PREFIX) / TEAM_PREFIX, 0
        with contextlib.suppress(OSError):
            changed = os.lstat(team / POLICY_FILE).st_ctime_ns
        muted = int(digest(rejections_version(self))[:15], 16)  # differs once the user has muted a fact
        return [(POLICY_FILE, muted, changed, 0), *list_files(team)]


class JoinedCache(Cache):
    _layout: JoinedLayout

    def _state_of_last_scan(self, db: sqlite3.Connection) -> Literal["trusted", "outdated"] | None:
        """The team's files are few, and are never taken on trust: a checkout or a muting holds at once."""
        if state := super()._state_of_last_scan(db):
            self._refresh_folder(db, TEAM_PREFIX, self._layout.scan_team)
        return state

    def _index(self, db: sqlite3.Connection, prefix: str, before: Listing, files: Listing, started: int) -> Listing:
        if prefix != TEAM_PREFIX:
            return super()._index(db, prefix, before, files, started)
        from finchmem.store.team_index import index_team

        return index_team(db, self._layout, before, files, started)


class JoinedStore(Store):
    """Both stores behind one cache, so that one search ranks them together, and one transaction writes to both.

    Each checkout has such a cache to itself. The lock, the journal and the inbox are those of the user's store.
    """

    def __init__(self, own: Store, checkout: Path) -> None:
        self.own, self.checkout = own, checkout
        self.now, self.today = own.now, own.today
        self.address, self.root, self.state = own.address, own.root, own.state
        self._look()

    @contextlib.contextmanager
    def lock(self, reload: bool = True) -> Iterator[None]:
        with self.own.lock(reload):
            super().reload()
            yield

    def reload(self) -> None:
        self.own.reload()
        super().reload()

    def _look(self) -> None:
        self.policy, self._checkouts = self.own.policy, self.own._checkouts
        self.layout = JoinedLayout(*self.own.layout._replace(exists=True, checkout=self.checkout))
        self.cache = JoinedCache(self.layout, TEAM_CACHES.path(self, f"{digest(os.fsencode(self.checkout))}.sqlite"))
        self.cache.seed = CACHE.path(self)
