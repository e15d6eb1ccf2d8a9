"""Settling a list of proposals at a prompt."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from finchmem.cli.command import Call
from finchmem.cli.offers import offer_guards
from finchmem.cli.output import paged, say, warn
from finchmem.cli.proposals import show_inbox, show_proposal, show_settled, show_waiting
from finchmem.errors import FinchmemError, NotFoundError, UsageError
from finchmem.text.plain import shorten

if TYPE_CHECKING:
    from finchmem.remember.guards import GuardOffer
    from finchmem.store.proposal import Proposal

_HINT = "Accept: 1,3-5 or all.  Reject: r 2.  Edit: e 2.  More: ?  Enter: later."
_HELP = {
    "1,3-5": "accept these",
    "all": "accept the safe ones: no ASK, DELETE or conflict",
    "r 2,4": "reject these, for good; `r all` rejects the rest",
    "e 2": "accept it with other wording",
    "a 2": "answer its question",
    "v 2": "view it in full, with its quote and reason",
    "s 2 PLACE": "move it to general, or to a project by name",
    "t 2 TYPE": "change its type",
    "m 2 [NAME]": "merge it into a stored fact, by default the nearest",
    "l": "list what is still open",
    "u": "undo your last answer",
    "Enter": "leave the rest for later",
}
_MOST_NUMBERED = 20


def settle_or_leave(call: Call, waiting: Sequence[Proposal]) -> None:
    """After a list was shown: on a terminal, take the user's answers until it is settled or they stop."""
    show_waiting(_settle_at_prompt(call, waiting) if call.interactive and waiting else waiting)


def _settle_at_prompt(call: Call, waiting: Sequence[Proposal]) -> Sequence[Proposal]:
    say()
    say((_HINT, "dim"))
    prompt = _Prompt(call, list(waiting))
    while prompt.waiting:
        typed = click.prompt(">", default="", show_default=False, prompt_suffix=" ").strip()
        if typed.lower() in ("", "q", "quit"):
            break
        try:
            prompt.obey(typed)
        except FinchmemError as error:
            warn(error.message)
    offer_guards(call, prompt.guard_offers)  # last, so that `u` has only answers to take back
    return prompt.waiting


class _Prompt:
    """The list on the screen, as the user works through it."""

    def __init__(self, call: Call, waiting: list[Proposal]) -> None:
        from finchmem.operations import history, inbox

        self._inbox, self._history, self._place = inbox, history, call.place
        self.waiting = waiting
        self._answered: list[tuple[int, set[str]]] = []  # each answer's change, and the keys that it settled
        self._offers: dict[int, list[GuardOffer]] = {}  # by change

    @property
    def guard_offers(self) -> list[GuardOffer]:
        return [offer for change, _ in self._answered for offer in self._offers[change]]

    def obey(self, typed: str) -> None:
        order = re.fullmatch(r"(?is)([a-z]+|\?)? *(all\b|\d+(?:(?:, ?|-)\d+)*)? *(.*)", typed)
        word, numbers, rest = ((part or "").strip() for part in order.groups()) if order else ("", "", "")
        verbs = ("reject", "edit", "answer", "view", "scope", "type", "merge", "list", "undo", "help")
        verb = next((verb for verb in verbs if word.lower() in (verb, verb[0])), "help" if word == "?" else None)
        if verb == "help":
            for keys, meaning in _HELP.items():
                say((f"{keys:<12}", "bold"), meaning, indent=2, hang=14)
        elif verb == "list":
            with paged(on_terminal=True):
                show_inbox(self.waiting)
        elif verb == "undo":
            self._undo()
        elif verb and numbers:
            self._about(verb, numbers, rest)
        elif not word or typed.lower() in ("all", "y", "yes"):
            self._settle(accept="all" if word else typed)
        else:
            raise UsageError(f"{shorten(typed, 40)!r} needs a proposal's number, or is no answer. Type ? for help.")

    def _about(self, verb: str, numbers: str, rest: str) -> None:
        if verb == "reject":
            self._settle(reject=f"{numbers} {rest}".strip())
        elif verb in ("scope", "type"):
            change = self._inbox.change_scope if verb == "scope" else self._inbox.change_type
            self._inbox.note_shown(self._place, self.waiting)
            outcome = change(self._place, numbers, rest or click.prompt(verb.capitalize()))
            for warning in outcome.warnings:
                warn(warning)
            show_inbox(outcome.proposals)
            self._look_again({proposal.key for proposal in self.waiting})
        else:
            self._about_one(verb, numbers, rest)

    def _about_one(self, verb: str, number: str, rest: str) -> None:
        if not (proposal := next((proposal for proposal in self.waiting if str(proposal.n) == number), None)):
            raise NotFoundError(f"No proposal {number} is in this list.")
        if verb == "view":
            show_proposal(proposal)
        elif verb == "merge":
            self._settle(merges={proposal.n: rest})
        elif verb == "edit":
            self._settle(edits={proposal.n: rest or _edited(proposal.text)})
        elif answers := proposal.to_json()["answers"]:
            self._settle(answers={proposal.n: rest or click.prompt(f"Answer ({' | '.join(answers)})")})
        else:
            raise UsageError(f"Proposal {number} takes a yes or a no: {number} accepts it, r {number} rejects it.")

    def _settle(self, **orders: Any) -> None:
        outcome = self._inbox.settle(self._place, on_screen=self.waiting, **orders)
        show_settled(outcome)
        still = {proposal.n for proposal in outcome.proposals} - {*outcome.applied, *outcome.rejected}
        if outcome.change:
            self._answered.append((outcome.change, {p.key for p in self.waiting if p.n not in still}))
            self._offers[outcome.change] = outcome.guard_offers
        self.waiting = [proposal for proposal in self.waiting if proposal.n in still]
        self._say_open()

    def _undo(self) -> None:
        if not self._answered:
            raise UsageError("Nothing was settled at this prompt. `finchmem undo` reverses earlier changes.")
        number, keys = self._answered.pop()
        say(f"Undid: {self._history.undo(self._place, number).summary}")
        self._look_again(keys | {proposal.key for proposal in self.waiting})
        show_inbox([proposal for proposal in self.waiting if proposal.key in keys])

    def _look_again(self, keys: set[str]) -> None:
        self.waiting = [p for p in self._inbox.waiting(self._place, shown=False).proposals if p.key in keys]

    def _say_open(self) -> None:
        if len(self.waiting) > _MOST_NUMBERED:
            say((f"{len(self.waiting):,} are still open; l lists them.", "dim"))
        elif self.waiting:
            say((f"Still open: {', '.join(str(proposal.n) for proposal in self.waiting)}", "dim"))


def _edited(text: str) -> str:
    """Ask for new wording, with the old ready to edit where the platform has readline."""
    try:
        import readline
    except ImportError:
        return str(click.prompt("New wording"))
    readline.set_startup_hook(lambda: readline.insert_text(shorten(text, 20_000)))
    try:
        return input("New wording: ")
    finally:
        readline.set_startup_hook()
