"""Walking through a sweep's findings at a prompt. Nothing is written until the end, and then all of it at once."""

from collections.abc import Callable
from typing import TypeVar

import click

from finchmem.cli.command import Call
from finchmem.cli.findings import Repeats, show_finding
from finchmem.cli.output import say, warn
from finchmem.errors import FinchmemError
from finchmem.sweep.finding import Finding
from finchmem.text.plain import count

T = TypeVar("T")
_COMMITMENTS = ("overdue", "upcoming", "undated")
_ANSWERS = {"t": "still true", "d": "new date", "o": "over", "r": "retire", "s": "skip", "q": "finish"}


def walk_through(call: Call, listed: list[Repeats]) -> bool:
    """Ask about each finding that takes a verdict. Returns whether anything was written."""
    asked = [entry for entry in listed if _takes_a_verdict(entry[0])]
    if not asked:
        return False
    say()
    if not click.confirm(f"Go through {count(len(asked), 'finding')} now?", default=True):
        return False
    from finchmem.sweep.stamping import Review, checked_note, checked_until, record_reviews, subject_at

    store = call.store
    # The subjects are read before the first question, so that an edit made meanwhile is refused and not overwritten.
    subjects = [[subject_at(store, f.path, f.line, f.key) for f in entry] for entry in asked]
    reviews: list[Review] = []
    for number, (entry, about) in enumerate(zip(asked, subjects, strict=True), 1):
        if any(review.retire and review.subject.path == entry[0].path for review in reviews):
            continue
        say()
        say((f"{number}/{len(asked)}  ", "dim"), (entry[0].path, "bold"), wrap=False)
        show_finding(entry, whole=True)
        answer = _answer(about[0].fact is not None, about[0].promise is not None)
        if answer == "q":
            break
        if answer != "s":
            until = _typed("New date", lambda typed: checked_until(store, typed)) if answer == "d" else None
            note = _typed(f"Note (now due {until})" if until else "Note", checked_note)
            verdict = "still-true" if answer in "td" else "expired"
            reviews.append(Review(about[0], verdict, note, until, retire=answer == "r"))
            reviews += [Review(repeat, "superseded" if until else verdict, note) for repeat in about[1:]]
    if reviews:
        record_reviews(store, reviews)
        say(("✓ ", "green"), f"Recorded {count(len(reviews), 'review')}. `finchmem undo` takes it all back.")
    return bool(reviews)


def _takes_a_verdict(finding: Finding) -> bool:
    """The others have a proposal, which is settled by its number."""
    return finding.kind in _COMMITMENTS or (finding.kind == "evidence" and not finding.proposals)


def _answer(is_fact: bool, is_commitment: bool) -> str:
    """Only a fact can be retired. For a line on a page or in a log, that means that it is over."""
    answers = {key: words for key, words in _ANSWERS.items() if is_commitment or key != "d"}
    offered = "  ".join(f"[{key}] {words}" for key, words in answers.items() if is_fact or key != "r")
    while True:
        typed = click.prompt(offered, default="s", show_default=False).strip().lower()
        if key := next((key for key, words in answers.items() if typed in (key, words)), None):
            return "o" if key == "r" and not is_fact else key
        warn("Type one of the letters, or Enter to skip.")


def _typed(label: str, checked: Callable[[str], T]) -> T:
    while True:
        try:
            return checked(click.prompt(label))
        except FinchmemError as error:
            warn(error.message)
