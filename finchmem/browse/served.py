"""The Served tab: what each recent session was told and why, and saying that it was beside the point."""

from collections.abc import Hashable
from functools import partial
from pathlib import PurePath

from finchmem.browse.facts import gist
from finchmem.browse.lines import GAP, Field, Line, Part, field, flat
from finchmem.browse.tab import Done, Key, Screen, Tab, searched
from finchmem.clock import to_the_minute
from finchmem.operations import relevance
from finchmem.operations.place import Place
from finchmem.operations.relevance import Telling
from finchmem.remember.filters import Filter


class ServedTab(Tab[Telling]):
    title = "Served"

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen, _session)
        self._told: list[Telling] = []

    def load(self, place: Place) -> int:
        self._told = relevance.tellings(place)
        return len(self._told)

    def matching(self, place: Place, wanted: Filter) -> list[Telling]:
        return searched(self._told, lambda item: " ".join([_session(item), *item.told, _text(item)]), wanted)

    def identity(self, item: Telling) -> Hashable:
        return item.session.id, item.told

    def when_empty(self) -> str:
        return "No session has been told anything yet. `finchmem install` connects your agent."

    def row(self, item: Telling) -> tuple[Line, Line]:
        left = [Part(f"{item.told.time[11:16]} {item.told.event.split()[-1]:<10}", "dim"), Part(flat(_text(item)))]
        return left, [Part(_verdict(item), "yellow")]

    def caption(self, item: Telling) -> Line:
        return [Part(item.told.name, "bold")]

    def details(self, item: Telling, found: None) -> list[Field]:
        told, session = item.told, item.session
        return [
            *field(None, gist(item.memory) if item.memory else "It is no longer stored under this name."),
            GAP,
            *field("why", told.reason),
            *field("when", f"{told.event}, {to_the_minute(told.time)}"),
            *field("since", _change_since(item), "yellow"),
            *field("you said", _verdict(item), "yellow"),
            *field("session", f"{session.agent} {session.id}, in {session.folder}", "dim"),
        ]

    def keys(self) -> list[Key]:
        return [
            self.command(
                "n", "not relevant", partial(self._mark, False), "this was not relevant: serve it less readily"
            ),
            self.command("y", "relevant", partial(self._mark, True), "it is relevant after all: take back every n"),
            self.command_for_one("l", "go to the fact", self._follow, "go to the fact, to edit, unpin or forget it"),
        ]

    def _mark(self, relevant: bool, chosen: list[Telling]) -> None:
        what = "the selection" if chosen[1:] else chosen[0].told.name
        message = f"Relevant after all: {what}" if relevant else f"Not relevant, so served less readily: {what}"
        self.screen.change(lambda place: Done(message, relevance.mark(place, chosen, relevant=relevant)))

    def _follow(self, item: Telling) -> None:
        if item.memory and item.memory.kind == "fact":
            self.screen.show_fact(item.memory)
        else:
            self.screen.say(f"It is a note, in {item.told.name}." if item.memory else "It is no longer stored.")


def _session(item: Telling) -> str:
    session = item.session
    return f"{to_the_minute(session.told[0].time)}  {PurePath(session.folder).name}  {session.agent} {session.id[:8]}"


def _text(item: Telling) -> str:
    return gist(item.memory) if item.memory else item.told.name


def _change_since(item: Telling) -> str:
    """Only a name is recorded, so the text shown is today's."""
    day = item.memory.written if item.memory else None
    return f"changed on {day}, so it may have read differently then" if day and str(day) > item.told.time[:10] else ""


def _verdict(item: Telling) -> str:
    return "not relevant" * bool(item.turned_down) + f" ×{item.turned_down}" * (item.turned_down > 1)
