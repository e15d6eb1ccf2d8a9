"""How often the tool calls of Claude Code sessions bring anything from stores that have nothing to do with them.

python benchmarks/real_tool_calls.py SESSIONS_FOLDER STORE... [-v]
"""

import argparse
import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from finchmem.agents.calls import action_of
from finchmem.agents.event import Event, read_event
from finchmem.operations.acting import matches
from finchmem.operations.place import Place
from finchmem.store.store import Store


def calls_in(file: Path, folder: str) -> list[tuple[Event, str | None]]:
    """Each tool call as a hook would get it in `folder`, with its error if it failed."""
    calls, errors = {}, {}
    for cwd, block in blocks_in(file):
        if block.get("type") == "tool_use":
            payload = json.dumps({"cwd": folder, "tool_name": block.get("name"), "tool_input": block.get("input")})
            calls[block.get("id")] = read_event([], (payload.replace(cwd, folder) if cwd else payload).encode())
        elif block.get("is_error"):
            errors[block.get("tool_use_id")] = str(block.get("content"))
    return [(event, errors.get(key) if action_of(event).command else None) for key, event in calls.items()]


def blocks_in(file: Path) -> Iterator[tuple[str, dict]]:
    cwd = ""
    for line in file.read_bytes().splitlines():
        if b'"tool_use' in line:
            try:
                record = json.loads(line)
                cwd = cwd or record.get("cwd", "")
                yield from ((cwd, block) for block in record["message"]["content"] if isinstance(block, dict))
            except (ValueError, KeyError, TypeError):
                continue


def measure(place: Place, sessions: list[list[tuple[Event, str | None]]], verbose: bool) -> None:
    total, acts, matched, served, causes = 0, 0, 0, 0, Counter[str]()
    for calls in sessions:
        told: set[str] = set()
        for event, error in calls:
            action = action_of(event)
            found = matches(place, action) + (matches(place, action, error) if error else [])
            news = [match for match in found if match.memory.name not in told][:3]
            told |= {match.memory.name for match in news}
            total, acts, matched, served = total + 1, acts + any(action), matched + bool(found), served + bool(news)
            causes.update(f"{match.cue.pattern} <- {match.memory.name}" for match in found)
    print(f"{place.store.root.name}: {total:,} calls, of which {acts:,} are commands or edits")
    print(f"  {served / total:.2%} bring something; {matched / total:.2%} would if each were a session's first")
    for cause, times in causes.most_common(12 if verbose else 0):
        print(f"  {times:>6} {cause}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sessions", type=Path)
    parser.add_argument("stores", type=Path, nargs="+")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the cues that match most often")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as state, tempfile.TemporaryDirectory() as folder:
        os.environ["FINCHMEM_STATE"] = state
        sessions = [calls_in(file, folder) for file in sorted(options.sessions.glob("*.jsonl"))]
        for root in options.stores:
            with Store(root) as store:
                measure(Place(store, Path(folder)), sessions, options.verbose)


if __name__ == "__main__":
    main()
