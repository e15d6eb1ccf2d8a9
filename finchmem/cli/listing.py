"""The `list` and `show` commands."""

import itertools

import click

from finchmem.cli.command import Call, at_most_one, command, complete_name
from finchmem.cli.output import print_plain, say, width
from finchmem.operations import facts as operations
from finchmem.store.memory import Memory
from finchmem.store.types import TYPES
from finchmem.text.plain import count, one_line, shorten

_MOST_ON_SCREEN = 500


@command("list")
@click.option("--type", "fact_type", type=click.Choice(TYPES), metavar="TYPE", help=f"One of {', '.join(TYPES)}.")
@click.option("--space", metavar="NAME", help="Only this project's facts.")
@click.option("--general", is_flag=True, help="Only the facts that hold everywhere.")
@click.option("--tag", help="Only the facts with this tag.")
@click.option("--all", "retired", is_flag=True, help="Retired facts too. With --json, a complete export.")
def list_command(
    call: Call, fact_type: str | None, space: str | None, general: bool, tag: str | None, retired: bool
) -> None:
    """List the facts."""
    at_most_one(space=space, general=general)
    facts = operations.list_facts(call.place, type=fact_type, space=space, general=general, tag=tag, retired=retired)
    call.reply(operations.facts_as_json(call.place, facts) if call.as_json else {}, lambda: _show_list(call, facts))


@command("show")
@click.argument("name", shell_complete=complete_name)
def show(call: Call, name: str) -> None:
    """Print a fact's file, with its history."""
    shown = operations.show(call.place, name)
    fact, content, linked_from = shown

    def show_file() -> None:
        say((fact.path, "bold"), ("" if fact.status == "active" else f"  {fact.status}", "red"), wrap=False)
        print_plain(content.rstrip())
        if linked_from:
            say((f"\nLinked from: {', '.join(linked_from)}", "dim"))

    call.reply(shown.to_json(), show_file)


def _show_list(call: Call, facts: list[Memory]) -> None:
    if not facts:
        say('No facts here. Add one with `finchmem remember "TEXT"`.')
    elif call.interactive and len(facts) <= _MOST_ON_SCREEN:
        _show_grouped(facts)
    else:  # one whole line each, for grep and cut
        rows = (
            [fact.name, fact.type, fact.space or "general", fact.status, one_line(fact.description)] for fact in facts
        )
        print_plain("\n".join("\t".join(row) for row in rows))


def _show_grouped(facts: list[Memory]) -> None:
    ordered = sorted(facts, key=lambda fact: (fact.space or "", fact.type, fact.name))
    for space, group in itertools.groupby(ordered, lambda fact: fact.space):
        say((space or "general", "bold underline"))
        for fact in group:
            status = "" if fact.status == "active" else f"  {fact.status}"
            say((f"{fact.type:<11}", "cyan"), (fact.name, "bold"), (status, "red"), indent=2, hang=13)
            say((shorten(fact.description, width() - 13), "dim"), indent=13)
    say(count(len(facts), "fact"))
