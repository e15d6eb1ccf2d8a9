"""`remember` and `import`: from a statement, a session or another tool's files to proposals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from finchmem.operations.place import Place
from finchmem.remember import review, team
from finchmem.remember.drafts import as_new
from finchmem.remember.outcome import Outcome
from finchmem.remember.stating import propose_statement, save_statement
from finchmem.remember.surroundings import proposer_for
from finchmem.remember.user_input import checked_fields
from finchmem.store.bookkeeping import rejections
from finchmem.store.inbox import Inbox
from finchmem.store.proposal import Proposal
from finchmem.store.writing import applier

if TYPE_CHECKING:
    from finchmem.remember.sessions import SessionCapture
    from finchmem.transcripts.session import Session

# Asks what to do about a statement that bears on a stored fact. It is given the answers, the likeliest first.
Ask = Callable[[Proposal, list[str]], str]


class Statement(NamedTuple):
    """Something that the user said outright, and how they want it kept."""

    text: str
    fields: Mapping[str, Any] | None = None  # `type`, `name`, `why` and frontmatter
    space: str | None = None
    general: bool = False
    replaces: str | None = None
    new: bool = False
    today: bool = False


@dataclass(slots=True)
class Captured(Outcome):
    working_state: dict[str, Any] = field(default_factory=dict)  # only at a compaction
    handover: dict[str, str] = field(default_factory=dict)  # a model's `goal`, `found` and `unfinished`

    def to_json(self) -> dict[str, Any]:
        return Outcome.to_json(self) | self.working_state | ({"handover": self.handover} if self.handover else {})


@dataclass(slots=True)
class Imported(Outcome):
    kind: str = ""  # what the source turned out to be
    place: str = ""  # its file or folder


def compare_statement(place: Place, statement: Statement) -> Proposal:
    """How a statement relates to the store. Nothing is written."""
    fields = checked_fields(statement.fields, rejections(place.store), new=True)
    proposer = proposer_for(place.store, place.folder, place.chosen(statement.space, statement.general))
    return propose_statement(
        proposer, statement.text, fields=fields, today=statement.today, replaces=statement.replaces, new=statement.new
    )


def remember_statement(
    place: Place, statement: Statement, *, yes: bool = False, dry_run: bool = False, ask: Ask | None = None
) -> Outcome:
    """Save a statement now. Without `ask`, one that bears on a stored fact goes beside it, and the question waits."""
    if dry_run:
        return review.numbered([compare_statement(place, statement)])
    with place.store.lock():  # from comparing to writing, so that two writers cannot both add the same fact
        proposal = compare_statement(place, statement)
        decided = bool(statement.replaces) or (yes and proposal.safe)
        if not ask or decided or proposal.op in ("ADD", "SKIP"):
            return _with_team_questions(place, save_statement(place.store, proposal, decided=decided))
    return _with_team_questions(place, save_statement(place.store, _as_answered(proposal, ask), decided=True))


def _with_team_questions(place: Place, outcome: Outcome) -> Outcome:
    """The outcome of saving a statement, led by a question about each team fact that it contradicts."""
    with place.with_team() as both:
        if both.store is place.store or not outcome.applied:
            return outcome
        *before, saved = outcome.proposals
        questions = team.renew_questions(place.store, both.store, place.project().name)
    number = Inbox(place.store).next_number
    asked = [question for question in questions if question.path == saved.path]
    return Outcome([*before, *asked, replace(saved, n=number)], [number])


def offer_statement(place: Place, statement: Statement) -> Outcome:
    """Put a statement that an agent passes on in the inbox."""
    from finchmem.remember.privacy import why_not_now

    if reason := why_not_now(place.store, place.folder):
        return Outcome([], warnings=[f'Nothing was proposed: {reason}. The user can run: finchmem remember "TEXT".'])
    # No session vouches for it, so `auto_approve` must not take it.
    # Nor is it served as the user's own words, or with a quote.
    proposal = replace(compare_statement(place, statement), own_words=False, source="user-inferred", quote="")
    changed = place.store.cache.fact_at(proposal.path) if proposal.path and proposal.op != "SKIP" else None
    if changed and changed.meta.get("source") == "user":
        proposal = proposal.with_statement(frontmatter={**proposal.statement.frontmatter, "source": proposal.source})
    return review.offer(place.store, [proposal], shown=True)


def apply_proposals(place: Place, proposals: Iterable[Proposal]) -> list[str]:
    """Write proposals that a program approved, as one transaction. Returns the names written."""
    approved = [proposal for proposal in proposals if proposal.op != "SKIP"]
    for given, written in zip(approved, applier.apply(place.store, approved), strict=True):
        given.name = written.name  # programs read the final name from what they passed in
    return [proposal.name for proposal in approved]


def remember_sessions(
    place: Place,
    source: Path | bytes | Session | None = None,
    *,
    every: bool = False,
    facts: object = None,
    space: str | None = None,
    general: bool = False,
    compaction: bool = False,
    use_model: bool = True,
    yes: bool = False,
    dry_run: bool = False,
    shown: bool = True,
    tell: Callable[[str], None] | None = None,
) -> Captured:
    """Propose memories from a transcript, or from this project's latest session, or from `every` one.

    `facts` are an agent's own, to be checked against the session. `shown` says that the user will see the list.
    `tell` is given the estimated cost before a model is asked.
    """
    from finchmem.remember.sessions import SessionCapture

    chosen = place.chosen(space, general)
    capture = SessionCapture(place.store, place.folder, chosen, use_model, compaction, dry_run, tell)
    proposals = capture.proposals(list(_sessions(capture, source, every, facts)), facts)
    offered = (
        review.numbered(proposals) if dry_run else review.offer(place.store, proposals, shown=shown, accept_safe=yes)
    )
    state = capture.working_state if compaction else {}
    return Captured(
        offered.proposals, offered.applied, [], offered.warnings + capture.warnings, state, capture.handover
    )


def leave_handover(place: Place, session: Session, by_model: Mapping[str, str]) -> None:
    """Keep where a session left off: as a model told it, or else from the working state."""
    from finchmem.compaction.working_state import handover_of
    from finchmem.remember.handover import keep_handover
    from finchmem.remember.privacy import why_off_limits

    # A resumed session may have turned private, and then takes back what it left before.
    allowed = session.turns and not why_off_limits(place.store, session, place.folder)
    parts = (by_model or handover_of(session.turns)) if allowed else {}
    keep_handover(place.store, place.folder, session.id or "", parts, by_model=bool(by_model))


def import_memories(
    place: Place,
    source: Path | bytes | None,
    *,
    space: str | None = None,
    general: bool = False,
    yes: bool = False,
    dry_run: bool = False,
    name: str = "standard input",
) -> Imported:
    """Propose what another tool keeps; by default, Claude Code's memory of this project."""
    from finchmem.importing import detecting
    from finchmem.importing.proposing import propose
    from finchmem.text.secrets import redact

    store, chosen = place.store, place.chosen(space, general)
    if isinstance(source, bytes):
        found = detecting.read_data(source, name, store.today)
    else:
        found = detecting.read_path(store, source or detecting.own_folder(place.folder))
    if dry_run:
        offered = review.numbered(propose(store, found, place.folder, chosen))
    else:
        with store.lock():  # from comparing to writing, so that two imports cannot both add the same fact
            offered = review.offer(store, propose(store, found, place.folder, chosen), shown=True, accept_safe=yes)
    return Imported(offered.proposals, offered.applied, [], [*map(redact, found.warnings)], found.kind, found.place)


def _as_answered(proposal: Proposal, ask: Ask) -> Proposal:
    action = proposal.choices.get("replace", proposal.action)
    answers = ["both"] if action == "add" else ["merge" if proposal.op == "MERGE" else "replace", "both"]
    answer = ask(proposal, answers[::-1] if proposal.op == "ASK" else answers)
    return as_new(proposal) if answer == "both" else replace(proposal, action=action)


def _sessions(
    capture: SessionCapture, source: Path | bytes | Session | None, every: bool, facts: object
) -> Iterable[Session]:
    from finchmem.transcripts import reading

    joined = facts is not None
    if source is None:
        return capture.every() if every else [capture.quoted_by(facts) if joined else capture.latest()]
    if isinstance(source, bytes):
        return [reading.read_bytes(source)]
    if isinstance(source, Path):
        return [reading.read_session(source)] if joined else reading.read_sessions(source)
    return [source]
