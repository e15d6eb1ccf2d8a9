"""Offering the user's own agent as the model. Only an answer typed at this prompt counts as consent."""

import click

from finchmem.cli.command import Call
from finchmem.cli.output import say


def offer_agent(call: Call, preferred: str | None = None, preface: str = "") -> bool:
    """Ask once, on a terminal, where an agent is installed. Returns whether the config changed."""
    from finchmem.model import consent
    from finchmem.model.settings import AGENTS

    if not call.interactive or not (agent := consent.agent_to_offer(preferred)):
        return False
    lead, *details = consent.terms(agent).splitlines()
    if preface:
        say(preface)
    say((lead, "bold"))
    for detail in details:
        say("- ", detail, hang=2)
    agreed = click.confirm(f"Use {AGENTS[agent]} for this?", default=False)
    say((f"Noted under [model] in {consent.record_answer(agent, agreed=agreed)}.", "dim"))
    say()
    return True
