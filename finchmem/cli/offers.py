"""What finchmem offers at a prompt: a guard for a rule that was just saved, and the user's own agent as the model.

Only an answer typed here counts as consent.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from finchmem.cli.command import Call
from finchmem.cli.output import say
from finchmem.errors import FinchmemError, UsageError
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
            if not _ask_guard(call, offer):
                break
        return
    for offer in offers[:_MOST_SHOWN]:
        say(f"To be asked before {offer.before}:")
        say((offer.command, "bold"), indent=2, wrap=False)
    if offers[_MOST_SHOWN:]:
        say(f"{count(len(offers) - _MOST_SHOWN, 'more rule')} could be guarded too.")
    say((LIMITS, "dim"))


def _ask_guard(call: Call, offer: "GuardOffer") -> bool:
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


def offer_agent(call: Call, preferred: str | None = None, preface: str = "") -> bool:
    """Ask once, on a terminal, where an agent is installed. Returns whether the config changed."""
    from finchmem.model import consent

    if not call.interactive or not (agent := consent.agent_to_offer(preferred)):
        return False
    _ask_consent(agent, preface)
    return True


def offer_agent_again(call: Call) -> None:
    """For somebody who said no, or who had no agent then. With a model in use there is nothing to ask."""
    from finchmem.model import consent

    table = call.store.config.model
    if not (hint := consent.how_to_get_one(table)):
        return
    if not (agent := consent.agent_to_offer_again(table)):
        raise FinchmemError(f"There is no agent to offer. {hint}", "bad_model_settings")
    if not call.interactive:
        raise UsageError("--use-model asks a question, so run it in a terminal. Or set [model] in the config.")
    _ask_consent(agent)


def _ask_consent(agent: str, preface: str = "") -> None:
    from finchmem.model import consent
    from finchmem.model.settings import AGENTS

    lead, *details = consent.terms(agent).splitlines()
    say()
    if preface:
        say(preface)
    say((lead, "bold"))
    for detail in details:
        say("- ", detail, hang=2)
    agreed = click.confirm(f"Use {AGENTS[agent]} for this?", default=False)
    say((f"Noted under [model] in {consent.record_answer(agent, agreed=agreed)}.", "dim"))
    say()
