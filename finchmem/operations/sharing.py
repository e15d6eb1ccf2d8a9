"""`share` and `remember --team`: writing to this checkout's team store. Neither commits nor pushes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from finchmem.errors import FinchmemError, NotFoundError, UsageError
from finchmem.git import ask_git
from finchmem.operations.place import Place
from finchmem.operations.remembering import Statement
from finchmem.remember import lookup, review, sharing, team
from finchmem.remember.outcome import Outcome
from finchmem.remember.proposing import Proposer
from finchmem.remember.stating import draft_statement
from finchmem.remember.user_input import checked_fields
from finchmem.store.bookkeeping import rejections
from finchmem.store.inbox import Inbox
from finchmem.store.layout import POLICY_FILE
from finchmem.store.memory import TEAM_PREFIX, Memory
from finchmem.store.proposal import Proposal
from finchmem.store.team import JoinedStore, checkout_to_share_in
from finchmem.store.writing import applier


class Shared(NamedTuple):
    facts: list[Memory]  # as the team store has them
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        memories = [{"name": fact.name, "path": fact.path, "text": fact.text} for fact in self.facts]
        return {"shared": [fact.name for fact in self.facts], "memories": memories, "warnings": self.warnings}


def share(place: Place, names: Sequence[str], confirm: Callable[[list[str]], bool]) -> Shared:
    """Move the user's facts to the team store, as one change. `confirm` is asked if there is cause for a warning."""
    with _both(place) as both:
        facts = list({fact.path: fact for fact in (_own(place, both, name) for name in names)}.values())
        space = place.project().name
        warnings = [warning for fact in facts if (warning := sharing.warning_about(place.store, fact, space))]
        if warnings and not confirm(warnings):
            raise FinchmemError(f"{' '.join(warnings)} Add --yes to share it all the same.", "needs_confirmation")
        author = sharing.author_in(both.checkout)
        with both.lock():
            moves = [sharing.move(both, fact, author) for fact in facts]
            written = applier.apply(both, moves, summary=f"share {', '.join(fact.name for fact in facts)}"[:300])
        shared = [fact for moved in written for fact in _team_copies(both, moved)[:1]]
        return Shared(shared, warnings + _after_writing(both, written))


def remember_for_team(place: Place, statement: Statement, *, dry_run: bool = False) -> Outcome:
    """Write a statement to the team store. The outcome also has the questions that it raises about the user's own."""
    with _both(place) as both:
        author = sharing.author_in(both.checkout)
        with both.lock():  # from comparing to writing, so that two writers cannot both add the same fact
            fields = checked_fields(statement.fields, rejections(both), new=True)
            draft = draft_statement(Proposer(both, stated=True), statement.text, fields)
            replaced = _teams(both, statement.replaces) if statement.replaces else None
            proposal = sharing.for_team(both, draft, author, replaces=replaced, new=statement.new)
            if dry_run or proposal.op == "SKIP":
                return review.numbered([proposal])
            (saved,) = applier.apply(both, [proposal], summary=f"remember --team {proposal.name}")
        asked = [q for q in team.renew_questions(place.store, both, place.project().name) if q.old == saved.text]
        number = Inbox(place.store).next_number  # it never waited, so any number that nothing else has will do
        return Outcome([*asked, replace(saved, n=number)], [number], warnings=_after_writing(both, [saved]))


def _both(place: Place) -> JoinedStore:
    return JoinedStore(place.store, checkout_to_share_in(place.store, place.folder))


def _own(place: Place, both: JoinedStore, name: str) -> Memory:
    try:
        return lookup.fact_named(place.store, name)
    except NotFoundError:
        if theirs := next((fact for fact in both.cache.named(name) if fact.of_team), None):
            raise NotFoundError(f"{theirs.name} is the team's already, in {theirs.path}.") from None
        raise


def _teams(both: JoinedStore, name: str) -> Memory:
    found = [fact for fact in both.cache.named(name) if fact.of_team]
    if found[1:]:
        raise lookup.ambiguous(name, found)
    if not found:
        raise UsageError("With --team, --replace takes a team fact. `finchmem list --source team` shows them.")
    return found[0]


def _team_copies(both: JoinedStore, written: Proposal) -> list[Memory]:
    found = [both.cache.fact_at(written.path or ""), *both.cache.worded(written.text)]
    return [fact for fact in found if fact and fact.of_team]


def _after_writing(both: JoinedStore, written: Sequence[Proposal]) -> list[str]:
    warnings = [
        f"{proposal.name} contradicts the team's {near.name}, {near.text!r}. Both are kept: remove the wrong one."
        for proposal in written
        for near in proposal.similar
    ]
    paths = [TEAM_PREFIX + POLICY_FILE, *(proposal.path or "" for proposal in written if proposal.action == "share")]
    if ask_git(both.checkout, "check-ignore", "--", *paths)[0] == 0:
        warnings.append(f"Git ignores {TEAM_PREFIX}, so nobody else will get it. `git check-ignore -v` names the rule.")
    return warnings
