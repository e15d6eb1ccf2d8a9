"""The commands on stored facts: `list`, `show`, `edit`, `forget` and `restore`."""

import itertools
import os
from collections.abc import Container, Iterator, Sequence
from typing import Any

import click

from finchmem.cli.command import Call, command, complete_name, fact_options, filter_options
from finchmem.cli.output import Part, cell_width, paged, print_plain, print_rows, say, screen_size, warn
from finchmem.errors import FinchmemError, UsageError
from finchmem.operations import facts as operations
from finchmem.remember.filters import Filter
from finchmem.store.memory import Memory
from finchmem.text.plain import count, newline_of, one_line, shorten

_MOST_NAMED = 10


@command("list")
@filter_options
@click.option("--all", "retired", is_flag=True, help="Retired facts too. With --json, `import` can read it.")
def list_command(call: Call, retired: bool, **filters: Any) -> None:
    """List the facts."""
    wanted = Filter(**filters)
    facts = operations.list_facts(call.place, wanted, retired=retired)

    def show_list() -> None:
        rivals, warnings = operations.team_notes(call.place)
        for warning in warnings:
            warn(warning, wrap=False)
        if facts:
            _show_facts(call, facts, rivals)
        elif wanted.narrows:
            say("No fact passes those filters.")
        else:
            say('No facts here. Add one with `finchmem remember "TEXT"`.')

    call.reply_at_length(lambda: operations.facts_as_json(call.place, facts), show_list)


@command("show")
@click.argument("name", shell_complete=complete_name)
def show(call: Call, name: str) -> None:
    """Print a fact's file, with its history."""
    shown = operations.show(call.place, name)
    fact, content, linked_from = shown

    def show_file() -> None:
        say((fact.path, "bold"), ("" if fact.status == "active" else f"  {_state(fact)}", "red"), wrap=False)
        print_plain(content.rstrip())
        if linked_from:
            say((f"\nLinked from: {', '.join(linked_from)}", "dim"))

    call.reply_at_length(shown.to_json, show_file)


@command("edit")
@click.argument("names", metavar="NAME...", nargs=-1, required=True, shell_complete=complete_name)
@click.option("--text", help="The new statement. The old one moves to the fact's history.")
@click.option("--name", help="Rename it, with its file, its page line and the links to it.")
@click.option("--add-tag", "add_tags", multiple=True, metavar="TAG", help="Add a tag; --tag replaces them all.")
@click.option("--remove-tag", "remove_tags", multiple=True, metavar="TAG", help="Take a tag away.")
@click.option("--pin/--unpin", "pinned", default=None, help="Whether every session is told it at its start.")
@click.option("--guard/--no-guard", default=None, help="Whether the agent asks you before an action that it is about.")
@fact_options
@click.option("--yes", "-y", is_flag=True, help="Do not ask before changing several facts.")
def edit(call: Call, names: tuple[str, ...], space: str | None, general: bool, yes: bool, **fields: Any) -> None:
    """Change facts. With no option, open one's file in your editor."""
    facts = operations.each_named(call.place, names)
    if space or general or any(value not in (None, ()) for value in fields.values()):
        if facts[1:] and call.interactive and not yes:
            _confirm(call, facts, f"Change these {len(facts):,}?")
        edited = operations.edit(call.place, facts, fields, space=space, general=general)
    elif facts[1:]:
        raise UsageError("An editor takes one fact. Name one, or say what to change, such as --type.")
    else:
        edited = _in_editor(call, facts[0])
    call.reply(edited.to_json(), lambda: _show_edited(edited))


@command("forget")
@click.argument("words", metavar="[NAME...|QUERY]", nargs=-1, shell_complete=complete_name)
@filter_options
@click.option("--reason", help="Why; it is kept with the retired fact.")
@click.option("--purge", is_flag=True, help="Erase the text for good, from local state too.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before forgetting what a query or a filter finds.")
@click.option("--dry-run", is_flag=True, help="Show what would go, and change nothing.")
def forget(
    call: Call, words: tuple[str, ...], reason: str | None, purge: bool, yes: bool, dry_run: bool, **filters: Any
) -> None:
    """Retire facts to the archive. `finchmem restore` brings them back."""
    facts, named = operations.to_forget(call.place, words, Filter(**filters), purge=purge)
    if dry_run:
        data = operations.Forgotten(facts, purged=False, warnings=[]).to_json() | {"forgotten": None}
        call.reply_at_length(lambda: data, lambda: _show_facts(call, facts))
        return
    if not yes and (not named or (call.interactive and (purge or facts[1:]))):
        them = f"these {len(facts):,}" if facts[1:] else "it"
        _confirm(call, facts, f"Erase {them} for good?" if purge else f"Forget {them}?")
    forgotten = operations.forget(call.place, facts, reason, purge=purge)

    def show_forgotten() -> None:
        if purge:
            say(f"Erased {_names(facts)} from the store and from local state.")
        else:
            back = "`finchmem undo` brings them all back" if facts[1:] else "`finchmem restore` brings it back"
            say(f"{'Muted' if all(fact.of_team for fact in facts) else 'Retired'} {_names(facts)}. {back}.")
        for warning in forgotten.warnings:
            warn(warning)

    call.reply(forgotten.to_json(), show_forgotten)


@command("restore")
@click.argument("names", metavar="NAME...", nargs=-1, required=True, shell_complete=complete_name)
def restore(call: Call, names: tuple[str, ...]) -> None:
    """Bring retired facts back."""
    facts = operations.restore(call.place, names)
    where = "" if facts[1:] or facts[0].of_team else f" to {facts[0].path}"
    call.reply(operations.names_as_json("restored", facts), lambda: say(f"Restored {_names(facts)}{where}."))


def _show_facts(call: Call, facts: Sequence[Memory], contradicted: Container[str] = ()) -> None:
    if call.interactive:
        print_rows(_grouped(facts, contradicted))
        say(count(len(facts), "fact"))
    else:  # one whole line each, for grep and cut
        rows = (
            [fact.name, fact.type, _scope(fact), _state(fact, contradicted), one_line(fact.description)]
            for fact in facts
        )
        print_plain("\n".join("\t".join(row) for row in rows))


def _scope(fact: Memory) -> str:
    return "team" if fact.of_team else fact.space or "general"


def _state(fact: Memory, contradicted: Container[str] = ()) -> str:
    return "muted" if fact.meta.get("_muted") else "disputed" if fact.path in contradicted else fact.status


def _grouped(facts: Sequence[Memory], contradicted: Container[str] = ()) -> Iterator[list[Part]]:
    """A fact's words lead, since they are what is read. Its name follows, on a line of its own if it must."""
    columns = screen_size().columns
    ordered = sorted(facts, key=lambda fact: (fact.of_team, fact.space or "", fact.type, fact.name))
    for (space, kind), group in itertools.groupby(ordered, lambda fact: (_scope(fact), fact.type)):
        listed = list(group)
        yield [(space, "bold underline"), (f"  {kind}", "cyan"), (f"  {len(listed):,}", "dim")]
        for fact in listed:
            state = _state(fact, contradicted)
            marks = [state] * (state != "active") + [m for m in ("pinned", "guard") if fact.is_on(m)]
            marked, words = "".join(f"[{mark}] " for mark in marks), one_line(fact.description)
            row: list[Part] = ["  ", (marked, "yellow"), words]
            if cell_width(f"  {marked}{words}  {fact.name}") >= columns:
                yield row
                row = ["    "]
            yield [*row, (f"  {fact.name}", "dim")]


def _names(facts: Sequence[Memory]) -> str:
    return ", ".join(fact.name for fact in facts) if len(facts) <= _MOST_NAMED else count(len(facts), "fact")


def _confirm(call: Call, facts: Sequence[Memory], question: str) -> None:
    first = facts[0]
    if not call.interactive:
        message = f"That matches {first.name}: {shorten(first.text, 120)!r}. Name it, or add --yes, to forget it."
        if facts[1:]:
            message = f"That matches {_names(facts)}. --dry-run lists them, and --yes forgets them."
        raise FinchmemError(message, "needs_confirmation")
    with paged(on_terminal=True):
        if facts[1:]:
            print_rows(_grouped(facts))
        else:
            say((first.name, "bold"), f"  {shorten(first.text, 400)}")
    click.confirm(question, abort=True)


def _show_edited(edited: operations.Edited) -> None:
    for was, now in zip(edited.before, edited.facts, strict=False):
        if was.name != now.name:
            say(f"Renamed {was.name} to {now.name}, in {now.path}.")
        else:
            say(f"{'Updated' if now.digest != was.digest else 'No change to'} {now.path}.")
    for warning in edited.warnings:
        warn(warning)


def _in_editor(call: Call, fact: Memory) -> operations.Edited:
    if not call.interactive and not (os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        raise UsageError("There is no terminal for an editor. Say what to change, such as --text or --type.")
    original = operations.file_of(call.place, fact)
    content = click.edit(original.replace("\r\n", "\n"), extension=".md", require_save=False)
    if content is None or content.rstrip("\n") == original.replace("\r\n", "\n").rstrip("\n"):
        return operations.Edited([fact], [fact])
    return operations.overwrite(call.place, fact, content.replace("\n", newline_of(original)))
