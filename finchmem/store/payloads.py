"""What each action needs beyond a proposal's own attributes: one frozen class for each kind of action.

Most are named tuples, which take a tenth of a dataclass's time to define, and every write imports them all.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True, slots=True)
class Statement:
    """Something said, as it would stand alone. It serves every answer: add it, log it, or let it replace a fact."""

    name: str = ""  # its own name and type, where the proposal shows those of the fact that it is about
    type: str = ""
    said: str = ""  # its own wording, where the proposal's text joins it to a stored one
    why: str = ""
    rest: str = ""  # what follows the statement in an imported fact
    related: tuple[str, ...] = ()  # names of stored facts
    about_user: bool = False  # it is listed in USER.md
    project_keys: tuple[str, ...] = ()  # by which other checkouts find its project's page
    log: bool = False  # it is for the daily log
    typed: bool = False  # the user chose its type
    frontmatter: Mapping[str, Any] = field(default_factory=dict)  # to set in a fact that it replaces


@dataclass(frozen=True, slots=True)
class Copy(Statement):
    """An exported fact, whole."""

    title: str = ""  # its name as it was written
    body: str = ""
    status: str = "active"
    records: tuple[tuple[Any, ...], ...] = ()  # the fields of each `records.Record`
    reviewed: str | None = None  # the day of its stamp


class Amendment(NamedTuple):
    why: str = ""
    project_keys: tuple[str, ...] = ()
    name: str = ""  # a new one


class Overwrite(NamedTuple):
    content: str  # the whole file, as the user left it in an editor


class Stamp(NamedTuple):
    verdict: str
    settles: tuple[str, ...] = ()  # the keys that the review names; none means the whole file
    closes: bool = False  # nothing in the file is due any more
    findings: tuple[str, ...] = ()  # the keys of findings that it settles besides
    until: str | None = None  # a new date. The rest say where the old one stands
    line: int = 0
    wording: str = ""
    place: int = 0  # which occurrence of `wording` on the line
    due: str | None = None


class Dispute(NamedTuple):
    marks: Mapping[str, tuple[str, str]]  # for each path, the detail and text of the `Disputed` record to remove
    pair: str = ""  # the key by which "both" keeps a sweep from asking about the two again


class LogEntries(NamedTuple):
    lines: tuple[int, ...]


class BrokenLink(NamedTuple):
    page: str
    missing: str
    lines: tuple[str, ...] = ()  # those that hold nothing but the link


class Subindex(NamedTuple):
    page: str
    title: str
    line: str  # the line that links it
    targets: tuple[str, ...]  # the files whose lines move there


class Compaction(NamedTuple):
    page: str
    shorten: Mapping[str, tuple[str, str]]  # a file's old and new description
    groups: tuple[Subindex, ...]
    preview: tuple[str, ...] = ()


Payload = Statement | Amendment | Overwrite | Stamp | Dispute | LogEntries | BrokenLink | Compaction

# An action that is not here needs none.
PAYLOADS: dict[str, type[Payload]] = {
    **dict.fromkeys(("add", "log", "revise", "supersede", "fold"), Statement),
    **dict.fromkeys(("dispute-keep", "dispute-other", "dispute-both", "dispute-forget"), Dispute),
    **dict.fromkeys(("unlink", "repoint"), BrokenLink),
    "copy": Copy,
    "amend": Amendment,
    "overwrite": Overwrite,
    "stamp": Stamp,
    "archive-entries": LogEntries,
    "compact-page": Compaction,
}
_SAVED_AS = {"project_keys": "keys", "frontmatter": "set"}  # inboxes and journals hold these names


def to_record(payload: Payload | None) -> dict[str, Any]:
    if payload is None:
        return {}
    record = {_SAVED_AS.get(name, name): getattr(payload, name) for name in payload.__match_args__}
    if isinstance(payload, Compaction):
        record["groups"] = [group._asdict() for group in payload.groups]
    return record


def from_record(record: Mapping[str, Any], actions: Iterable[str]) -> Payload | None:
    """The payload of a saved proposal, whose answers lead to these actions."""
    if not record:
        return None
    kind = next((PAYLOADS[action] for action in actions if action in PAYLOADS), Statement)
    saved = {name: _SAVED_AS.get(name, name) for name in kind.__match_args__}
    values = {name: frozen(record[key]) for name, key in saved.items() if key in record}
    if "frontmatter" in values:
        values["frontmatter"] = record["set"]  # YAML is written from it, so its lists stay lists
    if kind is Compaction:
        values["groups"] = tuple(Subindex(**group) for group in values["groups"])
    return kind(**values)


def frozen(value: Any) -> Any:
    """A value from JSON, with tuples for its lists."""
    if isinstance(value, dict):
        return {key: frozen(item) for key, item in value.items()}
    return tuple(map(frozen, value)) if isinstance(value, list) else value
