"""The `review` and `browse` commands."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from finchmem.cli.command import Call, command, filter_options
from finchmem.cli.offers import offer_guards
from finchmem.cli.output import paged, say, warn
from finchmem.cli.prompt import settle_or_leave
from finchmem.cli.proposals import show_inbox, show_settled, show_waiting
from finchmem.clock import resolve_now
from finchmem.errors import FinchmemError, UsageError
from finchmem.operations import inbox
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter
from finchmem.remember.outcome import Outcome
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.text.plain import count, shorten

Pairs = tuple[tuple[str, str], ...]


@command("review")
@click.option("--accept", multiple=True, metavar="NUMBERS", help="Such as 1,3-5; all takes the safe ones last shown.")
@click.option("--reject", multiple=True, metavar="NUMBERS", help="These are never proposed again.")
@click.option("--answer", "answers", type=(int, str), multiple=True, metavar="N ANSWER", help="Answer a question.")
@click.option("--edit", "edits", type=(int, str), multiple=True, metavar="N TEXT", help="Accept with other wording.")
@click.option("--merge", "merges", type=(int, str), multiple=True, metavar="N NAME", help="Join it to a stored fact.")
@click.option("--scope", nargs=2, multiple=True, metavar="NUMBERS PLACE", help="Move them to general or to a project.")
@click.option("--retype", nargs=2, multiple=True, metavar="NUMBERS TYPE", help="Give them another type.")
@click.option("--rejected", is_flag=True, help="List what was rejected.")
@click.option("--unreject", multiple=True, metavar="ID", help="Take a rejection back, by its id or its wording.")
@click.option("--full", is_flag=True, help="Show every proposal with its quote and reason, however many wait.")
@filter_options
@click.option("--yes", "-y", is_flag=True, help="Do not ask before `all` settles what a filter finds.")
def review_command(
    call: Call,
    scope: Pairs,
    retype: Pairs,
    rejected: bool,
    unreject: tuple[str, ...],
    full: bool,
    yes: bool,
    **options: Any,
) -> None:
    """Show the proposals that wait, and settle them by number."""
    orders: dict[str, Any] = {name: ",".join(options.pop(name)) for name in ("accept", "reject")}
    orders |= {name: dict(options.pop(name)) for name in ("answers", "edits", "merges")}
    wanted, settles = Filter(**options), any(orders.values())
    if (rejected or unreject) and (settles or scope or retype):
        raise UsageError("--rejected and --unreject do not go with options that settle proposals. Run them apart.")
    if unreject:
        _take_back(call, unreject)
    elif rejected:
        _list_rejected(call, wanted)
    elif settles or scope or retype:
        _carry_out(call, wanted, yes, scope, retype, orders)
    else:
        outcome = inbox.waiting(call.place, wanted)
        call.reply(outcome.to_json(), lambda: _show_waiting(call, outcome, wanted, full))


def _carry_out(call: Call, wanted: Filter, yes: bool, scope: Pairs, retype: Pairs, orders: dict[str, Any]) -> None:
    selections = [orders["accept"], orders["reject"], *(numbers for numbers, _ in (*scope, *retype))]
    if wanted.narrows:
        if "all" not in (selection.strip().lower() for selection in selections):
            raise UsageError("A filter says what `all` means, as in --reject all. Numbers need none.")
        if not _choose_by_filter(call, wanted, yes):
            call.reply(Outcome().to_json(), lambda: say("No proposal passes those filters."))
            return
    changes = [inbox.change_type(call.place, *pair) for pair in retype]
    changes += [inbox.change_scope(call.place, *pair) for pair in scope]
    warnings = [warning for change in changes for warning in change.warnings]
    if any(orders.values()):
        outcome = inbox.settle(call.place, **orders)
        outcome.warnings += warnings
        call.reply(outcome.to_json(), lambda: _show_result(call, outcome, yes))
    else:
        latest = {proposal.key: proposal for change in changes for proposal in change.proposals}
        outcome = Outcome(list(latest.values()), warnings=warnings)
        call.reply(outcome.to_json(), lambda: _show_changed(outcome))


def _choose_by_filter(call: Call, wanted: Filter, yes: bool) -> Sequence[Proposal]:
    """Make what a filter finds the list that `all` means, once the user has seen it."""
    found = inbox.waiting(call.place, wanted, shown=False).proposals
    if found and not yes and call.interactive:
        with paged(on_terminal=True):
            show_inbox(found)
        click.confirm(f"Go on with {count(len(found), 'proposal')}?", abort=True)
    elif not yes and not inbox.were_shown(call.place, found):
        message = f"That matches {count(len(found), 'proposal')}. List them first with the same filter, or add --yes."
        raise FinchmemError(message, "needs_confirmation")
    inbox.note_shown(call.place, found)
    return found


def _show_result(call: Call, outcome: Outcome, yes: bool) -> None:
    show_settled(outcome)
    offer_guards(call, outcome.guard_offers, ask=not yes)
    for warning in outcome.warnings:
        warn(warning)
    waiting = [proposal for proposal in outcome.proposals if proposal.n not in outcome.applied + outcome.rejected]
    if not outcome.applied and not outcome.rejected:
        why = " `all` takes only the safe proposals of the list last shown." if waiting else " The inbox is empty."
        say(f"Nothing was settled.{why}")
    show_waiting(waiting)


def _show_changed(outcome: Outcome) -> None:
    for warning in outcome.warnings:
        warn(warning)
    show_inbox(outcome.proposals)
    show_waiting(outcome.proposals)


def _show_waiting(call: Call, outcome: Outcome, wanted: Filter, full: bool) -> None:
    for warning in outcome.warnings:
        warn(warning)
    if not outcome.proposals:
        say("No proposal passes those filters." if wanted.narrows else "The inbox is empty.")
    with paged(call.interactive):
        show_inbox(outcome.proposals, full=full)
    settle_or_leave(call, outcome.proposals)
    if not call.store_path:
        _point_to_other_places(call)


def _point_to_other_places(call: Call) -> None:
    from finchmem.cli.findings import store_option
    from finchmem.operations.sweeping import waiting_here

    for address, number in waiting_here(call.place).items():
        command = f"finchmem review{store_option(call.at(address))}"
        say(f"{count(number, 'proposal')} about this repository's files: {command}", wrap=False)


def _list_rejected(call: Call, wanted: Filter) -> None:
    found = inbox.rejected(call.place, wanted)

    def show() -> None:
        for rejection in found:
            if proposal := rejection.proposal:
                lead = (f"{rejection.id}  ", "bold"), (f"{rejection.day}  {proposal.op:<7}", "dim")
                say(*lead, shorten(proposal.text, 200), hang=29, wrap=call.interactive)
        if unknown := sum(not rejection.proposal for rejection in found):
            say(
                f"For {count(unknown, 'rejection')} this machine has no words: another machine's, a purge or a settled "
                "finding. --unreject takes the exact wording too, and --json lists the ids."
            )
        say("`finchmem review --unreject ID` takes one back." if found else "No rejection was found.")

    call.reply_at_length(lambda: {"rejections": [rejection.to_json() for rejection in found]}, show)


def _take_back(call: Call, given: Sequence[str]) -> None:
    taken = inbox.take_back(call.place, given)

    def show() -> None:
        say(f"Took back {count(len(taken.rejections), 'rejection')}.")
        show_inbox(taken.proposals)
        show_waiting(taken.proposals)

    call.reply(taken.to_json(), show)


@command("browse")
def browse(call: Call) -> int | None:
    """Go through the inbox, the facts and the sweep, full-screen."""
    if not call.interactive or os.environ.get("TERM") == "dumb":
        raise FinchmemError("browse needs a terminal. Use `finchmem review` and `finchmem list`.", "no_terminal")
    gc.disable()  # until the first screen is drawn
    from finchmem.browse.app import Browser

    # The clock is read anew each time, since the browser may stay open for days.
    now = click.get_current_context().params["now"]
    call.store.cache.close()  # a store that cannot be opened is refused here, in one line
    browser = Browser(lambda: Place(Store(call.store_path, resolve_now(now)), call.cwd))
    sys.setswitchinterval(0.001)  # a key must not wait long for the thread that reads the store
    try:
        browser.run()
    finally:
        browser.session.finish()
    return browser.return_code
