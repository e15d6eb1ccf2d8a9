"""Printing. Every text passes through here as text: no markup or terminal escape in it takes effect."""

import functools
import json
import re
import shutil
import sys
import textwrap
import time
import unicodedata
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from finchmem.text.plain import printable

if TYPE_CHECKING:
    from rich.console import Console

Part = str | tuple[str, str]  # text, or text with a Rich style
_MAX_WIDTH = 100
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@functools.cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def width() -> int:
    return min(shutil.get_terminal_size().columns, _MAX_WIDTH)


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


def print_plain(text: str) -> None:
    """Print text with its own line breaks, without loading Rich."""
    print(printable(text))


def warn(message: str) -> None:
    say(("note: ", "yellow"), message, hang=6, stderr=True)


def print_json(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False)
    print(_UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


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
