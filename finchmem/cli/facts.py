"""The `forget`, `restore` and `edit` commands."""

import os
from typing import Any

import click

from finchmem.cli.command import Call, at_most_one, command, complete_name
from finchmem.cli.options import fact_options, given_fields
from finchmem.cli.output import say, warn
from finchmem.errors import FinchmemError, UsageError
from finchmem.remember import by_hand
from finchmem.remember.lookup import fact_named
from finchmem.remember.surroundings import chosen_space
from finchmem.store.export import exported
from finchmem.store.files import replace_file
from finchmem.store.memory import Memory
from finchmem.store.purge import purge as purge_fact
from finchmem.text.plain import newline_of, shorten
from finchmem.text.secrets import redact


@command("forget")
@click.argument("words", metavar="NAME|QUERY", nargs=-1, required=True, shell_complete=complete_name)
@click.option("--reason", help="Why; it is kept with the retired fact.")
@click.option("--purge", is_flag=True, help="Erase the text for good, from local state too.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before forgetting a query's one match.")
def forget(call: Call, words: tuple[str, ...], reason: str | None, purge: bool, yes: bool) -> None:
    """Retire a fact to the archive. `finchmem restore` brings it back."""
    fact, named = by_hand.fact_to_forget(call.store, " ".join(words), purge=purge)
    if not yes and (not named or (purge and call.interactive)):
        _confirm(call, fact, "Erase it for good?" if purge else "Forget it?")
    if purge:
        _purge(call, fact)
        return
    by_hand.forget(call.store, fact, reason)
    message = f"Retired {fact.name}. `finchmem restore` brings it back."
    call.reply({"forgotten": fact.name, "path": fact.path, "purged": False, "warnings": []}, lambda: say(message))


@command("restore")
@click.argument("name", shell_complete=complete_name)
def restore(call: Call, name: str) -> None:
    """Bring a retired fact back."""
    fact = by_hand.restore(call.store, name)
    call.reply({"restored": fact.name, "path": fact.path}, lambda: say(f"Restored {fact.name} to {fact.path}."))


@command("edit")
@click.argument("name", shell_complete=complete_name)
@click.option("--text", help="The new statement. The old one moves to the fact's history.")
@fact_options
def edit(call: Call, name: str, text: str | None, space: str | None, general: bool, **options: Any) -> None:
    """Change a fact. With no option, open its file in your editor."""
    at_most_one(space=space, general=general)
    store = call.store
    fact, fields = fact_named(store, name), given_fields(options) | ({} if text is None else {"text": text})
    if fields or space or general:
        edited = by_hand.edit(store, fact, fields, chosen_space(store, call.cwd, space, general))
    else:
        edited = _in_editor(call, fact)
    message = f"{'Updated' if edited.digest != fact.digest else 'No change to'} {fact.path}."
    call.reply({"memory": exported(edited)}, lambda: say(message))


def _confirm(call: Call, fact: Memory, question: str) -> None:
    if not call.interactive:
        message = f"That matches {fact.name}: {shorten(fact.text, 120)!r}. Name it, or add --yes, to forget it."
        raise FinchmemError(message, "needs_confirmation")
    say((fact.name, "bold"), f"  {shorten(fact.text, 400)}")
    click.confirm(question, abort=True)


def _purge(call: Call, fact: Memory) -> None:
    from finchmem.sync.history import history_warning

    warnings = [f"{path} says it too, in your own words. Edit it by hand." for path in purge_fact(call.store, fact)]
    warnings += filter(None, [history_warning(call.store, fact)])

    def show() -> None:
        say(f"Erased {fact.name} from the store and from local state.")
        for warning in warnings:
            warn(warning)

    call.reply({"forgotten": fact.name, "path": fact.path, "purged": True, "warnings": warnings}, show)


def _in_editor(call: Call, fact: Memory) -> Memory:
    if not call.interactive and not (os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        raise UsageError("There is no terminal for an editor. Say what to change, such as --text or --type.")
    original = call.store.read(fact.path)
    content = click.edit(original.replace("\r\n", "\n"), extension=".md", require_save=False)
    if content is None or content.rstrip("\n") == original.replace("\r\n", "\n").rstrip("\n"):
        return fact
    try:
        return by_hand.overwrite(call.store, fact, content.replace("\n", newline_of(original)))
    except FinchmemError as error:
        draft = call.store.local("draft.md")
        replace_file(draft, redact(content).encode())
        raise FinchmemError(f"{error.message} Your draft is in {draft}.", error.code) from None
