"""A coding agent's memory as plain Markdown, one fact per file, kept true.

The names in `__all__` are the public API; every submodule is private. They are imported on first use, because
the command line starts here too.
"""

__version__ = "0.2.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from finchmem.api import Fact, MemoryStore
    from finchmem.errors import (
        ChangedError,
        FinchmemError,
        InputError,
        NotFoundError,
        SecretError,
        StoreError,
        UsageError,
    )
    from finchmem.recall.capsule import Capsule, Hit, Rejection
    from finchmem.store.proposal import Proposal
    from finchmem.sweep.finding import Finding, SweepReport
del TYPE_CHECKING

__all__ = [
    "Capsule",
    "ChangedError",
    "Fact",
    "FinchmemError",
    "Finding",
    "Hit",
    "InputError",
    "MemoryStore",
    "NotFoundError",
    "Proposal",
    "Rejection",
    "SecretError",
    "StoreError",
    "SweepReport",
    "UsageError",
]

_HOMES = {
    "Capsule": "recall.capsule",
    "Fact": "api",
    "Finding": "sweep.finding",
    "Hit": "recall.capsule",
    "MemoryStore": "api",
    "Proposal": "store.proposal",
    "Rejection": "recall.capsule",
    "SweepReport": "sweep.finding",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'finchmem' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"finchmem.{_HOMES.get(name, 'errors')}"), name)
