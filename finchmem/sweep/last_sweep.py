"""When this machine last swept a store, and what it found: a throttled sweep repeats that without opening the cache."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from finchmem.clock import day_of
from finchmem.store.files import replace_file
from finchmem.store.state import FINDINGS, LAST_SWEEP, USES
from finchmem.store.store import Store
from finchmem.sweep.finding import Finding

if TYPE_CHECKING:
    from finchmem.store.proposal import Proposal

REJECTIONS = ".finchmem/rejected"
_USES = "uses"  # watched like a file: a recall ends the disuse of a fact
_FORMAT = 2


class SavedFinding(NamedTuple):
    """A finding with its proposals as their keys. The file holds these fields in this order."""

    kind: str
    path: str
    text: str
    line: int | None
    due: str | None
    verdict: str | None
    key: str
    proposal_keys: list[str]
    weight: float = 0
    last_line: int | None = None
    links: Sequence[tuple[str, int]] = ()

    @classmethod
    def of(cls, found: Finding) -> Self:
        fields = {name: getattr(found, name) for name in cls._fields if name != "proposal_keys"}
        return cls(**fields, proposal_keys=[proposal.key for proposal in found.proposals])

    def finding(self, proposals: Iterable[Proposal] = ()) -> Finding:
        fields = {name: value for name, value in self._asdict().items() if name != "proposal_keys"}
        return Finding(**fields, proposals=list(proposals))


class SavedFindings(NamedTuple):
    """What is still open from the last full pass."""

    rows: dict[str, list[SavedFinding]]  # by check
    watched: dict[str, dict[str, str]]  # by check: the files that its findings rest on, each with its `signature`
    size: dict[str, int]
    notes: list[str]

    @classmethod
    def load(cls, store: Store) -> Self | None:
        saved = FINDINGS.read(store)
        if saved.pop("format", None) != _FORMAT:
            return None
        try:
            rows = {check: [SavedFinding(*row) for row in found] for check, found in saved.pop("rows").items()}
            return cls(rows, **saved)
        except (KeyError, TypeError, AttributeError):
            return None

    def save(self, store: Store) -> None:
        replace_file(FINDINGS.prepared(store), json.dumps({"format": _FORMAT, **self._asdict()}).encode())

    def put(self, store: Store, check: str, findings: list[Finding], also: Iterable[str] = ()) -> None:
        """Take a check's findings. What it once watched stays watched, so that an undo brings a finding back."""
        self.rows[check] = list(map(SavedFinding.of, findings))
        paths = dict.fromkeys([*self.watched.get(check, ()), *(finding.path for finding in findings)])
        paths |= dict.fromkeys(path for f in findings for proposal in f.proposals for path in proposal.hashes)
        paths.pop(_USES, None)
        if any(finding.kind == "stale" for finding in findings):
            paths[_USES] = None
        if paths:
            self.watched[check] = {path: signature(store, path) for path in [*paths, *also, REJECTIONS]}

    def outdated(self, store: Store) -> list[str]:
        """The checks whose findings rest on a file that has changed."""
        return [
            check
            for check, files in self.watched.items()
            if any(signature(store, path) != was for path, was in files.items())
        ]

    def findings_at(self, path: str) -> list[Finding]:
        return [row.finding() for rows in self.rows.values() for row in rows if row.path == path]


def signature(store: Store, path: str) -> str:
    """Changes whenever the file does. A folder's changes when one of its files is replaced."""
    top = path == REJECTIONS and store.layout.bookkeeping_in
    try:
        info = os.lstat(USES.path(store) if path == _USES else f"{top or store.root}/{path}")
    except (OSError, ValueError):
        return ""
    return f"{info.st_mtime_ns} {info.st_ctime_ns} {info.st_size}"


def last_sweep(store: Store) -> dict[str, Any]:
    """`day` (ISO) of the last full pass, and `counts` of its open findings by kind. Empty if there was none."""
    last = LAST_SWEEP.read(store)
    return last if day_of(last.get("day")) and isinstance(last.get("counts"), dict) else {}


def is_due(store: Store) -> bool:
    """Whether the next sweep is a full pass. One that is dated in the future holds nothing back."""
    day = day_of(last_sweep(store).get("day"))
    return not day or not 0 <= (store.today - day).days < store.policy.sweep_days
