"""Options that `remember` and `edit` share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from finchmem.store.types import LESSON_KINDS, TYPES

F = TypeVar("F", bound=Callable[..., Any])

_FACT_OPTIONS = [
    click.option("--space", metavar="NAME", help="The project that it belongs to."),
    click.option("--general", is_flag=True, help="It holds in every project."),
    click.option("--type", type=click.Choice(TYPES), metavar="TYPE", help=f"One of {', '.join(TYPES)}."),
    click.option("--why", help="The reason behind it."),
    click.option("--description", help="The one line that stands on its page."),
    click.option("--tag", "tags", multiple=True, help="A word to find it by. Repeat for several."),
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


def fact_options(function: F) -> F:
    for option in reversed(_FACT_OPTIONS):
        function = option(function)
    return function
