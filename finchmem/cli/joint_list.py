"""One list and one prompt for the proposals of a sweep of several places."""

import re
from itertools import groupby

import click

from finchmem.cli.command import Call
from finchmem.cli.findings import store_option
from finchmem.cli.output import paged, say, warn
from finchmem.cli.proposals import show_list, show_settled
from finchmem.errors import FinchmemError
from finchmem.operations.joint_list import JointList
from finchmem.operations.sweeping import shown
from finchmem.store.proposal import Proposal

_HINT = "Accept: 1,3-5 or all.  Reject: r 2.  Enter: later."


def settle_jointly(call: Call, waiting: dict[str, list[Proposal]]) -> dict[str, list[Proposal]]:
    """Returns what still waits in each place."""
    joint = JointList([(call.at(store).place, proposals) for store, proposals in waiting.items()])
    with paged(call.interactive):
        for address, entries in groupby(joint.open.values(), lambda entry: entry.place.store.address):
            say()
            say((shown(address, call.cwd), "bold underline"), wrap=False)
            show_list([entry.shown for entry in entries])
    say()
    say((_HINT, "dim"))
    while joint.open:
        typed = click.prompt(">", default="", show_default=False, prompt_suffix=" ").strip().lower()
        if typed in ("", "q", "quit"):
            break
        try:
            _obey(call, joint, "all" if typed in ("y", "yes") else typed)
        except FinchmemError as error:
            warn(error.message)
    left: dict[str, list[Proposal]] = {}
    for entry in joint.open.values():
        left.setdefault(str(entry.place.store.address), []).append(entry.proposal)
    return left


def _obey(call: Call, joint: JointList, typed: str) -> None:
    if not (order := re.fullmatch(r"(r|reject)? *(all|\d[\d, -]*)", typed)):
        say((_HINT, "dim"))
        return
    for place, outcome in joint.settle(order[2], accept=not order[1]):
        show_settled(outcome)
        if outcome.applied:
            undo = f"finchmem undo{store_option(call.at(str(place.store.address)))}"
            say((f"To take that back: {undo}", "dim"), indent=2, wrap=False)
    if joint.open:
        say((f"Still open: {', '.join(map(str, joint.open))}", "dim"))
