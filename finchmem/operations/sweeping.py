"""`sweep`: what has gone stale, in one store, in a project's places, or in all of this machine's."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.checkout import home_folder, real
from finchmem.errors import FinchmemError, StoreError
from finchmem.operations.place import Place
from finchmem.store.layout import POLICY_FILE
from finchmem.store.state import folder_for
from finchmem.store.store import Store
from finchmem.store.team import team_folder
from finchmem.sweep import running
from finchmem.sweep.finding import Finding, SweepReport, ranked
from finchmem.sweep.last_sweep import last_sweep
from finchmem.text.plain import count

_NEVER_FAIL = ("upcoming", "suspect")


class Swept(NamedTuple):
    """Several places, each by what --store takes: its report, or why it has none. Each finding names its `store`."""

    reports: dict[str, SweepReport]
    refused: dict[str, str]

    @property
    def findings(self) -> list[Finding]:
        return ranked(finding for report in self.reports.values() for finding in report.findings)

    @property
    def size(self) -> dict[str, int]:
        return {
            key: sum(report.size.get(key, 0) for report in self.reports.values()) for key in SweepReport(False).size
        }

    def to_json(self) -> dict[str, Any]:
        reports = self.reports.items()
        return {
            "ran": any(report.ran for _, report in reports),
            "findings": [
                found.to_json() | {"store": store, "file": found.file}
                for store, report in reports
                for found in report.findings
            ],
            "proposals": [made.to_json() | {"store": store} for store, report in reports for made in report.proposals],
            "size": self.size,
            "notes": [f"{store}: {note}" for store, report in reports for note in report.notes],
            "stores": [{"store": store, "ran": report.ran, "size": report.size} for store, report in reports]
            + [{"store": store, "error": message} for store, message in self.refused.items()],
        }


def sweep(
    place: Place, *, force: bool = False, check: bool = False, shown: bool = False, with_team: bool = True
) -> SweepReport:
    """What needs attention. A `check` always runs. `shown` says that the user will see every proposal."""
    store = place.store
    if check and not store.layout.exists and store.root != _default_store():  # or a mistyped path would pass for ever
        raise StoreError(f"There is no store at {store.root}. Check the path.")
    _refuse_a_parent_folder(store)
    report = running.sweep(store, force=force or check, cwd=place.folder, shown=shown)
    team = _team_beside(place) if with_team else None
    return _with_team(place, team, report, force=force or check, all_shown=shown) if team else report


def _team_beside(place: Place) -> Path | None:
    """Only the user's own store is swept with the team's. Another place of the repository is swept alone."""
    team = None if place.store.layout.foreign else team_folder(place.folder)
    return None if not team or place.store.root.is_relative_to(team.parent.parent) else team


def _with_team(place: Place, team: Path, own: SweepReport, *, force: bool, all_shown: bool) -> SweepReport:
    """The team's findings name their `store`, in whose inbox their proposals wait."""
    from finchmem.operations.inbox import ask_about_team

    swept = _sweep_each({str(team): place.folder}, place.folder, place.store.now, force)
    questions = ask_about_team(place)
    if all_shown and questions:
        running.note_shown(place.store, [*own.proposals, *questions])
    conflicts = [
        Finding("conflict", q.path or "", f"{q.name} contradicts the team's: {q.old}", key=q.key, proposals=[q])
        for q in questions
    ]
    notes = [*own.notes, *(f"The team store was not checked. {why}" for why in swept.refused.values())]
    name = shown(team, place.folder)
    for report in swept.reports.values():
        notes += [f"{name}: {note}" for note in not_checked(report)]
        if waiting := len(report.proposals):
            notes.append(f"{count(waiting, 'proposal')} about the team's files: `finchmem review --store {name}`.")
    size = {key: amount + swept.size.get(key, 0) for key, amount in own.size.items()}
    findings = ranked([*own.findings, *conflicts, *swept.findings])
    return SweepReport(own.ran, findings, [*own.proposals, *questions], size, notes)


def sweep_here(folder: Path, now: datetime, *, force: bool = False) -> Swept:
    """Every memory and instruction file of the folder's project."""
    return _sweep_each(stores_here(folder), folder, now, force)


def sweep_everywhere(own: str | None, folder: Path, now: datetime, *, force: bool = False) -> Swept:
    """The user's `own` store, every agent's on this machine, and the places of the folder's project."""
    return _sweep_each(stores_everywhere(own, folder), folder, now, force)


def stores_here(folder: Path) -> dict[str, Path]:
    """What --store takes for each of the project's places, with the folder from which it is checked."""
    from finchmem.sweep.places import places_here

    return dict.fromkeys(map(str, places_here(folder)), folder)


def stores_everywhere(own: str | None, folder: Path) -> dict[str, Path]:
    from finchmem.config import load_config
    from finchmem.sweep.places import places_of_hosts

    first = os.path.realpath(os.path.expanduser(own or os.environ.get("FINCHMEM_STORE") or load_config().store))
    return {first: folder} | {str(store): seen for store, seen in places_of_hosts(folder).items()} | stores_here(folder)


@contextmanager
def opened(address: str | Path, folder: Path, now: datetime) -> Iterator[Place]:
    """One place of a sweep of several, such as a finding's `store`."""
    with Store(address, now, or_foreign=True) as store:
        yield Place(store, folder)


def more_here(place: Place, *, nested: bool) -> list[str]:
    """The project's other places, as the user would name them."""
    from finchmem.sweep.places import places_here

    swept = (place.store.address, _team_beside(place))
    return [shown(other, place.folder) for other in places_here(place.folder, nested=nested) if other not in swept]


def waiting_here(place: Place) -> dict[str, int]:
    """How many proposals wait in each of the project's other places, by what --store takes."""
    from finchmem.store.inbox import Inbox

    waiting = {}
    for address in stores_here(place.folder).keys() - {str(place.store.address)}:
        if os.path.exists(folder_for(Path(address))):  # else no sweep has been there
            with suppress(FinchmemError, OSError), opened(address, place.folder, place.store.now) as other:
                waiting[address] = len(Inbox(other.store).proposals)
    return {address: number for address, number in sorted(waiting.items()) if number}


def shown(path: Path | str, folder: Path) -> str:
    """A path as the user would type it in this folder."""
    from finchmem.sweep.places import project_folder

    path, home = Path(path), home_folder()
    if path.is_relative_to(project_folder(folder)):
        return Path(os.path.relpath(path, os.path.realpath(folder))).as_posix()
    return f"~/{path.relative_to(home).as_posix()}" if path.is_relative_to(home) else str(path)


def as_swept(place: Place, report: SweepReport) -> Swept:
    """One store's report in the form that several have."""
    return Swept({str(place.store.address): replace(report, findings=located(place, report.findings))}, {})


def path_in_project(finding: Finding, folder: Path) -> str | None:
    """From the top of the repository. None for a file outside it."""
    from finchmem.sweep.places import project_folder

    file, top = real(folder / os.path.expanduser(finding.file)), project_folder(folder)
    return file.relative_to(top).as_posix() if file.is_relative_to(top) else None


def session_cost(place: Place) -> int:
    """The tokens that a session is given of this store: finchmem's capsule, or what the store's own agent loads."""
    from finchmem.recall.context import context
    from finchmem.sweep.cost import loaded_by_agent

    store = place.store
    if store.layout.flat or (store.layout.exists and not os.path.exists(store.root / POLICY_FILE)):
        return loaded_by_agent(store)
    with place.with_team() as joined:
        return context(joined.store, space=place.project().name, served=False).tokens


def session_costs_here(folder: Path) -> dict[str, int]:
    """By agent, the tokens that it loads by itself in this project."""
    from finchmem.sweep.cost import loaded_in_project
    from finchmem.sweep.places import project_folder

    return loaded_in_project(project_folder(folder))


def intact_files(report: SweepReport) -> int:
    """In how many files all that is cited is still there."""
    return sum(int(n.replace(",", "")) for n in re.findall(r"citations intact in ([\d,]+)", " ".join(report.notes)))


def line_of(place: Place, finding: Finding) -> str:
    """What the memory says where the finding is."""
    from finchmem.text.secrets import redact

    lines = redact(place.store.read(finding.path)).split("\n")
    return "".join(lines[finding.line - 1 : finding.line]).strip() if finding.line else ""


def not_checked(report: SweepReport) -> list[str]:
    """The notes that say what was left out, and why."""
    return [note for note in report.notes if "not checked" in note or "did not finish" in note]


def needs_attention(report: SweepReport) -> bool:
    """Whether a check fails."""
    return any(map(fails_a_check, report.findings))


def fails_a_check(finding: Finding) -> bool:
    return finding.kind not in _NEVER_FAIL


def last_full_pass(place: Place) -> str | None:
    return last_sweep(place.store).get("day")


def _sweep_each(places: dict[str, Path], folder: Path, now: datetime, force: bool) -> Swept:
    """Each place is checked from its own folder. One that cannot be opened does not stop the rest."""
    swept = Swept({}, {})
    for address, checked_from in places.items():
        try:
            with opened(address, checked_from, now) as place:
                if place.store.layout.exists:
                    report = running.sweep(place.store, force=force, cwd=checked_from)
                    report.findings[:] = located(Place(place.store, folder), report.findings)
                    swept.reports[address] = report
        except (FinchmemError, OSError) as error:
            swept.refused[address] = error.message if isinstance(error, FinchmemError) else f"{error.strerror}."
    return swept


def located(place: Place, findings: list[Finding]) -> list[Finding]:
    """The findings, each with its `store` and its `file`."""
    start, store = f"{shown(place.store.root, place.folder)}/".removeprefix("./"), str(place.store.address)
    return [found if found.store else replace(found, store=store, file=start + found.path) for found in findings]


def _refuse_a_parent_folder(store: Store) -> None:
    """The folder above a flat store looks like a workspace, and as one it would pass with most checks left out."""
    layout = store.layout
    if layout.flat or not layout.exists or os.path.exists(store.root / layout.index_page):
        return
    inner = store.root / layout.memory
    if store.root.name in (".claude", ".agents") or os.path.exists(inner / "MEMORY.md"):
        raise StoreError(
            f"The store is {inner}, not the folder above it. Name it with --store, or use --here.", "not_a_store"
        )


def _default_store() -> Path:
    from finchmem.config import UserConfig

    return real(os.path.expanduser(UserConfig().store))
