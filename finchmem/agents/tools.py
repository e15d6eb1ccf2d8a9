"""The MCP server's tools. Each is one call of an operation, and its docstring is what the model reads."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema

from finchmem.agents.guidance import key_meanings
from finchmem.capture.model_facts import SCHEMA
from finchmem.clock import resolve_now
from finchmem.errors import FinchmemError, UsageError
from finchmem.operations import facts as stored
from finchmem.operations import inbox, recalling, remembering, stamping, sweeping
from finchmem.operations.place import Place
from finchmem.remember.outcome import Outcome
from finchmem.store.store import Store
from finchmem.text.plain import shorten

_MOST_LISTED = 30  # hosts cut a long result, and nobody settles more in one go
_MOST_RECALLED = 50

Json = dict[str, Any]
Numbers = str | int | list[int]  # models write each of these


def _facts_schema() -> Json:
    """It only tells the model. A malformed fact becomes a SKIP with its reason, and the others go on."""
    shapes = SCHEMA["properties"]["facts"]["items"]["properties"]
    keys = {key: shapes[key] | {"description": meaning} for key, meaning in key_meanings().items()}
    return {"type": "array", "items": {"type": "object", "properties": keys, "required": ["quote", "source", "text"]}}


Facts = Annotated[list[Json] | None, WithJsonSchema(_facts_schema())]


class Tools:
    """A server lives as long as its session, so every call opens the store and reads the clock anew."""

    def __init__(self, store_path: str | None, now: str | None) -> None:
        self._store_path = store_path
        self._now = now
        self.folder = Path(os.path.abspath(os.environ.get("CLAUDE_PROJECT_DIR") or "."))

    def recall(self, query: str, limit: int = 5, strict: bool = False) -> str:
        """Search the user's long-term memory: this project's, and what holds everywhere.

        Any text is a query: a task, a question, an error message. With `strict`, only what is clearly relevant
        comes back. Each memory is shown with its name, source and age. Current evidence wins over memory.
        """
        with self._open() as place:
            capsule = recalling.recall(place, query, limit=min(limit, _MOST_RECALLED), strict=strict)
        return "\n".join([capsule.render() or "No memory matches.", *capsule.warnings])

    def propose(
        self,
        facts: Facts = None,
        topics: list[str] | None = None,
        text: str | None = None,
        transcript: str | None = None,
    ) -> Json:
        """Propose what you must still know next month, on a different task. Proposals wait in the user's inbox.

        {what to keep}

        Call `recall` first, for the names that `repeats` and `replaces` take. A fact that this session does not bear
        out comes back as SKIP, or as ASK with `doubts`. With no arguments, finchmem reads the session itself.
        `transcript` names the session's file, if it is not found.

        Show the user the numbered list, and call `review` only with their answer. One exception: where they have
        just said "remember ...", give their words as `text` in place of `facts`, and accept a resulting ADD at once.
        """
        if text is not None and (facts or transcript):
            raise UsageError("`text` does not go with `facts` or `transcript`. Give one of them.")
        with self._open() as place:
            if text is not None:
                return _shortlist(place, remembering.offer_statement(place, remembering.Statement(text)))
            source = place.folder / os.path.expanduser(transcript) if transcript else None
            given = None if facts is None else {"facts": facts, "topics": topics}
            return _shortlist(place, remembering.remember_sessions(place, source, facts=given))

    def review(
        self,
        accept: Numbers = "",
        reject: Numbers = "",
        answers: dict[int, str] | None = None,
        edits: dict[int, str] | None = None,
    ) -> Json:
        """With no arguments, list the proposals that wait. Else carry out the user's answer; never decide for them.

        `accept` and `reject` are numbers such as "1,3-5", or "all" for the list last shown. Accepting "all" leaves
        ASK, DELETE and conflicts, which must be named by number. A rejection is for good. `answers` maps a number to
        one of that proposal's `answers`, and `edits` maps a number to the wording that the user wants saved.
        `guard_offers` are saved rules that could make you ask before an action: tell the user, with each `command`.
        """
        with self._open() as place:
            if not (accept or reject or answers or edits):
                return _shortlist(place, inbox.waiting(place))
            outcome = inbox.settle(place, _spelled(accept), _spelled(reject), answers, edits)
        settled = outcome.settled
        waiting = len(outcome.proposals) - len(settled)
        outcome.proposals = settled[:_MOST_LISTED]
        return outcome.to_json() | {"waiting": waiting}

    def forget(self, name: str, reason: str | None = None) -> Json:
        """Retire one memory, only when the user asks for that. `finchmem restore` brings it back.

        `name` is its name, as `recall` shows it. Other words only look it up, and retire nothing.
        """
        with self._open() as place:
            (fact,), named = stored.to_forget(place, [name])
            if not named:
                message = (
                    f"That matches {fact.name}: {shorten(fact.text, 200)!r}. If the user means it, give that name."
                )
                raise FinchmemError(message, "needs_confirmation")
            return stored.forget(place, [fact], reason).to_json()

    def sweep(self, force: bool = False) -> Json:
        """List the memories that need attention: overdue, stale, duplicate, contradicted. It changes none of them.

        A full pass runs when one is due, or with `force`. Check each finding read-only, and look at no other memory.
        A passed date means "check this", not "delete this". Its proposals join the inbox.
        """
        with self._open() as place:
            found = sweeping.sweep(place, force=force)
            inbox.note_shown(place, found.proposals[:_MOST_LISTED])
        report = found.to_json()
        left_out = {key: max(0, len(report[key]) - _MOST_LISTED) for key in ("findings", "proposals")}
        return report | {key: report[key][:_MOST_LISTED] for key in left_out} | {"left_out": left_out}

    def stamp(
        self,
        target: str,
        verdict: Literal["still-true", "superseded", "expired", "needs-user"],
        note: str,
        until: str | None = None,
    ) -> Json:
        """Write a review into a memory, once the user has approved it, so that the sweep stops reporting it.

        `target` is a fact's name, or a finding's PATH:LINE. `note` says what was checked and found. `until` sets a
        new date, as YYYY-MM-DD. Whatever rests on the user's judgement is needs-user.
        """
        with self._open() as place:
            return stamping.stamp(place, target, verdict, note, until or None).to_json()

    @contextmanager
    def _open(self) -> Iterator[Place]:
        with Store(self._store_path, resolve_now(self._now)) as store:
            yield Place(store, self.folder)


def _spelled(numbers: Numbers) -> str:
    return ",".join(map(str, numbers)) if isinstance(numbers, list) else str(numbers)


def _shortlist(place: Place, outcome: Outcome) -> Json:
    """A list that was just shown, cut to size. What is cut was not shown, so `all` must not take it."""
    ordered = sorted(outcome.proposals, key=lambda proposal: proposal.op == "SKIP")
    if left_out := ordered[_MOST_LISTED:]:
        outcome.proposals = ordered[:_MOST_LISTED]
        inbox.note_shown(place, outcome.proposals)
    return outcome.to_json() | {"left_out": len(left_out)}
