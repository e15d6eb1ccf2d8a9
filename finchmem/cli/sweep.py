"""The `sweep` command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from finchmem.cli.command import Call, at_most_one, command
from finchmem.cli.findings import print_annotations, show_findings, show_proposals, store_option
from finchmem.cli.output import paged, print_json, print_plain, say, warn
from finchmem.errors import UsageError
from finchmem.operations import sweeping
from finchmem.sweep.finding import Finding, SweepReport
from finchmem.sweep.grouping import Group
from finchmem.text.plain import count

if TYPE_CHECKING:
    from finchmem.store.proposal import Proposal

FOUND = 3  # the exit status of --check
_NAMED = 3
_PASSAGES: dict[str, Any] = {"type": click.IntRange(1), "is_flag": False, "flag_value": 10, "metavar": "[N]"}


@command("sweep")
@click.option("--force", is_flag=True, help="Run a full pass, even if the last one was recent.")
@click.option("--here", is_flag=True, help="Every memory and instruction file of this repository.")
@click.option("--all", "everywhere", is_flag=True, help="Your store, those of the agents on this machine, and --here.")
@click.option("--check", is_flag=True, help="Always run, never prompt, and exit with 3 if anything needs attention.")
@click.option("--full", is_flag=True, help="List every finding and proposal, not only the first screen.")
@click.option("--format", "form", type=click.Choice(["text", "github"]), default="text", help="github: annotations.")
@click.option("--ignore", multiple=True, metavar="PATH", help="Report nothing more of this file or folder.")
@click.option("--verify", **_PASSAGES, help="Have your agent check N passages against the repository (default 10).")
@click.option("--questions", **_PASSAGES, help="Print what --verify would ask, for an agent that is already running.")
@click.option("--verdicts", metavar="FILE", help="Confirm that agent's reply, and sweep. - is standard input.")
def sweep_command(
    call: Call,
    force: bool,
    here: bool,
    everywhere: bool,
    check: bool,
    full: bool,
    form: str,
    ignore: tuple[str, ...],
    verify: int | None,
    questions: int | None,
    verdicts: str | None,
) -> int:
    """Say what has gone stale. That is passed dates, code that is gone, duplicates, a broken index and more."""
    at_most_one(here=here, store=call.store_path)
    at_most_one(json=call.as_json, format=form != "text")
    at_most_one(ignore=ignore, verify=verify, questions=questions, verdicts=verdicts)
    if ignore:
        if check or form != "text":
            raise UsageError("--ignore only records your choice. Run the check apart from it.")
        from finchmem.cli.verdicts import ignore_files

        ignore_files(call, ignore)
        return 0
    verified = {}
    if verify or questions or verdicts:
        from finchmem.cli import verifying

        places = verifying.places_of(call, here, everywhere)
        if questions:
            verifying.print_questions(places, questions)
            return 0
        verified, force = {"verify": verifying.verify(call, places, verify, verdicts)}, True
    if here or everywhere:
        return _sweep_several(call, everywhere, force, check, full, form, verified)
    report = sweeping.sweep(call.place, force=force, check=check, shown=call.as_json)
    if call.as_json:
        print_json(report.to_json() | verified)
    elif form == "github":
        _annotate(call, sweeping.as_swept(call.place, report))
    else:
        _show(call, report, full=full, verified=bool(verified), ask=call.interactive and not check)
    return _status([report], refused=False) if check else 0


def _sweep_several(
    call: Call, everywhere: bool, force: bool, check: bool, full: bool, form: str, verified: dict[str, Any]
) -> int:
    if everywhere:
        swept = sweeping.sweep_everywhere(call.store_path, call.cwd, call.now, force=force or check)
    else:
        swept = sweeping.sweep_here(call.cwd, call.now, force=force or check)
    if call.as_json:
        print_json(swept.to_json() | verified)
    elif form == "github":
        _annotate(call, swept)
    else:
        _show_several(
            call,
            swept,
            everywhere,
            full=full,
            verified=bool(verified),
            ask=call.interactive and not check and not everywhere,
        )
    return _status(list(swept.reports.values()), refused=bool(swept.refused)) if check else 0


def _status(reports: Sequence[SweepReport], *, refused: bool) -> int:
    """Of --check. One that checked nothing does not pass."""
    if any(map(sweeping.needs_attention, reports)):
        return FOUND
    return 1 if refused or not any(report.size["files"] for report in reports) else 0


def _annotate(call: Call, swept: sweeping.Swept) -> None:
    findings = swept.findings
    print_annotations(findings, _gaps(call, swept), call.cwd)
    print_plain(f"{count(len(findings), 'finding')} in {count(swept.size['files'], 'file')}.")


def _show(call: Call, report: SweepReport, *, full: bool, verified: bool, ask: bool) -> None:
    if not report.findings and not report.proposals:  # the usual case, which must not wait for Rich to load
        print_plain("\n".join([_all_clear([report]), *_footer(call, report)]))
        return
    scope = store_option(call)
    with paged(call.interactive):
        listed = show_findings(report.findings, call.now.date(), scope, full=full)
    for line in _footer(call, report):
        say((line, "dim"))
    proposals = report.proposals
    if ask and (made := _walk(call, listed, report.findings)):
        proposals = _after_verdicts(call, made.get("", []))
    show_proposals(call, proposals, full=full or verified, ask=ask)
    if proposals and scope and not ask:
        say(f"For this store, that is: finchmem review{scope}", wrap=False)


def _show_several(
    call: Call, swept: sweeping.Swept, everywhere: bool, *, full: bool, verified: bool, ask: bool
) -> None:
    findings, reports = swept.findings, list(swept.reports.values())
    with paged(call.interactive):
        listed = show_findings(findings, call.now.date(), None if everywhere else " --here", full=full)
    if not findings:
        say(_all_clear(reports, bool(swept.refused)))
    for gap in _gaps(call, swept):
        warn(gap)
    for line in _footer_of_several(call, swept, everywhere, full):
        say((line, "dim"))
    waiting = {store: report.proposals for store, report in swept.reports.items()}
    if ask and not verified:  # the agent has been through them, and the run ends in one list
        made = _walk(call, listed, findings)
        waiting |= {store: _after_verdicts(call.at(store), made[store]) for store in made}
    _offer_proposals(
        call, {store: proposals for store, proposals in waiting.items() if proposals}, full or verified, ask
    )


def _walk(call: Call, listed: list[Group], findings: list[Finding]) -> dict[str, list[Proposal]]:
    from finchmem.cli.verdicts import walk_through

    return walk_through(call, listed, findings)


def _after_verdicts(call: Call, made: list[Proposal]) -> list[Proposal]:
    """What the verdicts led to comes first, or the list might end before it."""
    keys = {proposal.key for proposal in made}
    return [*made, *(proposal for proposal in sweeping.sweep(call.place).proposals if proposal.key not in keys)]


def _offer_proposals(call: Call, waiting: dict[str, list[Proposal]], full: bool, ask: bool) -> None:
    """Each place has its own inbox, so what is left for later is named by its place."""
    if (
        ask
        and waiting
        and (full or click.confirm(f"\nLook at {count(sum(map(len, waiting.values())), 'proposal')}?", True))
    ):
        from finchmem.cli.verdicts import settle_jointly

        waiting = settle_jointly(call, waiting)
    stores = list(waiting) if full else list(waiting)[:_NAMED]
    for store in stores:
        say(f"{count(len(waiting[store]), 'proposal')}: finchmem review{store_option(call.at(store))}", wrap=False)
    if rest := len(waiting) - len(stores):
        say(f"--full names {count(rest, 'more place')} with proposals.")


def _all_clear(reports: Sequence[SweepReport], some_refused: bool = False) -> str:
    """It claims no more than was checked."""
    if not any(report.size["files"] for report in reports):
        return "Nothing was checked."
    if some_refused or any(map(sweeping.not_checked, reports)):
        return "Nothing was found, but not everything was checked."
    return "Nothing needs attention." if any(report.ran for report in reports) else "Nothing is open."


def _gaps(call: Call, swept: sweeping.Swept) -> list[str]:
    """What was not checked. A cause that several places share is said once."""
    stores_by_note: dict[str, list[str]] = {}
    for store, report in swept.reports.items():
        for note in sweeping.not_checked(report):
            stores_by_note.setdefault(note.removeprefix("this store: "), []).append(sweeping.shown(store, call.cwd))
    gaps = [f"{_some(stores)}: {note}" for note, stores in stores_by_note.items()]
    gaps += [f"{sweeping.shown(store, call.cwd)} was not swept. {why}" for store, why in swept.refused.items()]
    return gaps if gaps or swept.size["files"] else ["No memory or instruction file was found."]


def _footer(call: Call, report: SweepReport) -> list[str]:
    lines = [*report.notes]
    if not report.ran:
        lines += [f"{_size(report.size)}. Last full pass: {sweeping.last_full_pass(call.place)}. --force runs one now."]
    elif report.size["files"]:
        when = "when an agent reads it" if call.store.layout.foreign else "a session"
        lines += [f"{_size(report.size)}. It costs about {count(sweeping.session_cost(call.place), 'token')} {when}."]
    if more := [] if call.store_path else sweeping.more_here(call.place, nested=report.ran):
        lines += [f"`finchmem sweep --here` also checks {_some(more, 2)}."]
    return lines


def _footer_of_several(call: Call, swept: sweeping.Swept, everywhere: bool, full: bool) -> list[str]:
    if not swept.reports:
        return []
    reports = swept.reports.items()
    lines = [
        f"{sweeping.shown(store, call.cwd)}: {note}"
        for store, report in reports
        for note in report.notes
        if note not in sweeping.not_checked(report) and (full or "citations intact" not in note)
    ]
    if not full and (intact := sum(sweeping.intact_files(report) for _, report in reports)):
        lines += [f"Citations intact in {count(intact, 'file')}, which does not prove what they say."]
    troubled = sum(bool(report.findings) for _, report in reports)
    places = count(len(reports), "store" if everywhere else "place")
    lines += [f"Swept {places}; {troubled or 'none'} with findings. {_size(swept.size)}."]
    if costs := {} if everywhere else sweeping.session_costs_here(call.cwd):
        lines += [f"Tokens given to each session: {', '.join(f'{agent} {n:,}' for agent, n in costs.items())}."]
    if not all(report.ran for _, report in reports):
        lines += ["Some of this is repeated from the last full pass. --force runs one now."]
    return lines


def _some(names: Sequence[str], most: int = _NAMED) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")


def _size(size: dict[str, int]) -> str:
    amount = f"{size['bytes'] / 1e6:,.1f} MB" if size["bytes"] >= 1e6 else f"{size['bytes'] / 1e3:,.1f} kB"
    return f"{count(size['files'], 'file')}, {amount}"
