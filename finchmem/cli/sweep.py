"""The `sweep` command."""

import os
from pathlib import Path
from typing import Any

import click

from finchmem.cli.command import Call, command
from finchmem.cli.findings import show_findings, show_proposals
from finchmem.cli.output import print_json, print_plain, say, warn
from finchmem.errors import FinchmemError, StoreError
from finchmem.store.store import Store
from finchmem.sweep.last import last_sweep
from finchmem.sweep.report import SweepReport
from finchmem.sweep.running import sweep
from finchmem.text.plain import count

FOUND = 3  # the exit status of --check


@command("sweep")
@click.option("--force", is_flag=True, help="Run a full pass, even if the last one was recent.")
@click.option("--check", is_flag=True, help="Always run, never prompt, and exit with 3 if anything needs attention.")
@click.option("--all", "everywhere", is_flag=True, help="Also every Claude Code and OpenClaw store on this machine.")
@click.option("--full", is_flag=True, help="List every finding and proposal, not only the first screen.")
def sweep_command(call: Call, force: bool, check: bool, everywhere: bool, full: bool) -> int:
    """Say what has gone stale. That is passed dates, duplicates, a broken index and more."""
    if everywhere:
        return _sweep_everywhere(call, force or check, check, full)
    if check and call.store_path and not call.store.layout.exists:  # or a mistyped path would pass for ever
        raise StoreError(f"There is no store at {call.store.root}. Check the path.")
    report = sweep(call.store, force=force or check, cwd=call.cwd, shown=call.as_json)
    if call.as_json:
        print_json(report.to_json())
    else:
        _show(call, report, full=full, ask=call.interactive and not check)
    return FOUND if check and _needs_attention(report) else 0


def _sweep_everywhere(call: Call, force: bool, check: bool, full: bool) -> int:
    reports: dict[str, SweepReport] = {}
    refused: dict[str, str] = {}
    for folder in _every_store(call):
        own = Call(folder, call.now.isoformat(), call.as_json)
        try:
            with own.store as store:
                if store.layout.exists:
                    reports[folder] = sweep(store, force=force)
                    _show_one_of_many(own, folder, reports[folder], full)
        except (FinchmemError, OSError) as error:
            refused[folder] = error.message if isinstance(error, FinchmemError) else f"{error.strerror}."
    call.reply(_combined(reports, refused), lambda: _show_total(reports, refused))
    if check and any(map(_needs_attention, reports.values())):
        return FOUND
    return 1 if check and refused else 0


def _every_store(call: Call) -> list[str]:
    from finchmem.config import load_config
    from finchmem.transcripts.hosts import claude_memory_dirs, openclaw_workspaces

    own = Path(call.store_path or os.environ.get("FINCHMEM_STORE") or load_config().store).expanduser()
    return list(dict.fromkeys(os.path.realpath(path) for path in [own, *claude_memory_dirs(), *openclaw_workspaces()]))


def _combined(reports: dict[str, SweepReport], refused: dict[str, str]) -> dict[str, Any]:
    each = {folder: report.to_json() for folder, report in reports.items()}
    return {
        "ran": any(report.ran for report in reports.values()),
        "findings": [finding | {"store": folder} for folder, data in each.items() for finding in data["findings"]],
        "proposals": [proposal | {"store": folder} for folder, data in each.items() for proposal in data["proposals"]],
        "size": {key: sum(report.size[key] for report in reports.values()) for key in SweepReport(False).size},
        "notes": [f"{folder}: {note}" for folder, report in reports.items() for note in report.notes],
        "stores": [{"store": folder, "ran": report.ran, "size": report.size} for folder, report in reports.items()]
        + [{"store": folder, "error": message} for folder, message in refused.items()],
    }


def _needs_attention(report: SweepReport) -> bool:
    return any(finding.kind != "upcoming" for finding in report.findings)


def _show(call: Call, report: SweepReport, *, full: bool, ask: bool) -> None:
    if not report.findings and not report.proposals:  # the usual case, which must not wait for Rich to load
        found = "Nothing needs attention." if report.ran else "Nothing is open."
        print_plain("\n".join([found, *_footer(call.store, report)]))
        return
    listed = show_findings(report.findings, full=full)
    for line in _footer(call.store, report):
        say((line, "dim"))
    if ask:
        from finchmem.cli.walk import walk_through

        report = sweep(call.store, cwd=call.cwd) if walk_through(call, listed) else report
    show_proposals(call, report.proposals, full=full, ask=ask)


def _show_one_of_many(call: Call, folder: str, report: SweepReport, full: bool) -> None:
    if call.as_json or not report.findings:
        return
    say((folder, "bold underline"), wrap=False)
    show_findings(report.findings, full=full, room=8)
    say((_size(report.size), "dim"))
    say()


def _show_total(reports: dict[str, SweepReport], refused: dict[str, str]) -> None:
    for folder, message in refused.items():
        warn(f"{folder} was not swept. {message}")
    troubled = sum(1 for report in reports.values() if report.findings)
    advice = " To act on one, run `finchmem sweep --store PATH`." if troubled else ""
    say(f"Swept {count(len(reports), 'store')}; {troubled or 'none'} with findings.{advice}")


def _footer(store: Store, report: SweepReport) -> list[str]:
    throttled = [] if report.ran else [f"Last full pass: {last_sweep(store).get('day')}. --force runs one now."]
    return [*report.notes, _size(report.size), *throttled]


def _size(size: dict[str, int]) -> str:
    amount = f"{size['bytes'] / 1e6:,.1f} MB" if size["bytes"] >= 1e6 else f"{size['bytes'] / 1e3:,.1f} kB"
    cost = count(size["index_tokens"], "token")
    return f"{count(size['files'], 'file')}, {amount}. The index costs about {cost} a session."
