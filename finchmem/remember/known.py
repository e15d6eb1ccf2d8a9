"""What is known before a session is read: the shortlist that a model is shown, and the earlier findings of models."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NotRequired, TypedDict, TypeVar

from finchmem.capture.candidate import Candidate
from finchmem.capture.doubts import turns_round
from finchmem.capture.model_facts import Known
from finchmem.capture.rules.privacy import without_private
from finchmem.compare.neighbours import Shortlist, nearest
from finchmem.store import state
from finchmem.store.formats.naming import name_for
from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.text import markdown
from finchmem.text.plain import fingerprint
from finchmem.text.words import content_stems

T = TypeVar("T")
_PER_MESSAGE = 4
_PER_KIND = 20
_SHORTEST_RULE = 15  # characters
_MOST_KEPT = 2000
_ALIKE = 0.6  # the share of their words by which two statements count as one that recurs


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


class Sighting(TypedDict):
    name: str
    text: str
    space: str | None
    found_in: NotRequired[str | None]  # the space of the session, also where the statement is general
    sayings: dict[str, int]  # each turn that it was found in, with how often that session said it


class Sightings:
    """What models have found, saved or not, so that a statement which recurs is counted and raised.

    Local to this machine. A sighting's key is the fingerprint of its first wording.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._seen: dict[str, Sighting] = state.SIGHTINGS.read(store)
        self._changed: dict[str, Sighting] = {}

    def known(self, space: str | None, is_closed: Callable[[str | None], bool]) -> list[Known]:
        """Those that bear on a project, the latest first. None comes from a project that has turned private."""
        shown = (seen for seen in self._within(space).values() if not is_closed(seen.get("found_in")))
        return [Known(seen["name"], seen["text"]) for seen in shown]

    def key_of(self, name: str, space: str | None) -> str | None:
        return next((key for key, seen in self._within(space).items() if seen["name"] == name), None) if name else None

    def count(self, candidate: Candidate, saying: str, space: str | None) -> Candidate:
        """The candidate with how often it was said, and with the `key` of an earlier wording that it repeats."""
        key = self.key_of(candidate.repeats, space)
        if not key or candidate.doubts or turns_round(candidate.text, self._seen[key]["text"]):
            key = fingerprint(candidate.text)
        home = None if candidate.scope == "general" else space
        seen = self._seen.pop(key, None) or Sighting(
            name=self._free_name(candidate), text=candidate.text, space=home, found_in=space, sayings={}
        )
        if seen["space"] not in (None, space):  # the same words in another project: they count anew
            seen = Sighting(name=seen["name"], text=seen["text"], space=home, found_in=space, sayings={})
        seen["sayings"][saying] = max(candidate.times, seen["sayings"].get(saying, 0))
        self._seen[key] = seen
        if candidate.question != "sensitive":  # it would be sent with every later session
            self._changed[key] = seen
        return replace(candidate, times=sum(seen["sayings"].values()), key=key)

    def recurs(self, candidate: Candidate, saying: str, space: str | None) -> bool:
        """Whether it was said again. Likeness is enough here, since it only brings a statement into the list."""
        stems = content_stems(candidate.text)
        others = (seen["text"] for seen in self._within(space).values() if seen["sayings"].keys() - {saying})
        alike = (len(stems & other) > _ALIKE * len(stems | other) for other in map(content_stems, others))
        return candidate.times > 1 or any(alike)

    def save(self) -> None:
        if self._changed:
            earlier = state.SIGHTINGS.read(self._store).items()  # another process may have added some
            kept = [*(item for item in earlier if item[0] not in self._changed), *self._changed.items()]
            state.SIGHTINGS.write(self._store, dict(kept[-_MOST_KEPT:]))

    def _within(self, space: str | None) -> dict[str, Sighting]:
        return {key: seen for key, seen in reversed(self._seen.items()) if seen["space"] in (None, space)}

    def _free_name(self, candidate: Candidate) -> str:
        name = name_for(candidate.text)
        is_taken = any(seen["name"] == name for seen in self._seen.values())
        return f"{name}-{fingerprint(candidate.text)[:4]}" if is_taken else name
