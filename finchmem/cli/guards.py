"""Offering a guard for a rule that was just saved."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from finchmem.cli.command import Call
from finchmem.cli.output import say
from finchmem.text.plain import count

if TYPE_CHECKING:
    from finchmem.remember.guards import GuardOffer

_MOST_ASKED = 3  # after a bulk approval, a row of questions would only be clicked away
_MOST_SHOWN = 8


def offer_guards(call: Call, offers: "Sequence[GuardOffer]", *, ask: bool = True) -> None:
    """A question on a terminal, and elsewhere the command that says yes."""
    if not offers:
        return
    from finchmem.remember.guards import LIMITS

    if ask and call.interactive and len(offers) <= _MOST_ASKED:
        for offer in offers:
            say()
            say((offer.name, "bold"), f" can be a guard: your agent would have to ask you before {offer.before}.")
            if offer is offers[0]:
                say((LIMITS, "dim"))
            if not _ask(call, offer):
                break
        return
    for offer in offers[:_MOST_SHOWN]:
        say(f"To be asked before {offer.before}:")
        say((offer.command, "bold"), indent=2, wrap=False)
    if offers[_MOST_SHOWN:]:
        say(f"{count(len(offers) - _MOST_SHOWN, 'more rule')} could be guarded too.")
    say((LIMITS, "dim"))


def _ask(call: Call, offer: "GuardOffer") -> bool:
    """False if the user broke off. That is no failure, since the rule is saved."""
    from finchmem.operations import facts

    try:
        agreed = click.confirm("Make it a guard?", default=False)
    except click.Abort:
        say()
        return False
    if agreed:
        facts.edit(call.place, [facts.named(call.place, offer.path)], {"guard": True})
        say(("✓ ", "green"), "Guarded. `finchmem edit --no-guard` with its name takes that back.", hang=2)
    return True
