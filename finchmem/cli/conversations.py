"""The `transcript`, `compact` and `extractor` commands. None of them writes to a store."""

import sys

import click

from finchmem.cli.command import Call, command, path_or_stdin, read_input
from finchmem.cli.output import print_json, print_plain, say, warn
from finchmem.errors import UsageError
from finchmem.operations import conversations
from finchmem.text.secrets import redact

_PATH = click.Path(readable=False, allow_dash=True)


@command("transcript")
@click.argument("path", type=_PATH, required=False)
def transcript(call: Call, path: str | None) -> None:
    """Show what finchmem takes as typed by the human.

    PATH is a transcript, or - for stdin. Without it, this project's latest session is read.
    """
    read = conversations.transcript(path_or_stdin(path)) if path else conversations.latest_transcript(call.place)
    session = read.session

    def show() -> None:
        for warning in session.warnings:
            warn(warning)
        say((f"Format: {session.format}", "dim"))
        for number, turn in enumerate(turn for turn in session.turns if turn.role == "user"):
            say((f"\nturn {number}", "bold"), (f"  {turn.time:%Y-%m-%d %H:%M}" if turn.time else "", "dim"))
            print_plain(redact(turn.text))

    call.reply_at_length(read.to_json, show)


@command("compact")
@click.argument("path", type=_PATH, required=False)
@click.option("--from", "source", type=_PATH, help="The same as PATH, as `remember` spells it.")
@click.option(
    "--budget", type=click.IntRange(1), default=4000, show_default=True, metavar="TOKENS", help="The size to fit."
)
@click.option("--no-model", is_flag=True, help="Summarise offline, even if a model is set up.")
def compact(call: Call, path: str | None, source: str | None, budget: int, no_model: bool) -> None:
    """Shorten a long conversation, and print it as a message array.

    Recent turns stay whole; older ones fold into a summary, which is not memory. PATH defaults to stdin.
    """
    name = path or source or "-"
    if name == "-" and sys.stdin and sys.stdin.isatty():
        raise UsageError("Name a conversation's file, or pipe one in.")
    result = conversations.compact(
        read_input(name), "stdin" if name == "-" else name, budget, lambda: call.place, use_model=not no_model
    )
    for warning in [] if call.as_json else result.warnings:
        warn(warning)
    print_json(result.to_json() if call.as_json else result.as_given())


@command("extractor")
def extractor(call: Call) -> int:
    """Answer one request of the stateless JSON protocol. It reads stdin and writes stdout."""
    given = click.get_current_context().params["now"]
    answer, status = conversations.extractor(sys.stdin.buffer if sys.stdin else None, call.now if given else None)
    print(answer)
    return status
