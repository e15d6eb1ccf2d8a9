"""What models have found in earlier sessions, saved or not, so that a statement which recurs is counted and raised."""

from collections.abc import Callable
from dataclasses import replace
from typing import NotRequired, TypedDict

from finchmem.capture.candidate import Candidate
from finchmem.capture.doubts import turns_round
from finchmem.capture.model_facts import Known
from finchmem.store import state
from finchmem.store.formats.naming import name_for
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint
from finchmem.text.words import content_stems

_MOST_KEPT = 2000
_ALIKE = 0.6  # the share of their words by which two statements count as one that recurs


class Sighting(TypedDict):
    name: str
    text: str
    space: str | None
    found_in: NotRequired[str | None]  # the space of the session, also where the statement is general
    sayings: dict[str, int]  # each turn that it was found in, with how often that session said it


class Sightings:
    """Local to this machine. A sighting's key is the fingerprint of its first wording."""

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
