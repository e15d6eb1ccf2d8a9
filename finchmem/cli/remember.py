"""The `remember` command."""

import json
import sys
from dataclasses import replace
from typing import Any

import click

from finchmem.cli.command import Call, at_most_one, command, fact_options, path_or_stdin, read_input
from finchmem.cli.offers import offer_agent, offer_agent_again, offer_guards
from finchmem.cli.output import paged, say, warn
from finchmem.cli.prompt import settle_or_leave
from finchmem.cli.proposals import show_list, show_proposal, show_settled, show_waiting
from finchmem.config import load_config
from finchmem.errors import InputError, UsageError
from finchmem.operations import remembering
from finchmem.operations.remembering import Captured, Statement
from finchmem.remember.outcome import Outcome
from finchmem.store.proposal import Proposal
from finchmem.text.encoding import decode
from finchmem.text.plain import count, fingerprint

_SESSION_OPTIONS = ("source", "every", "facts", "mode", "no_model", "use_model", "skips")
_STATEMENT_OPTIONS = ("replaces", "new", "today")


@command("remember")
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--from", "source", type=click.Path(readable=False), help="Read this transcript or text; - is stdin.")
@click.option("--all", "every", is_flag=True, help="Read this project's past sessions too.")
@click.option("--facts", type=click.Path(readable=False), help="An agent's facts as JSON, checked against the session.")
@click.option("--mode", type=click.Choice(["normal", "compaction"]), help="compaction also keeps working state.")
@click.option("--no-model", is_flag=True, help="Use the rules alone, even if a model is set up.")
@click.option("--use-model", is_flag=True, help="Offer again to have your agent read sessions.")
@click.option("--yes", "-y", is_flag=True, help="Accept the safe proposals.")
@click.option("--dry-run", is_flag=True, help="Show the proposals and record nothing.")
@click.option("--skips", is_flag=True, help="List what was skipped, with the reasons.")
@click.option("--replace", "replaces", metavar="NAME", help="TEXT replaces this fact.")
@click.option("--new", is_flag=True, help="TEXT is a new fact, whatever it resembles.")
@click.option("--today", is_flag=True, help="TEXT goes to the daily log.")
@click.option("--team", is_flag=True, help="TEXT goes to this repository's team store, for you to commit.")
@click.option("--name", help="The new fact's name.")
@fact_options
def remember(
    call: Call,
    words: tuple[str, ...],
    yes: bool,
    dry_run: bool,
    space: str | None,
    general: bool,
    team: bool,
    **options: Any,
) -> None:
    """Propose memories from the latest session, or save TEXT now.

    Nothing inferred is saved without a yes. With no terminal, the list waits for `finchmem review`.
    """
    reading = {name: options.pop(name) for name in _SESSION_OPTIONS}
    stating = {name: options.pop(name) for name in _STATEMENT_OPTIONS}
    fields = {key: value for key, value in options.items() if value not in (None, ())}
    at_most_one(TEXT=words, from_=reading["source"], all=reading["every"])
    at_most_one(TEXT=words, facts=reading["facts"], all=reading["every"])
    at_most_one(TEXT=words, mode=reading["mode"])
    for other in ({"TEXT": words}, {"no_model": reading["no_model"]}, {"facts": reading["facts"]}):
        at_most_one(use_model=reading["use_model"], **other)
    at_most_one(replace=stating["replaces"], new=stating["new"])
    at_most_one(replace=stating["replaces"], today=stating["today"])
    for other in ({"space": space}, {"general": general}, {"today": stating["today"]}):
        at_most_one(team=team, **other)
    if words and team:
        _for_team(call, Statement(" ".join(words), fields, **stating), dry_run)
    elif words:
        _statement(call, Statement(" ".join(words), fields, space, general, **stating), yes, dry_run)
    elif team or fields or any(stating.values()):
        raise UsageError('Those options describe one statement. Give it: finchmem remember "TEXT".')
    else:
        _session(call, space=space, general=general, yes=yes, dry_run=dry_run, **reading)


def _statement(call: Call, statement: Statement, yes: bool, dry_run: bool) -> None:
    ask = _what_now if call.interactive else None
    outcome = remembering.remember_statement(call.place, statement, yes=yes, dry_run=dry_run, ask=ask)

    def show() -> None:
        _show_saved(outcome)
        offer_guards(call, outcome.guard_offers, ask=not yes)

    call.reply(outcome.to_json(), lambda: show_list(outcome.proposals, skips=True) if dry_run else show())


def _for_team(call: Call, statement: Statement, dry_run: bool) -> None:
    from finchmem.cli.team import NEXT_STEP
    from finchmem.operations.sharing import remember_for_team

    outcome = remember_for_team(call.place, statement, dry_run=dry_run)

    def show() -> None:
        if dry_run:
            show_list(outcome.proposals, skips=True)
            return
        _show_saved(outcome)
        for warning in outcome.warnings:
            warn(warning)
        if outcome.applied:
            say((NEXT_STEP, "dim"))

    call.reply(outcome.to_json(), show)


def _what_now(proposal: Proposal, answers: list[str]) -> str:
    show_proposal(replace(proposal, choices={}))
    answer: str = click.prompt("What now?", type=click.Choice([*answers, "cancel"]), default=answers[0])
    if answer == "cancel":
        raise click.Abort
    return answer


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
    place = "team" if saved.action == "share" else saved.space or "general"
    say(saved.text, (f"  ({saved.type}, {place})", "dim"), indent=2)
    if saved.type == "todo" and not any(character.isdigit() for character in saved.text):
        warn(f"It has no date, so it will never fall due. Give it one with `finchmem edit {saved.name} --text`.")
    show_list(outcome.proposals[:-1])
    show_waiting(outcome.proposals[:-1])


def _session(
    call: Call, source: str | None, facts: str | None, mode: str | None, no_model: bool, skips: bool, **how: Any
) -> None:
    if source == "-" == facts:
        raise UsageError("--from and --facts cannot both read standard input. Give one of them a file.")
    would_use_model = not (no_model or facts)
    if how.pop("use_model"):
        offer_agent_again(call)
        call.store.config = load_config()
    elif would_use_model and not (how["yes"] or how["dry_run"]) and offer_agent(call):
        call.store.config = load_config()
    outcome = remembering.remember_sessions(
        call.place,
        path_or_stdin(source) if source else None,
        facts=_read_facts(facts) if facts else None,
        compaction=mode == "compaction",
        use_model=not no_model,
        tell=warn if how["every"] or sys.stderr.isatty() else None,
        **how,
    )
    if would_use_model and not call.as_json:
        _tell_what_the_rules_miss(call)
    call.reply(outcome.to_json(), lambda: _show_captured(call, outcome, how["dry_run"], skips or bool(facts)))


def _tell_what_the_rules_miss(call: Call) -> None:
    from finchmem.model.consent import how_to_get_one

    if line := how_to_get_one(call.store.config.model):
        warn(line, wrap=sys.stderr.isatty())


def _read_facts(source: str) -> object:
    from finchmem.text.markdown import unfenced

    try:
        return json.loads(unfenced(decode(read_input(source))[0])) or {"facts": []}
    except (ValueError, RecursionError) as error:
        raise InputError(f"The facts in {source} are not valid JSON ({error}). Write them again.") from None


def _show_captured(call: Call, outcome: Captured, dry_run: bool, skips: bool) -> None:
    for warning in outcome.warnings:
        warn(warning)
    if (state := outcome.working_state).get("notes"):
        topics = "; ".join(state["topics"]) or "none"
        say(f"Working state: {count(len(state['notes']), 'note')}, for this session alone. Topics: {topics}.")
    offered = [proposal for proposal in outcome.proposals if proposal.op != "SKIP"]
    with paged(call.interactive):
        show_list(outcome.proposals, skips)
    if not offered:
        say("Nothing worth keeping.")
    if (skipped := len(outcome.proposals) - len(offered)) and not skips:
        say((f"Skipped {count(skipped, 'statement')}; --skips says why.", "dim"))
    show_settled(outcome)
    offer_guards(call, outcome.guard_offers, ask=False)  # only --yes or auto_approve has saved any by now
    if not dry_run:
        settle_or_leave(call, [proposal for proposal in offered if proposal.n not in outcome.applied])
