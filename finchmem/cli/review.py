"""The `review` command."""

import click

from finchmem.cli.command import Call, command
from finchmem.cli.output import say, warn
from finchmem.cli.proposals import settle_or_leave, show_list, show_settled, show_waiting
from finchmem.operations import inbox
from finchmem.remember.outcome import Outcome

Numbered = tuple[tuple[int, str], ...]


@command("review")
@click.option("--accept", multiple=True, metavar="NUMBERS", help="Such as 1,3-5; all takes the safe ones last shown.")
@click.option("--reject", multiple=True, metavar="NUMBERS", help="These are never proposed again.")
@click.option("--answer", "answers", type=(int, str), multiple=True, metavar="N ANSWER", help="Answer a question.")
@click.option("--edit", "edits", type=(int, str), multiple=True, metavar="N TEXT", help="Accept with other wording.")
def review_command(
    call: Call, accept: tuple[str, ...], reject: tuple[str, ...], answers: Numbered, edits: Numbered
) -> None:
    """Show the proposals that wait, and settle them by number."""
    if accept or reject or answers or edits:
        outcome = inbox.settle(call.place, ",".join(accept), ",".join(reject), dict(answers), dict(edits))
        call.reply(outcome.to_json(), lambda: _show_result(outcome))
    else:
        outcome = inbox.waiting(call.place)
        call.reply(outcome.to_json(), lambda: _show_inbox(call, outcome))


def _show_result(outcome: Outcome) -> None:
    show_settled(outcome)
    for warning in outcome.warnings:
        warn(warning)
    waiting = [proposal for proposal in outcome.proposals if proposal.n not in outcome.applied + outcome.rejected]
    if not outcome.applied and not outcome.rejected:
        why = " `all` takes only the safe proposals of the list last shown." if waiting else " The inbox is empty."
        say(f"Nothing was settled.{why}")
    show_waiting(waiting)


def _show_inbox(call: Call, outcome: Outcome) -> None:
    for warning in outcome.warnings:
        warn(warning)
    if not outcome.proposals:
        say("The inbox is empty.")
    show_list(outcome.proposals)
    settle_or_leave(call, outcome.proposals)
