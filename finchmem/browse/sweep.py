"""The Sweep tab: findings with their evidence, verdicts, and the timeline of commitments.

The sweep is imported when this tab is first opened.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from finchmem.browse import menus
from finchmem.browse.inbox import answers_to, proposal_fields
from finchmem.browse.lines import GAP, Field, Line, Part, brief, field, flat
from finchmem.browse.tab import Done, Key, Screen, Tab, searched
from finchmem.operations.place import Place
from finchmem.remember.filters import Filter
from finchmem.text.plain import count, shorten

if TYPE_CHECKING:
    from finchmem.operations.findings import Changes, Seen, Source

_URGENT = ("secret", "overdue", "conflict")
_NOTE = "checked in the browser"


class SweepTab(Tab["Seen"]):
    title = "Sweep"
    is_slow = True
    while_loading = "Sweeping… The first sweep of a large store takes a while."

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen, self._heading)
        self._seen: list[Seen] = []
        self._today = date.min
        self._timeline = self._force = False

    def load(self, place: Place) -> int:
        from finchmem.operations import findings

        force, self._force = self._force, False
        self._place, self._today = place, place.store.today
        if self._timeline:
            self._seen = findings.timeline(place)
        else:
            self._seen, notes = findings.open_findings(place, force=force)
            self.notes = notes if force or self.total is None else []
        return len(self._seen)

    def matching(self, place: Place, wanted: Filter) -> list[Seen]:
        return searched(self._seen, lambda seen: f"{seen.finding.kind} {_place(seen)} {seen.finding.text}", wanted)

    def identity(self, item: Seen) -> Hashable:
        finding = item.finding
        return finding.store, finding.path, finding.kind, finding.key or finding.text

    def mode(self) -> str:
        return f"timeline, today is {self._today}" if self._timeline else ""

    def when_empty(self) -> str:
        return "No commitment has a date." if self._timeline else "Nothing needs attention. R checks everything now."

    def _heading(self, seen: Seen) -> str:
        kind, due = seen.finding.kind, seen.finding.due
        if not self._timeline or not due:
            return kind
        return f"{date.fromisoformat(due):%B %Y}" + ", overdue" * (kind == "overdue")

    def row(self, item: Seen) -> tuple[Line, Line]:
        finding = item.finding
        due = Part(f"{finding.due}  " if finding.due else "", "red" if finding.kind in _URGENT else "cyan")
        aside = self._how_soon(finding.due) if self._timeline else shorten(finding.path.rpartition("/")[2], 22)
        return [due, Part(flat(finding.text))], [Part(aside, "dim")]

    def _how_soon(self, due: str | None) -> str:
        days = (date.fromisoformat(due) - self._today).days if due else 0
        return "today" if not days else f"in {count(days, 'day')}" if days > 0 else f"{count(-days, 'day')} ago"

    def caption(self, item: Seen) -> Line:
        return [Part(f"{item.finding.kind} · ", "bold"), Part(_place(item), "bold")]

    def look_up(self, place: Place, item: Seen) -> list[Source]:
        from finchmem.operations.findings import source_of

        return source_of(place, item.finding)

    def details(self, item: Seen, found: list[Source] | None) -> list[Field]:
        finding = item.finding
        fields = field("finding", finding.text) + field("verdict", finding.verdict or "", "yellow")
        fields += field("due", f"{finding.due}, {self._how_soon(finding.due)}" if finding.due else "")
        for proposal in finding.proposals:
            mend = proposal_fields(replace(proposal, reason="") if proposal.reason == finding.text else proposal)
            fields += [GAP, *mend]
        fields.append(GAP)
        for number, text, is_meant in found or ():
            fields.append(Field(f"{number:>8}", [Part(text) if is_meant else Part(brief(text), "dim")]))
        return fields

    def keys(self) -> list[Key]:
        verdicts = [
            self._verdict("t", "true", "still-true", "Still true", "it is still true"),
            self._verdict("o", "over", "expired", "Over", "it is over, or no longer so"),
            self.command("d", "date", partial(self._taking_verdicts, self._new_date), "give it a new date"),
            self._verdict("x", "retire", "retire", "Retired", "retire the fact"),
        ]
        mends = [
            self.command("a", "accept", partial(self._settle, True), "accept the change that would mend it"),
            self.command("r", "reject", partial(self._settle, False), "reject that change, for good"),
        ]
        view = Key(
            "v", "findings" if self._timeline else "timeline", self._switch, "view the timeline, or the findings"
        )
        again = Key("R", "check now", self._check, "check everything now")
        has_mend = bool(self.rows.current and self.rows.current.finding.proposals)
        return [*mends, view, again, *verdicts] if has_mend else [*verdicts, view, again, *mends]

    def _switch(self) -> None:
        self._timeline = not self._timeline
        self.screen.reload()

    def _check(self) -> None:
        self._force = True
        self.screen.reload()

    def _verdict(self, key: str, label: str, verdict: str, did: str, help: str) -> Key:
        return self.command(key, label, partial(self._taking_verdicts, partial(self._note, verdict, did, "")), help)

    def _taking_verdicts(self, then: Callable[[list[Seen]], None], chosen: list[Seen]) -> None:
        from finchmem.operations.stamping import takes_a_verdict

        if fit := [seen for seen in chosen if takes_a_verdict(seen.finding)]:
            then(fit)
        elif chosen[0].finding.proposals:
            self.screen.say("This has a proposed change: a accepts it, and r rejects it.")
        else:
            self.screen.say("This takes no verdict. Mend the file, and it goes.")

    def _new_date(self, chosen: list[Seen]) -> None:
        from finchmem.operations.stamping import checked_until

        def take(typed: str) -> None:
            day = str(checked_until(self._place, typed))  # it reads only the clock
            self._note("still-true", f"Now due {day}", day, chosen)

        self.screen.ask("New date", take)

    def _note(self, verdict: str, did: str, until: str, chosen: list[Seen]) -> None:
        from finchmem.operations.findings import give_verdict

        def record(note: str) -> None:
            self._change(chosen, did, lambda place: give_verdict(place, chosen, verdict, note or _NOTE, until))

        many = f", for {count(len(chosen), 'finding')}" if chosen[1:] else ""
        self.screen.ask(f"{did}{many}. How do you know? The note goes into the file", record)

    def _settle(self, accept: bool, chosen: list[Seen]) -> None:
        from finchmem.operations.findings import settle_proposals

        def settle(answer: str = "") -> None:
            did = "Accepted" if accept else "Rejected"
            self._change(fit, did, lambda place: settle_proposals(place, fit, accept=accept, answer=answer))

        if not (fit := [seen for seen in chosen if seen.finding.proposals]):
            self.screen.say("No change is proposed for this. Give a verdict: t, o, d or x.")
        elif accept and fit[1:]:
            menus.confirm(self.screen, f"Accept the changes for {count(len(fit), 'finding')}?", "yes", settle)
        elif accept and fit[0].finding.proposals[0].choices:
            self.screen.choose("Your answer", answers_to(fit[0].finding.proposals[0], settle))
        else:
            settle()

    def _change(self, chosen: Sequence[Seen], did: str, make: Callable[[Place], Changes]) -> None:
        from finchmem.operations.findings import undo

        def work(place: Place) -> Done:
            elsewhere = make(place)
            what = count(len(chosen), "finding") if chosen[1:] else _place(chosen[0])
            return Done(f"{did}: {what}", (lambda place: undo(place, elsewhere)) if elsewhere else None)

        self.screen.change(work, chosen)


def _place(seen: Seen) -> str:
    return seen.finding.shown_path + (f":{seen.finding.line}" if seen.finding.line else "")
