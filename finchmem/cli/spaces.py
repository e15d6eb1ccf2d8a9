"""The `spaces` and `private` commands."""

import click

from finchmem.cli.command import Call, command
from finchmem.cli.output import say
from finchmem.errors import UsageError
from finchmem.operations import spaces as operations
from finchmem.store.spaces import is_reserved
from finchmem.text.plain import count


@command("spaces")
@click.argument("words", nargs=-1, metavar="[link NAME | rename OLD NEW]")
@click.option("--new", is_flag=True, help="With link: begin a space of this name, and leave the facts where they are.")
def spaces(call: Call, words: tuple[str, ...], new: bool) -> None:
    """List the projects, put this checkout in one, or rename one.

    A space is one project's share of the store. `link NAME` says that this folder's project is the one called NAME;
    facts that it had to itself go along. `undo` reverses a link or a rename.
    """
    match words:
        case () if not new:
            overview = operations.spaces(call.place)
            call.reply(overview.to_json(), lambda: _show(overview))
        case ("link", name):
            linked = operations.link(call.place, name, new=new)
            along = f" {count(linked.facts, 'fact')} came along from {linked.was}." if linked.facts else ""
            left = f" What is in {linked.was} stays there." if linked.was and not linked.facts else ""
            call.reply(linked._asdict(), lambda: say(f"This project is now in {linked.space}.{along}{left}"))
        case ("rename", old, name) if not new:
            moved = operations.rename(call.place, old, name)
            told = f"Renamed {moved.was} to {moved.space}, with {count(moved.facts, 'fact')}."
            call.reply(moved._asdict(), lambda: say(told))
        case _:
            raise UsageError("Give `spaces`, `spaces link NAME [--new]` or `spaces rename OLD NEW`.")


def _show(overview: operations.Overview) -> None:
    width = max((len(space.name) for space in overview.spaces), default=0)
    for space in overview.spaces:
        name = f"{'*' if space.current else ' '} {space.name:<{width}}  "
        where = ", ".join([*space.remotes, *space.folders])
        say((name, "bold"), f"{count(space.facts, 'fact'):<10}  ", (where, "dim"), hang=width + 16)
    if not overview.current:
        say("This folder is in no project, so what is saved here is general.")
    elif not any(space.current for space in overview.spaces):
        say(f"This project has no facts yet. Its space will be {overview.current}.")
    for name in filter(is_reserved, (space.name for space in overview.spaces)):
        say(f"The space {name} is a project's. To free the name: finchmem spaces rename {name} NEW")
    for name in overview.suggested:
        say(f"{name} shares a first commit or a remote with this project. If they are one: finchmem spaces link {name}")


@command("private")
@click.option("--off", is_flag=True, help="Learn from new sessions again.")
def private(call: Call, off: bool) -> None:
    """Learn nothing from this project's sessions, until --off.

    It holds on this machine, for every agent and in every worktree. Saved memories are still recalled.
    A session that ran while it was on stays private.
    """
    now = operations.private(call.place, on=not off)
    if not off:
        told = f"Nothing is learned from sessions in {now.folder} until you run `finchmem private --off` there."
    elif now.reason:
        told = f"Still nothing is learned here: {now.reason}."
    else:
        told = f"New sessions in {now.folder} are learned from again."
    call.reply(now._asdict(), lambda: say(told))
