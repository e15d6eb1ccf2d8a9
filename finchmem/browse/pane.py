"""The widget that every pane is: lines that are drawn on demand, and may be clicked."""

from collections.abc import Callable

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from finchmem.browse.lines import Line

Draw = Callable[[int, int], list[Line]]  # given a width and a height


class Pane(Widget):
    """It asks only for the lines that fit, and repaints only those that differ."""

    ALLOW_SELECT = False

    def __init__(self, id: str, draw: Draw, wheel: Callable[[int], object] | None = None) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []
        self._draw, self._wheel = draw, wheel

    def redraw(self) -> None:
        width, height = self.size
        before, self.lines = self.lines, self._draw(width, height) if width and height else []
        for y in range(max(len(before), len(self.lines))):
            if _look(before, y) != _look(self.lines, y):
                self.refresh(Region(0, y, width, 1))

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        base = self.rich_style
        segments = [Segment(text, base + Style.parse(style or "none")) for text, style in _look(self.lines, y)]
        return Strip(segments).adjust_cell_length(self.size.width, base)

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        x = spot.x if spot else 0
        for part in self.lines[spot.y] if spot and spot.y < len(self.lines) else ():
            if (x := x - cell_len(part.text)) < 0:
                if part.click:
                    self.post_message(Clicked(part.click))
                return

    def on_mouse_scroll_down(self) -> None:
        self._turn_wheel(1)

    def on_mouse_scroll_up(self) -> None:
        self._turn_wheel(-1)

    def _turn_wheel(self, step: int) -> None:
        if wheel := self._wheel:
            self.post_message(Clicked(lambda: wheel(step), is_wheel=True))


class Clicked(Message):
    """The mouse chose something to do."""

    def __init__(self, run: Callable[[], object], *, is_wheel: bool = False) -> None:
        super().__init__()
        self.run, self.is_wheel = run, is_wheel


def _look(lines: list[Line], y: int) -> list[tuple[str, str]]:
    return [(part.text, part.style) for part in lines[y]] if y < len(lines) else []
