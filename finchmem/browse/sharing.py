"""Sharing with the team, from the inbox or from the facts."""

from collections.abc import Sequence
from functools import partial

from finchmem.browse import menus
from finchmem.browse.tab import Done, Screen
from finchmem.errors import FinchmemError
from finchmem.operations.place import Place
from finchmem.store.memory import Memory


def share(screen: Screen, place: Place, facts: Sequence[Memory], *, confirmed: bool = False) -> Done:
    """In the worker's thread. Where there is cause for a warning, nothing is shared until the user has read it."""
    from finchmem.operations import sharing

    doubts: list[str] = []

    def confirm(warnings: list[str]) -> bool:
        doubts.extend(warnings)
        return confirmed

    try:
        shared = sharing.share(place, [fact.path for fact in facts], confirm)
    except FinchmemError as error:
        if error.code != "needs_confirmation":
            raise
        again = partial(screen.change, lambda place: share(screen, place, facts, confirmed=True))
        ask = partial(menus.confirm, screen, " ".join(doubts), "share it all the same", again)
        return Done("Kept in your own store, and not shared.", then=ask)
    notes = [warning for warning in shared.warnings if warning not in doubts]
    return Done(" ".join([f"Shared, for you to commit: {', '.join(fact.path for fact in shared.facts)}", *notes]))
