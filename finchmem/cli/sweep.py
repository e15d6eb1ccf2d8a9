"""`finchmem sweep`."""

import click

from finchmem.cli.command import Call, command
from finchmem.cli.output import print_plain
from finchmem.sweep.running import sweep


@command("sweep")
@click.option("--force", is_flag=True, help="Run a full pass, even if the last one was recent.")
@click.option("--check", is_flag=True, help="Always run, never prompt, and exit with 3 if anything needs attention.")
def sweep_command(call: Call, force: bool, check: bool) -> int:
    """Say what needs attention: passed dates, duplicates, a broken index."""
    report = sweep(call.store, force=force or check, cwd=call.cwd)
    call.reply(report.to_json(), lambda: [print_plain(f"{f.path}:{f.line} {f.kind} {f.text}") for f in report.findings])
    return 3 if check and any(finding.kind != "upcoming" for finding in report.findings) else 0
