"""The options of `sweep` that have an agent check memories."""

import contextlib
from collections.abc import Sequence
from typing import Any

from finchmem.cli.command import Call, read_input
from finchmem.cli.offers import offer_agent
from finchmem.cli.output import print_json, say, warn
from finchmem.errors import FinchmemError
from finchmem.operations import sweeping, verifying
from finchmem.operations.place import Place
from finchmem.text.plain import count

_TERMS = (
    "--verify sends the memories to check to your agent, which may read this repository's files and send them to its "
    "provider. It can change nothing. A yes below also turns on the reading of sessions:"
)


def places_of(call: Call, here: bool, everywhere: bool) -> list[Place]:
    """One that cannot be opened is passed over here, and named by the sweep that follows."""
    if not here and not everywhere:
        return [call.place]
    places = []
    stores = sweeping.stores_everywhere(call.store_path, call.cwd) if everywhere else sweeping.stores_here(call.cwd)
    for address, folder in stores.items():
        with contextlib.suppress(FinchmemError, OSError):
            places.append(Place(call.at(address).store, folder))
    return places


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
        if done.cost:
            say((done.cost, "dim"))
        say()
    return done.to_json()
