"""The `hook` and `mcp` commands."""

import sys

import click

from finchmem.agents.hosts import DEFAULT_HOST, HOSTS
from finchmem.cli.command import Call, command
from finchmem.errors import FinchmemError


# The `finchmem` program passes a hook straight to `run_hook`, so Click comes here only for help and completion.
@command("hook")
@click.option("--agent", type=click.Choice(list(HOSTS)), default=DEFAULT_HOST, help="The agent that runs the hook.")
def hook(call: Call, agent: str) -> None:
    """Answer an agent's hook, read from standard input.

    `finchmem install` sets the hooks up. This always exits 0; `finchmem status` shows its failures.
    """
    from finchmem.cli.hook_entry import run_hook

    run_hook(sys.argv[sys.argv.index("hook") + 1 :])


@command("mcp")
def mcp(call: Call) -> None:
    """Serve memory to an agent over MCP, on standard input and output."""
    try:
        from finchmem.agents.server import serve
    except ImportError as error:
        message = f"The MCP server needs the mcp extra ({error}). Install `finchmem[mcp]`."
        raise FinchmemError(message, "missing_extra") from None
    serve(call.store_path, click.get_current_context().params["now"])
