"""Whole-process medians, as ratios to the start-up of a bare Click program measured between the same runs.

python benchmarks/speed.py [FACTS ...]
"""

import argparse
import compileall
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import synthetic

import finchmem

FLOOR = [sys.executable, "-c", "import click, sqlite3, json"]
FINCHMEM = str(Path(sys.executable).with_name("finchmem"))
LOAD_ALL = "import frontmatter, pathlib, sys; [frontmatter.load(f) for f in pathlib.Path(sys.argv[1]).rglob('*.md')]"
PARSE_LINES = "import json, sys\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == 'darwin' else 1024))"
)


class Bench:
    def __init__(self, home: Path) -> None:
        self.home, self.store, self.state = home, home / "store", home / "state"
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "FINCHMEM_STORE": str(self.store),
            "FINCHMEM_STATE": str(self.state),
            "FINCHMEM_NOW": str(synthetic.TODAY),
        }

    def seconds(self, *command: object, stdin: str = "") -> float:
        started = time.perf_counter()
        arguments = list(map(str, command))
        subprocess.run(arguments, input=stdin.encode(), env=self.env, cwd=self.home, stdout=subprocess.PIPE, check=True)
        return time.perf_counter() - started

    def first_index(self, query: str) -> float:
        shutil.rmtree(self.state, ignore_errors=True)
        return self.seconds(FINCHMEM, "recall", query, "--json")

    def plain_load(self) -> float:
        return self.seconds(sys.executable, "-c", LOAD_ALL, self.store)

    def compare(self, label: str, run: Callable[[], float], base: Callable[[], float], unit: str, runs: int) -> None:
        pairs = [(run(), base()) for _ in range(runs)]
        ours, theirs = (statistics.median(column) for column in zip(*pairs, strict=True))
        print(f"  {label:<28}{ours * 1000:>9.0f} ms{ours / theirs:>7.1f} x {unit} ({theirs * 1000:.0f} ms)", flush=True)


def measure_store(bench: Bench, facts: int) -> None:
    print(f"{facts:,} facts")
    synthetic.write_store(bench.store, facts)
    runs, counter = (11 if facts <= 10_000 else 5), itertools.count()
    sample = sorted((bench.store / "memory" / "facts").glob("*4.md"))[facts // 20]
    subject = " ".join(sample.stem.split("-")[:2])

    (bench.store / "memory" / "facts" / "pnpm.md").write_text("---\nname: pnpm\n---\n\nUse pnpm, never npm.\n")

    def fire(event: str, **fields: object) -> float:
        payload = {"hook_event_name": event, "session_id": f"s{next(counter)}", "cwd": str(bench.home)}
        return bench.seconds(FINCHMEM, "hook", stdin=json.dumps(payload | fields))

    def hook(prompt: str) -> float:
        return fire("UserPromptSubmit", prompt=prompt)

    def tool_hook(command: str) -> float:
        return fire("PreToolUse", tool_name="Bash", tool_input={"command": command})

    loads = 3 if facts <= 10_000 else 1
    bench.compare("first index", lambda: bench.first_index(subject), bench.plain_load, "frontmatter load", loads)
    print(f"  {'first sweep':<28}{bench.seconds(FINCHMEM, 'sweep', '--force') * 1000:>9.0f} ms")
    cases = {
        "tool hook, nothing found": lambda: tool_hook("cd src && git status --short | head > out.txt"),
        "tool hook, a fact found": lambda: tool_hook("npm install zod"),
        "prompt hook, nothing found": lambda: hook("fix the failing test in the build and push the branch"),
        "prompt hook, a fact found": lambda: hook(f"what do we know about {subject}?"),
        "sweep, throttled": lambda: bench.seconds(FINCHMEM, "sweep"),
        "recall": lambda: bench.seconds(FINCHMEM, "recall", f"{subject} service"),
        "sweep --force": lambda: bench.seconds(FINCHMEM, "sweep", "--force"),
        'remember "TEXT"': lambda: bench.seconds(
            FINCHMEM, "remember", f"Team t{next(counter)} owns a billing service."
        ),
    }
    if shutil.which("rg"):
        cases["ripgrep, for scale"] = lambda: bench.seconds("rg", "-il", subject.replace(" ", "|"), bench.store)
    for label, run in cases.items():
        run()
        bench.compare(label, run, lambda: bench.seconds(*FLOOR), "F", runs)


def measure_long_page(bench: Bench, facts: int) -> None:
    """The worst case for the first index: each line of the page is a note, to be read and indexed like a fact."""
    print(f"{facts:,} facts, and a MEMORY.md of as many notes")
    synthetic.write_store(bench.store, facts)
    synthetic.write_notes(bench.store, facts)
    bench.compare("first index", lambda: bench.first_index("deploy"), bench.plain_load, "frontmatter load", 3)


def measure_transcript(bench: Bench) -> None:
    print("100 MB transcript")
    file = bench.home / "session.jsonl"
    synthetic.write_transcript(file, 100)
    command = [FINCHMEM, "remember", "--from", str(file), "--dry-run"]
    bench.compare(
        "remember --from",
        lambda: bench.seconds(*command),
        lambda: bench.seconds(sys.executable, "-c", PARSE_LINES, file),
        "json.loads",
        3,
    )
    if os.name != "nt":
        peak = subprocess.run([sys.executable, "-c", PEAK, *command], env=bench.env, capture_output=True, check=True)
        print(f"  {'peak memory':<28}{int(peak.stdout) / 1e6:>9.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[1_000, 10_000, 100_000], metavar="FACTS")
    sizes = parser.parse_args().sizes
    compileall.compile_dir(Path(finchmem.__file__).parent, quiet=1)
    for facts in sizes:
        with tempfile.TemporaryDirectory() as home:
            measure_store(Bench(Path(home)), facts)
    with tempfile.TemporaryDirectory() as home:
        measure_long_page(Bench(Path(home)), min(max(sizes), 10_000))
    with tempfile.TemporaryDirectory() as home:
        measure_transcript(Bench(Path(home)))


if __name__ == "__main__":
    main()
