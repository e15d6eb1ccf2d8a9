"""Offering a guard for a new rule, and saying what a guard will stop."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from finchmem.store.memory import Memory
from finchmem.store.proposal import Proposal
from finchmem.text.cues import ANY, COMMAND, PATH, Cue
from finchmem.text.negation import is_negated

LIMITS = "A guard only asks. It allows nothing, and it is not a security boundary."
_MOST_SHOWN = 4


class GuardOffer(NamedTuple):
    name: str
    path: str
    before: str  # what a guard would ask before, in words

    @property
    def command(self) -> str:
        return f"finchmem edit {shlex.quote(self.name)} --guard"

    def to_json(self) -> dict[str, str]:
        return {"name": self.name, "before": self.before, "command": self.command}


def guard_offer(rule: Proposal) -> GuardOffer | None:
    """For a new rule of the user's own store that forbids a command or a path."""
    if rule.action != "add" or not is_negated(rule.text) or rule.meta.get("guard"):
        return None
    forbidden = [cue for cue in _cues(rule.text, "", rule.type, rule.meta) if cue.forbids]
    return GuardOffer(rule.name, rule.path or rule.name, _described(forbidden)) if forbidden else None


def guard_notes(facts: Sequence[Memory]) -> list[str]:
    notes = [
        f"{fact.name} now asks before {_described(cues)}."
        if (cues := _cues(fact.text, fact.description, fact.type, fact.meta))
        else f"{fact.name} names no command or path, so it guards nothing yet. Give it --command or --path."
        for fact in facts
    ]
    return [*notes, LIMITS]


def _cues(text: str, description: str, type: str, meta: Mapping[str, Any]) -> list[Cue]:
    from finchmem.text.cue_reading import cues_of

    return [cue for cue in cues_of(text, description, type, meta) if cue.kind in (COMMAND, PATH)]


def _described(cues: Sequence[Cue]) -> str:
    def one(cue: Cue) -> str:
        if cue.kind == PATH:
            return f"a change to `{cue.shown}`"
        return f"any command with `{cue.shown[2:]}`" if cue.shown.startswith(f"{ANY} ") else f"`{cue.shown}`"

    more = f" and {len(cues) - _MOST_SHOWN} more" if len(cues) > _MOST_SHOWN else ""
    return " or ".join(map(one, cues[:_MOST_SHOWN])) + more
