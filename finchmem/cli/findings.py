"""A sweep's findings: on the screen, the most pressing first and no more than fit; or as GitHub's annotations."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from finchmem.cli.command import Call
from finchmem.cli.output import cell_width, paged, say, width
from finchmem.cli.prompt import settle_or_leave
from finchmem.cli.proposals import show_list, show_waiting
from finchmem.operations.sweeping import fails_a_check, path_in_project, shown
from finchmem.sweep.finding import Finding, in_a_log
from finchmem.sweep.grouping import Group, grouped, is_a_hint, long_past, others_in, without_summaries
from finchmem.sweep.memory_text import LONG_AGO
from finchmem.text.plain import count, one_line, printable

if TYPE_CHECKING:
    from finchmem.store.proposal import Proposal

SCREEN = 30  # lines of findings
MOST_PROPOSALS = 4
_MOST_IN_A_FILE = 4
_MOST_LINES = 3  # of one finding
_FEW = SCREEN // _MOST_LINES  # findings, which always fit
_INDENT = 9
_STYLES = {
    "secret": "bold red",
    "overdue": "red",
    "conflict": "red",
    "upcoming": "cyan",
    "undated": "dim",
    "stale": "dim",
    "suspect": "magenta",
}


def show_findings(findings: Sequence[Finding], today: date, scope: str | None, *, full: bool) -> list[Group]:
    """Print ranked findings. Returns those shown, in the screen's order.

    `scope` is the option by which `stamp` reaches them all, if there is one.
    """
    old = long_past(findings, today)
    # What a log said was due months ago is history. It is counted, and takes no room from the rest.
    history = {id(finding) for finding in old if in_a_log(finding)} if len(findings) > _FEW else set()
    pressing = [one for one in findings if id(one) not in history and not is_a_hint(one)]
    if len(dated := [one for one in pressing if one.kind != "undated"]) > _FEW:  # the others ask for nothing now
        pressing = dated
    entries = [[one] for one in findings] if full else without_summaries(grouped(pressing))
    by_file = _by_file(entries, None if full else SCREEN)
    for path, group in by_file.items():
        say((path, "bold"), wrap=False)
        for entry in group:
            show_finding(entry, whole=full)
    listed = [entry for group in by_file.values() for entry in group]
    if listed:
        say()
    for line in _totals(findings, len(listed), full):
        say(line)
    if len(old) > _FEW and scope is not None:
        files = count(len({finding.shown_path for finding in old}), "file")
        say(f"{len(old):,} dates in {files} passed more than {LONG_AGO} days ago. If they are all over:")
        say(f"finchmem stamp{scope} --older-than {LONG_AGO} --verdict expired --note TEXT", indent=2, wrap=False)
    return listed


def _totals(findings: Sequence[Finding], listed: int, full: bool) -> Iterator[str]:
    sure = [finding for finding in findings if full or not is_a_hint(finding)]
    if sure:
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in Counter(f.kind for f in sure).items())
        more = " --full lists every one." if len(sure) > listed else ""
        yield f"{count(len(sure), 'finding')}: {kinds}.{more}"
    if hints := len(findings) - len(sure):
        them = "it" if hints == 1 else "them"
        lead = "There are also" if hints > 1 else "There is also"
        lead = lead if sure else f"Nothing is proved wrong. {lead.removesuffix(' also')}"
        yield f"{lead} {count(hints, 'weak hint')}: --full lists {them}, and --verify has your agent check {them}."


def show_finding(entry: Group, *, whole: bool) -> None:
    finding = entry[0]
    label = " ".join(filter(None, (finding.kind, finding.due, finding.verdict)))
    again = f" ({others_in(entry)})" if entry[1:] else ""
    text = one_line(printable(finding.text))
    room = _MOST_LINES * (width() - _INDENT - 5) - len(label + again)  # wrapping wastes a little of each line
    if not whole and cell_width(text) > room:
        from rich.cells import set_cell_size

        text, mark, doubt = text.partition(" (ambiguous date")
        text = set_cell_size(text, max(20, room - len(mark + doubt))).rstrip() + "…" + mark + doubt
    number = f"{finding.line or '':>{_INDENT - 2}}  "
    say((number, "dim"), (label, _STYLES.get(finding.kind, "yellow")), "  ", text, (again, "dim"), hang=_INDENT)


def store_option(call: Call) -> str:
    """The --store that reaches this place from another command, with a space before it. Nothing for the usual one."""
    path = shown(call.store.address, call.cwd) if call.store_path else ""
    return path and f" --store {'~/' + shlex.quote(path[2:]) if path.startswith('~/') else shlex.quote(path)}"


def show_proposals(call: Call, proposals: list[Proposal], *, full: bool, ask: bool) -> None:
    listed = proposals if full else proposals[:MOST_PROPOSALS]
    if not listed:
        return
    from finchmem.operations.inbox import note_shown

    say()
    with paged(call.interactive):
        show_list(listed)
    note_shown(call.place, listed)
    if not ask:
        show_waiting(proposals)
        return
    settle_or_leave(call, listed)
    if rest := len(proposals) - len(listed):
        say(f"`finchmem review` lists {rest:,} more.")


def _by_file(entries: list[Group], room: int | None) -> dict[str, list[Group]]:
    """As many as fit in `room` lines. Each kind's first comes before any kind's second, and no file takes all."""
    firsts = {entry[0].kind: place for place, entry in reversed(list(enumerate(entries)))}.values()
    chosen, per_file = [], Counter[str]()
    for place in dict.fromkeys([*sorted(firsts), *range(len(entries))]):
        finding = entries[place][0]
        if room is not None:
            if room <= 0:
                break
            if per_file[finding.shown_path] >= _MOST_IN_A_FILE and len(entries) > _FEW:
                continue
            room -= (finding.shown_path not in per_file) + min(
                _MOST_LINES, 1 + (cell_width(finding.text) + 24) // (width() - _INDENT)
            )
        per_file[finding.shown_path] += 1
        chosen.append(place)
    by_file: dict[str, list[Group]] = {}
    for place in sorted(chosen):
        by_file.setdefault(entries[place][0].shown_path, []).append(entries[place])
    return {path: sorted(group, key=lambda entry: entry[0].line or 0) for path, group in by_file.items()}


def print_annotations(findings: Iterable[Finding], warnings: Iterable[str], folder: Path) -> None:
    for finding in findings:
        file = path_in_project(finding, folder)
        label = " ".join(filter(None, ("finchmem", finding.kind, finding.due, finding.verdict)))
        place = {"file": file, "line": finding.line, "endLine": finding.last_line} if file else {}
        text = finding.text if file else f"{finding.shown_path}: {finding.text}"
        _print("error" if fails_a_check(finding) else "notice", text, **place, title=label)
    for warning in warnings:
        _print("warning", warning, title="finchmem")


def _print(level: str, text: str, **properties: object) -> None:
    given = ((name, _escaped(str(value))) for name, value in properties.items() if value)
    listed = ",".join(f"{name}={value.replace(':', '%3A').replace(',', '%2C')}" for name, value in given)
    print(f"::{level} {listed}::{_escaped(text)}")


def _escaped(text: str) -> str:
    """On one line, so that a memory's words cannot start a command of their own."""
    return one_line(printable(text)).replace("%", "%25")
