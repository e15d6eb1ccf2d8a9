"""The `init` command."""

import click

from finchmem.cli.command import Call, command
from finchmem.cli.output import say
from finchmem.cli.sync import show_sync, sync_arguments, sync_options
from finchmem.store import applier


@command("init")
@click.option("--remote", metavar="URL", help="A git remote: empty, or holding a store to merge with this one.")
@sync_options
def init(call: Call, remote: str | None, yes: bool, timeout: float) -> None:
    """Make a store, or join the one at a git remote."""
    if remote is not None:
        _join(call, remote, yes, timeout)
        return
    created = applier.initialise(call.store)
    message = f"Made a store in {call.store.root}." if created else f"{call.store.root} is a store already."
    call.reply({"store": str(call.store.root), "created": created}, lambda: say(message))


def _join(call: Call, remote: str, yes: bool, timeout: float) -> None:
    from finchmem.sync.joining import join

    created = not call.store.layout.exists
    result = join(call.store, remote, **sync_arguments(call, yes, timeout))

    def show() -> None:
        say(f"{'Made a' if created else 'Using the'} store in {call.store.root}.")
        show_sync(result)

    call.reply({"store": str(call.store.root), "created": created} | result.to_json(), show)
