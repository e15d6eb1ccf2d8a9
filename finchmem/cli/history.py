"""The `log` and `undo` commands."""

import click

from finchmem.cli.command import Call, command
from finchmem.cli.output import say
from finchmem.operations import history


@command("log")
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True, metavar="N", help="How many to list.")
def log(call: Call, limit: int) -> None:
    """List the changes made on this machine, newest first."""
    changes = history.log(call.place, limit)

    def show() -> None:
        if not changes:
            say("No changes have been made on this machine.")
        for change in changes:
            when = change.time[:16].replace("T", " ")
            undone = "  (undone)" if change.undone else ""
            say((f"{change.id:>4}  ", "bold"), (f"{when}  ", "dim"), change.summary, (undone, "red"), hang=24)

    call.reply_at_length(lambda: {"changes": [change.to_json() for change in changes]}, show)


@command("undo")
@click.argument("number", metavar="[ID]", type=int, required=False)
def undo(call: Call, number: int | None) -> None:
    """Reverse the latest change, or the one with this ID in `log`.

    Run it again to go further back. It refuses if a file was edited since.
    """
    change = history.undo(call.place, number)
    call.reply({"undone": change.to_json()}, lambda: say(f"Undid change {change.id}: {change.summary}"))
