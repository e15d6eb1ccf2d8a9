"""Proposals on the screen: in full, or a line each."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from finchmem.cli.output import Part, cell_width, say, width
from finchmem.text.plain import count, fingerprint, shorten

if TYPE_CHECKING:
    from finchmem.remember.outcome import Outcome
    from finchmem.store.proposal import Proposal

_STYLES = {"ADD": "green", "UPDATE": "yellow", "MERGE": "cyan", "DELETE": "red", "ASK": "magenta", "SKIP": "dim"}
_INDENT = 11
_LONGEST = 500
_LONGEST_IMPORTED = 130  # a whole note, which the user has in a file
_MOST_IN_FULL = 8  # a longer list has a line for each
_MOST_CONFIRMED = 20
_MOST_PREVIEWED = 12
_WHOSE = {"assistant": ["said by the assistant"], "user-inferred": ["a model's wording"], "user-affirmed": ["agreed"]}
_ON_ACCEPT = {"add": "saves it", "none": "changes nothing", "retire": "retires it"}


def show_proposal(proposal: Proposal) -> None:
    place = "daily log" if proposal.action == "log" else proposal.space or "general"
    place = "team" if proposal.action == "share" else place
    marks = [proposal.type, place, *_WHOSE.get(proposal.source, ())]
    is_about_a_file = proposal.name.lower().endswith(".md")  # a page, a log or a dead link has no type or space
    about = [
        ("" if is_about_a_file else f"  {', '.join(marks)}", "dim"),
        (f"  said {proposal.times} times" if proposal.times > 1 else "", "bold"),
        ("  CONFLICT" if proposal.conflict else "", "bold red"),
    ]
    head: list[Part] = [f"{proposal.n or '':>2}  ", (f"{proposal.op:<7}", f"bold {_STYLES[proposal.op]}")]
    head.append((proposal.name, "bold"))
    if _INDENT + cell_width(proposal.name + "".join(words for words, _ in about)) <= width() or is_about_a_file:
        say(*head, *about, hang=_INDENT)
    else:  # the marks move down together
        say(*head, hang=_INDENT)
        say((", ".join(marks), "dim"), *about[1:], indent=_INDENT)
    if proposal.maker == "team":
        _field("mine", proposal.text)
        _field("team", proposal.old)
    elif proposal.old and proposal.old != proposal.text:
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
    # Of a model's new fact, the first line and the doubts have said all that its reason does.
    if not proposal.by_model or proposal.own_words or proposal.target or proposal.question not in (None, "unsupported"):
        _field("reason", proposal.reason.removesuffix(f"; said {proposal.times} times"), "dim")
    if answers := proposal.to_json()["answers"]:
        default = next((answer for answer, action in proposal.choices.items() if action == proposal.action), None)
        effect = f"means {default}" if default else _ON_ACCEPT.get(proposal.action, "replaces the old")
        _field("answer", f"{' | '.join(answers)} (accepting {effect})", "magenta")


def _show_evidence(proposal: Proposal) -> None:
    """What helps to decide: the words that it rests on, what is suspected, and what is stored already."""
    day = f" ({proposal.said_on})" if proposal.said_on else ""
    if proposal.before:
        _field("before", proposal.before, "dim")
    # Of a long text, only the start is kept as its quote and only the start is shown.
    quote, text = (fingerprint(shorten(said, _LONGEST // 2)) for said in (proposal.quote, proposal.text))
    if proposal.quote and (proposal.before or quote != text):
        _field("quote", f'"{shorten(proposal.quote, _LONGEST - 20)}"{day}')
    elif proposal.by_model and proposal.said_on:
        _field("said", proposal.said_on, "dim")
    for doubt in proposal.doubts:
        _field("doubt", doubt, "yellow")
    for near in proposal.similar:
        if near.name != proposal.target:
            _field("similar", f"{near.text} ({near.name})", "cyan")


def show_list(proposals: Sequence[Proposal], skips: bool = False) -> None:
    _show_in_full([proposal for proposal in proposals if proposal.op != "SKIP"])
    for proposal in proposals if skips else ():
        if proposal.op == "SKIP":
            say(("    SKIP   ", "dim"), shorten(proposal.text, 200), (f"  ({proposal.reason})", "dim"), hang=_INDENT)


def _show_in_full(proposals: Sequence[Proposal]) -> None:
    are_paragraphs = any(proposal.by_model for proposal in proposals)  # such a one comes with its evidence
    for number, proposal in enumerate(proposals):
        if number and are_paragraphs:
            say()
        show_proposal(proposal)


def show_inbox(proposals: Sequence[Proposal], *, full: bool = False) -> None:
    """Proposals under their projects' names, in the order given."""
    brief = not full and len(proposals) > _MOST_IN_FULL
    groups = [(space, list(group)) for space, group in itertools.groupby(proposals, lambda proposal: proposal.space)]
    for space, group in groups:
        if brief or groups[1:]:
            say((space or "general", "bold underline"), (f"  {count(len(group), 'proposal')}", "dim"))
        if not brief:
            _show_in_full(group)
        for proposal in group if brief else ():
            _show_briefly(proposal)
    if brief:
        say(
            (
                "`finchmem review --full` shows quotes and reasons; its filters, such as --search, narrow the list.",
                "dim",
            )
        )


def _show_briefly(proposal: Proposal) -> None:
    """What a yes would write, and whatever speaks against it."""
    longest = _LONGEST_IMPORTED if proposal.maker == "import" else _LONGEST
    parts: list[Part] = [f"{proposal.n or '':>3} ", (f"{proposal.op:<7}", f"bold {_STYLES[proposal.op]}")]
    parts += [("CONFLICT " if proposal.conflict else "", "bold red"), shorten(proposal.text, longest)]
    if proposal.old and proposal.old != proposal.text and proposal.op != "MERGE":
        parts.append((f"  {'team' if proposal.maker == 'team' else 'was'}: {shorten(proposal.old, 200)}", "red"))
    notes = [proposal.reason] if proposal.op in ("ASK", "DELETE") or proposal.maker == "sweep" else []
    notes += [*_WHOSE.get(proposal.source, ()), *proposal.doubts]
    parts.append((f"  ({shorten('; '.join(notes), 200)})" if notes else "", "magenta"))
    parts.append((f"  ×{proposal.times}" if proposal.times > 1 else "", "dim"))
    say(*parts, hang=_INDENT, wrap=sys.stdout.isatty())


def show_settled(outcome: Outcome) -> None:
    if len(outcome.applied) > _MOST_CONFIRMED:
        say(("✓ ", "green"), f"Accepted {len(outcome.applied):,} proposals. `finchmem undo` takes them all back.")
    for proposal in outcome.proposals if len(outcome.applied) <= _MOST_CONFIRMED else []:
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


def _field(label: str, text: str, style: str = "") -> None:
    say((f"{label}: ", "dim"), (shorten(text, _LONGEST), style), indent=_INDENT, hang=_INDENT + len(label) + 2)


def _done(proposal: Proposal) -> str:
    verbs = {"add": "Saved", "log": "Logged in", "retire": "Retired", "retire-other": "Kept", "none": "Left"}
    verbs |= {"share": "Shared", "mute": "Muted the team's fact, and kept"}
    return (verbs | {"copy": "Saved", "list": "Listed"}).get(proposal.action, "Updated")
