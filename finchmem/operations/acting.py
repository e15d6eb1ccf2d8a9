"""What an agent is told at a tool call, after a failure and as a sub-agent. It runs very often, so imports are late."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from finchmem.checkout import repository_root
from finchmem.operations.place import Place
from finchmem.recall import actions
from finchmem.recall.actions import Action, Match
from finchmem.recall.capsule import Capsule
from finchmem.store.memory import Memory
from finchmem.store.state import IRRELEVANT


class Reminder(NamedTuple):
    capsule: Capsule
    memories: list[Memory]  # those that it serves


def matches(place: Place, action: Action, error: str | None = None) -> list[Match]:
    """The memories that apply to an action or, given its error, to that. Each is as its file has it now."""
    store = place.store

    def space() -> str | None:
        return place.project().name

    def find() -> list[Match]:
        if error is None:
            return actions.matching_action(store, action, place.folder, space)
        return actions.matching_error(store, action.command, error, space)

    found = find() if store.layout.exists else []
    stale = [match for match in found if not store.cache.is_current(match.memory)]
    found = find() if stale else found
    if not found or not os.path.exists(IRRELEVANT.path(store)):
        return found
    from finchmem.recall.feedback import Feedback

    feedback = Feedback(store)
    return [match for match in found if match.guards or not feedback.mutes(match.memory, match.reason)]


def remind(place: Place, found: Sequence[Match], exclude: Callable[[Memory], bool]) -> Reminder:
    """At most three of the matches, less what the agent was told already."""

    @cache
    def checkout() -> Path | None:
        return repository_root(place.folder)

    news = [match for match in found if not exclude(match.memory)]
    return _counted(place, Reminder(*actions.capsule_of(place.store, news, checkout)))


def hard_rules(place: Place, tokens: int) -> Reminder:
    if not place.store.layout.exists:
        return Reminder(Capsule([], []), [])
    here = place.project()
    return _counted(place, Reminder(*actions.rules_capsule(place.store, here.name, here.checkout, tokens)))


def _counted(place: Place, reminder: Reminder) -> Reminder:
    if reminder.memories:
        from finchmem.store.bookkeeping import note_use

        note_use(place.store, reminder.memories)
    return reminder
