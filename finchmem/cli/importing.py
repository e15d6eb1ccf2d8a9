"""The `import` command."""

import shlex
from collections import Counter
from pathlib import Path

import click

from finchmem.cli.command import Call, command, path_or_stdin, read_input
from finchmem.cli.offers import offer_guards
from finchmem.cli.output import paged, say, warn
from finchmem.cli.prompt import settle_or_leave
from finchmem.cli.proposals import show_inbox, show_list, show_settled
from finchmem.operations.remembering import Imported, import_memories
from finchmem.text.plain import count

_MOST_NAMED = 20
_STREAMS = ("/dev/stdin", "/dev/fd/", "/proc/self/fd/")  # as a shell's <(...) gives them


@command("import")
@click.argument("source", required=False, type=click.Path(readable=False, allow_dash=True))
@click.option("--yes", "-y", is_flag=True, help="Accept the safe proposals.")
@click.option("--dry-run", is_flag=True, help="Show the proposals and record nothing.")
@click.option("--space", metavar="NAME", help="The project that it all belongs to.")
@click.option("--general", is_flag=True, help="It all holds in every project.")
@click.option("--skips", is_flag=True, help="List what was skipped, with the reasons.")
def import_command(
    call: Call, source: str | None, yes: bool, dry_run: bool, space: str | None, general: bool, skips: bool
) -> None:
    """Propose the memories of another tool or store.

    SOURCE is a Claude Code memory folder (by default this project's), an OpenClaw or Finch workspace, a file of
    bullets such as CLAUDE.md, Serena's memories, a memory bank, basic-memory notes, the MCP memory server's file, a
    mem0 export, a JSON list of memories, a Thalarch database, or a finchmem store or its `list --all --json`; - is
    stdin. It is never changed.
    """
    given: Path | bytes | None = None
    if source:
        given = read_input(source) if source.startswith(_STREAMS) else path_or_stdin(source)
    outcome = import_memories(call.place, given, space=space, general=general, yes=yes, dry_run=dry_run)
    call.reply(outcome.to_json(), lambda: show_import(call, outcome, dry_run, skips))


def show_import(call: Call, outcome: Imported, dry_run: bool = False, skips: bool = False) -> None:
    say(f"Read {count(len(outcome.proposals), 'memory', 'memories')} from {outcome.kind}.")
    for warning in outcome.warnings:
        warn(warning)
    applied = set(outcome.applied)
    unapplied = [proposal for proposal in outcome.proposals if proposal.n not in applied]
    with paged(call.interactive):
        show_inbox([proposal for proposal in unapplied if proposal.op != "SKIP"], full=dry_run)
        show_list([proposal for proposal in unapplied if proposal.op == "SKIP"], skips)
    if len(applied) > _MOST_NAMED:
        say(("✓ ", "green"), f"Saved {len(applied):,} memories. `finchmem undo` takes them back.")
    else:
        show_settled(outcome)
        offer_guards(call, outcome.guard_offers, ask=False)
    if applied and outcome.place:
        origin = shlex.quote(outcome.place)
        say((f"`finchmem list --origin {origin}` lists them; `forget` takes the same filter.", "dim"))
    skipped = [proposal.reason for proposal in unapplied if proposal.op == "SKIP"]
    if skipped and not skips:
        causes = Counter(_cause(reason) for reason in skipped)
        parts = ", ".join(f"{number:,} {cause}" for cause, number in sorted(causes.items()))
        say((f"Skipped {parts}; --skips says more.", "dim"))
    if not dry_run:
        settle_or_leave(call, [proposal for proposal in unapplied if proposal.op != "SKIP"])


def _cause(reason: str) -> str:
    if reason.startswith(("already", "said before", "accepted before")):
        return "already known"
    return "with a secret" if "holds a secret" in reason else "not current or not wanted"
