"""The `init` command."""

from finchmem.cli.command import Call, command
from finchmem.cli.output import say
from finchmem.store import applier


@command("init")
def init(call: Call) -> None:
    """Make a store, or join the one at a git remote."""
    created = applier.initialise(call.store)
    message = f"Made a store in {call.store.root}." if created else f"{call.store.root} is a store already."
    call.reply({"store": str(call.store.root), "created": created}, lambda: say(message))
