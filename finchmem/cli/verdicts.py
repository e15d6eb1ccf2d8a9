"""Answering a sweep: `stamp`, ignoring a file, the walk through its findings, and one prompt for several places."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, TypeVar

import click

from finchmem.cli.command import Call, at_most_one, command, complete_name
from finchmem.cli.findings import show_finding, store_option
from finchmem.cli.output import paged, say, warn
from finchmem.cli.proposals import show_list, show_settled
from finchmem.errors import FinchmemError, UsageError
from finchmem.operations import stamping, sweeping
from finchmem.store.proposal import Proposal
from finchmem.sweep.file_commitments import VERDICTS
from finchmem.sweep.finding import Finding
from finchmem.sweep.grouping import Group, long_past
from finchmem.sweep.memory_text import LONG_AGO
from finchmem.sweep.settled import ABOUT_THE_CODE
from finchmem.text.plain import count, shorten

if TYPE_CHECKING:
    from finchmem.operations.findings import JointList

T = TypeVar("T")
_ANSWERS = {
    "t": "still true",
    "d": "new date",
    "o": "over",
    "r": "retire",
    "i": "ignore file",
    "s": "skip",
    "q": "finish",
}
_MANY = 10  # old dates, for which one answer is offered
_MOST_SHOWN = 8  # of a group that one answer settles
_HINT = "Accept: 1,3-5 or all.  Reject: r 2.  Enter: later."


@command("stamp")
@click.argument("target", metavar="NAME|PATH[:LINE]", required=False, shell_complete=complete_name)
@click.option("--verdict", required=True, type=click.Choice(VERDICTS, case_sensitive=False), help="What you found.")
@click.option("--note", required=True, help="How you know. It is written into the file.")
@click.option("--until", metavar="DATE", help="Give the commitment this new date.")
@click.option("--older-than", "age", metavar="AGE", help="Every date that is this long past: 60 (days), 6w, 3m, 1y.")
@click.option("--here", is_flag=True, help="With --older-than: in every place that `sweep --here` checks.")
def stamp(
    call: Call, target: str | None, verdict: str, note: str, until: str | None, age: str | None, here: bool
) -> None:
    """Record your verdict on a deadline, a fact or a finding.

    It is written into the file, and the sweep stops reporting what it settles. With --older-than, one verdict
    settles every date that is long past.
    """
    at_most_one(here=here, store=call.store_path, **({"PATH": target} if here else {}))
    at_most_one(until=until, older_than=age)
    own = _holder(call, target) if target else call
    if age:
        calls = [call.at(store) for store in sweeping.stores_here(call.cwd)] if here else [own]
        _stamp_older(call, calls, age, verdict, note, target)
    elif target:
        _stamp_one(own, target, verdict, note, until, "" if own is call else store_option(own))
    else:
        raise UsageError("Name a fact or a file to stamp, or give --older-than.")


def ignore_files(call: Call, targets: Sequence[str]) -> None:
    ignored = [(own := _holder(call, target), *stamping.ignore(own.place, target)) for target in targets]

    def show() -> None:
        for target, (own, _, key) in zip(targets, ignored, strict=True):
            say(("✓ ", "green"), f"{target} is ignored, except for secrets. To take that back:", hang=2)
            say(f"finchmem review{store_option(own)} --unreject {key}", indent=2, wrap=False)

    rows = [{"store": str(own.store.address), "path": path, "id": key} for own, path, key in ignored]
    call.reply({"ignored": rows}, show)


def _holder(call: Call, target: str) -> Call:
    """A file that `sweep --here` named needs no --store."""
    return call if call.store_path else call.at(stamping.store_holding(call.place, target) or "")


def _stamp_one(call: Call, target: str, verdict: str, note: str, until: str | None, scope: str) -> None:
    stamped = stamping.stamp(call.place, target, verdict, note, until)
    subject, _, day, overdue, waiting = stamped

    def show() -> None:
        place = subject.path + (f":{subject.line}" if subject.line and not subject.whole else "")
        say(("✓ ", "green"), "Stamped ", (place, "bold"), f" {verdict}{f', now due {day}' if day else ''}.", hang=2)
        if overdue:
            say(f"Still overdue there: {', '.join(f'line {finding.line} ({finding.due})' for finding in overdue)}.")
        for proposal in waiting:
            say(f"Proposal {proposal.n} ({proposal.op} {proposal.name}) waits for `finchmem review{scope}`.")
        if scope:
            say(f"`finchmem undo{scope}` takes it back.")

    call.reply(stamped.to_json(), show)


def _stamp_older(call: Call, calls: list[Call], age: str, verdict: str, note: str, within: str | None) -> None:
    done = {own: stamping.stamp_older(own.place, age, verdict, note, within) for own in calls}
    files = [
        {"store": str(own.store.address), "path": path, "dates": dates}
        for own, stamped in done.items()
        for path, dates in stamped.dates.items()
    ]
    proposals = [p.to_json() | {"store": str(own.store.address)} for own in done for p in done[own].proposals]

    def show() -> None:
        for own, (dates, waiting) in done.items():
            if dates:
                _say_stamped(f"{count(sum(dates.values()), 'date')} in {count(len(dates), 'file')} {verdict}", own)
            if waiting:
                say(f"{count(len(waiting), 'proposal')} for `finchmem review{store_option(own)}`.")
        if not files:
            say("No open date is that old, so nothing was written.")

    call.reply({"verdict": verdict, "stamped": files, "proposals": proposals}, show)


def _say_stamped(what: str, own: Call) -> None:
    say(("✓ ", "green"), f"Recorded {what}. `finchmem undo{store_option(own)}` takes it all back.", hang=2)


def walk_through(call: Call, listed: list[Group], findings: Sequence[Finding]) -> dict[str, list[Proposal]]:
    """Ask about each listed finding that takes a verdict, and write all the answers at the end.

    Returns the proposals that follow, by the `store` of each finding whose place was written to.
    """
    made = _settle_old_dates(call, long_past(findings, call.now.date()))
    settled = {id(finding) for finding in long_past(findings, call.now.date())} if made else set()
    groups = ([one for one in group if stamping.takes_a_verdict(one) and id(one) not in settled] for group in listed)
    asked = [group for group in groups if group]
    if asked:
        say()
    if not asked or not click.confirm(f"Go through {count(len(asked), 'finding')} now?", default=True):
        return made
    verdicts, ignored = _ask_about(call, asked)
    for store, given in verdicts.items():
        made[store] = [*made.get(store, ()), *stamping.record(call.at(store).place, given)]
        _say_stamped(count(sum(len(verdict.subjects) for verdict in given), "review"), call.at(store))
    for finding in ignored:
        stamping.ignore(call.at(finding.store).place, finding.path)
        made.setdefault(finding.store, [])
        say(("✓ ", "green"), f"{finding.shown_path} is ignored, except for secrets.", hang=2)
    return made


def _settle_old_dates(call: Call, old: list[Finding]) -> dict[str, list[Proposal]]:
    question = f"\nAre all {len(old):,} that are older than {LONG_AGO} days over?"
    if len(old) <= _MANY or not click.confirm(question, default=False):
        return {}
    note, made = _typed("Note", _checked_note), {}
    for store in dict.fromkeys(finding.store for finding in old):
        dates, made[store] = stamping.stamp_older(call.at(store).place, str(LONG_AGO), "expired", note)
        _say_stamped(f"{count(sum(dates.values()), 'date')} as over", call.at(store))
    return made


def _ask_about(call: Call, asked: list[Group]) -> tuple[dict[str, list[stamping.Verdict]], list[Finding]]:
    """The verdicts by `store`, and a finding of each file to ignore."""
    subjects = {id(one): stamping.subject_of(call.at(one.store).place, one) for group in asked for one in group}
    verdicts: dict[str, list[stamping.Verdict]] = {}
    ignored: list[Finding] = []
    done_with: set[str] = set()  # retired or ignored files
    for number, whole_group in enumerate(asked, 1):
        if not (group := [finding for finding in whole_group if finding.shown_path not in done_with]):
            continue
        _show_group(call, group, f"{number}/{len(asked)}  ")
        first = subjects[id(group[0])]
        answer = _answer(first.fact is not None, first.commitment is not None)
        if answer == "q":
            break
        done_with |= {group[0].shown_path} if answer in "ri" else set()
        ignored += group[:1] if answer == "i" else []
        if answer in "si":
            continue
        place = call.at(group[0].store).place
        until = _typed("New date", partial(stamping.checked_until, place)) if answer == "d" else None
        note = _typed(f"Note (now due {until})" if until else "Note", _checked_note)
        for store in dict.fromkeys(finding.store for finding in group):
            about = [subjects[id(one)] for one in group if one.store == store]
            verdict = stamping.Verdict(about, "still-true" if answer in "td" else "expired", note)
            is_first = store == group[0].store
            given = verdict._replace(until=until, retire=answer == "r") if is_first else verdict
            verdicts.setdefault(store, []).append(given)
    return verdicts, ignored


def _show_group(call: Call, group: Group, number: str) -> None:
    """One answer settles them all, so each is shown."""
    say()
    for at, finding in enumerate(group[:_MOST_SHOWN]):
        if not at or finding.shown_path != group[at - 1].shown_path:
            say(("" if at else number, "dim"), (finding.shown_path, "bold"), wrap=False)
        show_finding([finding], whole=True)
        if finding.kind in ABOUT_THE_CODE:  # a commitment's text is its line already
            say((shorten(sweeping.line_of(call.at(finding.store).place, finding), 180), "dim"), indent=9)
    if group[_MOST_SHOWN:]:
        say((f"and {len(group) - _MOST_SHOWN:,} more", "dim"))


def _answer(is_fact: bool, is_commitment: bool) -> str:
    """Only a fact can be retired. For a line on a page or in a log, that means that it is over."""
    answers = {key: words for key, words in _ANSWERS.items() if is_commitment or key != "d"}
    offered = "  ".join(f"[{key}] {words}" for key, words in answers.items() if is_fact or key != "r")
    while True:
        typed = click.prompt(offered, default="s", show_default=False).strip().lower()
        if key := next((key for key, words in answers.items() if typed in (key, words)), None):
            return "o" if key == "r" and not is_fact else key
        warn("Type one of the letters, or Enter to skip.")


def _checked_note(typed: str) -> str:
    if not typed.strip():
        raise UsageError("A note is needed: it goes into the file, to tell later readers how you knew. A word will do.")
    return stamping.checked_note(typed)


def _typed(label: str, checked: Callable[[str], T]) -> T:
    while True:
        try:  # with no default, Click would ask again after an empty line and not say why
            return checked(click.prompt(label, default="", show_default=False))
        except FinchmemError as error:
            warn(error.message)


def settle_jointly(call: Call, waiting: dict[str, list[Proposal]]) -> dict[str, list[Proposal]]:
    """Returns what still waits in each place."""
    from finchmem.operations.findings import JointList

    joint = JointList([(call.at(store).place, proposals) for store, proposals in waiting.items()])
    with paged(call.interactive):
        for address, entries in groupby(joint.open.values(), lambda entry: entry.place.store.address):
            say()
            say((sweeping.shown(address, call.cwd), "bold underline"), wrap=False)
            show_list([entry.shown for entry in entries])
    say()
    say((_HINT, "dim"))
    while joint.open:
        typed = click.prompt(">", default="", show_default=False, prompt_suffix=" ").strip().lower()
        if typed in ("", "q", "quit"):
            break
        try:
            _obey(call, joint, "all" if typed in ("y", "yes") else typed)
        except FinchmemError as error:
            warn(error.message)
    left: dict[str, list[Proposal]] = {}
    for entry in joint.open.values():
        left.setdefault(str(entry.place.store.address), []).append(entry.proposal)
    return left


def _obey(call: Call, joint: "JointList", typed: str) -> None:
    if not (order := re.fullmatch(r"(r|reject)? *(all|\d[\d, -]*)", typed)):
        say((_HINT, "dim"))
        return
    for place, outcome in joint.settle(order[2], accept=not order[1]):
        show_settled(outcome)
        if outcome.applied:
            undo = f"finchmem undo{store_option(call.at(str(place.store.address)))}"
            say((f"To take that back: {undo}", "dim"), indent=2, wrap=False)
    if joint.open:
        say((f"Still open: {', '.join(map(str, joint.open))}", "dim"))
