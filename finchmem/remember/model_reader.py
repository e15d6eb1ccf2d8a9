"""Having a model read sessions. Each reply is kept, so a turn is paid for once, whoever asks and however often."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from finchmem.capture.model_facts import Known, facts_in, facts_prompt, handover_in
from finchmem.capture.view import Message, newest_unread, render
from finchmem.errors import StoreError
from finchmem.model.exchange import Json
from finchmem.model.run import Run
from finchmem.model.settings import AGENTS, ModelSettings
from finchmem.store import state
from finchmem.store.files import locked
from finchmem.store.store import Store
from finchmem.text.plain import count
from finchmem.text.words import estimate_tokens

_SHORTLIST_TOKENS = 1500
_SHORTLIST_SHARE = 4  # and at most a quarter of what a call can carry

Shortlister = Callable[[Sequence[str]], list[Known]]  # what is known that bears on these messages


class Reading(NamedTuple):
    """One reply. It is `whole` where every message that it was made from is in the session at hand."""

    facts: list[Json]
    handover: dict[str, str]
    known: str  # the shortlist's entries that its facts name
    whole: bool


class ModelReader:
    """Reads for one command, under one cap."""

    def __init__(self, store: Store, settings: ModelSettings, *, compaction: bool = False) -> None:
        self.run = Run(settings)
        self.unfinished = 0  # sessions with turns left unread
        self._store, self._compaction = store, compaction
        self._overhead = facts_prompt("", compaction=compaction).tokens

    def estimate(self, views: Iterable[Sequence[Message]]) -> str | None:
        """What reading these will cost, as a sentence. None where nothing is left to read."""
        read, sizes = set(self._calls_by_turn()), []
        for view in views:
            sizes.append(sum(estimate_tokens(message.text) for message in view if message.key not in read))
            read.update(message.key for message in view)
        if not any(sizes):
            return None
        room, settings = self._room(), self.run.settings
        calls = sum(-(-size // room[0]) for size in sizes)
        tokens = sum(sizes) + calls * (self._overhead + room[1] // 2)
        ending = f" It stops at {self.run.result.cap:,}; run it again to go on." if tokens > self.run.result.cap else ""
        return (
            f"Reading {count(sum(map(bool, sizes)), 'session')} with {AGENTS.get(settings.agent, 'the model')}: "
            f"about {round(tokens, -2):,} tokens in {count(calls, 'call')}.{ending}"
        )

    def read(self, view: Sequence[Message], shortlist: Shortlister) -> list[Reading]:
        """The replies that cover a session, oldest turns first. Only what has none yet is sent."""
        if view and not self.run.stopped:
            try:  # a hook and a command may read one session at once; a resumed one opens as its parent does
                with locked(state.READINGS.prepared(self._store, f"{view[0].key[0]}.lock")):
                    self._send_unread(view, shortlist)
            except StoreError:
                self.run.warn("Another finchmem is still having this session read. Run this again when it ends.")
        calls, keys = self._calls_by_turn(), {message.key for message in view}
        self.unfinished += not keys <= calls.keys()
        names = dict.fromkeys(calls[message.key] for message in view if message.key in calls)
        kept = (state.READINGS.read(self._store, f"{name}.json") for name in names)  # a purge may have erased one
        return [Reading(one["facts"], one["handover"], one["known"], keys >= set(one["turns"])) for one in kept if one]

    def has_read(self, view: Sequence[Message]) -> bool:
        return {message.key for message in view} <= self._calls_by_turn().keys()

    def _room(self) -> tuple[int, int]:
        """The tokens of conversation, and of shortlist, that one call can carry."""
        size = self.run.chunk_size(self._overhead)
        shortlist = min(_SHORTLIST_TOKENS, size // _SHORTLIST_SHARE)
        return size - shortlist, shortlist

    def _send_unread(self, view: Sequence[Message], shortlist: Shortlister) -> None:
        done = set(self._calls_by_turn())
        while not self.run.stopped and (places := newest_unread(view, done, self._room()[0])):
            known = shortlist([view[place].text for place in places])
            answer = self.run.ask(
                facts_prompt(render(view, places), known, self._room()[1], compaction=self._compaction)
            )
            keys = [view[place].key for place in places]
            if answer and isinstance(answer.get("facts"), list):
                self._keep(keys, answer, known)
            elif answer:
                self.run.warn("The model's reply has no list of facts. The offline rules are used instead.")
            if not self.run.too_long:
                done.update(keys)

    def _keep(self, keys: list[str], answer: Json, known: list[Known]) -> None:
        facts = facts_in(answer)
        named = {str(fact.get(key)) for fact in facts for key in ("repeats", "replaces")}
        texts = "\n".join(entry.text for entry in known if entry.name in named)
        reading = {"turns": keys, "facts": facts, "handover": handover_in(answer), "known": texts}
        state.READINGS.write(self._store, reading, f"{keys[0]}.json")
        with state.READ_TURNS.prepared(self._store).open("a", encoding="ascii") as file:
            file.write(f"\n{' '.join(keys)}")

    def _calls_by_turn(self) -> dict[str, str]:
        """Each message that was read, with the name of its reply. A line holds one call's messages."""
        file = state.READ_TURNS.path(self._store)
        lines = file.read_text(encoding="ascii", errors="ignore").splitlines() if file.exists() else []
        return {key: keys[0] for keys in map(str.split, lines) for key in keys if key.isalnum()}
