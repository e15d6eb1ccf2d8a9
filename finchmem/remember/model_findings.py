"""From the facts that a model or an agent gave for a session to proposals: proved, counted, and held to the bar."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial

from finchmem.capture.candidate import Candidate
from finchmem.capture.claims import read_claims
from finchmem.capture.doubts import turns_round
from finchmem.capture.model_facts import Known
from finchmem.capture.proof import prove
from finchmem.capture.view import Message
from finchmem.remember.batch import Found
from finchmem.remember.drafts import skip
from finchmem.remember.known import Sightings, facts_of_team, rules_in, rules_of_team, shortlist
from finchmem.remember.model_reader import ModelReader
from finchmem.remember.privacy import is_space_closed
from finchmem.remember.proposing import Proposer
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.text.plain import fingerprint, shorten
from finchmem.transcripts.session import Session

LEAST_IMPORTANCE = 6


class Findings:
    """For one command, which may read many sessions."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._is_closed = cache(partial(is_space_closed, store))
        self.handover: dict[str, str] = {}  # of the first session read that has one

    @cached_property
    def sightings(self) -> Sightings:
        return Sightings(self._store)

    def of_model(
        self,
        reader: ModelReader,
        session: Session,
        view: Sequence[Message],
        proposer: Proposer,
        instructions: Mapping[str, str],
    ) -> list[Found]:
        space = None if self._is_closed(proposer.space.name) else proposer.space.name
        rules = list({rule.text: rule for rule in [*rules_of_team(proposer.team), *rules_in(instructions)]}.values())
        readings = reader.read(
            view, lambda said: shortlist(self._store, space, rules, self.sightings.known(space, self._is_closed), said)
        )
        self.handover = self.handover or (readings[-1].handover if readings else {})
        payload = {"facts": [fact for reading in readings for fact in reading.facts]}
        known = "\n".join(reading.known for reading in readings)
        candidates = prove(payload, session.turns, today=self._store.today, known=known)
        # A reply that was made for a fork may quote turns which this session never had.
        whole = [reading.whole for reading in readings for _ in reading.facts]
        ours = (one for one, is_whole in zip(candidates, whole, strict=True) if is_whole or one.scope != "ignore")
        sayings = Sayings(session)
        return [self._found(_beside_rules(candidate, rules), sayings, proposer) for candidate in ours]

    def of_agent(self, facts: object, session: Session, proposer: Proposer) -> list[Found]:
        named = (name for claim in read_claims(facts) for name in (claim.repeats, claim.replaces) if name)
        own = {name: self._store.cache.named(name) for name in named}
        # An agent knows a team's fact by its name or by its file. The user's own fact of that name comes first.
        teams = ((name, fact) for name in own if not own[name] for fact in facts_of_team(proposer.team))
        rules = [Known(name, fact.text) for name, fact in teams if name in (fact.name, fact.path)]
        known = "\n".join([*(fact.text for facts in own.values() for fact in facts), *(rule.text for rule in rules)])
        candidates = prove(facts, session.turns, today=self._store.today, known=known)
        sayings = Sayings(session)
        return [self._found(_beside_rules(candidate, rules), sayings, proposer) for candidate in candidates]

    def _found(self, candidate: Candidate, sayings: "Sayings", proposer: Proposer) -> Found:
        if candidate.scope == "ignore" or candidate.forget:
            return sayings.placed(proposer.propose(candidate))
        space, saying = proposer.space.name, sayings.name(candidate.turn, candidate.quote)
        rival = self.sightings.key_of(candidate.replaces, space)
        candidate = self.sightings.count(candidate, saying, space)
        proposal = proposer.propose(candidate)
        importance = candidate.fields.get("importance", LEAST_IMPORTANCE)
        # What makes a stored fact untrue matters as much as that fact does.
        is_minor = importance < LEAST_IMPORTANCE and proposal.op != "SKIP" and not proposal.conflict
        if is_minor and not self.sightings.recurs(candidate, saying, space):
            proposal = skip(proposal, f"importance {importance:g}; it will be listed if it comes up again")
        return sayings.placed(proposal)._replace(rival=rival)


class Sayings:
    """Tells which turn of a session a statement comes from."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._typed = dict(enumerate(turn for turn in session.turns if turn.role == "user"))

    def name(self, number: int | None, quote: str) -> str:
        """A fork has the same name for it, since it opens as its parent does."""
        if number is None or number not in self._typed:
            return fingerprint(quote[:200])
        return fingerprint(self._session.turns[0].id, self._typed[number].id or f"{self._session.id} {number}")

    def placed(self, proposal: Proposal) -> Found:
        turn = None if proposal.turn is None else self._typed.get(proposal.turn)
        # On one day, what has no time of its own keeps the order of its sessions.
        time = turn.time.strftime("%T") if turn and turn.time else "~"
        return Found(proposal, self.name(proposal.turn, proposal.quote), f"{proposal.said_on or '~'} {time}")


def _beside_rules(candidate: Candidate, rules: Sequence[Known]) -> Candidate:
    """What an instruction file or the team store says reaches the agent already, and only the user can change it."""
    if candidate.scope == "ignore":
        return candidate
    for rule in rules:
        if rule.name == candidate.repeats and not turns_round(candidate.text, rule.text):
            return replace(candidate, scope="ignore", reason=f"{rule.name} says it already")
        if rule.name in (candidate.repeats, candidate.replaces):
            doubt = f'{rule.name} says otherwise: "{shorten(rule.text, 120)}"'
            return replace(candidate, question=candidate.question or "unsupported", doubts=(*candidate.doubts, doubt))
    return candidate
