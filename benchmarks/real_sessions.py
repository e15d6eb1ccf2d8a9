"""Measure `remember` with a model on a folder of sessions, through the installed command. No model is called.

    real_sessions.py prompts SESSIONS OUT       write the exact prompt of each session to OUT/NAME.txt
    real_sessions.py replay SESSIONS REPLIES    give REPLIES/NAME.json as the model's reply; print the proposals
    real_sessions.py proof SESSIONS FACTS       score the proof on JSON Lines of {session, text, quote, source, twin}

NAME is a session's file name without its ending. `twin` is a corrupted wording of `text`, or null; or it is true, where
the row's own `text` is the corrupted one. Each run has an empty home, store and state of its own.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

# Stands in for the model: it keeps the prompt, and prints the recorded reply.
PLAYER = (
    "import pathlib, sys; prompt, reply = map(pathlib.Path, sys.argv[1:]); "
    "prompt.write_bytes(sys.stdin.buffer.read()); sys.stdout.buffer.write(reply.read_bytes())"
)
FINCHMEM = shutil.which("finchmem", path=str(Path(sys.executable).parent)) or "finchmem"


def remember(session, *options, reply=None, facts=None):
    """The command's JSON, and the prompt that it sent."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        if reply is not None:
            (home / "reply").write_text(reply, encoding="utf-8")
            player = json.dumps([sys.executable, "-c", PLAYER, str(home / "prompt"), str(home / "reply")])
            one_call = "chunk_tokens = 1000000\nmax_input_tokens = 1000000"  # there is one reply for each session
            (home / "config.toml").write_text(f"[model]\ncommand = {player}\n{one_call}\n", encoding="utf-8")
        places = {"STORE": "store", "STATE": "state", "CONFIG": "config.toml"}
        env = {f"FINCHMEM_{key}": str(home / name) for key, name in places.items()}
        done = subprocess.run(
            [FINCHMEM, "remember", "--json", "--from", session.resolve(), *options, *(["--facts", "-"] * bool(facts))],
            input=json.dumps({"facts": facts}),
            env=env | {"HOME": folder, "PATH": "/usr/bin:/bin"},
            cwd=home,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode:
            sys.exit(f"{session.name}: {done.stdout}{done.stderr}")
        prompt = home / "prompt"
        return json.loads(done.stdout), prompt.read_text(encoding="utf-8") if prompt.exists() else ""


def prompts(sessions, out):
    out.mkdir(parents=True, exist_ok=True)
    for name, session in sessions.items():
        (out / f"{name}.txt").write_text(remember(session, reply='{"facts": []}')[1], encoding="utf-8")


def replay(sessions, replies):
    tally = Counter()
    for reply in sorted(replies.glob("*.json")):
        for proposal in remember(sessions[reply.stem], reply=reply.read_text(encoding="utf-8"))[0]["proposals"]:
            print(json.dumps({"session": reply.stem, **proposal}, ensure_ascii=False))
            tally[proposal["op"]] += 1
    print(dict(tally), file=sys.stderr)


def proof(sessions, file):
    groups = defaultdict(list)  # a twin is judged apart from its true fact, so that neither is taken for a repeat
    for row in map(json.loads, filter(str.strip, file.read_text(encoding="utf-8").split("\n"))):
        name, twin = row["session"] if row["session"] in sessions else Path(row["session"]).stem, row.get("twin")
        fact = {key: row[key] for key in ("text", "quote", "source")}
        groups[name, "twins" if twin is True else "true facts"].append(fact)
        if twin and twin is not True:
            groups[name, "twins"].append(fact | {"text": twin})
    tallies = {"true facts": Counter(), "twins": Counter()}
    for (name, kind), facts in groups.items():
        result = remember(sessions[name], "--yes", facts=facts)[0]
        tallies[kind].update(all=len(facts), saved=len(result["applied"]))
        for proposal in result["proposals"]:
            tallies[kind][proposal["op"]] += 1
            if (proposal["op"] == "ADD") == (kind == "twins"):
                why = "; ".join(proposal["doubts"]) or proposal["reason"]
                print(f"{kind}, {name}: {proposal['op']} {proposal['text']} ({why})", file=sys.stderr)
    for kind, tally in tallies.items():
        shares = ", ".join(f"{op} {tally[op]} ({tally[op] / (tally['all'] or 1):.1%})" for op in ("ADD", "ASK", "SKIP"))
        print(f"{tally['all']} {kind}: {shares}; saved by --yes {tally['saved']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    steps = {step.__name__: step for step in (prompts, replay, proof)}
    parser.add_argument("step", choices=steps)
    parser.add_argument("sessions", type=Path)
    parser.add_argument("path", type=Path)
    given = parser.parse_args()
    files = (file for file in sorted(given.sessions.iterdir()) if file.is_file() and file.name != "sources.json")
    steps[given.step]({file.stem: file for file in files}, given.path)


if __name__ == "__main__":
    main()
