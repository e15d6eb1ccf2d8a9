"""Offering the user's own agent as the model. Only an answer typed at this prompt counts as consent."""

import click

from finchmem.cli.command import Call
from finchmem.cli.output import say
from finchmem.errors import FinchmemError, UsageError


def offer_agent(call: Call, preferred: str | None = None, preface: str = "") -> bool:
    """Ask once, on a terminal, where an agent is installed. Returns whether the config changed."""
    from finchmem.model import consent

    if not call.interactive or not (agent := consent.agent_to_offer(preferred)):
        return False
    _ask(agent, preface)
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
    _ask(agent)


def _ask(agent: str, preface: str = "") -> None:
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
