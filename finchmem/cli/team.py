"""The `share` and `export` commands, which write files for the user to commit."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from finchmem.cli.command import Call, at_most_one, command, complete_name
from finchmem.cli.output import say, show_edit, warn
from finchmem.text.plain import count

if TYPE_CHECKING:
    from finchmem.exporting.planning import Plan

NEXT_STEP = "Nothing is committed: add .agents/memory to your next commit. `finchmem undo` takes it back."
_OUT_OF_DATE = 3


@command("share")
@click.argument("names", metavar="NAME...", nargs=-1, required=True, shell_complete=complete_name)
@click.option("--yes", "-y", is_flag=True, help="Do not ask before sharing a fact about you or another project.")
def share(call: Call, names: tuple[str, ...], yes: bool) -> None:
    """Move facts to this repository's team store.

    That is .agents/memory/, which you commit like code. The quote and the session stay in your own archive.
    """
    from finchmem.operations import sharing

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


@command("export")
@click.argument("file", type=click.Path(readable=False))
@click.argument("names", nargs=-1, shell_complete=complete_name)
@click.option("--check", is_flag=True, help="Write nothing, and exit 3 if FILE is out of date.")
@click.option("--yes", "-y", is_flag=True, help="Write without asking.")
@click.option("--force", is_flag=True, help="Overwrite a block that was edited by hand.")
def export(call: Call, file: str, names: tuple[str, ...], check: bool, yes: bool, force: bool) -> int:
    """Write the team's facts into an agent's rule file.

    FILE is AGENTS.md, CLAUDE.md, GEMINI.md or Copilot's instructions, which get one marked block; or .cursor/rules,
    .claude/rules or .github/instructions, which get a file for each set of paths. With NAMES, those facts are written.
    """
    from finchmem.operations import exporting

    at_most_one(check=check, yes=yes)
    plan = exporting.plan(call.place, Path(os.path.expanduser(file)), names)
    # Once an edit is imported, the diff below asks whether it may go.
    if not (check or force or (call.interactive and not yes and _offer_import(call, plan))):
        exporting.refuse_edits(plan)
    if not call.as_json:
        for edit in plan.edits:
            show_edit(edit)
        for warning in plan.warnings:
            warn(warning)
    written = bool(plan.edits) and not check and (yes or (call.interactive and click.confirm("Write this?")))
    if written:
        exporting.write(plan)
    if not plan.edits:
        message = f"{file} is up to date."
    elif written:
        message = f"Wrote {count(len(plan.facts), 'fact')} to {file}. Nothing was committed."
    elif check:
        message = f"{file} {'was edited by hand' if plan.by_hand else 'is out of date'}."
    else:
        message = f"Nothing was written{'' if call.interactive else '; add --yes'}."
    data = {"changes": [edit.to_json() for edit in plan.edits], "facts": plan.facts, "written": written}
    call.reply(data | {"message": message, "warnings": plan.warnings}, lambda: say(message))
    return _OUT_OF_DATE if check and plan.edits else 0


def _offer_import(call: Call, plan: "Plan") -> bool:
    """Whether every edit by hand was imported."""
    from finchmem.cli.importing import show_import
    from finchmem.operations.remembering import import_memories

    for file, lines in plan.by_hand.items():
        if not lines:
            return False
        items = [f"- {line.strip().removeprefix('- ')}" for line in lines]
        say(f"The finchmem block in {file.name} has {count(len(items), 'line')} written by hand:")
        for item in items:
            say(item, indent=2, hang=4)
        if not click.confirm("Propose that as your own memory, before the block is written anew?"):
            return False
        show_import(call, import_memories(call.place, "\n".join(items).encode(), name=file.name))
        say(("A fact comes back into the block once it is accepted and `finchmem share` has shared it.", "dim"))
        say()
    return True
