"""Seeded stores and transcripts of any size, shaped like real ones."""

import json
import random
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

TODAY = date(2026, 12, 1)
_FACTS_PER_SPACE = 100
_SYLLABLES = "ba co de fi gu ha ji ko lu ma ne or pi ra su ta vo wi xen yo zu lin mor tek dra".split()
_COMMON = "service deploy cache queue database test build release worker config schema index token branch log".split()
_SHAPES = (
    ("fact", "The {0} {c} reads its {1} settings from the {2} {d}."),
    ("constraint", "Never restart the {0} {c} while the {1} {2} is running."),
    ("decision", "We decided to keep the {0} {c} on {1} because {2} was too slow."),
    ("preference", "Prefer {0} over {1} for the {2} {c}."),
    ("fact", "The {0} {1} {c} times out after {n} seconds."),
)


def write_store(root: Path, facts: int) -> None:
    """Half of the facts are general, a tenth carry a past date as history, and one in fifty is a commitment."""
    chance = random.Random(facts)
    words = sorted({"".join(chance.choices(_SYLLABLES, k=chance.randint(2, 4))) for _ in range(30_000)})
    chance.shuffle(words)
    weights = list(accumulate(1 / (rank + 20) for rank in range(len(words))))  # a few words are common, most rare
    (root / "memory" / "facts").mkdir(parents=True)
    (root / "memory" / "spaces").mkdir()
    pages = {"MEMORY.md": ["# Memory", ""]}
    for number in range(facts):
        picked = chance.choices(words, cum_weights=weights, k=5)
        kind, shape = chance.choice(_SHAPES)
        text = shape.format(*picked, c=chance.choice(_COMMON), d=chance.choice(_COMMON), n=chance.randint(2, 900))
        created = TODAY - timedelta(chance.randint(1, 90))
        if number % 50 == 0:
            text = f"Hold the {picked[0]} {picked[1]} release until {created + timedelta(60)}."
        why = f"It broke the {picked[3]} {picked[4]} job" + (f" on {created}." if number % 10 == 1 else ".")
        name = f"{picked[0]}-{picked[1]}-{number}"
        space = f"project-{number // (2 * _FACTS_PER_SPACE)}" if number % 2 else None
        head = {"name": name, "description": text, "type": kind, "id": f"m_{number:010x}", "space": space}
        head |= {"created": str(created), "source": "user", "quote": text, "salience": "0.7"}
        keys = "".join(f"{key}: {value}\n" for key, value in head.items() if value)
        (root / "memory" / "facts" / f"{name}.md").write_text(f"---\n{keys}---\n\n{text}\n\n**Why:** {why}\n")
        page, folder = (f"memory/spaces/{space}.md", "../facts") if space else ("MEMORY.md", "memory/facts")
        pages.setdefault(page, [f"# {space}", ""]).append(f"- [{name}]({folder}/{name}.md) — {text}")
    for page, lines in pages.items():
        (root / page).write_text("\n".join(lines) + "\n", encoding="utf-8")
    (root / "finchmem.toml").write_text("format = 1\n")


def write_notes(root: Path, count: int) -> None:
    """A MEMORY.md of hand-written notes, fifty to a section."""
    chance = random.Random(count)
    lines = []
    for number in range(count):
        words = ["".join(chance.choices(_SYLLABLES, k=3)) for _ in range(3)]
        lines += [f"\n## {words[0].title()}\n"] if number % 50 == 0 else []
        shape = chance.choice(_SHAPES)[1]
        lines.append("- " + shape.format(*words, c=chance.choice(_COMMON), d=chance.choice(_COMMON), n=number))
    (root / "MEMORY.md").write_text("# Memory\n" + "\n".join(lines) + "\n", encoding="utf-8")


def write_transcript(file: Path, megabytes: int) -> None:
    """A Claude Code session: one typed turn, then ten tool calls with their output, over and over."""
    chance = random.Random(megabytes)
    output = "".join(f"{line:>5}\tresult = {' + '.join(chance.sample(_COMMON, 4))}\n" for line in range(120))
    with file.open("w", encoding="utf-8") as stream:
        number = 0
        while stream.tell() < megabytes * 1_000_000:
            step, first, second = number % 22, *chance.sample(_COMMON, 2)
            content: object
            if step == 0:
                role, content = "user", f"the {first} step {number} fails after the {second} change, fix it and rerun"
            elif step == 21:
                role, content = "assistant", [{"type": "text", "text": f"I changed the {first} and it passes. " * 8}]
            elif step % 2:
                role, content = "assistant", [{"type": "tool_use", "id": f"t{number}", "name": "Read", "input": {}}]
            else:
                result = output[: chance.randint(200, len(output))]
                role, content = "user", [{"type": "tool_result", "tool_use_id": f"t{number - 1}", "content": result}]
            record = {"parentUuid": f"u{number - 1}" if number else None, "isSidechain": False, "sessionId": "s"}
            record |= {"type": role, "uuid": f"u{number}", "timestamp": f"{TODAY}T09:00:00Z"}
            stream.write(json.dumps(record | {"message": {"role": role, "content": content}}) + "\n")
            number += 1
