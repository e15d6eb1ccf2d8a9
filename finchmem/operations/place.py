"""Where an operation runs, and the one way in which its project is chosen."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from finchmem.errors import UsageError
from finchmem.store.spaces import Space, means_general, space_for
from finchmem.store.store import Store
from finchmem.store.team import with_team


class Place:
    """An open store, seen from a folder."""

    def __init__(self, store: Store, folder: Path) -> None:
        self.store = store
        self.folder = folder

    def project(self, name: str | None = None) -> Space:
        """The project with this name, or else the folder's. The name `general` is no project."""
        return Space() if name and means_general(self.store, name) else space_for(self.store, self.folder, name)

    def project_to_read(self, name: str | None = None) -> Space:
        """The same, but git is not asked while there is no store to read."""
        return self.project(name) if self.store.layout.exists else Space()

    @contextmanager
    def with_team(self, name: str | None = None) -> Iterator["Place"]:
        """The same place, with the facts of the team store of this project, or of the named one, in its store."""
        folder = self.project(name).checkout if name else self.folder
        if folder is None:
            yield self
            return
        with with_team(self.store, folder) as store:
            yield Place(store, self.folder)

    def chosen(self, name: str | None, general: bool = False) -> Space | None:
        """Where the user asked for something to be written; None if they left that to finchmem."""
        if name and general:
            raise UsageError("--space and --general do not go together. Give one of them.")
        if not name:
            return Space() if general else None
        from finchmem.remember.user_input import checked

        return self.project(checked(name))
