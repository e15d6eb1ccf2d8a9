"""Writing several files as one: all of them or none, whenever the process dies or the disk fills.

The plan is saved, then every new file is written beside its place under a temporary name. Renaming the plan from
STAGING to COMMITTED is the moment of commit. What follows is only renames and removals, which need no free space,
so recovery discards a staged plan and finishes a committed one.
"""

import contextlib
import json
import os
import stat
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from finchmem.errors import ChangedError, StoreError, advice_for
from finchmem.store.files import json_bytes, read_bytes, replace_file, sync_folder, temporary_beside, write_new
from finchmem.store.layout import BOOKKEEPING, Layout
from finchmem.store.memory import TEAM_PREFIX
from finchmem.store.state import COMMITTED, STAGING
from finchmem.text.plain import digest

Files = Mapping[str, tuple[bytes | None, bytes | None]]  # each path's bytes before and after
Plan = dict[str, Any]

RECOVERED = ".recovered"  # ends the name of a version that was put beside its file, because that was edited meanwhile


class Target(Protocol):
    """What a transaction needs of a `Store`, which recovers through this module when it opens."""

    root: Path
    state: Path
    layout: Layout

    def read_bytes(self, path: str) -> bytes | None: ...

    def reload(self) -> None: ...


def write_all(store: Target, files: Files, local: Mapping[str, bytes], prune: Sequence[str] = ()) -> None:
    """Write store files and local state together, under the lock. `prune` names folders to remove if left empty."""
    # Removals come last, so that a reader never finds a moved file in neither place.
    ordered = sorted(files.items(), key=lambda item: item[1][1] is None)
    layout = store.layout
    # Whoever recovers may stand in another folder, so a step that writes to a team store says in which checkout.
    steps = [
        _step(path, layout.file(path), old, new) | ({"in": str(layout.checkout)} if _is_teams(layout, path) else {})
        for path, (old, new) in ordered
    ]
    steps += [_step(name, store.state / name, None, data) | {"local": True} for name, data in local.items()]
    plan: Plan = {"steps": steps, "made": missing_folders(store, files), "prune": list(prune)}
    plan |= {"in": str(layout.checkout)} if layout.checkout else {}
    try:
        replace_file(STAGING.prepared(store), json_bytes(plan))
        for step, data in zip(steps, [new for _, (_, new) in ordered] + list(local.values()), strict=True):
            _stage(_place(store, step), step, data)
        for folder in {_place(store, step).parent for step in steps}:
            sync_folder(folder)
        if moved := next((step["path"] for step in steps if _was_edited(store, step)), None):
            raise ChangedError(f"{moved} changed while finchmem was writing it. Nothing was changed; try again.")
        os.replace(STAGING.path(store), COMMITTED.path(store))
    except BaseException as error:
        with contextlib.suppress(OSError):
            recover(store)
        if isinstance(error, OSError):
            raise _failure(store, error, "Nothing was changed") from None
        raise
    recover(store)
    store.reload()


def recover(store: Target) -> None:
    """Finish or discard whatever transaction was under way. The caller holds the lock."""
    for kind, recover_one in ((COMMITTED, _finish), (STAGING, _discard)):
        marker = kind.path(store)
        if marker.exists():
            try:
                recover_one(store, json.loads(marker.read_bytes()))
                marker.unlink()
            except OSError as error:
                raise _failure(store, error, "The next command finishes the change") from None
            except (ValueError, KeyError):
                raise StoreError(f"The record of an interrupted write, {marker}, is damaged. Remove it.") from None


def recovered_files(store: Target) -> list[str]:
    layout, found = store.layout, list[Path]()
    if layout.only:
        return [layout.only + RECOVERED] if (store.root / (layout.only + RECOVERED)).exists() else []
    for folder, folders, names in os.walk(store.root):
        if folder == str(store.root) and not layout.flat:  # a workspace has other things in it
            folders[:] = [name for name in folders if name in (layout.memory, BOOKKEEPING)]
        folders[:] = [name for name in folders if name[0] != "." or name == BOOKKEEPING]
        found += [Path(folder, name) for name in names if name.endswith(RECOVERED)]
    return sorted(file.relative_to(store.root).as_posix() for file in found)


def recovered_note(path: str) -> str:
    own = path.removesuffix(RECOVERED)
    return f"{path} holds a change that was not written, as {own} was edited meanwhile. Copy what you need; remove it."


def missing_folders(store: Target, files: Files) -> list[str]:
    """The folders that writing these files would make, outermost first. The store's own is ""."""
    written = (path.split("/") for path, (_, new) in files.items() if new is not None)
    folders = {"/".join(parts[:depth]) for parts in written for depth in range(len(parts))}
    return sorted(folder for folder in folders if not (store.layout.top(folder) / folder).exists())


def _step(path: str, place: Path, old: bytes | None, new: bytes | None) -> Plan:
    temporary = None if new is None else temporary_beside(place).name
    return {"path": path, "temporary": temporary, "before": None if old is None else digest(old)}


def _is_teams(layout: Layout, path: str) -> bool:
    return bool(layout.checkout) and path.startswith(TEAM_PREFIX)


def _layout(store: Target, part: Plan) -> Layout:
    return store.layout._replace(checkout=Path(part["in"])) if "in" in part else store.layout


def _place(store: Target, step: Plan) -> Path:
    path: str = step["path"]
    return store.state / path if step.get("local") else _layout(store, step).file(path)


def _reachable(store: Target, steps: list[Plan]) -> list[Plan]:
    """A checkout may have put a link in the team store's place since. That must not block the user's own store."""
    found = []
    for step in steps:
        with contextlib.suppress(*[StoreError] if "in" in step else []):
            _place(store, step)
            found.append(step)
    return found


def _stage(place: Path, step: Plan, data: bytes | None) -> None:
    # A rename would succeed over a read-only file, and a failed removal would come too late to take back.
    if place.exists() and not (os.access(place, os.W_OK) and os.access(place.parent, os.W_OK)):
        raise PermissionError(13, "it is read-only", str(place))
    if data is None:
        return
    place.parent.mkdir(parents=True, exist_ok=True, mode=0o700 if step.get("local") else 0o777)
    temporary = place.with_name(step["temporary"])
    write_new(temporary, data, 0o600 if step.get("local") else 0o666)
    if place.exists():
        temporary.chmod(stat.S_IMODE(place.stat().st_mode))


def _was_edited(store: Target, step: Plan) -> bool:
    if step.get("local"):
        return False
    try:
        data = read_bytes(_place(store, step)) if "in" in step else store.read_bytes(step["path"])
    except (FileNotFoundError, NotADirectoryError):
        data = None
    return bool((None if data is None else digest(data)) != step["before"])


def _finish(store: Target, plan: Plan) -> None:
    sync_folder(store.state)
    steps = _reachable(store, plan["steps"])
    for step in steps:
        place = _place(store, step)
        if step["temporary"] is None:
            if not _was_edited(store, step):
                place.unlink()
        elif (temporary := place.with_name(step["temporary"])).exists():
            # Edited by hand since the commit: the edit stays, and the approved version is put beside it.
            beside = place.exists() and _was_edited(store, step)
            os.replace(temporary, place.with_name(place.name + RECOVERED) if beside else place)
    for folder in {_place(store, step).parent for step in steps}:
        sync_folder(folder)
    _remove_if_empty(_layout(store, plan), plan["prune"])


def _discard(store: Target, plan: Plan) -> None:
    for step in _reachable(store, plan["steps"]):
        if step["temporary"] and (temporary := _place(store, step).with_name(step["temporary"])).exists():
            temporary.unlink()
    _remove_if_empty(_layout(store, plan), plan["made"])


def _remove_if_empty(layout: Layout, folders: list[str]) -> None:
    for folder in sorted(folders, reverse=True):
        with contextlib.suppress(OSError):
            (layout.top(folder) / folder).rmdir()


def _failure(store: Target, error: OSError, outcome: str) -> StoreError:
    place = Path(error.filename or store.root)
    where = place.parent if place.name.startswith(".finchmem-") else place
    return StoreError(f"Cannot write {where}: {error.strerror}. {outcome}. {advice_for(error)}", "write_failed")
