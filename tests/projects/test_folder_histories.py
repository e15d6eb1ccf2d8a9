"""Whatever happens to folders on two machines, no fact leaks to another project, is orphaned or turns general."""

import itertools
import os
import random
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from sandbox import Sandbox

SEEDS = int(os.environ.get("PROJECT_SEEDS", "2"))  # try 100 after a change to how a project is known
NAMES = ("api", "shop", "starter")


@dataclass
class Folder:
    box: Sandbox
    path: Path
    project: int
    stage: str = "plain"  # then "empty", then "committed"
    remote: str | None = None
    inner: list[Path] = field(default_factory=list)  # its worktrees and submodules


class World:
    def __init__(self, home, seed):
        self.random, self.numbers = random.Random(seed), itertools.count()
        self.boxes = [Sandbox(home / name) for name in ("laptop", "desk")]
        self.folders, self.facts, self.history = [], {}, []
        self.starter = self.boxes[0].project("starter")
        self.boxes[0].git("init", "-q", "--bare", "-b", "main", home / "remote.git")
        for box in self.boxes:
            box.cwd = box.home
            box.json("init", "--remote", home / "remote.git")

    def place(self, box):
        parent = box.home / f"work{next(self.numbers)}"
        parent.mkdir()
        return parent / self.random.choice(NAMES)

    def new_remote(self):
        return f"git@example.org:owner{next(self.numbers)}/{self.random.choice(NAMES)}.git"

    def git(self, folder, *args):
        folder.box.git(*args, cwd=folder.path)

    def begin(self):
        box = self.random.choice(self.boxes)
        folder = Folder(box, self.place(box), next(self.numbers))
        self.folders.append(folder)
        if self.random.random() < 0.5:
            folder.path.mkdir()
            return folder
        box.git("clone", "-q", self.starter, folder.path, cwd=box.home)
        self.git(folder, "remote", "set-url", "origin", "git@example.org:all/starter.git")
        self.space_in(folder, folder.path)
        self.git(folder, "remote", "remove", "origin")
        folder.stage = "committed"
        return folder

    def grow(self, folder):
        if folder.stage == "plain":
            self.git(folder, "init", "-q")
        else:
            self.git(folder, "commit", "-q", "--allow-empty", "-m", f"Work {next(self.numbers)}")
        folder.stage = "empty" if folder.stage == "plain" else "committed"

    def change_remote(self, folder):
        if folder.stage != "plain" and sum(other.project == folder.project for other in self.folders) == 1:
            verb, folder.remote = "set-url" if folder.remote else "add", self.new_remote()
            self.git(folder, "remote", verb, "origin", folder.remote)

    def clone(self, folder):
        if folder.remote and folder.stage == "committed":
            box = self.random.choice(self.boxes)
            copy = Folder(box, self.place(box), folder.project, "committed", folder.remote)
            box.git("clone", "-q", folder.path, copy.path, cwd=box.home)
            self.git(copy, "remote", "set-url", "origin", copy.remote)
            self.folders.append(copy)
            self.remember(copy)

    def rename(self, folder):
        if not folder.inner:
            folder.path = folder.path.rename(folder.path.with_name(f"renamed{next(self.numbers)}"))

    def add_worktree(self, folder):
        if folder.stage == "committed":
            folder.inner.append(self.place(folder.box))
            self.git(folder, "worktree", "add", "-q", "--detach", folder.inner[-1])

    def add_submodule(self, folder):
        if folder.stage == "committed":
            name = f"lib{next(self.numbers)}"
            self.git(folder, "-c", "protocol.file.allow=always", "submodule", "add", "-q", self.starter, name)
            folder.inner.append(folder.path / name)

    def remember(self, folder):
        folder.box.cwd = self.random.choice([folder.path, *folder.inner])
        text = f"Widget{next(self.numbers)} ships."
        folder.box.json("remember", text, "--new")
        self.facts[text] = folder

    def sync(self, folder):
        folder.box.cwd = folder.box.home
        folder.box.json("sync", "--yes")

    def space_in(self, folder, path):
        folder.box.cwd = path
        return folder.box.json("spaces")["current"]

    def step(self):
        steps = [self.grow, self.change_remote, self.remember, self.clone] * 2
        steps += [self.rename, self.add_worktree, self.add_submodule, self.sync, self.sync]
        if len(self.folders) < 2 or self.random.random() < 0.1:
            folder, step = self.begin(), self.remember
        else:
            folder, step = self.random.choice(self.folders), self.random.choice(steps)
        self.history.append(f"{step.__name__} {folder.project} {folder.path}")
        step(folder)
        self.check(folder, synced=False)

    def check(self, folder, synced):
        folder.box.cwd = folder.path
        spaces = {fact["text"]: fact["space"] for fact in folder.box.json("list")["memories"]}
        assert all(spaces.values()), self.history
        own = {text for text, where in self.facts.items() if where.project == folder.project}
        owed = {text for text in own if synced or self.facts[text] is folder}
        for path in (folder.path, *folder.inner):
            here = self.space_in(folder, path)
            assert owed <= {text for text, space in spaces.items() if space == here} <= own, "\n".join(self.history)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_each_fact_stays_with_its_project(tmp_path, seed):
    world = World(tmp_path, seed)
    for _ in range(24):
        world.step()
    for box in world.boxes * 2:
        box.cwd = box.home
        box.json("sync", "--yes")
    for folder in world.folders:
        world.check(folder, synced=True)
