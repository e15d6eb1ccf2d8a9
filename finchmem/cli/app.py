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

# Each command's module, by section of the help. Only the module of the command that runs is imported.
SECTIONS = {
    "Every day": {
        "remember": "remember",
        "review": "review",
        "browse": "browse",
        "recall": "recall",
        "context": "recall",
        "forget": "facts",
    },
    "Upkeep": {
        "sweep": "sweep",
        "stamp": "verdicts",
        "status": "status",
        "sync": "sync",
        "log": "history",
        "undo": "history",
    },
    "By hand": {"list": "facts", "show": "facts", "edit": "facts", "restore": "facts"},
    "Projects": {"share": "sharing", "spaces": "spaces", "private": "spaces"},
    "Set-up": {
        "init": "sync",
        "import": "importing",
        "export": "exporting",
        "install": "agents",
        "uninstall": "agents",
    },
    "For agents and scripts": {
        "hook": "agents",
        "mcp": "agents",
        "transcript": "conversations",
        "compact": "conversations",
        "extractor": "conversations",
    },
}
MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        members = vars(importlib.import_module(f"finchmem.cli.{MODULES[cmd_name]}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(title):
                formatter.write_dl([(f"{command.name:<10}", command.get_short_help_str(64)) for command in commands])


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
