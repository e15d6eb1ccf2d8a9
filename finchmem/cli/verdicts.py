"""Giving verdicts: the `stamp` command, and the walk through a sweep's findings at a prompt."""

from collections.abc import Callable
from typing import TypeVar

import click

from finchmem.cli.command import Call, command, complete_name
from finchmem.cli.findings import Repeats, show_finding
from finchmem.cli.output import say, warn
from finchmem.errors import FinchmemError, UsageError
from finchmem.operations import stamping
from finchmem.store.proposal import Proposal
from finchmem.sweep.file_commitments import VERDICTS
from finchmem.text.plain import count

T = TypeVar("T")
_ANSWERS = {"t": "still true", "d": "new date", "o": "over", "r": "retire", "s": "skip", "q": "finish"}


@command("stamp")
@click.argument("target", metavar="NAME|PATH[:LINE]", shell_complete=complete_name)
@click.option("--verdict", required=True, type=click.Choice(VERDICTS, case_sensitive=False), help="What you found.")
@click.option("--note", required=True, help="How you know. It is written into the file.")
@click.option("--until", metavar="DATE", help="Give the commitment this new date.")
def stamp(call: Call, target: str, verdict: str, note: str, until: str | None) -> None:
    """Record the review of a commitment or a fact."""
    stamped = stamping.stamp(call.place, target, verdict, note, until)
    subject, _, day, overdue, waiting = stamped

    def show() -> None:
        place = subject.path + (f":{subject.line}" if subject.line and not subject.whole else "")
        say(("✓ ", "green"), "Stamped ", (place, "bold"), f" {verdict}{f', now due {day}' if day else ''}.", hang=2)
        if overdue:
            say(f"Still overdue there: {', '.join(f'line {finding.line} ({finding.due})' for finding in overdue)}.")
        for proposal in waiting:
            say(f"Proposal {proposal.n} ({proposal.op} {proposal.name}) waits for `finchmem review`.")

    call.reply(stamped.to_json(), show)


def walk_through(call: Call, listed: list[Repeats]) -> list[Proposal] | None:
    """Ask about each finding that takes a verdict, and write all the answers at the end.

    Returns the proposals that follow from them, or None if nothing was written.
    """
    asked = [entry for entry in listed if stamping.takes_a_verdict(entry[0])]
    if not asked:
        return None
    say()
    if not click.confirm(f"Go through {count(len(asked), 'finding')} now?", default=True):
        return None
    subjects = [[stamping.subject_of(call.place, finding) for finding in entry] for entry in asked]
    verdicts: list[stamping.Verdict] = []
    for number, (entry, about) in enumerate(zip(asked, subjects, strict=True), 1):
        if any(given.retire and given.subjects[0].path == entry[0].path for given in verdicts):
            continue
        say()
        say((f"{number}/{len(asked)}  ", "dim"), (entry[0].path, "bold"), wrap=False)
        show_finding(entry, whole=True)
        answer = _answer(about[0].fact is not None, about[0].commitment is not None)
        if answer == "q":
            break
        if answer != "s":
            until = _typed("New date", lambda day: stamping.checked_until(call.place, day)) if answer == "d" else None
            note = _typed(f"Note (now due {until})" if until else "Note", _checked_note)
            verdict = "still-true" if answer in "td" else "expired"
            verdicts.append(stamping.Verdict(about, verdict, note, until, retire=answer == "r"))
    if not verdicts:
        return None
    made = stamping.record(call.place, verdicts)
    recorded = count(sum(len(given.subjects) for given in verdicts), "review")
    say(("✓ ", "green"), f"Recorded {recorded}. `finchmem undo` takes it all back.")
    return made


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
