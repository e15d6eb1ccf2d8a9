"""The options of `sweep` that have an agent check memories."""

from collections.abc import Sequence
from typing import Any

from finchmem.cli.command import Call, read_input
from finchmem.cli.consent import offer_agent
from finchmem.cli.output import print_json, say, warn
from finchmem.operations import verifying
from finchmem.operations.place import Place
from finchmem.text.plain import count

_TERMS = (
    "--verify sends the memories to check to your agent, which may read this repository's files and send them to its "
    "provider. It can change nothing. A yes below also turns on the reading of sessions:"
)


def print_questions(places: Sequence[Place], most: int) -> None:
    print_json(verifying.questions(places, most))


def verify(call: Call, places: Sequence[Place], most: int | None, verdicts: str | None) -> dict[str, Any]:
    """Ask the agent about `most` passages, or take its answer from a file. Returns the summary as JSON."""
    if verdicts:
        done = verifying.take_verdicts(places, read_input(verdicts))
    else:
        offer_agent(call, preface=_TERMS)
        done = verifying.verify(places, most or 0, verifying.agent_settings())
    if not call.as_json:
        for warning in done.warnings:
            warn(warning)
        found = ", ".join(f"{number:,} {verdict}" for verdict, number in done.verdicts.most_common())
        checked = (
            f"The agent checked {count(done.verdicts.total(), 'statement')}: {found}."
            if found
            else "Nothing was verified."
        )
        say(checked, f" {count(done.left, 'passage')} left for later." if done.left else "")
        say((done.cost, "dim"))
    return done.to_json()
