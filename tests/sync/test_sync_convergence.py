"""Clones take random steps, and must end alike, with nothing lost and nothing back. SYNC_SEEDS=100 runs more seeds."""

import os
import random
import shutil
import subprocess

import pytest
from sync.machines import SEEDS, Machine, bare_repository, commit_other_work, dotfiles, saving_during_sync, settle
from sync.outlines import add_item, item_paths

SUBJECTS = ["billing", "search", "mail", "upload", "report"]
FORMS = ["The {} service listens on port {}.", "The {} queue holds at most {} jobs."]
OUTLINE = "memory/plans.md"
WEIGHTS = {"remember": 5, "edit": 3, "move": 1, "rename": 1, "forget": 2, "restore": 1, "stamp": 1, "answer": 1}
WEIGHTS |= {"note": 1, "nest": 3, "sync": 4, "save_during_sync": 2}


class Walk:
    """Each method that `WEIGHTS` names is a step. What the steps wrote is noted, to be looked for at the end."""

    def __init__(self, seed):
        self.random, self.written, self.items, self.number = random.Random(seed), set(), set(), 0

    def take(self, machines, steps):
        for kind in self.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=steps):
            self.number += 1
            os.environ["FINCHMEM_NOW"] = f"2026-12-{1 + self.number // 8:02}"
            getattr(self, kind)(self.random.choice(machines))

    def statement(self):
        text = self.random.choice(FORMS).format(self.random.choice(SUBJECTS), self.random.randrange(8000, 8006))
        self.written.add(text)
        return text

    def on_a_fact(self, machine, command, options=list):
        facts = machine("list", "--all")["memories"]
        if paths := [fact["path"] for fact in facts if (fact["status"] == "retired") == (command == "restore")]:
            machine(command, self.random.choice(paths), *options())

    def remember(self, machine):
        machine.remember(self.statement(), self.random.choice([None, None, "note"]))

    def edit(self, machine):
        self.on_a_fact(machine, "edit", lambda: ["--text", self.statement()])

    def move(self, machine):
        self.on_a_fact(machine, "edit", lambda: self.random.choice([["--space", "shop"], ["--general"]]))

    def rename(self, machine):
        self.on_a_fact(machine, "edit", lambda: ["--name", f"named-{self.number}"])

    def forget(self, machine):
        self.on_a_fact(machine, "forget")

    def restore(self, machine):
        self.on_a_fact(machine, "restore")

    def stamp(self, machine):
        self.on_a_fact(machine, "stamp", lambda: ["--verdict", "still-true", "--note", f"Seen at {self.number}."])

    def answer(self, machine):
        for question in machine.questions()[:1]:
            machine("review", "--answer", question["n"], self.random.choice(question["answers"]))

    def note(self, machine):
        self.written.add(note := f"Written by hand, number {self.number}.")
        machine.write("MEMORY.md", f"{machine.read('MEMORY.md')}\n{note}\n")

    def nest(self, machine):
        lines = machine.read(OUTLINE).splitlines() if (machine.root / OUTLINE).exists() else []
        self.items |= add_item(self.random, lines, f"Plan {self.number}")
        machine.write(OUTLINE, "".join(f"{line}\n" for line in lines))

    def sync(self, machine):
        machine.sync("--yes")

    def save_during_sync(self, machine):
        with saving_during_sync(lambda: (self.note(machine), self.nest(machine))):
            machine.sync("--yes")

    def check(self, machines):
        first = machines[0]
        files = first.files()
        everything = b"".join(files.values()).decode()
        assert [text for text in sorted(self.written) if text not in everything] == []
        assert self.items <= item_paths(files.get(OUTLINE, b"").decode().splitlines())
        assert not [path for path in files if path.endswith(".recovered")]
        live = first("list")["memories"]
        pages = {None: "MEMORY.md", "shop": "memory/spaces/shop.md"}
        lines = [(page, line) for page in pages.values() for line in files.get(page, b"").decode().splitlines()]
        listed = [(page, line.partition("facts/")[2].partition(")")[0]) for page, line in lines if "facts/" in line]
        assert sorted(listed) == sorted((pages[fact["space"]], fact["path"].rpartition("/")[2]) for fact in live)
        asked = [sorted((q["name"], q["text"], q["old"] or "") for q in machine.questions()) for machine in machines]
        assert all(questions == asked[0] for questions in asked)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_clones_and_a_late_copy_converge_and_nothing_is_lost(box, seed):
    remote, walk = bare_repository(box), Walk(seed)
    machines = [Machine(box, name, remote) for name in ("one", "two")]
    walk.take(machines, 12)
    late = Machine(box, "late")
    shutil.copytree(machines[0].root, late.root, ignore=shutil.ignore_patterns(".git"))
    walk.take(machines, 8)
    late("init", "--remote", remote)
    machines.append(late)
    walk.take(machines, 20)
    settle(*machines)
    walk.check(machines)

    while questions := machines[0].questions():
        machines[0]("review", "--accept", questions[0]["n"])
    settle(*machines)
    assert machines[1].texts("disputed") == [] and late.questions() == []
    assert "disputed" not in late.read("MEMORY.md")


def pull_with_rebase(machine):
    """As a user would, who lets sync merge each conflict."""
    command = ("pull", "-q", "--rebase")
    for _ in range(10):
        try:
            return machine.git("-c", "core.editor=true", *command)
        except subprocess.CalledProcessError:
            assert machine.error("sync", "--yes")["code"] == "git_busy"
            command = ("rebase", "--continue")
    raise AssertionError("the rebase never ended")


@pytest.mark.parametrize("seed", range(2 * SEEDS))  # half of them with commits by hand
def test_a_rebase_in_a_larger_repository_changes_nothing_in_the_store(box, seed):
    walk, machines = Walk(seed), dotfiles(box)
    one, two = machines
    commit_other_work(one, "unpushed")
    commit_other_work(two, "pushed")
    two.git("push", "-q")
    for _ in range(2):
        walk.remember(one)
        if seed % 2:  # as the first release did, and as `git commit -a` does
            one.commit_by_hand()
        walk.take(machines, 5)
        settle(one, two)
        walk.forget(two)
    settle(two, one)
    before = one.files()
    pull_with_rebase(one)
    settle(one, two)
    assert two.files() == before
    walk.check(machines)
