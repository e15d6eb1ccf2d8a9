"""The place to type. It is imported after the first screen is drawn."""

from textual import events
from textual.binding import Binding
from textual.widgets import TextArea

from finchmem.text.plain import printable


class Editor(TextArea):
    def __init__(self) -> None:
        super().__init__(compact=True, highlight_cursor_line=False)
        self.cursor_blink = False
        self.match_cursor_bracket = False

    def begin(self, text: str) -> None:
        self.load_text(printable(text))
        self.move_cursor(self.document.end)

    async def take(self, event: events.Key | events.Paste) -> None:
        """Act on a key now. Through the widget's own queue, an Enter could overtake the letters before it."""
        typed = event.text if isinstance(event, events.Paste) else event.character if event.is_printable else None
        key = event.key if isinstance(event, events.Key) else ""
        if typed := "\n" if key == "ctrl+j" else typed:
            visible = printable(typed.replace("\r\n", "\n").replace("\r", "\n"))
            self.replace(visible, *self.selection, maintain_selection_offset=False)
        for binding in Binding.make_bindings(self.BINDINGS) if not typed else ():
            if binding.key == key:
                await self.run_action(binding.action)
