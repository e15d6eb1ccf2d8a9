"""Offering a guard for a new rule, and saying what a guard will stop."""

from collections.abc import Mapping, Sequence
from typing import Any

from finchmem.store.memory import Memory
from finchmem.store.proposal import Proposal
from finchmem.text.cue_reading import cues_of
from finchmem.text.cues import ANY, COMMAND, PATH, Cue
from finchmem.text.negation import is_negated

LIMITS = "A guard only asks. It allows nothing, and it is not a security boundary."
_MOST_SHOWN = 4


def guard_offers(saved: Sequence[Proposal]) -> list[tuple[str, str]]:
    """The name of each new rule that forbids a command or a path, with what a guard would ask before."""
    rules = [new for new in saved if new.action == "add" and is_negated(new.text) and not new.meta.get("guard")]
    forbidden = [
        (rule.name, [cue for cue in _cues(rule.text, "", rule.type, rule.meta) if cue.forbids]) for rule in rules
    ]
    return [(name, _described(cues)) for name, cues in forbidden if cues]


def guard_notes(facts: Sequence[Memory]) -> list[str]:
    notes = [
        f"{fact.name} now asks before {_described(cues)}."
        if (cues := _cues(fact.text, fact.description, fact.type, fact.meta))
        else f"{fact.name} names no command or path, so it guards nothing yet. Give it --command or --path."
        for fact in facts
    ]
    return [*notes, LIMITS]


def _cues(text: str, description: str, type: str, meta: Mapping[str, Any]) -> list[Cue]:
    return [cue for cue in cues_of(text, description, type, meta) if cue.kind in (COMMAND, PATH)]


def _described(cues: Sequence[Cue]) -> str:
    def one(cue: Cue) -> str:
        if cue.kind == PATH:
            return f"a change to `{cue.shown}`"
        return f"any command with `{cue.shown[2:]}`" if cue.shown.startswith(f"{ANY} ") else f"`{cue.shown}`"

    more = f" and {len(cues) - _MOST_SHOWN} more" if len(cues) > _MOST_SHOWN else ""
    return " or ".join(map(one, cues[:_MOST_SHOWN])) + more
