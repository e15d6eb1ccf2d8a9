"""`sweep`: what has gone stale, in one store or in all of this machine's."""

import os
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.errors import FinchmemError, StoreError
from finchmem.operations.place import Place
from finchmem.store.store import Store
from finchmem.sweep import running
from finchmem.sweep.last import last_sweep
from finchmem.sweep.report import SweepReport


class Everywhere(NamedTuple):
    """By each store's folder: its report, or why it has none."""

    reports: dict[str, SweepReport]
    refused: dict[str, str]

    def to_json(self) -> dict[str, Any]:
        reports = self.reports
        each = {folder: report.to_json() for folder, report in reports.items()}
        return {
            "ran": any(report.ran for report in reports.values()),
            "findings": [found | {"store": folder} for folder, data in each.items() for found in data["findings"]],
            "proposals": [made | {"store": folder} for folder, data in each.items() for made in data["proposals"]],
            "size": {key: sum(report.size[key] for report in reports.values()) for key in SweepReport(False).size},
            "notes": [f"{folder}: {note}" for folder, report in reports.items() for note in report.notes],
            "stores": [{"store": folder, "ran": report.ran, "size": report.size} for folder, report in reports.items()]
            + [{"store": folder, "error": message} for folder, message in self.refused.items()],
        }


def sweep(place: Place, *, force: bool = False, check: bool = False, shown: bool = False) -> SweepReport:
    """What needs attention. A `check` always runs. `shown` says that the user will see every proposal."""
    store = place.store
    if check and not store.layout.exists and store.root != _default_store():  # or a mistyped path would pass for ever
        raise StoreError(f"There is no store at {store.root}. Check the path.")
    return running.sweep(store, force=force or check, cwd=place.folder, shown=shown)


def sweep_everywhere(own: str | None, now: datetime, *, force: bool = False) -> Everywhere:
    """The user's `own` store and every agent's on this machine. One that cannot be opened does not stop the rest."""
    swept = Everywhere({}, {})
    for folder in _every_store(own):
        try:
            with Store(folder, now) as store:
                if store.layout.exists:
                    swept.reports[folder] = running.sweep(store, force=force)
        except (FinchmemError, OSError) as error:
            swept.refused[folder] = error.message if isinstance(error, FinchmemError) else f"{error.strerror}."
    return swept


def needs_attention(report: SweepReport) -> bool:
    """Whether a check fails."""
    return any(finding.kind != "upcoming" for finding in report.findings)


def last_full_pass(place: Place) -> str | None:
    return last_sweep(place.store).get("day")


def _default_store() -> Path:
    from finchmem.config import UserConfig

    return Path(os.path.realpath(os.path.expanduser(UserConfig().store)))


def _every_store(own: str | None) -> list[str]:
    from finchmem.config import load_config
    from finchmem.transcripts.hosts import claude_memory_dirs, openclaw_workspaces

    first = Path(own or os.environ.get("FINCHMEM_STORE") or load_config().store).expanduser()
    folders = [first, *claude_memory_dirs(), *openclaw_workspaces()]
    return list(dict.fromkeys(os.path.realpath(folder) for folder in folders))
