"""The `stamp` command."""

import click

from finchmem.cli.command import Call, command, complete_name
from finchmem.cli.output import say
from finchmem.sweep.ledger import VERDICTS


@command("stamp")
@click.argument("target", metavar="NAME|PATH[:LINE]", shell_complete=complete_name)
@click.option("--verdict", required=True, type=click.Choice(VERDICTS, case_sensitive=False), help="What you found.")
@click.option("--note", required=True, help="How you know. It is written into the file.")
@click.option("--until", metavar="DATE", help="Give the commitment this new date.")
def stamp(call: Call, target: str, verdict: str, note: str, until: str | None) -> None:
    """Record the review of a commitment or a fact."""
    from finchmem.sweep.overdue import finding_for, open_promises
    from finchmem.sweep.stamping import Review, checked_note, checked_until, record_reviews, subject_named

    store = call.store
    note, day = checked_note(note), None if until is None else checked_until(store, until)
    subject = subject_named(store, target)
    waiting = record_reviews(store, [Review(subject, verdict, note, day)])
    findings = (finding_for(promise, store.today) for promise in open_promises(store, subject.path))
    overdue = [finding for finding in findings if finding.kind == "overdue"]

    def show() -> None:
        place = subject.path + (f":{subject.line}" if subject.line and not subject.whole else "")
        say(("✓ ", "green"), "Stamped ", (place, "bold"), f" {verdict}{f', now due {day}' if day else ''}.", hang=2)
        if overdue:
            say(f"Still overdue there: {', '.join(f'line {finding.line} ({finding.due})' for finding in overdue)}.")
        for proposal in waiting:
            say(f"Proposal {proposal.n} ({proposal.op} {proposal.name}) waits for `finchmem review`.")

    stamped = {"path": subject.path, "line": subject.line, "verdict": verdict, "until": day and str(day)}
    proposals = [proposal.to_json() for proposal in waiting]
    call.reply(stamped | {"overdue": [finding.to_json() for finding in overdue], "proposals": proposals}, show)
