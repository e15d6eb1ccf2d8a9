"""The `sync` and `init` commands."""

from typing import TYPE_CHECKING

import click

from finchmem.cli.command import Call, all_of, command
from finchmem.cli.output import say, warn
from finchmem.operations import syncing
from finchmem.sync.remote import TIMEOUT
from finchmem.text.plain import count

if TYPE_CHECKING:
    from finchmem.sync.syncing import SyncResult


_WAIT = f"How long to wait for each answer from the remote ({TIMEOUT:g})."
_sync_options = all_of(
    click.option("--yes", "-y", is_flag=True, help="Go on even if much of the store would go."),
    click.option("--timeout", type=click.FloatRange(0, 86_400, True), default=TIMEOUT, metavar="SECONDS", help=_WAIT),
)


@command("sync")
@_sync_options
def sync_command(call: Call, yes: bool, timeout: float) -> None:
    """Sync with the git remote. It commits, fetches, merges and pushes, and confirms that the remote has it all."""
    result = syncing.sync(call.place, _asking(call, yes, timeout))
    call.reply(result.to_json(), lambda: _show_sync(result))


@command("init")
@click.option("--remote", metavar="URL", help="A git remote: empty, or holding a store to merge with this one.")
@_sync_options
def init(call: Call, remote: str | None, yes: bool, timeout: float) -> None:
    """Make a store, or join the one at a git remote."""
    started = syncing.init(call.place, remote, _asking(call, yes, timeout))

    def show() -> None:
        if started.created:
            say(f"Made a store in {started.store}.")
        else:
            say(f"Using the store in {started.store}." if started.synced else f"{started.store} is a store already.")
        if started.synced:
            _show_sync(started.synced)

    call.reply(started.to_json(), show)


def _asking(call: Call, yes: bool, timeout: float) -> syncing.Asking:
    def confirm(situation: str) -> bool:
        if yes or not call.interactive:
            return yes
        say(situation)
        return click.confirm("Go on?")

    return syncing.Asking(confirm, call.interactive, timeout)


def _show_sync(result: "SyncResult") -> None:
    for warning in result.warnings:
        warn(warning)
    for label, files, what in (("Pulled", result.pulled, result.received), ("Pushed", result.pushed, result.sent)):
        if files:
            say(f"{label} {count(files, 'file')}: ", (what, "dim"))
    say(("✓ ", "green"), f"In sync with {result.remote}", hang=2)
    if result.disputed:
        from finchmem.sync.guards import some_of

        say(
            (f"{count(len(result.disputed), 'fact')} disputed", "bold yellow"),
            f", and out of recall until you answer in `finchmem review`: {some_of(result.disputed)}",
        )
