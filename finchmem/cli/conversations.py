"""The `transcript`, `compact` and `extractor` commands. None of them writes to a store."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from finchmem.cli.command import Call, command, read_input
from finchmem.cli.output import print_json, print_plain, say, warn
from finchmem.config import load_config
from finchmem.errors import UsageError
from finchmem.text.secrets import redact

if TYPE_CHECKING:
    from finchmem.compaction.shortening import Summariser
    from finchmem.transcripts.session import Session, Turn

_PATH = click.Path(readable=False, allow_dash=True)


@command("transcript")
@click.argument("path", type=_PATH, required=False)
def transcript(call: Call, path: str | None) -> None:
    """Show what finchmem takes as typed by the human.

    PATH is a transcript, or - for stdin. Without it, this project's latest session is read.
    """
    session = _session(call, path)
    if call.as_json:
        turns = [{"role": t.role, "text": redact(t.text), "time": t.time and t.time.isoformat()} for t in session.turns]
        print_json({"format": session.format, "turns": turns, "warnings": session.warnings})
        return
    for warning in session.warnings:
        warn(warning)
    say((f"Format: {session.format}", "dim"))
    for number, turn in enumerate(turn for turn in session.turns if turn.role == "user"):
        say((f"\nturn {number}", "bold"), (f"  {turn.time:%Y-%m-%d %H:%M}" if turn.time else "", "dim"))
        print_plain(redact(turn.text))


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
    from finchmem.compaction import shortening as compaction
    from finchmem.transcripts.reading import read_messages

    name = path or source or "-"
    if name == "-" and sys.stdin and sys.stdin.isatty():
        raise UsageError("Name a conversation's file, or pipe one in.")
    messages, envelope = read_messages(read_input(name), "stdin" if name == "-" else name)
    warnings: list[str] = []
    result = compaction.compact(messages, budget, None if no_model else _model_summariser(warnings))
    warnings += result.warnings
    whole = (envelope or {}) | {"messages": result.messages}
    if call.as_json:
        sizes = {"tokens_before": result.tokens_before, "tokens": result.tokens_after, "folded": result.folded}
        print_json(whole | sizes | {"warnings": warnings})
        return
    for warning in warnings:
        warn(warning)
    print_json(result.messages if envelope is None else whole)


@command("extractor")
def extractor(call: Call) -> int:
    """Answer one request of the stateless JSON protocol. It reads stdin and writes stdout."""
    from finchmem.extractor.request import respond

    given = click.get_current_context().params["now"]
    answer, status = respond(read_input("-"), call.now if given else None)
    print(answer)
    return status


def _session(call: Call, path: str | None) -> "Session":
    from finchmem.transcripts import reading

    if path:
        return (
            reading.read_bytes(read_input("-")) if path == "-" else reading.read_session(Path(os.path.expanduser(path)))
        )
    from finchmem.remember.sessions import Harvest

    return Harvest(call.store, call.cwd).latest()


def _model_summariser(warnings: list[str]) -> "Summariser | None":
    from finchmem.compaction.model_summary import as_text, summarise
    from finchmem.model.settings import ModelSettings

    settings = ModelSettings.from_table(load_config().model)
    if not settings:
        return None

    def by_model(turns: list["Turn"], budget: int) -> str:
        result = summarise(turns, budget, settings)
        warnings.extend([*result.warnings, result.cost])
        return as_text(result.payload)

    return by_model
