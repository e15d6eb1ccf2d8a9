"""Score finchmem on labelled sets, through the command and the public API.

python benchmarks/quality.py [--data FOLDER] [--locomo FILE] [turns pairs dates prompts moments]

FINCHMEM_SEMANTIC=1 scores recall with the `semantic` extra.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from finchmem import MemoryStore
from finchmem.operations.acting import matches
from finchmem.operations.place import Place
from finchmem.recall.actions import Action
from finchmem.store.store import Store

Tally = dict[str, list[bool]]
RIGHT = {"same": {"SKIP"}, "refines": {"UPDATE", "MERGE"}, "conflicts": {"CONFLICT", "ASK"}, "distinct": {"ADD"}}
HARMFUL = {"refines": {"SKIP"}, "conflicts": {"SKIP", "MERGE"}, "distinct": {"SKIP", "UPDATE", "MERGE", "CONFLICT"}}


@contextmanager
def scratch_store(facts: dict[str, dict[str, str]], now: str = "2026-12-01") -> Iterator[MemoryStore]:
    """A store of these facts, each its frontmatter plus `body`, outside any project."""
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        folder = Path("store/memory/facts")
        folder.mkdir(parents=True)
        Path("store/MEMORY.md").touch()
        for name, fact in facts.items():
            keys = {"name": name, "description": fact["body"].splitlines()[0], **fact}
            head = "".join(f"{key}: {json.dumps(keys[key], ensure_ascii=False)}\n" for key in keys if key != "body")
            (folder / f"{name}.md").write_text(f"---\n{head}---\n\n{fact['body']}\n", encoding="utf-8")
        places = {"STORE": "store", "STATE": "state", "CONFIG": "config.toml", "NOW": ""}
        os.environ.update({f"FINCHMEM_{key}": f"{scratch}/{name}" if name else now for key, name in places.items()})
        os.environ["HOME"] = scratch  # any other folder is a project
        yield MemoryStore()


def rows_of(file: Path) -> list[Any]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line]


def turns(data: Path) -> Tally:
    """Turns whose durable clause is proposed, and turns with none that yield a proposal. Twenty make a session."""
    rows, tally = rows_of(data / "turns.jsonl"), Tally(found=[], junk=[])
    for start in range(0, len(rows), 20):
        session = rows[start : start + 20]
        messages = json.dumps([{"role": "user", "content": row["text"]} for row in session])
        with scratch_store({}):
            command = [sys.executable, "-m", "finchmem", "remember", "--from", "-", "--dry-run", "--json"]
            done = subprocess.run(command, input=messages.encode(), capture_output=True, check=True)
        offered = [proposal for proposal in json.loads(done.stdout)["proposals"] if proposal["op"] != "SKIP"]
        for turn, row in enumerate(session):
            quotes = [proposal["quote"] for proposal in offered if proposal["turn"] == turn]
            spans = [keep["span"] for keep in row["keep"]]
            if spans:
                tally["found"].append(any(s[:20] in q or q[:20] in s for s in spans for q in quotes))
            else:
                tally["junk"].append(bool(quotes))
    return tally


def pairs(data: Path) -> Tally:
    """The right relation to a stored fact, and verdicts that would lose or hide a true statement."""
    tally = Tally(right=[], harmful=[])
    for row in rows_of(data / "pairs.jsonl"):
        with scratch_store({"stored": {"body": row["stored"]}}) as store:
            (proposal,) = store.remember(row["new"])
        verdict = "CONFLICT" if proposal.op == "UPDATE" and proposal.conflict else proposal.op
        tally["right"].append(verdict in RIGHT[row["relation"]])
        tally["harmful"].append(verdict in HARMFUL.get(row["relation"], ()))
    return tally


def dates(data: Path) -> Tally:
    """Notes whose commitments are all found with the right dates, and notes of history that raise an alarm."""
    rows = {f"note-{number}": row for number, row in enumerate(rows_of(data / "dates.jsonl"))}
    notes = {
        name: {"body": row["body"], "description": "A note", "created": row["written"]} for name, row in rows.items()
    }
    with scratch_store(notes, now="2030-01-01") as store:
        overdue = [finding for finding in store.sweep(force=True).findings if finding.kind == "overdue"]
    due = {name: {finding.due for finding in overdue if Path(finding.path).stem == name} for name in rows}
    return {
        "found": [due[name] == set(row["due"]) for name, row in rows.items() if row["due"]],
        "false alarms": [bool(due[name]) for name, row in rows.items() if not row["due"]],
    }


def prompts(data: Path) -> Tally:
    """Strict recall: a relevant memory among the first three, and silence where none is relevant."""
    labelled, tally = json.loads((data / "prompts.json").read_bytes()), Tally(found=[], silent=[])
    with scratch_store({memory["name"]: memory for memory in labelled["memories"]}) as store:
        for prompt in labelled["prompts"]:
            names = {hit.name for hit in store.recall(prompt["text"], limit=3, strict=True).used[:3]}
            if prompt["relevant"]:
                tally["found"].append(bool(names & set(prompt["relevant"])))
            else:
                tally["silent"].append(not names)
    return tally


def moments(data: Path) -> Tally:
    """A short prompt, a command or an edit brings a relevant rule among its first three, or else nothing."""
    labelled, tally = json.loads((data / "moments.json").read_bytes()), Tally()
    facts = {memory["name"]: {"type": memory["type"], "body": memory["text"]} for memory in labelled["memories"]}
    with scratch_store(facts) as memories, Store() as store:
        for moment in labelled["moments"]:
            kind, text, relevant = moment["kind"], moment["text"], set(moment["relevant"])
            if kind == "prompt":
                names = {hit.name for hit in memories.recall(text, limit=3, strict=True).used}
            else:
                action = Action(text) if kind == "command" else Action(files=[text])
                names = {match.memory.name for match in matches(Place(store, Path.cwd()), action)[:3]}
            label = f"{'prompts' if kind == 'prompt' else 'actions'} {'found' if relevant else 'silent'}"
            tally.setdefault(label, []).append(bool(names & relevant) if relevant else not names)
    return tally


def locomo(file: Path) -> Tally:
    """Questions whose evidence is behind one of the first five memories."""
    hits = []
    for conversation in json.loads(file.read_bytes()):
        memories = {f"m{number}": memory for number, memory in enumerate(conversation["memories"])}
        with scratch_store({name: {"body": memory["text"]} for name, memory in memories.items()}) as store:
            for question in conversation["questions"]:
                served = {
                    turn for hit in store.recall(question["text"]).used[:5] for turn in memories[hit.name]["turns"]
                }
                hits.append(bool(served & set(question["turns"])))
    return {"hit at 5": hits}


def report(name: str, tally: Tally) -> None:
    shares = (
        f"{label} {100 * sum(held) / len(held):.1f}% ({sum(held)} of {len(held)})" for label, held in tally.items()
    )
    print(f"{name}: {', '.join(shares)}", flush=True)


def main() -> None:
    measures = {measure.__name__: measure for measure in (turns, pairs, dates, prompts, moments)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="MEASURE")
    parser.add_argument("--data", type=Path, default=Path(__file__).parent / "data")
    parser.add_argument(
        "--locomo", type=Path, help="conversations with `memories` and `questions`; see docs/figures.md"
    )
    options = parser.parse_args()
    for name in options.names or measures:
        report(name, measures[name](options.data.resolve()))
    if options.locomo:
        report("locomo", locomo(options.locomo.resolve()))


if __name__ == "__main__":
    main()
