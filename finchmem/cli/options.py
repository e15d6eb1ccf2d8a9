"""Options that several commands share: a fact's fields, and the filters."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from finchmem.store.memory import LESSON_KINDS, TYPES

F = TypeVar("F", bound=Callable[..., Any])

_FACT_OPTIONS = [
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
]

_FILTER_OPTIONS = [
    click.option("--search", metavar="WORDS", help="Only what has each of these words, or their starts."),
    click.option("--type", type=click.Choice(TYPES), metavar="TYPE", help=f"Only one of {', '.join(TYPES)}."),
    click.option("--space", metavar="NAME", help="Only this project's."),
    click.option("--general", is_flag=True, help="Only what holds everywhere."),
    click.option("--tag", help="Only what has this tag."),
    click.option("--source", metavar="WHO", help="Only what came from there, such as user or assistant."),
    click.option("--origin", metavar="TEXT", help="Only what has this in its origin, such as a session's id."),
    click.option("--older-than", metavar="AGE", help="Only what is older: 90 (days), 6w, 3m, 1y, or a date."),
]


def _all_of(options: list[Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


fact_options = _all_of(_FACT_OPTIONS)
filter_options = _all_of(_FILTER_OPTIONS)
