"""The shortlist that a model is shown with a session: what is already known that bears on it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest
from typing import TypeVar

from finchmem.capture.model_facts import Known
from finchmem.capture.rules.privacy import without_private
from finchmem.compare.neighbours import Shortlist, nearest
from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.text import markdown

T = TypeVar("T")
_PER_MESSAGE = 4
_PER_KIND = 20
_SHORTEST_RULE = 15  # characters


def shortlist(
    store: Store, space: str | None, rules: Sequence[Known], sighted: Sequence[Known], messages: Sequence[str]
) -> list[Known]:
    """Stored facts, the repository's rules and earlier findings in turn, each kind's nearest first."""
    found = _in_turn(nearest(store, message, [space], _PER_MESSAGE) for message in messages)
    stored = list(dict.fromkeys(Known(fact.name, fact.text) for fact in found if fact.kind == "fact"))
    # What was saved is the store's to offer, and what was forgotten is not offered at all.
    unsaved = (entry for entry in _ranked(sighted, messages) if not store.cache.named(entry.name))
    kinds = stored, _ranked(rules, messages), list(unsaved)
    return _in_turn(kind[:_PER_KIND] for kind in kinds)


def rules_in(instructions: Mapping[str, str]) -> list[Known]:
    """The list items and paragraphs of instruction files, each named `FILE:LINE`."""
    rules: list[Known] = []
    for name, text in instructions.items():
        for line in markdown.read(without_private(text)):
            if line.kind == "text" and line.continues and rules:
                rules[-1] = rules[-1]._replace(text=f"{rules[-1].text} {line.content}")
            elif line.kind in ("item", "text"):
                rules.append(Known(f"{name}:{line.number}", line.content))
    return list({rule.text: rule for rule in reversed(rules) if len(rule.text) >= _SHORTEST_RULE}.values())[::-1]


def rules_of_team(both: Store | None) -> list[Known]:
    """The team's facts, each named by its file. Like an instruction file's rules, a session cannot change them."""
    return [Known(fact.path, without_private(fact.text)) for fact in facts_of_team(both)]


def facts_of_team(both: Store | None) -> list[Memory]:
    return [fact for fact in both.cache.team_facts() if fact.status == "active"] if both else []


def _ranked(entries: Sequence[Known], messages: Sequence[str]) -> list[Known]:
    """Those that share words with the messages, and then a few others, as a repeat may share none."""
    index = Shortlist()
    for number, entry in enumerate(entries):
        index.add(number, entry.text)
    near = _in_turn(index.nearest(message, _PER_MESSAGE) for message in messages)
    return list(dict.fromkeys([*(entries[number] for number in near), *entries[:_PER_KIND]]))


def _in_turn(lists: Iterable[Sequence[T]]) -> list[T]:
    return [item for item in chain.from_iterable(zip_longest(*lists)) if item is not None]
