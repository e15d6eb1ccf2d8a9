"""Where a command runs: its project's space, and the memory that the agent keeps for that project itself."""

from pathlib import Path

from finchmem.errors import FinchmemError
from finchmem.remember.proposing import Proposer
from finchmem.store.spaces import Space, current_space
from finchmem.store.store import Store
from finchmem.transcripts.hosts import claude_memory_dir


def proposer_for(store: Store, folder: Path, chosen: Space | None = None) -> Proposer:
    here = current_space(store, folder)
    return Proposer(
        store, chosen or here, fixed_space=chosen is not None, host=host_store(store, here.checkout or folder)
    )


def host_store(store: Store, project: Path) -> Store | None:
    """Claude Code's own memory folder for a project, unless that is the store in use."""
    folder = claude_memory_dir(project)
    try:
        host = Store(folder, store.now) if folder else None
    except FinchmemError:
        return None
    return host if host and host.root != store.root else None
