"""The numbered list of proposals, and settling it at a prompt."""

import re
from collections.abc import Sequence
from typing import Any

import click

from finchmem.cli.command import Call
from finchmem.cli.output import say, warn
from finchmem.errors import FinchmemError, NotFoundError
from finchmem.remember.outcome import Outcome
from finchmem.store.proposal import Proposal
from finchmem.text.plain import count, fingerprint, shorten

_STYLES = {"ADD": "green", "UPDATE": "yellow", "MERGE": "cyan", "DELETE": "red", "ASK": "magenta", "SKIP": "dim"}
_INDENT = 11
_LONGEST = 500
_HELP = "Accept: 1,3-5 or all.  Reject: r 2.  Edit: e 2.  Answer: a 2.  Enter: later."
_MOST_PREVIEWED = 12
_WHOSE = {"assistant": ["said by the assistant"], "user-inferred": ["a model's wording"], "user-affirmed": ["agreed"]}
_ON_ACCEPT = {"add": "saves it", "none": "changes nothing", "retire": "retires it"}


def show_proposal(proposal: Proposal) -> None:
    place = "daily log" if proposal.action == "log" else proposal.space or "general"
    marks = [proposal.type, place, *_WHOSE.get(proposal.source, ())]
    is_about_a_file = proposal.name.lower().endswith(".md")  # a page, a log or a dead link has no type or space
    say(
        f"{proposal.n or '':>2}  ",
        (f"{proposal.op:<7}", f"bold {_STYLES[proposal.op]}"),
        (proposal.name, "bold"),
        ("" if is_about_a_file else f"  {', '.join(marks)}", "dim"),
        ("  CONFLICT" if proposal.conflict else "", "bold red"),
        hang=_INDENT,
    )
    if proposal.old and proposal.old != proposal.text:
        _field("old", proposal.old, "red")
        _field("new", proposal.text, "green")
    else:
        say(shorten(proposal.text, _LONGEST), indent=_INDENT)
    preview = proposal.preview
    for change in preview[:_MOST_PREVIEWED]:
        say((shorten(change, _LONGEST), "green" if change.startswith("+") else "dim"), indent=_INDENT, hang=_INDENT + 2)
    if len(preview) > _MOST_PREVIEWED:
        say((f"and {len(preview) - _MOST_PREVIEWED} more; `finchmem review --json` has all", "dim"), indent=_INDENT)
    if because := proposal.statement.why:
        _field("because", because)
    _show_evidence(proposal)
    _field("reason", proposal.reason, "dim")
    if answers := proposal.to_json()["answers"]:
        default = next((answer for answer, action in proposal.choices.items() if action == proposal.action), None)
        effect = f"means {default}" if default else _ON_ACCEPT.get(proposal.action, "replaces the old")
        _field("answer", f"{' | '.join(answers)} (accepting {effect})", "magenta")


def _show_evidence(proposal: Proposal) -> None:
    """What helps to decide: the words that it rests on, what is suspected, and what is stored already."""
    day = f" ({proposal.said_on})" if proposal.said_on else ""
    if proposal.before:
        _field("after", proposal.before, "dim")
    if proposal.quote and (proposal.before or fingerprint(proposal.quote) != fingerprint(proposal.text)):
        _field("quote", f'"{shorten(proposal.quote, _LONGEST - 20)}"{day}')
    elif proposal.by_model and proposal.said_on:
        _field("said", proposal.said_on, "dim")
    for doubt in proposal.doubts:
        _field("doubt", doubt, "yellow")
    for near in proposal.similar:
        if near.name != proposal.target:
            _field("similar", f"{near.text} ({near.name})", "cyan")


def show_list(proposals: Sequence[Proposal], skips: bool = False) -> None:
    for proposal in proposals:
        if proposal.op != "SKIP":
            show_proposal(proposal)
        elif skips:
            say(("    SKIP   ", "dim"), shorten(proposal.text, 200), (f"  ({proposal.reason})", "dim"), hang=_INDENT)


def show_settled(outcome: Outcome) -> None:
    for proposal in outcome.proposals:
        if proposal.n in outcome.applied:
            say(("✓ ", "green"), f"{_done(proposal)} ", (proposal.path or proposal.name, "bold"), hang=2)
    rejected = [proposal for proposal in outcome.proposals if proposal.n in outcome.rejected]
    if rejected:
        returns = any(proposal.maker == "sync" for proposal in rejected)
        ending = "; a dispute is asked again until it is answered" if returns else ", for good"
        say(f"Rejected {count(len(rejected), 'proposal')}{ending}.")


def show_waiting(waiting: Sequence[Proposal]) -> None:
    if waiting:
        verb = "waits" if len(waiting) == 1 else "wait"
        say(f"{count(len(waiting), 'proposal')} {verb}. Settle with `finchmem review`, or its --accept and --reject.")


def settle_or_leave(call: Call, waiting: Sequence[Proposal]) -> None:
    """After a list was shown: on a terminal, take the user's answers until it is settled or they stop."""
    show_waiting(_settle_at_prompt(call, waiting) if call.interactive and waiting else waiting)


def _settle_at_prompt(call: Call, waiting: Sequence[Proposal]) -> Sequence[Proposal]:
    from finchmem.operations import inbox

    say()
    say((_HELP, "dim"))
    while waiting:
        typed = click.prompt(">", default="", show_default=False, prompt_suffix=" ").strip()
        if typed.lower() in ("", "q", "quit"):
            break
        try:
            outcome = inbox.settle(call.place, on_screen=waiting, **_order(typed, waiting))
        except FinchmemError as error:
            warn(error.message)
            continue
        show_settled(outcome)
        still = {proposal.n for proposal in outcome.proposals} - {*outcome.applied, *outcome.rejected}
        waiting = [proposal for proposal in waiting if proposal.n in still]
        if waiting:
            say((f"Still open: {', '.join(str(proposal.n) for proposal in waiting)}", "dim"))
    return waiting


def _order(typed: str, waiting: Sequence[Proposal]) -> dict[str, Any]:
    """What was typed at the prompt, as arguments for `settle`."""
    if order := re.fullmatch(r"(?:(e)(?:dit)?|a(?:nswer)?) *(\d{1,9})(?: +(.+))?", typed, re.IGNORECASE):
        number = int(order[2])
        if not (proposal := next((proposal for proposal in waiting if proposal.n == number), None)):
            raise NotFoundError(f"No proposal {number} is in this list.")
        if order[1]:
            return {"edits": {number: order[3] or _edited(proposal.text)}}
        expected = " | ".join(proposal.to_json()["answers"])
        return {"answers": {number: order[3] or click.prompt(f"Answer ({expected})")}}
    if order := re.fullmatch(r"r(?:eject)? *(.+)", typed, re.IGNORECASE):
        return {"reject": order[1]}
    return {"accept": "all" if typed.lower() in ("y", "yes") else typed}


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


def _field(label: str, text: str, style: str = "") -> None:
    say((f"{label}: ", "dim"), (shorten(text, _LONGEST), style), indent=_INDENT, hang=_INDENT + len(label) + 2)


def _done(proposal: Proposal) -> str:
    verbs = {"add": "Saved", "log": "Logged in", "retire": "Retired", "retire-other": "Kept", "none": "Left"}
    return (verbs | {"copy": "Saved", "list": "Listed"}).get(proposal.action, "Updated")
