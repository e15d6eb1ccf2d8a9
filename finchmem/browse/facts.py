"""The Facts tab: what is stored, to search, read and change."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import Any

from finchmem.browse import menus
from finchmem.browse.lines import GAP, Field, Line, Part, field, flat
from finchmem.browse.menus import share
from finchmem.browse.tab import Done, Key, Screen, Tab
from finchmem.operations import catalogue
from finchmem.operations import facts as operations
from finchmem.operations.catalogue import Catalogue, Story
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter
from finchmem.store.memory import Memory
from finchmem.text.plain import count, newline_of, shorten

_LONG = 400  # characters
_FIRST_SCREEN = 200  # rows, on the tallest terminal


class FactsTab(Tab[Memory]):
    title = "Facts"
    filters = ("space", "type", "tag", "source", "origin", "older_than")

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._catalogue = Catalogue([])
        self._order = next(iter(catalogue.ORDERS))
        self._retired = False
        self._story: Story | None = None
        # What our own edits made of a fact, for a key that was pressed before the list showed it.
        self._edited: dict[tuple[str, str], Memory] = {}

    def load(self, place: Place) -> int:
        self._catalogue = catalogue.catalogue(place, self._order, retired=self._retired)
        return len(self._catalogue.facts)

    def glance(self, place: Place) -> tuple[list[Memory], int]:
        return catalogue.newest(place, _FIRST_SCREEN)

    def matching(self, place: Place, wanted: Filter) -> Sequence[Memory]:
        return self._catalogue.matching(place.store, wanted)

    def identity(self, item: Memory) -> Hashable:
        return item.path

    def mode(self) -> str:
        return ("retired, " if self._retired else "") + self._order

    def when_empty(self) -> str:
        if self._retired:
            return "Nothing is retired. v shows the stored facts again."
        return 'No fact is stored yet. Try finchmem remember "TEXT", or finchmem import.'

    def row(self, item: Memory) -> tuple[Line, Line]:
        marks = [Part(f" {mark}", "red" if mark == "disputed" else "yellow") for mark in _marks(item)]
        where = Part(f" {shorten(item.space, 16)}" if item.space else "", "blue")
        return [Part(f"{item.type:<11}", "dim"), Part(flat(gist(item)))], [*marks, where]

    def caption(self, item: Memory) -> Line:
        about = [item.type, item.space or ("this repository" if item.of_team else "general"), *_marks(item)]
        return [Part(item.name, "bold"), Part(f" · {' · '.join(about)}", "dim")]

    def look_up(self, place: Place, item: Memory) -> Story:
        self._story = self._catalogue.story(place, item)
        return self._story

    def details(self, item: Memory, found: Story | None) -> list[Field]:
        is_long = len(item.body) > _LONG  # it is then read in its file, under its links and history
        fields = [*field(None, gist(item) if is_long else item.body.strip()), GAP, *field("tags", ", ".join(item.tags))]
        if found:
            fields += [*self._story_fields(found), *field("file", item.path, "dim")]
            fields += [GAP, *field(None, found.content.strip(), "" if is_long else "dim")]
        return fields

    def _story_fields(self, story: Story) -> Iterator[Field]:
        for label, linked in (("links to", story.links_to), ("linked by", story.linked_from)):
            names = [Part(fact.name, "cyan underline", partial(self.screen.show_fact, fact)) for fact in linked]
            if names:
                yield Field(label, [part for name in names for part in (name, Part("  "))][:-1])
        for number, event in enumerate(story.history):
            yield Field("" if number else "history", [Part(f"{event.day}  ", "dim"), Part(event.text)])
        yield from field("served", f"{count(story.uses, 'time')}, last on {story.last_used}" if story.uses else "")

    def keys(self) -> list[Key]:
        several, one = self.command, self.command_for_one
        view = Key("v", "stored" if self._retired else "retired", self._switch, "view the retired facts, or the stored")
        order = Key("o", "order", self._choose_order, "sort another way")
        if self._retired:
            return [several("r", "restore", self._restore, "bring it back"), view, order]
        return [
            one("e", "edit", partial(self._retype, "text", "Statement", "Reworded"), "reword; E opens your editor"),
            one("n", "rename", partial(self._retype, "name", "Name", "Renamed"), "rename, with its file and links"),
            several("p", "pin", partial(self._flip, "pinned", "Pinned"), "pin or unpin: every session starts with it"),
            several("x", "forget", self._forget, "forget: it moves to the archive"),
            order,
            view,
            several("s", "scope", self._scope, "move to general memory or to another project"),
            several("t", "type", self._type, "change the type"),
            several(
                "g", "guard", partial(self._flip, "guard", "Guarded"), "have the agent ask before an action, or not"
            ),
            several("S", "share", self._share, "share with the team in this repository"),
            one("l", "links", self._follow, "go to a linked fact"),
            one("E", "editor", self._in_editor, ""),
        ]

    def seek(self, fact: Memory) -> Hashable:
        """Get ready to show this fact, and give its identity."""
        self.wanted = Filter()
        if self._retired != (fact.status == "retired"):
            self._retired, self.is_stale = not self._retired, True
        return self.identity(fact)

    def _switch(self) -> None:
        self._retired = not self._retired
        self.screen.reload()

    def _choose_order(self) -> None:
        def sort(order: str) -> None:
            self._order = order
            self.screen.reload()

        answers = [Key(str(n), order, partial(sort, order)) for n, order in enumerate(catalogue.ORDERS, 1)]
        self.screen.choose("Order", answers)

    def _follow(self, fact: Memory) -> None:
        story = self._story if self._story and self._story.fact.path == fact.path else None
        if linked := story and [*story.links_to, *story.linked_from]:
            answers = [
                Key(str(n) if n < 10 else "", other.name, partial(self.screen.show_fact, other), flat(gist(other)))
                for n, other in enumerate(linked, 1)
            ]
            self.screen.choose("Go to", answers)
        else:
            self.screen.say("It has no links.")

    def _retype(self, key: str, label: str, did: str, fact: Memory) -> None:
        def save(typed: str) -> None:
            if typed != getattr(fact, key):
                self._edit([fact], did, {key: typed})

        self.screen.ask(label, save, getattr(fact, key))

    def _flip(self, key: str, did: str, chosen: list[Memory]) -> None:
        on = not all(self._latest(fact).is_on(key) for fact in chosen)
        self._edit(chosen, did if on else f"No longer {did.lower()}", {key: on})

    def _type(self, chosen: list[Memory]) -> None:
        menus.choose_type(self.screen, lambda type: self._edit(chosen, f"Made a {type}", {"type": type}))

    def _scope(self, chosen: list[Memory]) -> None:
        def move(scope: str) -> None:
            general = scope == "general"
            self._edit(chosen, f"Moved to {scope}", {}, space=None if general else scope, general=general)

        self.screen.choose_project("Move to", move)

    def _edit(self, chosen: list[Memory], did: str, fields: dict[str, Any], **where: Any) -> None:
        def work(place: Place) -> Done:
            edited = operations.edit(place, self._as_now(chosen), fields, **where)
            for before, after in zip(edited.before, edited.facts, strict=True):
                self._edited[before.path, before.digest] = after
                self._edited.pop((after.path, after.digest), None)
            return Done(_told(did, edited.facts, edited.warnings))

        self.screen.change(work)

    def _as_now(self, chosen: list[Memory]) -> list[Memory]:
        return list(map(self._latest, chosen))

    def _latest(self, fact: Memory) -> Memory:
        while later := self._edited.get((fact.path, fact.digest)):
            fact = later
        return fact

    def show(self, items: Sequence[Memory]) -> None:
        before = self.rows.current
        self.rows.show(items)
        if before and (after := self._latest(before)).path != before.path:  # the cursor follows a rename
            self.rows.find(after.path)
        self._edited = {}

    def _in_editor(self, fact: Memory) -> None:
        if not self._story or self._story.fact != fact:
            self.screen.say("Its file is still being read. Press E again.")
            return
        original = self._story.original
        edited = self.screen.in_editor(original.replace("\r\n", "\n"))
        if edited is not None and edited.rstrip("\n") != original.replace("\r\n", "\n").rstrip("\n"):
            content = edited.replace("\n", newline_of(original))
            self.screen.change(
                lambda place: Done(f"Saved: {_named(operations.overwrite(place, self._latest(fact), content).facts)}")
            )

    def _forget(self, chosen: list[Memory]) -> None:
        def work(place: Place) -> Done:
            forgotten = operations.forget(place, self._as_now(chosen))
            return Done(_told("Forgot", forgotten.facts, forgotten.warnings[:1]))

        forget = partial(self.screen.change, work, chosen)
        menus.confirm(self.screen, f"Forget {_named(chosen)}?", "yes", forget) if chosen[1:] else forget()

    def _share(self, chosen: list[Memory]) -> None:
        self.screen.change(lambda place: share(self.screen, place, self._as_now(chosen)))

    def _restore(self, chosen: list[Memory]) -> None:
        paths = [fact.path for fact in chosen]
        self.screen.change(lambda place: Done(f"Restored: {_named(operations.restore(place, paths))}"), chosen)


def gist(memory: Memory) -> str:
    """A document of many lines is better told by its description than by how it starts."""
    is_document = memory.kind == "fact" and ("\n" in memory.text or len(memory.text) > _LONG)
    return memory.description if is_document and memory.description else memory.text


def _marks(fact: Memory) -> list[str]:
    marks = {"disputed": fact.status == "disputed", "team": fact.of_team}
    return [mark for mark in (*marks, "pinned", "guard") if marks.get(mark) or fact.is_on(mark)]


def _told(did: str, facts: Sequence[Memory], notes: Sequence[str]) -> str:
    return f"{did}: {_named(facts)}" + f". {' '.join(notes)}" * bool(notes)


def _named(facts: Sequence[Memory]) -> str:
    return facts[0].name if len(facts) == 1 else count(len(facts), "fact")
