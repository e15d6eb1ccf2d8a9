"""The `share` command."""

import click

from finchmem.cli.command import Call, command, complete_name
from finchmem.cli.output import say, warn
from finchmem.operations import sharing

NEXT_STEP = "Nothing is committed: add .agents/memory to your next commit. `finchmem undo` takes it back."


@command("share")
@click.argument("names", metavar="NAME...", nargs=-1, required=True, shell_complete=complete_name)
@click.option("--yes", "-y", is_flag=True, help="Do not ask before sharing a fact about you or another project.")
def share(call: Call, names: tuple[str, ...], yes: bool) -> None:
    """Move facts to this repository's team store.

    That is .agents/memory/, which you commit like code. The quote and the session stay in your own archive.
    """
    told: list[str] = []

    def confirm(warnings: list[str]) -> bool:
        if yes or not call.interactive:
            return yes
        for warning in warnings:
            warn(warning)
        told.extend(warnings)
        return click.confirm("Share all the same?", abort=True)

    shared = sharing.share(call.place, names, confirm)

    def show() -> None:
        for fact in shared.facts:
            say(("✓ ", "green"), "Shared ", (fact.path, "bold"), wrap=False)
        for warning in shared.warnings:
            if warning not in told:
                warn(warning)
        say((NEXT_STEP, "dim"))

    call.reply(shared.to_json(), show)
