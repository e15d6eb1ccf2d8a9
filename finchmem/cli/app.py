"""The command group, and the one place where a failure becomes a message and an exit status."""

import importlib
import io
import os
import sys

import click

from finchmem import __version__
from finchmem.cli.output import print_json
from finchmem.errors import FinchmemError, UsageError, advice_for
from finchmem.text.plain import one_line, printable

# Each command's module and the first sentence of its help, by section. Only the command that runs is imported.
SECTIONS = {
    "Every day": {
        "remember": ("remember", "Propose memories from the latest session, or save TEXT now."),
        "review": ("review", "Show the proposals that wait, and settle them by number."),
        "browse": ("review", "Go through the inbox, the facts and the sweep, full-screen."),
        "recall": ("recall", "Find the memories that bear on a task."),
        "context": ("recall", "Print what an agent is told at a session's start."),
        "forget": ("facts", "Retire facts to the archive."),
    },
    "Upkeep": {
        "sweep": ("sweep", "Say what has gone stale."),
        "stamp": ("verdicts", "Record your verdict on a deadline, a fact or a finding."),
        "status": ("status", "Show the store's health: pages, facts, commitments and sync."),
        "sync": ("sync", "Sync with the git remote."),
        "log": ("history", "List the changes made on this machine, newest first."),
        "undo": ("history", "Reverse the latest change, or the one with this ID in `log`."),
    },
    "By hand": {
        "list": ("facts", "List the facts."),
        "show": ("facts", "Print a fact's file, with its history."),
        "edit": ("facts", "Change facts."),
        "restore": ("facts", "Bring retired facts back."),
    },
    "Projects": {
        "share": ("team", "Move facts to this repository's team store."),
        "spaces": ("spaces", "List the projects, put this checkout in one, or rename one."),
        "private": ("spaces", "Learn nothing from this project's sessions, until --off."),
    },
    "Set-up": {
        "init": ("sync", "Make a store, or join the one at a git remote."),
        "import": ("importing", "Propose the memories of another tool or store."),
        "export": ("team", "Write the team's facts into an agent's rule file."),
        "install": ("agents", "Set up an agent's hooks, skill and MCP server."),
        "uninstall": ("agents", "Remove what `install` set up."),
    },
    "For agents and scripts": {
        "hook": ("agents", "Answer an agent's hook, read from standard input."),
        "mcp": ("agents", "Serve memory to an agent over MCP, on standard input and output."),
        "transcript": ("conversations", "Show what finchmem takes as typed by the human."),
        "compact": ("conversations", "Shorten a long conversation, and print it as a message array."),
        "extractor": ("conversations", "Answer one request of the stateless JSON protocol."),
    },
}
MODULES = {name: module for section in SECTIONS.values() for name, (module, _) in section.items()}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        members = vars(importlib.import_module(f"finchmem.cli.{MODULES[cmd_name]}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:<10}", summary) for name, (_, summary) in commands.items()])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["--help", "-h"]})
@click.version_option(__version__, prog_name="finchmem")
def app() -> None:
    """A coding agent's memory as plain Markdown, one fact per file, kept true."""


def run(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        return int(
            app.main(
                [_as_text(argument) for argument in arguments] or ["--help"],
                prog_name="finchmem",
                standalone_mode=False,
            )
            or 0
        )
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        advice = f" See `{context.command_path} --help`." if context else ""
        if isinstance(error, click.NoSuchOption):
            advice += " Put -- before a text that starts with a dash."
        failure: FinchmemError = UsageError(error.format_message() + advice)
    except click.Abort:
        failure = FinchmemError("Stopped. What was not yet written is as it was.", "interrupted")
    except FinchmemError as error:
        failure = error
    except MemoryError:
        failure = FinchmemError("There is not enough memory for this input. Give it in parts.", "input_too_large")
    except OSError as error:
        place = f" ({os.fsdecode(error.filename)})" if error.filename else ""
        failure = FinchmemError(f"{error.strerror or error}{place}. {advice_for(error)}", "io")
    _report(failure, as_json="--json" in arguments[: arguments.index("--") if "--" in arguments else None])
    return failure.exit_status


def _as_text(argument: str) -> str:
    """Words from a terminal that is not set to UTF-8. The name of a file is left as it is."""
    is_utf8 = not any("\udc80" <= character <= "\udcff" for character in argument)
    return argument if is_utf8 or os.path.exists(argument) else os.fsencode(argument).decode("cp1252", "replace")


def _report(failure: FinchmemError, as_json: bool) -> None:
    from finchmem.text.secrets import redact

    message = one_line(printable(redact(failure.message)))
    if as_json:
        print_json({"error": {"code": failure.code, "message": message}})
    else:
        print(f"finchmem: {message}", file=sys.stderr)
