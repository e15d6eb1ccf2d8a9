"""The `recall` and `context` commands."""

import sys

import click

from finchmem.cli.command import Call, at_most_one, command, read_input
from finchmem.cli.output import print_plain, warn
from finchmem.operations import recalling
from finchmem.recall.capsule import Capsule
from finchmem.text.encoding import decode

_SPACE = click.option("--space", metavar="NAME", help="This project, in place of the current folder's.")


# A query may start with a dash, so what is not one of the options is part of it, `-h` included.
@command("recall", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="QUERY|-", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 1000), default=5, metavar="N", help="The most memories; 5 by default.")
@click.option("--strict", is_flag=True, help="Only what is clearly relevant, which is often nothing.")
@click.option(
    "--budget",
    type=click.IntRange(min=1),
    default=recalling.DEFAULT_BUDGET,
    metavar="TOKENS",
    help=f"The capsule's greatest size; {recalling.DEFAULT_BUDGET} by default.",
)
@click.option("--explain", is_flag=True, help="Show why each memory ranked where it did.")
@_SPACE
@click.option("--all-spaces", is_flag=True, help="Search every project's memory.")
def recall(
    call: Call,
    words: tuple[str, ...],
    limit: int,
    strict: bool,
    budget: int,
    explain: bool,
    space: str | None,
    all_spaces: bool,
) -> None:
    """Find the memories that bear on a task. Any text is a query; `-` reads it from standard input."""
    at_most_one(space=space, all_spaces=all_spaces)
    query = _piped_query() if words == ("-",) else " ".join(words)
    capsule = recalling.recall(
        call.place, query, space=space, all_spaces=all_spaces, limit=limit, strict=strict, budget=budget
    )
    nothing = "Nothing is clearly relevant." if strict else "No memory matches."
    if capsule.rejected:
        nothing = f"What matches does not fit in {budget} tokens. Raise --budget."
    call.reply(capsule.to_json(), lambda: _show(capsule, nothing, explain))


@command("context")
@_SPACE
def context(call: Call, space: str | None) -> None:
    """Print what an agent is told at a session's start. Hard rules come first, then the user, then this project."""
    capsule = recalling.context(call.place, space=space)
    call.reply(capsule.to_json(), lambda: _show(capsule, 'Nothing is remembered yet. Try `finchmem remember "TEXT"`.'))


def _piped_query() -> str:
    data = read_input("-")
    try:
        return decode(data)[0]
    except ValueError:  # a pasted log may hold any bytes, and its words are still worth searching for
        return data.decode("utf-8", "replace")


def _show(capsule: Capsule, nothing: str, explain: bool = False) -> None:
    for warning in capsule.warnings:
        warn(warning, wrap=False)
    if text := capsule.render(explain):
        print_plain(text)
    else:
        print(nothing, file=sys.stderr)
