"""The MCP server's tools. Each is one command's call into the core, and its docstring is what the model reads."""

import os
from pathlib import Path
from typing import Any, Literal

from finchmem.clock import resolve_now
from finchmem.errors import FinchmemError, UsageError
from finchmem.recall import retrieval
from finchmem.remember import by_hand, review
from finchmem.remember.outcome import Outcome
from finchmem.store.proposal import Proposal
from finchmem.store.spaces import Space, current_space
from finchmem.store.store import Store
from finchmem.sweep import running
from finchmem.text.plain import shorten

_MOST_LISTED = 30  # hosts cut a long result, and nobody settles more in one go
_MOST_RECALLED = 50

Json = dict[str, Any]
Numbers = str | int | list[int]  # models write each of these


class Tools:
    """A server lives as long as its session, so every call opens the store and reads the clock anew."""

    def __init__(self, store_path: str | None, now: str | None) -> None:
        self._store_path = store_path
        self._now = now
        self._folder = Path(os.path.abspath(os.environ.get("CLAUDE_PROJECT_DIR") or "."))

    def recall(self, query: str, limit: int = 5, strict: bool = False) -> str:
        """Search the user's long-term memory: this project's, and what holds everywhere.

        Any text is a query: a task, a question, an error message. With `strict`, only what is clearly relevant
        comes back. Each memory is shown with its name, source and age. Current evidence wins over memory.
        """
        with self._open() as store:
            here = current_space(store, self._folder) if store.layout.exists else Space()
            capsule = retrieval.recall(
                store,
                query,
                spaces=[here.name],
                limit=min(limit, _MOST_RECALLED),
                strict=strict,
                checkout=here.checkout,
            )
        return "\n".join([capsule.render() or "No memory matches.", *capsule.warnings])

    def propose(
        self,
        facts: list[Json] | None = None,
        topics: list[str] | None = None,
        text: str | None = None,
        transcript: str | None = None,
    ) -> Json:
        """Propose what is worth knowing next month and cannot be read from the repository. Proposals wait in the inbox.

        Each of `facts` is {"text", "quote", "source", "type"}. text: one statement that stands alone and keeps the
        quote's negations, numbers, names and force ("never" stays "never"); write deadlines as YYYY-MM-DD. quote: the
        sentence that shows it, copied exactly from this session. source: "user", or "assistant" for your own finding.
        type: fact, preference, decision, constraint, identity, todo or lesson. Optional: reasoning, and a lesson's
        trigger and evidence. A fact that its quote does not support comes back as SKIP or ASK, with the reason.
        With no arguments, finchmem's own rules read the session. `transcript` names the session's file, where it is
        not this project's latest.

        Show the user the numbered list, and call `review` only with their answer. One exception: where the user has
        just said "remember ...", give their words as `text` in place of `facts`, and accept a resulting ADD at once.
        """
        if text is not None and (facts or transcript):
            raise UsageError("`text` does not go with `facts` or `transcript`. Give one of them.")
        with self._open() as store:
            if text is not None:
                proposals, warnings = [self._stated(store, text)], list[str]()
            else:
                payload = None if facts is None else {"facts": facts, "topics": topics}
                proposals, warnings = self._harvested(store, payload, transcript)
            outcome = review.offer(store, proposals, shown=True)
            outcome.warnings += warnings
            return _shortlist(store, outcome)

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
        """
        with self._open() as store:
            if not (accept or reject or answers or edits):
                return _shortlist(store, review.show_inbox(store))
            outcome = review.settle(store, _spelled(accept), _spelled(reject), answers, edits)
        settled = [proposal for proposal in outcome.proposals if proposal.n in outcome.applied + outcome.rejected]
        waiting = len(outcome.proposals) - len(settled)
        outcome.proposals = settled[:_MOST_LISTED]
        return outcome.to_json() | {"waiting": waiting}

    def forget(self, name: str, reason: str | None = None) -> Json:
        """Retire one memory, only when the user asks for that. `finchmem restore` brings it back.

        `name` is its name, as `recall` shows it. Other words only look it up, and retire nothing.
        """
        with self._open() as store:
            fact, named = by_hand.fact_to_forget(store, name)
            if not named:
                message = (
                    f"That matches {fact.name}: {shorten(fact.text, 200)!r}. If the user means it, give that name."
                )
                raise FinchmemError(message, "needs_confirmation")
            by_hand.forget(store, fact, reason)
        return {"forgotten": fact.name, "path": fact.path}

    def sweep(self, force: bool = False) -> Json:
        """List the memories that need attention: overdue, stale, duplicate, contradicted. It changes none of them.

        A full pass runs when one is due, or with `force`. Check each finding read-only, and look at no other memory.
        A passed date means "check this", not "delete this". Its proposals join the inbox.
        """
        with self._open() as store:
            found = running.sweep(store, force=force, cwd=self._folder)
            running.note_shown(store, found.proposals[:_MOST_LISTED])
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
        from finchmem.sweep.stamping import Review, checked_until, record_reviews, subject_named

        with self._open() as store:
            subject, day = subject_named(store, target), checked_until(store, until) if until else None
            waiting = record_reviews(store, [Review(subject, verdict, note, day)])
        stamped = {"path": subject.path, "line": subject.line, "verdict": verdict, "until": day and str(day)}
        return stamped | {"proposals": [proposal.to_json() for proposal in waiting]}

    def _open(self) -> Store:
        return Store(self._store_path, resolve_now(self._now))

    def _stated(self, store: Store, text: str) -> Proposal:
        from finchmem.remember.stating import propose_statement
        from finchmem.remember.surroundings import proposer_for

        proposal = propose_statement(proposer_for(store, self._folder), text)
        proposal.details["paraphrased"] = True  # no session vouches for it, so `auto_approve` must not take it
        return proposal

    def _harvested(self, store: Store, facts: Json | None, transcript: str | None) -> tuple[list[Proposal], list[str]]:
        from finchmem.remember.sessions import Harvest
        from finchmem.transcripts.reading import read_session

        harvest = Harvest(store, self._folder)
        session = read_session(self._folder / os.path.expanduser(transcript)) if transcript else harvest.latest()
        return harvest.proposals([session], facts), harvest.warnings


def _spelled(numbers: Numbers) -> str:
    return ",".join(map(str, numbers)) if isinstance(numbers, list) else str(numbers)


def _shortlist(store: Store, outcome: Outcome) -> Json:
    """A list that was just shown, cut to size. What is cut was not shown, so `all` must not take it."""
    ordered = sorted(outcome.proposals, key=lambda proposal: proposal.op == "SKIP")
    if left_out := ordered[_MOST_LISTED:]:
        outcome.proposals = ordered[:_MOST_LISTED]
        running.note_shown(store, outcome.proposals)
    return outcome.to_json() | {"left_out": len(left_out)}
