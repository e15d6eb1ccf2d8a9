"""Takes docs/browse.svg: a screenshot of `finchmem browse` on a scratch copy of the example store."""

import asyncio
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from demo import EXAMPLES, TODAY, make_project
from rich.console import Console
from rich.terminal_theme import TerminalTheme

from finchmem.browse.app import Browser
from finchmem.operations.place import Place
from finchmem.store.store import Store
from finchmem.transcripts.hosts import claude_name

NOTES = "- Never run `terraform apply` without showing me the plan.\n- Prefer small commits, each with its test.\n"
COLOURS = "21252b e06c75 98c379 e5c07b 61afef c678dd 56b6c2 c8ccd4"


async def screenshot(shop: Path) -> str:
    app = Browser(lambda: Place(Store(), shop))
    colours = [(red, green, blue) for red, green, blue in map(bytes.fromhex, COLOURS.split())]
    async with app.run_test(size=(80, 24)) as pilot:
        for key in "321":  # so that these tabs show their counts
            await pilot.press(key)
            await pilot.pause(1.5)
        console = Console(width=80, file=io.StringIO(), force_terminal=True, record=True)
        console.print(app.screen._compositor.render_update(full=True, simplify=True))
    app.session.finish()
    return console.export_svg(title=app.TITLE, theme=TerminalTheme(colours[0], colours[-1], colours), unique_id="b")


def self_contained(svg: str) -> str:
    svg = re.sub(r"(?s)\s*(@font-face \{.*?\}|<!--.*?-->)", "", svg)
    svg = svg.replace("Fira Code,", "ui-monospace, Menlo, Consolas, DejaVu Sans Mono,")
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home, path = Path(scratch).resolve(), os.environ["PATH"]
        os.environ.clear()
        os.environ.update(PATH=path, HOME=str(home), FINCHMEM_STORE=str(home / "store"), FINCHMEM_NOW=TODAY)
        shutil.copytree(EXAMPLES / "store", home / "store")
        make_project(shop := home / "shop", dict(os.environ))
        sessions = home / ".claude" / "projects" / claude_name(shop)
        sessions.mkdir(parents=True)
        shutil.copy(EXAMPLES / "session.jsonl", sessions / "5f0c7a52.jsonl")
        (home / "notes.md").write_text(NOTES)
        for line in ("remember", "import ../notes.md --general"):
            command = [sys.executable, "-m", "finchmem", *line.split()]
            subprocess.run(command, cwd=shop, stdin=subprocess.DEVNULL, capture_output=True, check=True)
        svg = self_contained(asyncio.run(screenshot(shop)))
    (EXAMPLES.parent / "docs" / "browse.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
