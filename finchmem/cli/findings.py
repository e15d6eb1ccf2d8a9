"""A sweep's findings on the screen: the most pressing first, grouped by file, and no more than fit."""

from collections import Counter
from collections.abc import Sequence

from finchmem.cli.command import Call
from finchmem.cli.output import cell_width, paged, say, width
from finchmem.cli.prompt import settle_or_leave
from finchmem.cli.proposals import show_list, show_waiting
from finchmem.store.proposal import Proposal
from finchmem.sweep.finding import Finding, in_a_log
from finchmem.text.plain import count, one_line, printable
from finchmem.text.words import words

SCREEN = 30  # lines of findings
MOST_PROPOSALS = 4
_MOST_IN_A_FILE = 4
_MOST_LINES = 3  # of one finding
_INDENT = 9
_STYLES = {
    "secret": "bold red",
    "overdue": "red",
    "conflict": "red",
    "upcoming": "cyan",
    "undated": "dim",
    "stale": "dim",
}

Repeats = list[Finding]  # one finding, and then the same deadline in other logs


def show_findings(findings: Sequence[Finding], *, full: bool, room: int = SCREEN) -> list[Repeats]:
    """Print ranked findings. Returns those shown, in the screen's order."""
    entries = [[finding] for finding in findings] if full else _folded(findings)
    by_file = _by_file(entries, None if full else room)
    for path, group in by_file.items():
        say((path, "bold"), wrap=False)
        for entry in group:
            show_finding(entry, whole=full)
    listed = [entry for group in by_file.values() for entry in group]
    if findings:
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in Counter(f.kind for f in findings).items())
        hidden = len(findings) - sum(map(len, listed))
        say()
        say(f"{count(len(findings), 'finding')}: {kinds}.", f" --full lists the other {hidden:,}." if hidden else "")
    return listed


def show_finding(entry: Repeats, *, whole: bool) -> None:
    finding = entry[0]
    label = " ".join(filter(None, (finding.kind, finding.due, finding.verdict)))
    again = f" (and {count(len(entry) - 1, 'repeat')} in logs)" if entry[1:] else ""
    text = one_line(printable(finding.text))
    room = _MOST_LINES * (width() - _INDENT - 5) - len(label + again)  # wrapping wastes a little of each line
    if not whole and cell_width(text) > room:
        from rich.cells import set_cell_size

        text, mark, doubt = text.partition(" (ambiguous date")
        text = set_cell_size(text, max(20, room - len(mark + doubt))).rstrip() + "…" + mark + doubt
    number = f"{finding.line or '':>{_INDENT - 2}}  "
    say((number, "dim"), (label, _STYLES.get(finding.kind, "yellow")), "  ", text, (again, "dim"), hang=_INDENT)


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


def _folded(findings: Sequence[Finding]) -> list[Repeats]:
    """Daily logs copy a deadline forward from day to day. It is shown once, with its repeats behind it."""
    entries: list[Repeats] = []
    by_day: dict[str, list[tuple[set[str], Repeats]]] = {}
    for finding in findings:
        if not finding.due:
            entries.append([finding])
            continue
        own = {word for word in words(finding.text) if not word.isdecimal()}
        earlier = by_day.setdefault(finding.due, [])
        alike = (entry for other, entry in earlier[:50] if 2 * len(own & other) >= max(1, min(len(own), len(other))))
        if in_a_log(finding) and (entry := next(alike, None)):
            entry.append(finding)
        else:
            entries.append([finding])
            earlier.append((own, entries[-1]))
    return entries


def _by_file(entries: list[Repeats], room: int | None) -> dict[str, list[Repeats]]:
    """As many as fit in `room` lines. Each kind's first comes before any kind's second, and no file takes all."""
    firsts = {entry[0].kind: place for place, entry in reversed(list(enumerate(entries)))}.values()
    chosen, per_file = [], Counter[str]()
    for place in dict.fromkeys([*sorted(firsts), *range(len(entries))]):
        finding = entries[place][0]
        if room is not None:
            if room <= 0:
                break
            if per_file[finding.shown_path] >= _MOST_IN_A_FILE and len(entries) > SCREEN // _MOST_LINES:
                continue
            room -= (finding.shown_path not in per_file) + min(
                _MOST_LINES, 1 + (cell_width(finding.text) + 24) // (width() - _INDENT)
            )
        per_file[finding.shown_path] += 1
        chosen.append(place)
    by_file: dict[str, list[Repeats]] = {}
    for place in sorted(chosen):
        by_file.setdefault(entries[place][0].shown_path, []).append(entries[place])
    return {path: sorted(group, key=lambda entry: entry[0].line or 0) for path, group in by_file.items()}
