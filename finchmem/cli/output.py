"""Printing. Every text passes through here as text: no markup or terminal escape in it takes effect."""

import contextlib
import functools
import io
import json
import os
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from finchmem.text.plain import lazy_pattern, printable

if TYPE_CHECKING:
    from rich.console import Console

    from finchmem.store.host_files import Edit

Part = str | tuple[str, str]  # text, or text with a Rich style
_MAX_WIDTH = 100
_DIFF_STYLES = {"+": "green", "-": "red", "…": "dim"}
_UNSAFE_IN_JSON = lazy_pattern("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@functools.cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def screen_size() -> os.terminal_size:
    """As `shutil.get_terminal_size` tells it, whose module loads three compression libraries."""
    try:
        found = os.get_terminal_size(1)
    except OSError:
        found = os.terminal_size((0, 0))
    given = [int(text) if (text := os.environ.get(name, "")).isdecimal() else 0 for name in ("COLUMNS", "LINES")]
    return os.terminal_size((given[0] or found.columns or 80, given[1] or found.lines or 24))


def width() -> int:
    return min(screen_size().columns, _MAX_WIDTH)


def cell_width(text: str) -> int:
    """The columns that text takes on a terminal, where a Chinese character takes two."""
    return len(text) if text.isascii() else len(text) + sum(unicodedata.east_asian_width(c) in "WF" for c in text)


def say(*parts: Part, indent: int = 0, hang: int | None = None, wrap: bool = True, stderr: bool = False) -> None:
    """Print a paragraph. Lines after the first are indented by `hang`, which defaults to `indent`."""
    styled = [(printable(part), "") if isinstance(part, str) else (printable(part[0]), part[1]) for part in parts]
    plain, hang = "".join(words for words, _ in styled), indent if hang is None else hang
    stream = sys.stderr if stderr else sys.stdout
    if stream.isatty() or "\n" in plain or cell_width(plain) != len(plain):
        _say_with_rich(styled, indent, hang, wrap, stderr)
        return
    import textwrap

    # With no colour to add, a pipe need not wait for Rich to load.
    lead, rest = plain[: hang - indent], plain[hang - indent :]
    lines = textwrap.wrap(rest, max(20, width() - hang), break_on_hyphens=False) if wrap else [rest]
    print((" " * indent + lead + ("\n" + " " * hang).join(lines)).rstrip(), file=stream, flush=True)


def _say_with_rich(styled: list[tuple[str, str]], indent: int, hang: int, wrap: bool, stderr: bool) -> None:
    from rich.text import Text

    text, out = Text.assemble(*styled), console(stderr)
    lead, text = text[: hang - indent], text[hang - indent :]
    lines = list(text.wrap(out, max(20, width() - hang), tab_size=4)) if wrap else [text]
    for number, line in enumerate(lines or [text]):
        whole = Text.assemble(*((" " * hang,) if number else (" " * indent, lead)), line)
        whole.rstrip()
        out.print(whole)


def print_rows(rows: Iterable[Sequence[Part]]) -> None:
    """Print one line a row, cut to the terminal's width. For a long list this is far quicker than `say`."""
    from rich.cells import cell_len, set_cell_size
    from rich.segment import Segment, Segments

    out, segments = console(), []
    for row in rows:
        room = screen_size().columns - 1
        for part in row:
            text, style = (printable(part), "") if isinstance(part, str) else (printable(part[0]), part[1])
            if room > 0:
                text = text if cell_len(text) <= room else set_cell_size(text, room - 1) + "…"
                segments.append(Segment(text, out.get_style(style) if style else None))
                room -= cell_len(text)
        segments.append(Segment.line())
    out.print(Segments(segments), end="")


class _Screen(io.StringIO):
    """Gathers output that is meant for the terminal."""

    def isatty(self) -> bool:
        return True


@contextlib.contextmanager
def paged(on_terminal: bool) -> Iterator[None]:
    """What is printed inside goes through the user's pager, if it is longer than the screen."""
    if not on_terminal:
        yield
        return
    with contextlib.redirect_stdout(_Screen()) as screen:
        yield
    text = screen.getvalue()
    if text.count("\n") < screen_size().lines - 1 or not _page(text):
        print(text, end="", flush=True)


def _page(text: str) -> bool:
    """False if there is no pager."""
    import shlex
    import signal
    import subprocess

    # With these options less keeps the colours, and leaves the list on the screen for the question that follows.
    environment = {"LESS": "FRX"} | dict(os.environ)
    try:
        command = shlex.split(os.environ.get("PAGER", "less"))
        if not command or os.environ.get("TERM") == "dumb":
            return False
        command += ["-R"] if os.path.basename(command[0]) == "less" else []
        pager = subprocess.Popen(command, stdin=subprocess.PIPE, env=environment)
    except (OSError, ValueError):
        return False
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the pager's
    try:
        pager.communicate(text.encode(sys.stdout.encoding or "utf-8", "replace"))
    finally:
        signal.signal(signal.SIGINT, interrupt)
    return True


def print_plain(text: str) -> None:
    """Print text with its own line breaks, without loading Rich."""
    print(printable(text))


def warn(message: str, wrap: bool = True) -> None:
    say(("note: ", "yellow"), message, hang=6, stderr=True, wrap=wrap)


def show_edit(edit: "Edit") -> None:
    say((f"{edit.action.capitalize()} {edit.path}", "bold"), wrap=False)
    for line in edit.diff().splitlines():
        say((line, _DIFF_STYLES.get(line[:1], "")), wrap=False)
    say()


def print_json(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False)
    print(text if text.isprintable() else _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def progress_bar(items: Sequence[Any], label: str) -> Iterator[Any]:
    """Yield the items, with a bar on standard error once the work has taken half a second."""
    started = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - started > 0.5 and sys.stderr.isatty():
            yield from _with_bar(items, done, label)
            return
        yield item


def _with_bar(items: Sequence[Any], done: int, label: str) -> Iterator[Any]:
    from rich.progress import Progress

    with Progress(console=console(True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=len(items), completed=done)
        for item in items[done:]:
            yield item
            bar.advance(task)
