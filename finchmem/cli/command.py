"""What the commands share: `--store`, `--now` and `--json`, the context that they make, and groups of options."""

import functools
import os
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import click

from finchmem import progress
from finchmem.cli.output import paged, print_json, progress_bar
from finchmem.cli.stdin import read_limited
from finchmem.clock import resolve_now
from finchmem.errors import FinchmemError, InputError, UsageError
from finchmem.operations.place import Place
from finchmem.store.memory import LESSON_KINDS, TYPES
from finchmem.store.store import Store

# These only check, record a verdict or take one back, so they also open an instruction file or a folder of rules.
_OPEN_FOREIGN = ("sweep", "stamp", "review", "undo", "log", "browse")
F = TypeVar("F", bound=Callable[..., Any])


class Call:
    """One run of a command. The store is opened when it is first used."""

    def __init__(self, store_path: str | None, now: str | None, as_json: bool, or_foreign: bool = False) -> None:
        self.store_path = store_path
        self._or_foreign = or_foreign
        self.now = resolve_now(now)
        self.as_json = as_json
        self.cwd = Path.cwd()
        self._others: dict[str, Call] = {}

    @cached_property
    def store(self) -> Store:
        return Store(self.store_path, self.now, or_foreign=self._or_foreign)

    @cached_property
    def place(self) -> Place:
        return Place(self.store, self.cwd)

    def at(self, store_path: str) -> "Call":
        """The same run in another place that a sweep checked. No path means this one."""
        if not store_path:
            return self
        if store_path not in self._others:
            self._others[store_path] = Call(store_path, self.now.isoformat(), self.as_json, or_foreign=True)
        return self._others[store_path]

    @property
    def interactive(self) -> bool:
        """Whether a person is there to answer a prompt."""
        return not self.as_json and bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()

    def reply(self, data: dict[str, Any], show: Callable[[], object]) -> None:
        """Print `data` for a program, or call `show` for a person."""
        if self.as_json:
            print_json(data)
        else:
            show()

    def reply_at_length(self, data: Callable[[], dict[str, Any]], show: Callable[[], object]) -> None:
        """The same for what may be long, and asks nothing: on a terminal it is paged."""
        with paged(self.interactive):
            self.reply(data() if self.as_json else {}, show)


def command(name: str, **settings: Any) -> Callable[[Callable[..., int | None]], click.Command]:
    """Make a command whose function takes a Call first, and may return an exit status."""

    def make(function: Callable[..., int | None]) -> click.Command:
        @functools.wraps(function)
        def callback(store_path: str | None, now: str | None, as_json: bool, **options: Any) -> int | None:
            if sys.stderr.isatty():
                progress.watcher.set(progress_bar)
            return function(Call(store_path, now, as_json, name in _OPEN_FOREIGN), **options)

        made: click.Command = click.command(name, **settings)(callback)
        made.params += [
            click.Option(["--store", "store_path"], type=click.Path(readable=False), help="The store's folder."),
            click.Option(["--now"], metavar="DATE", help="Act as at this ISO date or time."),
            click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."),
        ]
        return made

    return make


def at_most_one(**options: object) -> None:
    """Refuse options that exclude each other. Keywords are the options' names."""
    given = [
        name if name.isupper() else "--" + name.strip("_").replace("_", "-") for name, value in options.items() if value
    ]
    if len(given) > 1:
        raise UsageError(f"{given[0]} and {given[1]} do not go together. Give one of them.")


def read_input(source: str) -> bytes:
    """A file's bytes, or standard input for `-`."""
    if source == "-":
        return read_limited(sys.stdin.buffer, "standard input") if sys.stdin else b""
    try:
        with open(os.path.expanduser(source), "rb") as file:
            return read_limited(file, source)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}. Check the path.") from None


def path_or_stdin(source: str) -> Path | bytes:
    return read_input(source) if source == "-" else Path(os.path.expanduser(source))


def complete_name(context: click.Context, _: click.Parameter, start: str) -> list[str]:
    """Shell completion of a fact's name."""
    try:
        facts = Store(context.params.get("store_path")).cache.facts(retired=True)
    except (FinchmemError, OSError):
        return []
    wanted = (fact for fact in facts if (fact.status == "retired") == (context.command.name == "restore"))
    return [fact.name for fact in wanted if fact.name.startswith(start) and fact.name.isprintable()]


def all_of(*options: Any) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


fact_options = all_of(
    click.option("--space", metavar="NAME", help="The project that it belongs to."),
    click.option("--general", is_flag=True, help="It holds in every project."),
    click.option("--type", type=click.Choice(TYPES), metavar="TYPE", help=f"One of {', '.join(TYPES)}."),
    click.option("--why", help="The reason behind it."),
    click.option("--description", help="The one line that stands on its page."),
    click.option("--tag", "tags", multiple=True, help="A word to find it by. Repeat for several."),
    click.option("--path", "paths", multiple=True, metavar="GLOB", help="Files that it is about. Repeat for several."),
    click.option("--command", "commands", multiple=True, metavar="START", help="A command that it is about. Likewise."),
    click.option("--ttl-days", type=click.IntRange(1, 36_500), metavar="N", help="It expires after this many days."),
    click.option("--kind", type=click.Choice(LESSON_KINDS), metavar="KIND", help=f"Lesson: {', '.join(LESSON_KINDS)}."),
    click.option("--trigger", help="Lesson: when to recall it."),
    click.option("--evidence", help="Lesson: what proved it."),
    click.option("--origin", help="The session, path or commit that it comes from."),
    click.option("--transfer", help="Lesson: where else it applies."),
    click.option("--counterexample", help="Lesson: where it must not be applied."),
    click.option("--confidence", type=click.FloatRange(0, 1), metavar="0..1", help="Lesson: how sure it is."),
    click.option("--last-verified", metavar="DATE", help="Lesson: when it last proved true."),
)

filter_options = all_of(
    click.option("--search", metavar="WORDS", help="Only what has each of these words, or their starts."),
    click.option("--type", type=click.Choice(TYPES), metavar="TYPE", help=f"Only one of {', '.join(TYPES)}."),
    click.option("--space", metavar="NAME", help="Only this project's."),
    click.option("--general", is_flag=True, help="Only what holds everywhere."),
    click.option("--tag", help="Only what has this tag."),
    click.option("--source", metavar="WHO", help="Only what came from there, such as user or assistant."),
    click.option("--origin", metavar="TEXT", help="Only what has this in its origin, such as a session's id."),
    click.option("--older-than", metavar="AGE", help="Only what is older: 90 (days), 6w, 3m, 1y, or a date."),
)
