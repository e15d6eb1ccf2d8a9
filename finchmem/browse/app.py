"""The screen: its panes, and where each key goes."""

import asyncio
import gc
import time
import traceback
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Container

from finchmem.browse import drawing, menus
from finchmem.browse.facts import FactsTab
from finchmem.browse.inbox import InboxTab
from finchmem.browse.lines import Line, Part
from finchmem.browse.pane import Clicked, Pane
from finchmem.browse.served import ServedTab
from finchmem.browse.session import BrowserSession
from finchmem.browse.sweep import SweepTab
from finchmem.browse.tab import Done, Key, Tab
from finchmem.errors import FinchmemError
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter
from finchmem.store.memory import Memory

if TYPE_CHECKING:
    from finchmem.browse.editor import Editor

_SIDE_BY_SIDE = 120  # columns
_TIME_TO_SEE = 0.7  # seconds
_TALLEST_MENU = 9
_STEPS = {"down": 1, "j": 1, "up": -1, "k": -1, "end": 1 << 30, "home": -(1 << 30)}
_PAGES = {"pagedown": 1, "pageup": -1}
_TURNS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}


class Prompt(NamedTuple):
    """A question: a menu if it has `answers`, or else one to type."""

    label: str
    answers: Sequence[Key] = ()
    then: Callable[[str], object] = str
    text: str = ""
    is_search: bool = False
    about: Hashable = None  # the item that it was asked of


class Browser(App[None]):
    TITLE = "finchmem browse"
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    #body { height: 1fr; }
    #tabs { height: 2; }
    #list, #details { height: 1fr; width: 1fr; }
    #details { height: 55%; }
    #bottom, #keys { height: 1; }
    .wide #body { layout: horizontal; }
    .wide #details { height: 1fr; width: 48%; margin-left: 1; }
    #body.whole #details { height: 1fr; width: 1fr; margin: 0; }
    #body.whole #list { display: none; }
    Editor { height: auto; max-height: 8; padding: 0 1; scrollbar-size: 0 0; }
    Editor .text-area--cursor { color: ansi_default !important; background: ansi_default !important; }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (_SIDE_BY_SIDE, "wide")]  # noqa: RUF012

    def __init__(self, open_place: Callable[[], Place]) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"  # the terminal's own colours, so it suits a light one too
        self._facts = FactsTab(self)
        self.session = BrowserSession(open_place, [InboxTab(self), self._facts, SweepTab(self), ServedTab(self)], self)
        self.prompt: Prompt | None = None
        self._menu_cursor = 0
        self._whole: str | None = None  # "details" or "help", while that fills the screen
        self._scrolled: tuple[object, int] = None, 0  # whose details, and how far
        self._editor: Editor | None = None
        self._typed: tuple[Prompt, str] | None = None  # the answer that is being acted on
        self._refused: dict[tuple[str, Hashable], str] = {}  # what was typed for a change that failed
        self.panes = [
            Pane("tabs", self._draw_tabs),
            Pane("list", lambda *size: drawing.list_lines(self.tab, *size), self._move),
            Pane("details", self._draw_details, self._scroll),
            Pane("bottom", self._draw_bottom),
            Pane("keys", self._draw_keys),
        ]

    @property
    def tab(self) -> Tab[Any]:
        return self.session.tab

    def compose(self) -> ComposeResult:
        tabs, rows, details, bottom, keys = self.panes
        yield from (tabs, Container(rows, details, id="body"), bottom, keys)

    async def on_load(self) -> None:
        await self.session.start(self.session.open())

    def on_ready(self) -> None:
        self.redraw()
        self._watching = asyncio.create_task(self._in_the_background())

    def crash(self, error: Exception) -> None:
        """With a plain traceback: Textual's own prints every variable, and those hold the user's words."""
        self.exit(return_code=1, message=Text("".join(traceback.format_exception(error))))

    async def _in_the_background(self) -> None:
        await asyncio.sleep(0.02)
        if not gc.isenabled():
            gc.freeze()  # or each collection would walk through Textual's modules, and hold up a key
            gc.enable()
        await self._the_editor()
        await self.session.watch()

    # What a tab may ask for.

    def change(self, work: Callable[[Place], Done], leaving: Sequence[Any] = ()) -> None:
        typed = self._typed

        def keep_what_was_typed() -> None:
            if typed:
                self._refused[typed[0].label, typed[0].about] = typed[1]

        self.session.change(work, leaving, keep_what_was_typed)

    def ask(self, label: str, then: Callable[[str], object], text: str = "") -> None:
        self.prompt = Prompt(
            label, then=then, text=text, about=next(map(self.tab.identity, self.tab.rows.chosen), None)
        )

    def choose(self, question: str, answers: Sequence[Key]) -> None:
        def answer(run: Callable[[], object]) -> None:
            self.prompt = None
            run()

        self.prompt = Prompt(question, [key._replace(run=partial(answer, key.run)) for key in answers])
        self._menu_cursor = 0
        if self._editor:  # a change may raise a question while something else is being typed
            self._editor.display = False

    def choose_project(self, question: str, then: Callable[[str], object]) -> None:
        self.choose(question, menus.projects(self, self.session.projects, then))

    def say(self, message: str) -> None:
        self.session.say(message)

    def reload(self) -> None:
        self.tab.is_stale, self.tab.total = True, None
        self.tab.rows.show([])
        self.session.refresh()

    def narrow(self, wanted: Filter) -> None:
        self.session.narrow(wanted)

    def show_fact(self, fact: Memory) -> None:
        self.session.switch(self._facts, self._facts.seek(fact))

    def in_editor(self, text: str) -> str | None:
        import click

        with self.suspend():
            try:
                return click.edit(text, extension=".md", require_save=False)
            except click.ClickException as error:
                self.session.say(f"{error.message}. Set EDITOR to your editor's command.", is_error=True)
                return None

    # Keys and clicks. They are acted on one by one, so what is typed ahead is never read as the wrong kind.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            await self._acting(partial(self._take, event))
        else:
            await super().on_event(event)

    async def on_clicked(self, clicked: Clicked) -> None:
        async def run() -> None:
            was_help = self._whole == "help"
            clicked.run()
            if was_help and not clicked.is_wheel:
                self._fill_screen(None)

        await self._acting(run)

    async def _acting(self, act: Callable[[], Any]) -> None:
        before = self.prompt
        if self.session.message:
            self.session.say("")
        await act()
        if self.prompt is not before:
            await self._show_prompt()
        self.redraw()

    async def _take(self, event: events.Key | events.Paste) -> None:
        key = "" if isinstance(event, events.Paste) else event.character if event.is_printable else event.key
        if self.prompt and key in ("escape", "ctrl+c"):
            self._cancel()
        elif self.prompt and not self.prompt.answers:
            await self._type(self.prompt, event, key or "")
        elif self.prompt:
            self._pick(self.prompt.answers, key or "")
        elif key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif key == "q" and self._whole != "help":
            await self._quit()
        elif key:
            await self.session.listed(whole=key in ("end", "*", "+"))
            if not self._navigate(key):
                self._command(key)

    async def _quit(self) -> None:
        if await self.session.all_went_well() and not self.prompt:
            self.exit()

    def _cancel(self) -> None:
        if self.prompt and self.prompt.is_search:
            self.narrow(self.tab.wanted._replace(search=None))
        self.prompt = None

    def _submit(self) -> None:
        if self.prompt and self._editor:
            prompt, self.prompt = self.prompt, None
            self._typed = prompt, self._editor.text
            try:
                prompt.then(self._editor.text.strip())
            except FinchmemError as error:
                self.prompt = prompt
                self.session.say(error.message, is_error=True)
            self._typed = None

    async def _type(self, prompt: Prompt, event: events.Key | events.Paste, key: str) -> None:
        editor = await self._the_editor()
        if key == "enter":
            self._submit()
        elif prompt.is_search and key in ("up", "down"):
            self._move(_STEPS[key])
        else:
            await editor.take(event)
            if prompt.is_search and editor.text != (self.tab.wanted.search or ""):
                self.narrow(self.tab.wanted._replace(search=editor.text))

    def _pick(self, answers: Sequence[Key], key: str) -> None:
        if answer := answers[self._menu_cursor] if key == "enter" else _with_key(answers, key):
            answer.run()
        else:
            self._menu_cursor = max(0, min(self._menu_cursor + _STEPS.get(key, 0), len(answers) - 1))

    def _navigate(self, key: str) -> bool:
        tabs, page = self.session.tabs, max(1, self.panes[2 if self._whole else 1].size.height - 2)
        if step := _STEPS.get(key) or _PAGES.get(key, 0) * page:
            (self._scroll if self._whole else self._move)(step)
        elif key in ("J", "K"):
            self._scroll(3 if key == "J" else -3)
        elif self._whole == "help":
            self._fill_screen(None)
        elif key in _TURNS:
            self.session.switch(tabs[(tabs.index(self.tab) + _TURNS[key]) % len(tabs)])
        elif key in map(str, range(1, len(tabs) + 1)):
            self.session.switch(tabs[int(key) - 1])
        else:
            return False
        return True

    def _command(self, key: str) -> None:
        if command := _with_key(self._common_keys(), key):
            command.run()
        elif command := _with_key(self.tab.keys(), key):
            if time.monotonic() - self.session.moved_at < _TIME_TO_SEE:
                self.say("This row has just changed. Look, then press the key again.")
            else:
                command.run()

    def _common_keys(self) -> list[Key]:
        tab, rows = self.tab, self.tab.rows
        return [
            Key("u", "undo", self.session.undo),
            Key("?", "keys", lambda: self._fill_screen(None if self._whole == "help" else "help")),
            Key("q", "quit", lambda: self.call_later(self._quit)),
            Key("/", "search", self._search),
            Key(
                "f",
                "filter",
                lambda: menus.choose_filter(self, tab.wanted, tab.filters) if tab.filters else self._search(),
            ),
            Key(" ", "select", self._select),
            Key("+", "select the group", lambda: rows.toggle(rows.group_places)),
            Key("*", "select all", lambda: rows.toggle(range(len(rows.items)))),
            Key("enter", "details", self._toggle_details),
            Key("escape", "clears", self._back),
        ]

    def _select(self) -> None:
        self.tab.rows.toggle([self.tab.rows.cursor])
        self._move(1)

    def _search(self) -> None:
        self.prompt = Prompt("Search", text=self.tab.wanted.search or "", is_search=True)

    def _back(self) -> None:
        if self._whole:
            self._fill_screen(None)
        elif self.tab.rows.selected:
            self.tab.rows.selected = set()
        elif self.tab.wanted.narrows:
            self.tab.wanted = Filter()
            self.session.refresh(awaited=True)

    def _move(self, step: int) -> None:
        self.tab.rows.go_to(self.tab.rows.cursor + step)

    def _scroll(self, step: int) -> None:
        self._scrolled = self._scrolled[0], max(0, self._scrolled[1] + step)

    def _toggle_details(self) -> None:
        self._fill_screen(None if self._whole else "details")

    def _fill_screen(self, what: str | None) -> None:
        self._whole = what
        self.query_one("#body").set_class(bool(what), "whole")

    async def _the_editor(self) -> "Editor":
        if not self._editor:
            from finchmem.browse.editor import Editor

            self._editor = Editor()
            self._editor.display = False
            await self.mount(self._editor, before="#keys")
        return self._editor

    async def _show_prompt(self) -> None:
        editor, prompt = await self._the_editor(), self.prompt
        editor.display = bool(prompt and not prompt.answers)
        if prompt and editor.display:
            editor.begin(self._refused.pop((prompt.label, prompt.about), prompt.text))
        self.set_focus(editor if editor.display else None)

    # Drawing.

    def redraw(self) -> None:
        if self.is_running and (width := self.panes[3].size.width):
            self.panes[3].styles.height = max(1, len(self._draw_bottom(width, 0)))
            for pane in self.panes:
                pane.redraw()
            self.session.look_up()

    def _draw_tabs(self, width: int, _: int) -> list[Line]:
        bar = drawing.tab_bar(self.session.tabs, self.tab, self._switch_by_mouse, width)
        return [bar, drawing.narrowing_rule(self.tab, {key.key: key for key in self._common_keys()}, width)]

    def _switch_by_mouse(self, tab: Tab[Any]) -> None:
        self.prompt = None
        self.session.switch(tab)

    def _draw_details(self, width: int, height: int) -> list[Line]:
        tab, item = self.tab, self.tab.rows.current
        about: object = None
        caption, fields = [], []
        if self._whole == "help":
            about, caption, fields = "help", [Part(f"Keys in {tab.title}", "bold")], drawing.help_fields(tab.keys())
        elif item is not None:
            about = tab.identity(item)
            caption = [part._replace(click=self._toggle_details) for part in tab.caption(item)]
            fields = tab.details(item, self.session.found[1] if self.session.found[0] == (tab, about) else None)
        top = self._scrolled[1] if self._scrolled[0] == about else 0
        lines, top = drawing.detail_lines(caption, fields, top, width, height)
        self._scrolled = about, top
        return lines

    def _draw_bottom(self, width: int, _: int) -> list[Line]:
        """A question with its answers, or else the last message."""
        message, is_error = self.session.message, self.session.is_error
        if not (prompt := self.prompt):
            return drawing.ruled(Part(message, "bold red" if is_error else ""), width)
        refusal = drawing.ruled(Part(message, "bold red"), width) if is_error and message else []
        answers = drawing.menu_lines(prompt.answers, self._menu_cursor, width, _TALLEST_MENU)
        return [*refusal, *drawing.ruled(Part(prompt.label, "bold"), width), *answers]

    def _draw_keys(self, width: int, _: int) -> list[Line]:
        if self.prompt:
            enter = [] if self.prompt.answers else [Key("Enter", "done", self._submit)]
            return [drawing.key_line([*enter, Key("Esc", "cancel", self._cancel)], [], width)]
        return [drawing.key_line(self.tab.keys(), self._common_keys()[:3], width)]


def _with_key(keys: Sequence[Key], key: str) -> Key | None:
    return next((known for known in keys if key and known.key == key), None)
