"""The `sweep` command."""

import click

from finchmem.cli.command import Call, at_most_one, command
from finchmem.cli.findings import show_findings, show_proposals
from finchmem.cli.output import paged, print_json, print_plain, say, warn
from finchmem.operations import sweeping
from finchmem.sweep.finding import SweepReport
from finchmem.text.plain import count

FOUND = 3  # the exit status of --check


@command("sweep")
@click.option("--force", is_flag=True, help="Run a full pass, even if the last one was recent.")
@click.option("--check", is_flag=True, help="Always run, never prompt, and exit with 3 if anything needs attention.")
@click.option("--here", is_flag=True, help="Every memory and instruction file of this repository.")
@click.option("--all", "everywhere", is_flag=True, help="Your store, those of the agents on this machine, and --here.")
@click.option("--full", is_flag=True, help="List every finding and proposal, not only the first screen.")
def sweep_command(call: Call, force: bool, check: bool, here: bool, everywhere: bool, full: bool) -> int:
    """Say what has gone stale. That is passed dates, duplicates, a broken index and more."""
    at_most_one(here=here, store=call.store_path)
    if here or everywhere:
        return _sweep_several(call, everywhere, force, check, full)
    report = sweeping.sweep(call.place, force=force, check=check, shown=call.as_json)
    if call.as_json:
        print_json(report.to_json())
    else:
        _show(call, report, full=full, ask=call.interactive and not check)
    return FOUND if check and sweeping.needs_attention(report) else 0


def _sweep_several(call: Call, everywhere: bool, force: bool, check: bool, full: bool) -> int:
    if everywhere:
        swept = sweeping.sweep_everywhere(call.store_path, call.cwd, call.now, force=force or check)
    else:
        swept = sweeping.sweep_here(call.cwd, call.now, force=force or check)
    call.reply_at_length(swept.to_json, lambda: _show_several(call, swept, full))
    if check and any(map(sweeping.needs_attention, swept.reports.values())):
        return FOUND
    return 1 if check and (swept.refused or not (everywhere or swept.size["files"])) else 0


def _show(call: Call, report: SweepReport, *, full: bool, ask: bool) -> None:
    if not report.findings and not report.proposals:  # the usual case, which must not wait for Rich to load
        found = "Nothing needs attention." if report.ran else "Nothing is open."
        print_plain("\n".join([found, *_footer(call, report)]))
        return
    with paged(call.interactive):
        listed = show_findings(report.findings, full=full)
    for line in _footer(call, report):
        say((line, "dim"))
    if ask:
        from finchmem.cli.verdicts import walk_through

        if (made := walk_through(call, listed)) is not None:
            # What the verdicts led to comes first, or the list might end before it.
            report = sweeping.sweep(call.place)
            report.proposals[:] = [*made, *(p for p in report.proposals if p.key not in {m.key for m in made})]
    show_proposals(call, report.proposals, full=full, ask=ask)


def _show_several(call: Call, swept: sweeping.Swept, full: bool) -> None:
    show_findings(swept.findings, full=full)
    for note in dict.fromkeys(note for report in swept.reports.values() for note in report.notes):
        say((note, "dim"))
    for store, message in swept.refused.items():
        warn(f"{store} was not swept. {message}")
    troubled = sum(1 for report in swept.reports.values() if report.findings)
    advice = " To act on one, run `finchmem sweep --store PATH`." if troubled else ""
    say(f"Swept {count(len(swept.reports), 'store')}; {troubled or 'none'} with findings.{advice}")


def _footer(call: Call, report: SweepReport) -> list[str]:
    throttled = [] if report.ran else [f"Last full pass: {sweeping.last_full_pass(call.place)}. --force runs one now."]
    return [*report.notes, _size(report.size), *throttled]


def _size(size: dict[str, int]) -> str:
    amount = f"{size['bytes'] / 1e6:,.1f} MB" if size["bytes"] >= 1e6 else f"{size['bytes'] / 1e3:,.1f} kB"
    cost = count(size["index_tokens"], "token")
    return f"{count(size['files'], 'file')}, {amount}. The index costs about {cost} a session."
