"""The time of `sweep --here` in a seeded repository: at first, again, and after one more commit.

python benchmarks/large_repository.py [FILES]
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from speed import FINCHMEM, Bench

COMMITS, CITED, RENAMED = 1000, 400, 40
_WORDS = "order cart user tax price stock queue token route cache batch report ledger invoice".split()
_START = 1_767_225_600  # 2026-01-01


def path_of(number: int) -> str:
    return f"src/area{number % 50}/part{number % 700}/module_{number}.py"


def source(number: int, name: str, edition: int = 0) -> str:
    """About 8 kB, with some sixty names that no other file has."""
    chance = random.Random(number)
    lines = [f"EDITION = {edition}", f"def {name}(request):", "    return request", ""]
    for part in range(60):
        one, two, three = chance.sample(_WORDS, 3)
        lines += [f"def {one}_{two}_{number}_{part}({one}, {two}):", f"    {three} = {one}.{two}_total({two}, {part})"]
        lines += [f"    return {three} if {three} else None", ""]
    return "\n".join(lines)


def notes(numbers: list[int]) -> str:
    lines = (f"- `handle_{n}()` in `{path_of(n)}:2` calls the `VendorClient{n}` of a library." for n in numbers)
    return "# Notes\n\n" + "\n".join(lines) + "\n"


def write_repository(root: Path, files: int) -> None:
    """Ten files of notes are written over time, and a tenth of the names that they cite are renamed afterwards."""
    chance, names = random.Random(files), {number: f"handle_{number}" for number in range(files)}
    cited = chance.sample(range(files), CITED)
    commits = [{path_of(number): source(number, name) for number, name in names.items()}]
    for step in range(1, COMMITS):
        touched = chance.sample(range(files), 5)
        if (late := step - COMMITS + RENAMED) >= 0:
            touched.append(number := cited[late * CITED // RENAMED])
            names[number] = f"serve_{number}"
        commits.append({path_of(number): source(number, names[number], step) for number in touched})
        if step % 50 == 1 and (page := step // 50) < 10:
            commits[-1][f"src/area{page}/AGENTS.md" if page else "AGENTS.md"] = notes(cited[page::10])
    stream = "".join(
        f"commit refs/heads/main\ncommitter A <a@example.org> {_START + step * 20_000} +0000\ndata 6\nChange\n"
        + "".join(f"M 100644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in changes.items())
        for step, changes in enumerate(commits)
    )
    subprocess.run(["git", "init", "-q", "-b", "main", root], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], input=stream.encode(), cwd=root, check=True)
    subprocess.run(["git", "repack", "-adfq"], cwd=root, check=True)  # packed as a clone would be
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=root, check=True)


def measure(label: str, root: Path, env: dict[str, str]) -> None:
    started, spent = time.perf_counter(), sum(os.times()[2:4])
    command = [FINCHMEM, "sweep", "--force", "--here", "--json"]
    report = json.loads(subprocess.run(command, cwd=root, env=env, stdout=subprocess.PIPE, check=True).stdout)
    seconds, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - spent
    proved = sum("is probably `serve_" in finding["text"] for finding in report["findings"])
    print(f"  {label:<16}{seconds:6.2f} s ({cpu:.2f} s of CPU); {proved} of {RENAMED} renames proved", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="?", type=int, default=14_000, metavar="FILES")
    files = parser.parse_args().files
    with tempfile.TemporaryDirectory() as home:
        root, env = Path(home, "project"), Bench(Path(home)).env
        write_repository(root, files)
        print(f"{files:,} files, {COMMITS:,} commits, {CITED} lines of notes")
        measure("first", root, env)
        measure("again", root, env)
        (root / path_of(0)).write_text(source(0, "handle_0", COMMITS))
        identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        subprocess.run(["git", *identity, "commit", "-qam", "Change"], cwd=root, env=env, check=True)
        measure("after a commit", root, env)


if __name__ == "__main__":
    main()
