"""How many labelled lines of real repositories `sweep --here` flags, offline and with an agent's recorded replies.

python benchmarks/stale_lines.py REPOSITORIES LINES.jsonl [--vanished FILE] [--dump FOLDER | --replay FOLDER] [--list]

REPOSITORIES holds one full clone a folder, and is only read. A row of LINES.jsonl has `repo` (the folder's name),
`path`, `line`, `text` and `label`: stale, true or unclear. A row of --vanished has `repo`, `path` and `identifier`.

--dump writes the prompts that --verify would send for the labelled lines, as REPO-NN.prompt.md. Have a model answer
each from inside that repository, save its JSON as REPO-NN.reply.json beside it, and run again with --replay.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from finchmem.sweep.verify.questions import MOST_STATEMENTS, prompt_for

FINCHMEM = str(Path(sys.executable).with_name("finchmem"))
Json = dict[str, Any]


def sweep(root: Path, home: str, *options: str) -> Json:
    """As on the day of the last commit, unless FINCHMEM_NOW is set: a snapshot would look older than it was."""
    day = subprocess.check_output(["git", "log", "-1", "--format=%cs"], cwd=root, text=True).strip()
    env = {"PATH": os.environ["PATH"], "HOME": home, "FINCHMEM_STATE": f"{home}/state", "FINCHMEM_NOW": day}
    env |= {"FINCHMEM_NOW": now} if (now := os.environ.get("FINCHMEM_NOW")) else {}
    command = [FINCHMEM, "sweep", "--here", "--force", "--json", *options]
    return dict(json.loads(subprocess.run(command, cwd=root, env=env, stdout=subprocess.PIPE, check=True).stdout))


def is_in(root: Path, row: Json, file: str) -> bool:
    return (root / row["path"]).resolve() == (root / file).resolve()


def findings_on(root: Path, row: Json, report: Json, first_line: int | None = None) -> list[Json]:
    """A verdict stands on the first line of its statement, which may be above the labelled one."""
    return [
        found
        for found in report["findings"]
        if found["line"] and found["kind"] in ("evidence", "suspect", "overdue") and is_in(root, row, found["file"])
        if found["line"] == first_line or found["line"] <= row["line"] <= found.get("last_line", found["line"])
    ]


def is_dangling(root: Path, row: Json, report: Json) -> bool:
    links = (link for found in report["findings"] for link in found.get("links", ()))
    return any(link["line"] == row["line"] and is_in(root, row, link["file"]) for link in links)


def is_proved(root: Path, row: Json, report: Json) -> bool:
    texts = (
        each["text"] for each in report["findings"] if each["kind"] == "evidence" and is_in(root, row, each["file"])
    )
    gone = {name for text in texts for name in re.findall(r"`([^`]+)` was removed", text)}
    return not gone.isdisjoint([row["identifier"], *re.findall(r"[\w-]+", row["identifier"].lstrip("-"))])


def statement_of(root: Path, row: Json, passages: list[Json]) -> Json | None:
    own = (each for passage in passages if is_in(root, row, passage["file"]) for each in passage["statements"])
    return next((each for each in own if 0 <= row["line"] - each["line"] <= each["text"].count("\n")), None)


def dump(root: Path, passages: list[Json], asked: list[Json], folder: Path) -> None:
    """Each labelled line goes alone under its headings, to keep the model's work small. No label is shown."""
    folder.mkdir(parents=True, exist_ok=True)
    shown = [
        {key: value for key, value in passage.items() if key != "repository"} | {"statements": [statement]}
        for passage in passages
        for statement in passage["statements"]
        if statement in asked
    ]
    for number, start in enumerate(range(0, len(shown), MOST_STATEMENTS), 1):
        prompt = prompt_for(shown[start : start + MOST_STATEMENTS], root)
        (folder / f"{root.name}-{number:02}.prompt.md").write_text(f"{prompt.instructions}\n{prompt.material}\n")


def measure(root: Path, rows: list[Json], vanished: list[Json], options: argparse.Namespace, home: str) -> Counter[Any]:
    report, tally = sweep(root, home), Counter[Any]()
    tally["places"], tally["refused"] = len(report["stores"]), sum("error" in each for each in report["stores"])
    for row in rows:
        found = findings_on(root, row, report)
        by_link = not found and is_dangling(root, row, report)
        tally.update([row["label"], *[("offline", row["label"])] * bool(found or by_link)])
        tally["by link", row["label"]] += by_link
        if options.list and bool(found or by_link) != (row["label"] == "stale"):
            print(
                row["label"], f"{root.name}/{row['path']}:{row['line']}", row["text"][:100], [f["text"] for f in found]
            )
    tally.update(vanished=len(vanished), proved=sum(is_proved(root, row, report) for row in vanished))
    if not options.dump and not options.replay:
        return tally
    passages = sweep(root, home, "--questions", "1000000")["passages"]
    given = [(row, statement) for row in rows if (statement := statement_of(root, row, passages))]
    if options.dump:
        dump(root, passages, [statement for _, statement in given], options.dump)
        return tally
    for reply in sorted(options.replay.resolve().glob(f"{root.name}-[0-9][0-9].reply.json")):
        report = sweep(root, home, "--verdicts", str(reply))
    for row, statement in given:
        is_stale = any(found["kind"] == "evidence" for found in findings_on(root, row, report, statement["line"]))
        tally.update([("given", row["label"]), *[("called stale", row["label"])] * is_stale])
    return tally


def read_rows(file: Path | None) -> list[Json]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line.strip()] if file else []


def show(label: str, part: int, whole: int, target: str) -> None:
    if whole:
        print(f"{label:<44}{part:>4} of {whole:<5}{part / whole:>7.1%}   target {target}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", type=Path)
    parser.add_argument("lines", type=Path)
    for option in ("--vanished", "--dump", "--replay"):
        parser.add_argument(option, type=Path)
    parser.add_argument("--list", action="store_true", help="print each miss and false alarm")
    options, total = parser.parse_args(), Counter[Any]()
    rows, vanished = read_rows(options.lines), read_rows(options.vanished)
    for name in sorted({row["repo"] for row in rows + vanished}):
        own, gone = ([row for row in group if row["repo"] == name] for group in (rows, vanished))
        with tempfile.TemporaryDirectory() as home:
            total += measure((options.repositories / name).resolve(), own, gone, options, home)
    show("places refused", total["refused"], total["places"], "none")
    show("vanished identifiers proved", total["proved"], total["vanished"], "75%")
    show("stale lines flagged or shortlisted offline", total["offline", "stale"], total["stale"], "35%")
    show("  of which only as a link with no file", total["by link", "stale"], total["stale"], "none set")
    show("true lines flagged or shortlisted offline", total["offline", "true"], total["true"], "at most 10%")
    show("stale lines given to the agent, and found", total["called stale", "stale"], total["given", "stale"], "70%")
    show("true lines given, and called stale", total["called stale", "true"], total["given", "true"], "at most 5%")


if __name__ == "__main__":
    main()
