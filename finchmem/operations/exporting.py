"""`export`: shared facts, written into an agent's rule file."""

import os
from collections.abc import Sequence
from pathlib import Path

from finchmem.checkout import repository_root
from finchmem.errors import ChangedError, InputError, NotFoundError
from finchmem.exporting.planning import Plan, plan_export
from finchmem.operations.place import Place
from finchmem.recall.serving import objection
from finchmem.remember.lookup import fact_named
from finchmem.remember.sharing import all_said, check_not_private
from finchmem.store.host_files import write_all
from finchmem.store.memory import TEAM_PREFIX, Memory
from finchmem.store.team import joined, open_team, team_facts, team_problems
from finchmem.text.plain import count


def plan(place: Place, file: Path, names: Sequence[str] = ()) -> Plan:
    """What exporting the named facts, or else the team's, would change. Nothing is written."""
    path = Path(os.path.abspath(place.folder / file))
    checkout = repository_root(place.folder)
    facts = _named(place, names) if names else _shared(place)
    for fact in facts if names else ():
        check_not_private(fact.name, all_said(fact.body, fact.meta))
    ended = {fact.path: reason for fact in facts if (reason := objection(fact, place.store.today))}
    planned = plan_export(path, [fact for fact in facts if fact.path not in ended], checkout)
    planned.warnings += [f"Left out {fact.name}, which is {ended[fact.path]}." for fact in facts if fact.path in ended]
    if not facts and not planned.edits:
        raise NotFoundError("This repository has no team facts. Run `finchmem share NAME`, or name facts to export.")
    if own := [fact.name for fact in facts if not fact.path.startswith(TEAM_PREFIX) and fact.name in planned.facts]:
        planned.warnings.append(
            f"It holds {count(len(own), 'personal fact')}, which anyone with the file can read: {', '.join(own)}."
        )
    return planned


def refuse_edits(planned: Plan) -> None:
    """A block that somebody edited by hand is not overwritten unasked."""
    for file in planned.by_hand:
        raise ChangedError(
            f"The finchmem block in {file.name} was edited by hand, so nothing was written. "
            f"`finchmem import {os.path.relpath(file)}` proposes the edit; `export --force` then overwrites it."
        )


def write(planned: Plan) -> None:
    write_all(planned.edits)


def _named(place: Place, names: Sequence[str]) -> list[Memory]:
    with place.with_team() as both:
        return list({(fact := fact_named(both.store, name)).path: fact for name in names}.values())


def _shared(place: Place) -> list[Memory]:
    """What the user muted is included, so that every colleague's export is the same."""
    if not (team := open_team(place.store, place.folder)):
        return []
    with team, joined(place.store, place.folder) as both:
        for problem in team_problems(both):  # its fact would silently leave the file
            raise InputError(f"{problem} Mend it; nothing was written.", "bad_export")
        return team_facts(team)
