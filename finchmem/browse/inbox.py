"""The Inbox tab: the proposals that wait, with all that helps to decide."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from finchmem.browse import menus
from finchmem.browse.lines import GAP, Field, Line, Part, brief, difference, field, flat
from finchmem.browse.menus import share
from finchmem.browse.tab import Done, Key, Screen, Tab
from finchmem.operations import inbox as operations
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter, matching_proposals
from finchmem.store.proposal import Proposal
from finchmem.text.plain import count, fingerprint

if TYPE_CHECKING:
    from finchmem.operations.quotes import Said
    from finchmem.remember.outcome import Outcome

_STYLES = {"ADD": "green", "UPDATE": "yellow", "MERGE": "cyan", "DELETE": "red", "ASK": "magenta"}
_WHOSE = {"assistant": "said by the agent", "user-inferred": "a model's wording", "user-affirmed": "you agreed"}
_SPEAKERS = {"user": "you", "assistant": "agent"}
_QUESTIONS = {"date": "By when? Leave it empty to save it without a date", "context": "Say it so that it stands alone"}


class InboxTab(Tab[Proposal]):
    title = "Inbox"
    filters = ("space", "type", "tag", "source", "origin", "older_than")

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen, lambda proposal: proposal.space or "general")
        self._waiting: list[Proposal] = []

    def load(self, place: Place) -> int:
        outcome = operations.waiting(place, shown=False)
        self._waiting, self.notes = outcome.proposals, outcome.warnings
        return len(self._waiting)

    def glance(self, place: Place) -> tuple[list[Proposal], int]:
        saved = operations.as_saved(place)
        return saved, len(saved)

    def matching(self, place: Place, wanted: Filter) -> list[Proposal]:
        return matching_proposals(place.store, self._waiting, wanted)

    def identity(self, item: Proposal) -> Hashable:
        return item.key

    def is_a_surprise(self, before: Proposal, now: Proposal) -> bool:
        return (before.key, before.n) != (now.key, now.n)  # accepting one can withdraw or renew the next

    def when_empty(self) -> str:
        return "Nothing waits. `finchmem remember` reads a session, and what it finds arrives here."

    def row(self, item: Proposal) -> tuple[Line, Line]:
        marks = [
            Part(" conflict" if item.conflict else "", "bold red"),
            Part(" doubt" if item.doubts else "", "yellow"),
            Part(f" ×{item.times}" if item.times > 1 else "", "dim"),
        ]
        return [Part(f"{item.op:<7}", _STYLES.get(item.op, "")), Part(flat(item.text))], marks

    def caption(self, item: Proposal) -> Line:
        marks = [item.type, "daily log" if item.action == "log" else item.space or "general", _WHOSE.get(item.source)]
        is_about_a_file = item.name.lower().endswith(".md")
        return [Part(item.name if is_about_a_file else " · ".join(filter(None, marks)), "bold")]

    def look_up(self, place: Place, item: Proposal) -> "list[Said]":
        from finchmem.operations.quotes import turns_around

        return turns_around(place, item)

    def details(self, item: Proposal, found: "list[Said] | None") -> list[Field]:
        from finchmem.remember.guards import guard_offer

        fields = proposal_fields(item)
        if item.safe and (offer := guard_offer(item)):
            fields += field("guard", f"g accepts it, and has your agent ask before {offer.before}", "dim")
        for near in item.similar:
            if near.name != item.target:
                fields.append(Field("similar", [Part(near.text, "cyan"), Part(f"  {near.name}", "dim")]))
        fields += _conversation(item, found)
        origin = ", ".join(filter(None, [item.said_on, str(item.meta.get("origin", ""))]))
        return [*fields, GAP, *field("from", origin, "dim"), *field("name", item.target or item.name, "dim")]

    def keys(self) -> list[Key]:
        several, one = self.command, self.command_for_one
        return [
            several("a", "accept", self._accept, "accept, or answer the question"),
            several("r", "reject", partial(reject, self.screen), "reject, for good"),
            one("e", "edit", self._edit, "accept it in other words"),
            several("s", "scope", self._scope, "move to general memory or to another project"),
            several("t", "type", self._type, "change the type"),
            one("m", "merge", self._merge, "join it to a stored fact"),
            several("g", "guard", self._guard, "accept, and have the agent ask before an action that it covers"),
            several("S", "share", self._share, "accept, and share with the team in this repository"),
            Key("A", "accept group", self._accept_group, "accept the safe ones under this heading"),
        ]

    def _accept(self, chosen: list[Proposal]) -> None:
        accept(self.screen, chosen, chosen)

    def _accept_group(self) -> None:
        group = [self.rows.items[place] for place in self.rows.group_places]
        if safe := [proposal for proposal in group if proposal.safe]:
            question = f"Accept {count(len(safe), 'proposal')} for {safe[0].space or 'general memory'}?"
            yes = "yes" + (", and leave the questions, removals and conflicts" if len(safe) < len(group) else "")
            menus.confirm(self.screen, question, yes, lambda: settle(self.screen, safe, safe, accept="all"))
        elif group:
            self.screen.say("These are questions, removals or conflicts. Answer each with a.")

    def _edit(self, proposal: Proposal) -> None:
        def save(text: str) -> None:
            settle(self.screen, [proposal], [proposal], edits={proposal.n: text})

        self.screen.ask("Accept in these words", save, proposal.text)

    def _merge(self, proposal: Proposal) -> None:
        def into(name: str) -> None:
            settle(self.screen, [proposal], [proposal], merges={proposal.n: name})

        near = {proposal.target: proposal.old} if proposal.target else {}
        near |= {similar.name: similar.text for similar in proposal.similar}
        answers = [Key(str(n), flat(near[name]) or name, partial(into, name)) for n, name in enumerate(near, 1)]
        named = Key("n", "a fact by its name…", lambda: self.screen.ask("Merge into the fact named", into))
        self.screen.choose("Merge into", [*answers[:8], named])

    def _scope(self, chosen: list[Proposal]) -> None:
        def move(scope: str) -> None:
            self._reclassify(chosen, f"Moved to {scope}", partial(operations.change_scope, scope=scope))

        self.screen.choose_project("Move to", move)

    def _type(self, chosen: list[Proposal]) -> None:
        def retype(type: str) -> None:
            self._reclassify(chosen, f"Made a {type}", partial(operations.change_type, type=type))

        menus.choose_type(self.screen, retype)

    def _reclassify(self, chosen: list[Proposal], did: str, change: "Callable[[Place, str], Outcome]") -> None:
        def work(place: Place) -> Done:
            before = operations.as_they_wait(place, chosen)
            outcome = change(place, _numbers(before))
            message = " ".join(outcome.warnings) or f"{did}: {_named(chosen)}"
            return Done(message, lambda place: operations.put_back(place, before))

        self.screen.change(work)

    def _share(self, chosen: list[Proposal]) -> None:
        self.screen.change(lambda place: share(self.screen, place, operations.accept_as_facts(place, chosen)), chosen)

    def _guard(self, chosen: list[Proposal]) -> None:
        def work(place: Place) -> Done:
            from finchmem.operations import facts

            edited = facts.edit(place, operations.accept_as_facts(place, chosen), {"guard": True})
            return Done(" ".join(edited.warnings) or f"Accepted and guarded: {_named(chosen)}")

        self.screen.change(work, chosen)


def accept(screen: Screen, chosen: list[Proposal], leaving: Sequence[Any]) -> None:
    """Ask first where there is a question, or where a selection holds one."""
    first, safe = chosen[0], [proposal for proposal in chosen if proposal.safe]
    each = partial(settle, screen, chosen, leaving, accept=_numbers(chosen))

    def answer(text: str) -> None:
        settle(screen, chosen, leaving, answers={first.n: text}) if text else each()

    if chosen[1:] and len(safe) < len(chosen):
        only = Key("s", f"only the {len(safe):,} safe ones", lambda: settle(screen, safe, (), accept="all"))
        question = f"{len(chosen) - len(safe):,} of these ask, remove or conflict. Accept"
        screen.choose(question, [*[only] * bool(safe), Key("y", f"all {len(chosen):,}, as proposed", each)])
    elif chosen[1:]:
        settle(screen, chosen, leaving, accept="all")
    elif first.choices:
        screen.choose("Your answer", answers_to(first, answer))
    elif first.question in _QUESTIONS:
        screen.ask(_QUESTIONS[first.question], answer, first.text if first.question == "context" else "")
    else:
        each()


def answers_to(question: Proposal, then: Callable[[str], object]) -> list[Key]:
    """What accepting would mean comes first."""
    words = sorted(question.choices, key=lambda word: question.choices[word] != question.action)
    return [Key(str(n), word, partial(then, word)) for n, word in enumerate(words, 1)]


def reject(screen: Screen, chosen: list[Proposal]) -> None:
    settle(screen, chosen, chosen, reject=_numbers(chosen))


def settle(screen: Screen, chosen: list[Proposal], leaving: Sequence[Any], **orders: Any) -> None:
    def work(place: Place) -> Done:
        outcome = operations.settle(place, on_screen=chosen, **orders)
        settled = outcome.settled
        message = f"{'Rejected' if outcome.rejected else 'Accepted'}: {_named(settled)}"
        if left := len(chosen) - len(settled):
            message += f". {left:,} left: the store or another of them says something else."
        return Done(" ".join([message, *outcome.warnings]))

    screen.change(work, leaving)


def proposal_fields(proposal: Proposal) -> list[Field]:
    """What a yes would do, and what speaks against it."""
    if proposal.old and proposal.old != proposal.text:
        fields = difference(proposal.old, proposal.text)
    else:
        fields = field("- remove" if proposal.op == "DELETE" else "+ save" * (proposal.op == "ADD"), proposal.text)
    fields += [Field("", [Part(line, "green" if line.startswith("+") else "dim")]) for line in proposal.preview]
    fields += field("because", proposal.statement.why)
    if proposal.op != "ADD" or proposal.maker not in ("remember", "import"):
        fields += field("question" if proposal.op == "ASK" else "reason", proposal.reason, _STYLES.get(proposal.op, ""))
    return fields + [Field("doubt", [Part(doubt, "yellow")]) for doubt in proposal.doubts]


def _conversation(proposal: Proposal, turns: "list[Said] | None") -> list[Field]:
    """Where the session is no longer on this machine, the proposal's own record of it stands in."""
    if turns:
        marked = ([Part(turn.before, "dim"), Part(turn.quote, "bold"), Part(turn.after, "dim")] for turn in turns)
        return [GAP, *(Field(_SPEAKERS[turn.role], parts) for turn, parts in zip(turns, marked, strict=True))]
    if not proposal.before and fingerprint(proposal.quote) in (fingerprint(proposal.text), fingerprint("")):
        return []
    return [GAP, *field("before", proposal.before, "dim"), *field("quote", proposal.quote, "bold")]


def _named(proposals: Sequence[Proposal]) -> str:
    return brief(proposals[0].text) if len(proposals) == 1 else count(len(proposals), "proposal")


def _numbers(proposals: Sequence[Proposal]) -> str:
    return ",".join(str(proposal.n) for proposal in proposals)
