"""An open store: its folder, policy, clock, local state and cache, for the length of one command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from finchmem.checkout import real, repository_root
from finchmem.clock import resolve_now
from finchmem.config import UserConfig, load_config, read_toml, typed_settings
from finchmem.errors import StoreError
from finchmem.store.cache.queries import Cache
from finchmem.store.files import locked, read_bytes
from finchmem.store.layout import POLICY_FILE, Layout, detect_layout, has_team_store, is_team_store
from finchmem.store.state import CACHE, COMMITTED, STAGING, WRITE_LOCK, folder_for
from finchmem.text.encoding import decode
from finchmem.text.plain import digest

FORMAT = 1


class Policy(NamedTuple):
    """`finchmem.toml`. Numbers only, because a store is data."""

    format: int = FORMAT
    log_days: int = 7
    sweep_days: int = 7
    upcoming_days: int = 14
    page_lines: int = 200
    page_bytes: int = 25_000


class Store:
    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        now: datetime | None = None,
        *,
        or_foreign: bool = False,
        as_team: bool = False,
    ) -> None:
        """With `or_foreign`, the path may also be an instruction file or a folder of another agent's notes."""
        self.now = now or resolve_now()
        self.today = self.now.date()
        chosen = path or os.environ.get("FINCHMEM_STORE") or self.config.store
        self.address = real(os.path.expanduser(chosen))  # what --store takes
        self.state = folder_for(self.address)
        self._foreign = None  # the layout of what is not the user's own, and so has no say in how it is read
        if as_team or is_team_store(self.address):
            self._foreign = Layout(self.address, True, True, index_page="", bookkeeping_in=self.state, team=True)
        elif or_foreign and path:
            from finchmem.store.foreign import foreign_layout

            self._foreign = foreign_layout(self.address, self.state)
        self.root = self._foreign.root if self._foreign else self.address
        self._locked = False
        if any(os.path.exists(kind.path(self)) for kind in (STAGING, COMMITTED)):
            self._use(self._foreign or Layout(self.root))  # a half-written folder says nothing about its layout
            with self.lock():  # waits for a live writer, and recovers after a dead one
                pass
        else:
            self._look()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cache.close()

    @cached_property
    def config(self) -> UserConfig:
        return load_config()

    @cached_property
    def machine(self) -> str:
        """Names this clone's files under `.finchmem/`, without giving away the host's name."""
        return digest(os.fsencode(f"{host_name()}\n{self.state}"))[:12]

    def checkout_at(self, folder: Path) -> tuple[Path | None, bool]:
        """The repository that a folder is in, and whether it has a team store. A hook asks this several times."""
        if folder not in self._checkouts:
            root = repository_root(folder)
            self._checkouts[folder] = root, bool(root and has_team_store(root))
        return self._checkouts[folder]

    def signature(self, role: str | None = None) -> str:
        """Changes with the policy and with any file, or any in this role: what a value from `Cache.kept` rests on."""
        return f"{tuple(self.policy)} {self.cache.files_digest(role)}"

    def read_bytes(self, path: str) -> bytes | None:
        """A file of the store, or None if there is none."""
        try:
            return read_bytes(self.layout.file(path))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"Cannot read {path}: {cause}. Mend or remove it.", "unreadable") from None

    def read(self, path: str) -> str:
        """As much of a file as can be read, not redacted; empty where nothing can. Not for editing."""
        try:
            data = self.read_bytes(path) or b""
        except StoreError:
            return ""
        try:
            return decode(data)[0]
        except ValueError:
            return "" if b"\0" in data else data.decode("utf-8", "replace")

    @contextmanager
    def lock(self, reload: bool = True) -> Iterator[None]:
        """Hold the store against other writers. May be nested.

        What is read inside is current. Who only reads and writes local state can spare the cache its `reload`.
        """
        if self._locked:
            yield
            return
        from finchmem.store.writing.transaction import recover

        with locked(WRITE_LOCK.prepared(self)):
            self._locked = True
            try:
                recover(self)
                if reload:
                    self.reload()
                yield
            finally:
                self._locked = False

    def reload(self) -> None:
        """Look at the folder again, after something wrote to it."""
        self.cache.close()
        self._look()

    def _look(self) -> None:
        self.policy = Policy() if self._foreign else _read_policy(Layout(self.root))
        self._use(self._foreign or detect_layout(self.root))

    def _use(self, layout: Layout) -> None:
        self.layout = layout
        self._checkouts: dict[Path, tuple[Path | None, bool]] = {}
        self.cache = Cache(layout, CACHE.path(self))


def _read_policy(layout: Layout) -> Policy:
    file = layout.file(POLICY_FILE)
    return policy_from(read_toml(file), file, str(layout.root))


def policy_from(table: dict[str, Any], file: Path, owner: str) -> Policy:
    # The version is read alone first: a newer format may give the other keys new meanings.
    settings = typed_settings(table, {"format": FORMAT}, file)
    if settings.get("format", FORMAT) > FORMAT:
        raise StoreError(
            f"{owner} is in store format {settings['format']}, and this finchmem reads format {FORMAT}. "
            "Upgrade finchmem.",
            "newer_format",
        )
    settings = typed_settings(table, Policy._field_defaults, file)
    for key, value in settings.items():
        if not 0 <= value <= (36_500 if key.endswith("_days") else 1 << 40):
            raise StoreError(f"In {file}, {key} = {value} is out of range. Correct it.", "bad_config")
    return Policy(**settings)


def host_name() -> str:
    return os.uname().nodename if hasattr(os, "uname") else os.environ.get("COMPUTERNAME", "")
