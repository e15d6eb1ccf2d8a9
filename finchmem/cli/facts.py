"""The `forget`, `restore` and `edit` commands."""

import os
from typing import Any

import click

from finchmem.cli.command import Call, command, complete_name
from finchmem.cli.options import fact_options
from finchmem.cli.output import say, warn
from finchmem.errors import FinchmemError, UsageError
from finchmem.operations import facts as operations
from finchmem.store.memory import Memory
from finchmem.text.plain import newline_of, shorten


@command("forget")
@click.argument("words", metavar="NAME|QUERY", nargs=-1, required=True, shell_complete=complete_name)
@click.option("--reason", help="Why; it is kept with the retired fact.")
@click.option("--purge", is_flag=True, help="Erase the text for good, from local state too.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before forgetting a query's one match.")
def forget(call: Call, words: tuple[str, ...], reason: str | None, purge: bool, yes: bool) -> None:
    """Retire a fact to the archive. `finchmem restore` brings it back."""
    fact, named = operations.to_forget(call.place, " ".join(words), purge=purge)
    if not yes and (not named or (purge and call.interactive)):
        _confirm(call, fact, "Erase it for good?" if purge else "Forget it?")
    forgotten = operations.forget(call.place, fact, reason, purge=purge)

    def show() -> None:
        if purge:
            say(f"Erased {fact.name} from the store and from local state.")
        else:
            say(f"Retired {fact.name}. `finchmem restore` brings it back.")
        for warning in forgotten.warnings:
            warn(warning)

    call.reply(forgotten.to_json(), show)


@command("restore")
@click.argument("name", shell_complete=complete_name)
def restore(call: Call, name: str) -> None:
    """Bring a retired fact back."""
    fact = operations.restore(call.place, name)
    call.reply({"restored": fact.name, "path": fact.path}, lambda: say(f"Restored {fact.name} to {fact.path}."))


@command("edit")
@click.argument("name", shell_complete=complete_name)
@click.option("--text", help="The new statement. The old one moves to the fact's history.")
@fact_options
def edit(call: Call, name: str, text: str | None, space: str | None, general: bool, **options: Any) -> None:
    """Change a fact. With no option, open its file in your editor."""
    fact, fields = operations.named(call.place, name), options | {"text": text}
    if space or general or any(value not in (None, ()) for value in fields.values()):
        edited = operations.edit(call.place, fact, fields, space=space, general=general)
    else:
        edited = _in_editor(call, fact)
    call.reply(edited.to_json(), lambda: say(f"{'Updated' if edited.changed else 'No change to'} {fact.path}."))


def _confirm(call: Call, fact: Memory, question: str) -> None:
    if not call.interactive:
        message = f"That matches {fact.name}: {shorten(fact.text, 120)!r}. Name it, or add --yes, to forget it."
        raise FinchmemError(message, "needs_confirmation")
    say((fact.name, "bold"), f"  {shorten(fact.text, 400)}")
    click.confirm(question, abort=True)


def _in_editor(call: Call, fact: Memory) -> operations.Edited:
    if not call.interactive and not (os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        raise UsageError("There is no terminal for an editor. Say what to change, such as --text or --type.")
    original = call.store.read(fact.path)
    content = click.edit(original.replace("\r\n", "\n"), extension=".md", require_save=False)
    if content is None or content.rstrip("\n") == original.replace("\r\n", "\n").rstrip("\n"):
        return operations.Edited(fact, changed=False)
    return operations.overwrite(call.place, fact, content.replace("\n", newline_of(original)))
