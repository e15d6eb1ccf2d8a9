"""Three clones take random steps. SYNC_SEEDS=200 runs more seeds."""

import os
import random

import pytest
from sync.machines import Machine, bare_repository, settle

SUBJECTS = ["billing", "search", "mail", "upload", "report"]
FORMS = ["The {} service listens on port {}.", "The {} queue holds at most {} jobs."]
STEPS = ["remember"] * 5 + ["edit"] * 4 + ["sync"] * 5 + ["forget", "forget", "stamp", "restore", "answer", "note"]


class Walk:
    def __init__(self, seed):
        self.random, self.approved, self.notes = random.Random(seed), set(), set()

    def step(self, machine, number):
        kind, now = self.random.choice(STEPS), ("--now", f"2026-12-{1 + number // 8:02}")
        facts = machine("list", "--all")["memories"]
        paths = [fact["path"] for fact in facts if (fact["status"] == "retired") == (kind == "restore")]
        if kind == "sync":
            machine.sync("--yes", *now)
        elif kind == "remember":
            machine.remember(self.statement(), self.random.choice([None, None, "note"]), *now)
        elif kind == "note":
            self.notes.add(note := f"Written by hand, number {number}.")
            machine.write("MEMORY.md", f"{machine.read('MEMORY.md')}\n{note}\n")
        elif kind == "answer":
            for question in machine.questions()[:1]:
                machine("review", "--answer", question["n"], self.random.choice(question["answers"]), *now)
        elif paths:
            options = ["--text", self.statement()] if kind == "edit" else []
            options += ["--verdict", "still-true", "--note", f"Seen at {number}."] if kind == "stamp" else []
            machine(kind, self.random.choice(paths), *options, *now)

    def statement(self):
        text = self.random.choice(FORMS).format(self.random.choice(SUBJECTS), self.random.randrange(8000, 8006))
        self.approved.add(text)
        return text


@pytest.mark.parametrize("seed", range(int(os.environ.get("SYNC_SEEDS", "3"))))
def test_clones_converge_and_no_approved_statement_is_lost(box, seed):
    remote, walk = bare_repository(box), Walk(seed)
    machines = [Machine(box, name, remote) for name in ("one", "two", "three")]
    for number in range(45):
        walk.step(walk.random.choice(machines), number)
    settle(*machines)

    first = machines[0]
    everything = b"".join(first.files().values()).decode()
    assert [text for text in sorted(walk.approved | walk.notes) if text not in everything] == []
    live = first("list")["memories"]
    links = [line.partition("](")[2].partition(")")[0] for line in first.read("MEMORY.md").splitlines()]
    assert sorted(link for link in links if "facts/" in link) == sorted(fact["path"] for fact in live)
    asked = [sorted((q["name"], q["text"], q["old"] or "") for q in machine.questions()) for machine in machines]
    assert asked[0] == asked[1] == asked[2]

    while questions := first.questions():
        first("review", "--accept", questions[0]["n"])
    settle(*machines)
    assert machines[1].texts("disputed") == [] and machines[2].questions() == []
