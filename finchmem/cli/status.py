"""The `status` command: a store's health as a picture."""

from datetime import date
from typing import Any

from finchmem.agents.failures import recent_failures
from finchmem.cli.command import Call, command
from finchmem.cli.output import Part, say, width
from finchmem.clock import to_the_minute
from finchmem.errors import FinchmemError
from finchmem.operations import status as operation
from finchmem.store.writing.transaction import recovered_note
from finchmem.text.plain import count, shorten

_BAR = 20
_MOST_ROWS = 6
_TIMELINE_DAYS = 60
_AGE_LABELS = {"week": "a week", "month": "a month", "quarter": "3 months", "year": "a year"}


@command("status")
def status(call: Call) -> None:
    """Show the store's health: pages, facts, commitments and sync."""
    from finchmem.agents.setup.planning import setups

    try:
        report = operation.status(call.place)
        found = setups(call.cwd)
        report |= {
            "agents": [setup["agent"] for setup in found],
            "setups": found,
            "hook_failures": recent_failures(call.store),
        }
    except FinchmemError:
        for failure in [] if call.as_json else recent_failures():  # a store that cannot be opened fails the hooks too
            _show_failure(failure)
        raise
    call.reply(report, lambda: _show(report, call.store.today))


def _show(report: dict[str, Any], today: date) -> None:
    _row("Store", report["store"], wrap=False)
    if report["host_memory"]:
        _row("Beside it", report["host_memory"], ("  (Claude Code's own)", "dim"), wrap=False)
    _row("Space", report["space"] or "none here, so new facts hold everywhere")
    if report["private"]:
        _row("Private", (f"Nothing is learned here: {report['private']}.", "yellow"))
    if report["exists"]:
        _show_pages(report["pages"], report["budget"])
        _show_facts(report["facts"])
        _show_commitments(report["commitments"], today)
    else:
        _row("", 'Not made yet. Start it with `finchmem remember "TEXT"`.')
    say()
    if report["team"]:
        _show_team(report["team"])
    _row("Inbox", f"{count(report['inbox'], 'proposal')} for `finchmem review`" if report["inbox"] else "empty")
    _row("Last sweep", report["last_sweep"] or "never; run `finchmem sweep --force`")
    _show_sync(report["sync"])
    model = report["model"]
    _row("Model", model["name"] or "none, so only the offline rules read sessions")
    if model["advice"]:
        _row("", (model["advice"], "yellow"))
    _row("Agents", ", ".join(report["agents"]) or "none; see `finchmem install`")
    for setup in report["setups"]:
        _show_setup(setup)
    if report["unreadable"]:
        _row("Unreadable", (f"{count(len(report['unreadable']), 'file')}; `finchmem sweep --force` says why", "red"))
    for path in report["recovered"]:
        _row("Recovered", (recovered_note(path), "red"))
    for failure in report["hook_failures"]:
        _show_failure(failure)


def _show_team(team: dict[str, Any]) -> None:
    muted = f", {len(team['muted']):,} muted" if team["muted"] else ""
    _row("Team", f"{count(team['facts'], 'fact')}{muted}  ", (team["store"], "dim"), wrap=False)
    if pairs := team["contradictions"]:
        _row("", (f"{count(len(pairs), 'contradiction')} with your own; `finchmem review` asks", "yellow"))
    for warning in team["warnings"]:
        _row("", (warning, "red"), wrap=False)


def _show_setup(setup: dict[str, Any]) -> None:
    if setup["upgrade"]:
        _row("", (f"The set-up for {setup['agent']} is out of date: run `{setup['upgrade']}`.", "yellow"))
    elif not setup["last_fired"]:
        step = "trust them in /hooks" if setup["agent"] == "codex" else "start a new session"
        _row("", (f"The hooks for {setup['agent']} have never fired: {step}.", "yellow"))


def _show_failure(failure: dict[str, str]) -> None:
    _row("Hook failed", (f"{to_the_minute(failure['time'])} {failure['event']}: {failure['message']}", "red"))


def _show_pages(pages: list[dict[str, Any]], budget: dict[str, int]) -> None:
    def share(page: dict[str, Any]) -> float:
        return float(max(page[unit] / max(1, most) for unit, most in budget.items()))

    _heading("Pages", f"against a budget of {budget['lines']} lines or {budget['bytes']:,} bytes")
    for page in sorted(pages, key=share, reverse=True)[:_MOST_ROWS]:
        colour = "red" if share(page) > 1 else "yellow" if share(page) > 0.8 else "green"
        filled = _bar(share(page), _BAR)
        bar: list[Part] = [(filled, colour), ("░" * (_BAR - len(filled)), "dim")]
        say(
            *bar,
            f" {share(page):>4.0%}  ",
            page["path"],
            (f"  {count(page['lines'], 'line')}", "dim"),
            indent=2,
            hang=29,
        )
    _more(len(pages), "emptier page")


def _show_facts(facts: dict[str, Any]) -> None:
    _heading("Facts", f"{facts['total']:,} in all, {facts['disputed']:,} disputed; {facts['retired']:,} retired")
    types = [(name, number) for name, number in facts["by_type"].items() if number]
    ages = [(f"within {_AGE_LABELS[age]}" if age in _AGE_LABELS else age, n) for age, n in facts["by_age"].items() if n]
    most = max((number for _, number in types + ages), default=1)
    for row in range(max(len(types), len(ages))):
        parts: list[Part] = []
        for column, label_width in ((types, 11), (ages, 16)):
            name, number = column[row] if row < len(column) else ("", 0)
            parts += [f"{name:<{label_width}}{number or '':>6} ", (f"{_bar(number / most, 14):<16}", "cyan")]
        say(*parts, indent=2, wrap=False)


def _show_commitments(commitments: list[dict[str, Any]], today: date) -> None:
    if not commitments:
        return
    days = [(date.fromisoformat(item["due"]) - today).days for item in commitments]
    coming = [(ahead, item) for ahead, item in zip(days, commitments, strict=True) if ahead >= 0]
    overdue = len(days) - len(coming)
    _heading("Commitments", f"{len(coming):,} coming, {overdue:,} overdue" + " (see `finchmem sweep`)" * bool(overdue))
    marks = {min(ahead, _TIMELINE_DAYS) * 54 // _TIMELINE_DAYS for ahead, _ in coming}
    if coming:
        line = "".join("●" if place in marks else "─" for place in range(55))
        say(("today ", "dim"), (line, "cyan"), (f" {_TIMELINE_DAYS}+ days", "dim"), indent=2, wrap=False)
    for ahead, item in coming[:_MOST_ROWS]:
        when = f"in {count(ahead, 'day')}" if ahead else "today"
        say(f"{item['due']}  ", (f"{when:<13}", "dim"), shorten(item["text"], width() - 27), indent=2, hang=27)
    _more(len(coming), "later one")


def _show_sync(state: dict[str, Any] | None) -> None:
    if not state:
        _row("Sync", "not set up; see `finchmem init --remote`")
        return
    confirmed = f"last confirmed {to_the_minute(state['last_sync'])}" if state["last_sync"] else "never confirmed"
    _row("Sync", f"{state['ahead']} ahead, {state['behind']} behind, {state['uncommitted']} uncommitted; {confirmed}")
    _row("", (state["remote"], "dim"), wrap=False)
    if state["last_error"]:
        _row("Sync failed", (state["last_error"], "red"))


def _row(label: str, *parts: Part, wrap: bool = True) -> None:
    say((f"{label:<13}", "bold"), *parts, hang=13, wrap=wrap)


def _heading(title: str, detail: str) -> None:
    say()
    _row(title, (detail, "dim"))


def _more(total: int, noun: str) -> None:
    if total > _MOST_ROWS:
        say((f"and {count(total - _MOST_ROWS, noun)}; --json lists all", "dim"), indent=2)


def _bar(share: float, length: int) -> str:
    return "█" * min(length, max(round(share * length), share > 0))
