"""The `remember` command."""

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from finchmem.cli.command import Call, at_most_one, command, read_input
from finchmem.cli.options import fact_options, given_fields
from finchmem.cli.output import say, warn
from finchmem.cli.proposals import settle_or_leave, show_list, show_proposal, show_settled, show_waiting
from finchmem.errors import InputError, UsageError
from finchmem.remember import review
from finchmem.remember.outcome import Outcome
from finchmem.remember.proposing import as_new
from finchmem.remember.stating import propose_statement, save_statement
from finchmem.remember.surroundings import chosen_space, proposer_for
from finchmem.store.proposal import Proposal
from finchmem.store.spaces import Space
from finchmem.text.encoding import decode
from finchmem.text.plain import count, fingerprint

if TYPE_CHECKING:
    from finchmem.remember.sessions import Harvest
    from finchmem.transcripts.session import Session

_SESSION_OPTIONS = ("source", "every", "facts", "mode", "no_model", "skips")
_STATEMENT_OPTIONS = ("replaces", "new", "today")


@command("remember")
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--from", "source", type=click.Path(readable=False), help="Read this transcript or text; - is stdin.")
@click.option("--all", "every", is_flag=True, help="Read this project's past sessions too.")
@click.option("--facts", type=click.Path(readable=False), help="An agent's facts as JSON, checked against the session.")
@click.option("--mode", type=click.Choice(["normal", "compaction"]), help="compaction also keeps working state.")
@click.option("--no-model", is_flag=True, help="Use the rules alone, even if a model is set up.")
@click.option("--yes", "-y", is_flag=True, help="Accept the safe proposals.")
@click.option("--dry-run", is_flag=True, help="Show the proposals and record nothing.")
@click.option("--skips", is_flag=True, help="List what was skipped, with the reasons.")
@click.option("--replace", "replaces", metavar="NAME", help="TEXT replaces this fact.")
@click.option("--new", is_flag=True, help="TEXT is a new fact, whatever it resembles.")
@click.option("--today", is_flag=True, help="TEXT goes to the daily log.")
@click.option("--name", help="The new fact's name.")
@fact_options
def remember(
    call: Call, words: tuple[str, ...], yes: bool, dry_run: bool, space: str | None, general: bool, **options: Any
) -> None:
    """Propose memories from the latest session, or save TEXT now.

    Nothing inferred is saved without a yes. With no terminal, the list waits for `finchmem review`.
    """
    reading = {name: options.pop(name) for name in _SESSION_OPTIONS}
    stating = {name: options.pop(name) for name in _STATEMENT_OPTIONS}
    fields = given_fields(options, new=True)
    at_most_one(space=space, general=general)
    at_most_one(TEXT=words, from_=reading["source"], all=reading["every"])
    at_most_one(TEXT=words, facts=reading["facts"], all=reading["every"])
    at_most_one(TEXT=words, mode=reading["mode"])
    at_most_one(replace=stating["replaces"], new=stating["new"])
    at_most_one(replace=stating["replaces"], today=stating["today"])
    chosen = chosen_space(call.store, call.cwd, space, general)
    if words:
        _statement(call, " ".join(words), chosen, yes, dry_run, fields=fields, **stating)
    elif fields or any(stating.values()):
        raise UsageError('Those options describe one statement. Give it: finchmem remember "TEXT".')
    else:
        _session(call, chosen, yes, dry_run, **reading)


def _statement(call: Call, text: str, space: Space | None, yes: bool, dry_run: bool, **how: Any) -> None:
    store = call.store
    if dry_run:
        outcome = review.numbered([propose_statement(proposer_for(store, call.cwd, space), text, **how)])
        call.reply(outcome.to_json(), lambda: show_list(outcome.proposals, skips=True))
        return
    with store.lock():  # from comparing to writing, so that two writers cannot both add the same fact
        proposal = propose_statement(proposer_for(store, call.cwd, space), text, **how)
        decided = bool(how["replaces"]) or (yes and proposal.safe)
        must_ask = call.interactive and not decided and proposal.op not in ("ADD", "SKIP")
        saved = None if must_ask else save_statement(store, proposal, decided=decided)
    result = saved or save_statement(store, _confirmed(proposal), decided=True)
    call.reply(result.to_json(), lambda: _show_saved(result))


def _confirmed(proposal: Proposal) -> Proposal:
    show_proposal(replace(proposal, choices={}))
    action = proposal.choices.get("replace", proposal.action)
    answers = ["both"] if action == "add" else ["merge" if proposal.op == "MERGE" else "replace", "both"]
    default = answers[0] if proposal.op != "ASK" else "both"
    answer = click.prompt("What now?", type=click.Choice([*answers, "cancel"]), default=default)
    if answer == "cancel":
        raise click.Abort
    return as_new(proposal) if answer == "both" else replace(proposal, action=action)


def _show_saved(outcome: Outcome) -> None:
    first = outcome.proposals[0]
    if first.op == "SKIP":
        say(f"Not saved: {first.reason}.")
        if first.old:
            say((first.old, "dim"), indent=2)
        if fingerprint(first.old) != first.key:
            say("Use --new to save it all the same.")
        return
    show_settled(outcome)
    saved = outcome.proposals[-1]
    say(saved.text, (f"  ({saved.type}, {saved.space or 'general'})", "dim"), indent=2)
    if saved.type == "todo" and not any(character.isdigit() for character in saved.text):
        warn(f"It has no date, so it will never fall due. Give it one with `finchmem edit {saved.name} --text`.")
    show_list(outcome.proposals[:-1])
    show_waiting(outcome.proposals[:-1])


def _session(call: Call, space: Space | None, yes: bool, dry_run: bool, **how: Any) -> None:
    from finchmem.remember.sessions import Harvest

    if how["source"] == "-" == how["facts"]:
        raise UsageError("--from and --facts cannot both read standard input. Give one of them a file.")
    facts = _read_facts(how["facts"]) if how["facts"] else None
    compaction = how["mode"] == "compaction"
    harvest = Harvest(
        call.store, call.cwd, space, use_model=not how["no_model"], compaction=compaction, dry_run=dry_run
    )
    proposals = harvest.proposals(_sessions(harvest, how["source"], how["every"], joined=facts is not None), facts)
    outcome = (
        review.numbered(proposals) if dry_run else review.offer(call.store, proposals, shown=True, accept_safe=yes)
    )
    outcome.warnings += harvest.warnings
    state = harvest.working_state if compaction else {}
    call.reply(
        outcome.to_json() | state, lambda: _show_harvest(call, outcome, state, dry_run, how["skips"] or bool(facts))
    )


def _sessions(harvest: "Harvest", source: str | None, every: bool, joined: bool) -> Iterable["Session"]:
    from pathlib import Path

    from finchmem.transcripts import reading

    if source == "-":
        return [reading.read_bytes(read_input("-"))]
    if source:
        path = Path(os.path.expanduser(source))
        return [reading.read_session(path)] if joined else reading.read_sessions(path)
    return harvest.every() if every else [harvest.latest()]


def _read_facts(source: str) -> object:
    try:
        return json.loads(decode(read_input(source))[0]) or {"facts": []}
    except (ValueError, RecursionError) as error:
        raise InputError(f"The facts in {source} are not valid JSON ({error}). Write them again.") from None


def _show_harvest(call: Call, outcome: Outcome, state: dict[str, Any], dry_run: bool, skips: bool) -> None:
    for warning in outcome.warnings:
        warn(warning)
    if state.get("notes"):
        topics = "; ".join(state["topics"]) or "none"
        say(f"Working state: {count(len(state['notes']), 'note')}, for this session alone. Topics: {topics}.")
    offered = [proposal for proposal in outcome.proposals if proposal.op != "SKIP"]
    show_list(outcome.proposals, skips)
    if not offered:
        say("Nothing worth keeping.")
    if (skipped := len(outcome.proposals) - len(offered)) and not skips:
        say((f"Skipped {count(skipped, 'statement')}; --skips says why.", "dim"))
    show_settled(outcome)
    if not dry_run:
        settle_or_leave(call, [proposal for proposal in offered if proposal.n not in outcome.applied])
