"""The commands that join finchmem to an agent: `install`, `uninstall`, `hook` and `mcp`."""

import io
import sys
from typing import TYPE_CHECKING, Any

import click

from finchmem.agents.hosts import DEFAULT_HOST, HOSTS
from finchmem.cli.command import Call, all_of, command
from finchmem.cli.offers import offer_agent
from finchmem.cli.output import say, show_edit, warn
from finchmem.cli.stdin import LimitedLines
from finchmem.errors import FinchmemError
from finchmem.text.plain import count

if TYPE_CHECKING:
    from finchmem.agents.setup.planning import Plan

_AS_PLUGIN = click.option("--plugin", is_flag=True, help="As the plugin: do nothing where `install` has set this up.")
_options = all_of(
    click.argument("agent", type=click.Choice(list(HOSTS), case_sensitive=False), default=DEFAULT_HOST),
    click.option("--project", is_flag=True, help="This project's settings, in place of your own."),
    click.option("--yes", "-y", is_flag=True, help="Do not ask before writing."),
    click.option("--dry-run", is_flag=True, help="Show the change and write nothing."),
)


@command("install")
@_options
def install(call: Call, agent: str, project: bool, yes: bool, dry_run: bool) -> None:
    """Set up an agent's hooks, skill and MCP server.

    The agent is claude by default. The change is shown first, and every other setting is kept.
    """
    from finchmem.agents.setup.planning import plan_install

    plan = plan_install(HOSTS[agent], call.cwd if project else None, call.store_path)
    written = _carry_out(call, plan, yes, dry_run, f"finchmem is already installed for {plan.host.title}.")
    if (written or not plan.edits) and not (yes or dry_run):
        offer_agent(call, plan.host.name)


@command("uninstall")
@_options
def uninstall(call: Call, agent: str, project: bool, yes: bool, dry_run: bool) -> None:
    """Remove what `install` set up. The store stays."""
    from finchmem.agents.setup.planning import plan_uninstall

    plan = plan_uninstall(HOSTS[agent], call.cwd if project else None)
    whose = "this project's" if project else "your"
    _carry_out(call, plan, yes, dry_run, f"finchmem is not in {whose} settings for {plan.host.title}.")


# The `finchmem` program passes a hook straight to `run_hook`, so Click comes here only for help and completion.
@command("hook")
@click.option("--agent", type=click.Choice(list(HOSTS)), default=DEFAULT_HOST, help="The agent that runs the hook.")
@_AS_PLUGIN
def hook(call: Call, agent: str, plugin: bool) -> None:
    """Answer an agent's hook, read from standard input.

    `finchmem install` sets the hooks up. This always exits 0; `finchmem status` shows its failures.
    """
    from finchmem.cli.hook_entry import run_hook

    run_hook(sys.argv[sys.argv.index("hook") + 1 :])


@command("mcp")
@_AS_PLUGIN
def mcp(call: Call, plugin: bool) -> None:
    """Serve memory to an agent over MCP, on standard input and output."""
    try:
        from finchmem.agents.server import serve
    except ImportError as error:
        message = f"The MCP server needs the mcp extra ({error}). Install `finchmem[mcp]`."
        raise FinchmemError(message, "missing_extra") from None
    sys.stdin = io.TextIOWrapper(io.BufferedReader(LimitedLines(0)), encoding="utf-8")
    try:
        serve(call.store_path, click.get_current_context().params["now"], plugin)
    except ExceptionGroup as failed:  # the SDK reads in a task; before 3.11.4, `except*` wraps what it raises again
        ours = failed.subgroup(FinchmemError)
        raise ours.exceptions[0] if ours else failed from None


def _carry_out(call: Call, plan: "Plan", yes: bool, dry_run: bool, unchanged: str) -> bool:
    """Returns whether anything was written."""
    if not call.as_json:
        for edit in plan.edits:
            show_edit(edit)
        for warning in plan.warnings:
            warn(warning)
    files = count(len(plan.edits), "file")
    if not plan.edits:
        written, message = False, unchanged
    elif dry_run:
        written, message = False, "Nothing was written: this is a dry run."
    elif yes or (call.interactive and click.confirm(f"Change {files}?")):
        plan.write()
        written, message = True, " ".join([f"Changed {files}.", *plan.next_steps])
    else:
        why = "" if call.interactive else ": there is no terminal to ask on. Add --yes to make the change"
        written, message = False, f"Nothing was written{why}."
    data: dict[str, Any] = {
        "agent": plan.host.name,
        "changes": [edit.to_json() for edit in plan.edits],
        "written": written,
        "message": message,
        "warnings": plan.warnings,
    }
    call.reply(data, lambda: say(message))
    return written
