"""The questions that more than one tab asks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from finchmem.browse.tab import Done, Key, Screen
from finchmem.errors import FinchmemError
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter
from finchmem.store.memory import TYPES, Memory
from finchmem.store.spaces import GENERAL

_TYPED_FILTERS = {
    "tag": ("g", "tag", "Tag"),
    "source": ("s", "source", "Source, such as user or assistant"),
    "origin": ("o", "origin", "Origin, or any part of it"),
    "older_than": ("a", "age", "Older than, such as 90, 6w, 3m, 1y or a date"),
}


def confirm(screen: Screen, question: str, yes: str, then: Callable[[], object]) -> None:
    screen.choose(question, [Key("y", yes, then), Key("n", "no", lambda: None)])


def choose_type(screen: Screen, then: Callable[[str], object]) -> None:
    screen.choose("Which type?", [Key(name[0], name, partial(then, name)) for name in TYPES])


def projects(screen: Screen, names: Sequence[str], then: Callable[[str], object]) -> list[Key]:
    # An older store's space of that name is spelled apart from the answer that means general memory.
    names = [name.title() if name == GENERAL else name for name in names]
    numbered = [Key(str(n) if n < 10 else "", name, partial(then, name)) for n, name in enumerate(names, 1)]
    typed = Key("n", "a project by its name…", lambda: screen.ask("Project", then))
    return [Key("g", "general", partial(then, GENERAL), "for every project"), *numbered[:9], typed, *numbered[9:]]


def choose_filter(screen: Screen, wanted: Filter, offered: Sequence[str]) -> None:
    def project(name: str) -> None:
        screen.narrow(wanted._replace(space=None if name == GENERAL else name, general=name == GENERAL))

    def narrow(field: str, value: str) -> None:
        given: dict[str, Any] = {field: value or None}
        screen.narrow(wanted._replace(**given))

    answers = {
        "space": Key("p", "project", lambda: screen.choose_project("Show which project?", project)),
        "type": Key("t", "type", lambda: choose_type(screen, partial(narrow, "type"))),
    }
    for field, (key, label, question) in _TYPED_FILTERS.items():
        ask = partial(screen.ask, question, partial(narrow, field), getattr(wanted, field) or "")
        answers[field] = Key(key, label, ask)
    clear = Key("c", "clear the filters", lambda: screen.narrow(Filter(wanted.search)))
    screen.choose("Filter by", [*(answers[field] for field in offered), clear])


def share(screen: Screen, place: Place, facts: Sequence[Memory], *, confirmed: bool = False) -> Done:
    """In the worker's thread. Where there is cause for a warning, nothing is shared until the user has read it."""
    from finchmem.operations import sharing

    doubts: list[str] = []

    def is_confirmed(warnings: list[str]) -> bool:
        doubts.extend(warnings)
        return confirmed

    try:
        shared = sharing.share(place, [fact.path for fact in facts], is_confirmed)
    except FinchmemError as error:
        if error.code != "needs_confirmation":
            raise
        again = partial(screen.change, lambda place: share(screen, place, facts, confirmed=True))
        ask = partial(confirm, screen, " ".join(doubts), "share it all the same", again)
        return Done("Kept in your own store, and not shared.", then=ask)
    notes = [warning for warning in shared.warnings if warning not in doubts]
    return Done(" ".join([f"Shared, for you to commit: {', '.join(fact.path for fact in shared.facts)}", *notes]))
