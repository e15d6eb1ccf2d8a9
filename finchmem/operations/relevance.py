"""Everything that recent sessions were told, beside the memory as it is now and the user's word on its relevance."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from finchmem.operations.place import Place
from finchmem.operations.served import BY_RELEVANCE, ServedSession, Told, mark_irrelevant, memory_told, served_sessions
from finchmem.recall.feedback import Feedback
from finchmem.store.memory import Memory


class Telling(NamedTuple):
    session: ServedSession
    told: Told
    memory: Memory | None  # None if it is no longer stored there
    turned_down: int  # how often the user said that it was not relevant at such a moment


def tellings(place: Place) -> list[Telling]:
    """The latest first. In each session, what was chosen for a prompt or an action leads."""
    found, feedback = [], Feedback(place.store)
    memories: dict[tuple[str, str], Memory | None] = {}
    with place.with_team() as both:
        for session in served_sessions(place):
            for told in sorted(dict.fromkeys(session.told[::-1]), key=lambda told: told.event not in BY_RELEVANCE):
                if (told.path, told.name) not in memories:
                    memories[told.path, told.name] = memory_told(both, told)
                memory, reason = memories[told.path, told.name], None if told.event == "prompt" else told.reason
                times = feedback.times(memory, reason) if memory and told.event in BY_RELEVANCE else 0
                found.append(Telling(session, told, memory, times))
    return found


def mark(place: Place, chosen: Sequence[Telling], *, relevant: bool) -> Callable[[Place], None]:
    """Returns what takes it back. Of several, those that were not chosen for their match are passed over."""
    earlier = Feedback(place.store)
    fit = [each for each in chosen if each.memory and each.told.event in BY_RELEVANCE] or chosen
    for each in fit:
        mark_irrelevant(place, each.told, undo=relevant)

    def take_back(place: Place) -> None:
        with place.store.lock():
            feedback = Feedback(place.store)
            for memory in filter(None, (each.memory for each in fit)):
                feedback.put_back(memory, earlier)

    return take_back
