"""For a front end that stays open: every fact in a chosen order, one fact's history and links, and what has changed."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.operations.place import Place
from finchmem.remember.filters import Filter, holding, matching_facts, wording_of
from finchmem.store.bookkeeping import Use, read_usage, rejections
from finchmem.store.formats.facts import records_in, stem_of
from finchmem.store.memory import TYPES, Memory
from finchmem.store.spaces import keys_by_space
from finchmem.store.state import INBOX, SERVED
from finchmem.store.store import Store
from finchmem.store.team import team_folder
from finchmem.store.team_files import list_files
from finchmem.store.writing import journal
from finchmem.text.links import wiki_names
from finchmem.text.plain import fold, shorten
from finchmem.text.secrets import open_secrets, redact

_FILES_OF_ONE_FACT = 5  # with its pages and the files that link it
_Key = Callable[[Memory], Any]


def _by_use(store: Store, sign: int) -> _Key:
    usage = read_usage(store)
    return lambda fact: sign * usage.get(fact.key, Use()).uses


# By the day of its making, so that a fact keeps its place when it is edited.
ORDERS: dict[str, Callable[[Store], _Key]] = {
    "newest first": lambda _: lambda fact: -(fact.created or fact.written or date.min).toordinal(),
    "oldest first": lambda _: lambda fact: fact.created or fact.written or date.max,
    "by name": lambda _: lambda fact: fold(fact.name),
    "by project": lambda _: lambda fact: fold(fact.space or ""),
    "by type": lambda _: lambda fact: TYPES.index(fact.type),
    "most served first": lambda store: _by_use(store, -1),
    "least served first": lambda store: _by_use(store, 1),
}


class Catalogue:
    def __init__(self, facts: Sequence[Memory]) -> None:
        self.facts = facts
        self._wordings = [fold(wording_of(fact)) for fact in facts]
        self._changes: dict[str, list[Event]] | None = None

    def matching(self, store: Store, wanted: Filter) -> Sequence[Memory]:
        found = [self.facts[place] for place in holding(self._wordings, wanted.search)]
        return matching_facts(store, found, wanted._replace(search=None))

    def story(self, place: Place, fact: Memory) -> "Story":
        if self._changes is None:
            self._changes = _changes_by_path(place.store)
        with place.with_team() if fact.of_team else nullcontext(place) as holder:
            return _story(holder.store, fact, self._changes.get(fact.path, []))


class Event(NamedTuple):
    day: str
    text: str


class Story(NamedTuple):
    fact: Memory
    original: str  # its file, for an editor
    content: str  # and redacted, for the screen
    history: list[Event]  # the latest first
    links_to: list[Memory]
    linked_from: list[Memory]
    uses: int
    last_used: date


def catalogue(place: Place, order: str, *, retired: bool = False) -> Catalogue:
    """The stored facts with this checkout's team's, or else the retired ones, in one of ORDERS."""
    with place.with_team() as both:
        cache = both.store.cache
        facts = [] if not both.store.layout.exists else cache.retired() if retired else cache.facts()
    return Catalogue(sorted(facts, key=ORDERS[order](place.store)))


def newest(place: Place, limit: int) -> tuple[list[Memory], int]:
    """A quick look: the start of the first of ORDERS, and how many facts there are."""
    with place.with_team() as both:
        if not both.store.layout.exists:
            return [], 0
        facts, total = both.store.cache.newest_facts(limit), both.store.cache.count_facts()
    return sorted(facts, key=ORDERS["newest first"](place.store)), total


def _story(store: Store, fact: Memory, changes: Sequence[Event]) -> Story:
    use = read_usage(store).get(fact.key, Use())
    original = store.read(fact.path)
    content = redact(original, lambda text: open_secrets(text, rejections(store)))
    linked = [
        other for name in dict.fromkeys(wiki_names(fact.body)) for other in store.cache.facts_linked_as(name, None)
    ]
    linking = store.cache.facts_holding([f"[[{fact.name}]]", f"[[{stem_of(fact.path)}]]"])
    return Story(fact, original, content, _history(fact, changes), linked, linking, use.uses, use.last)


def _history(fact: Memory, changes: Sequence[Event]) -> list[Event]:
    """What its file records, which travels with it, and the changes made on this machine."""
    origin = f" from {fact.meta['origin']}" if fact.meta.get("origin") else ""
    events = [Event(str(fact.created), f"written{origin}")] if fact.created else []
    for record in records_in(fact):
        label = {"Earlier": "until then"}.get(record.kind, record.kind.lower())
        events.append(
            Event(record.day, f"{', '.join(filter(None, [label, record.detail]))}: {shorten(record.text, 200)}")
        )
    return sorted([*events, *changes], key=lambda event: event.day)[::-1]


def _changes_by_path(store: Store) -> dict[str, list[Event]]:
    changes: dict[str, list[Event]] = {}
    for entry in reversed(journal.entries(store)):
        paths = [] if entry["undone"] or entry["undoes"] else [file["path"] for file in entry["files"]]
        is_bulk = len(paths) > _FILES_OF_ONE_FACT  # its summary would name other facts
        what = f"one of {len(paths):,} files" if is_bulk else shorten(entry["summary"], 80)
        for path in paths:
            changes.setdefault(path, []).append(Event(entry["time"][:10], f"change {entry['id']}, {what}"))
    return changes


def version(place: Place) -> object:
    """Differs after any change to the store, the team's, the inbox, what was served or the day, whoever made it."""
    store = place.store
    files = store.signature() if store.layout.exists else None
    team = team_folder(place.folder)
    local = [INBOX.path(store), *(SERVED.path(store, member) for member in sorted(SERVED.members(store)))]
    return files, team and list_files(team), list(map(_written, local)), store.today


def proposals_waiting(place: Place) -> int:
    """As the inbox was last saved. Listing them may still withdraw some."""
    return len(INBOX.read(place.store).get("proposals", []))


def projects(place: Place) -> list[str]:
    """This folder's first."""
    store, here = place.store, place.project_to_read().name
    names = {*store.cache.spaces(), *keys_by_space(store)} if store.layout.exists else set()
    names |= {proposal.get("space") for proposal in INBOX.read(store).get("proposals", [])}
    return sorted(filter(None, {*names, here}), key=lambda name: (name != here, fold(name)))


def _written(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
