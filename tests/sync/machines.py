"""Clones of one store around a bare repository. Commands run in this process, which is much quicker."""

import contextlib
import io
import itertools
import json
import os
import re
import shutil
from unittest import mock

from sandbox import files_in

from finchmem.cli.app import run
from finchmem.store.state import COMMITTED, folder_for
from finchmem.text.plain import fingerprint

SEEDS = int(os.environ.get("SYNC_SEEDS", "1"))  # of each random test; try 100 after a change to the merge


def bare_repository(box, name="remote.git", branch="main"):
    box.git("init", "-q", "--bare", f"--initial-branch={branch}", box.home / name)
    return box.home / name


class Machine:
    def __init__(self, box, name, remote=None):
        self.box, self.root = box, box.home / name
        if remote:
            self("init", "--remote", remote)

    def attempt(self, *args):
        with contextlib.redirect_stdout(io.StringIO()) as out:
            status = run([*map(str, args), "--store", str(self.root), "--json"])
        return status, json.loads(out.getvalue())

    def __call__(self, *args):
        status, reply = self.attempt(*args)
        assert status == 0, reply
        return reply

    def error(self, *args):
        status, reply = self.attempt(*args)
        assert status == 1, reply
        return reply["error"]

    def remember(self, text, name=None, *options):
        self("remember", text, "--new", *(["--name", name] if name else []), *options)

    def sync(self, *options):
        result = self("sync", *options)
        assert result["in_sync"]
        return result

    def git(self, *args):
        return self.box.git(*args, cwd=self.root).strip()

    def commit_by_hand(self, message="By hand"):
        self.git("add", "-A", ".")
        self.git("commit", "-q", "-m", message)

    def write(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def files(self):
        return files_in(self.root)

    def texts(self, status="active"):
        return sorted(memory["text"] for memory in self("list", "--all")["memories"] if memory["status"] == status)

    def questions(self):
        return self("review")["proposals"]

    def answer(self, answer):
        (question,) = self.questions()
        self("review", "--answer", question["n"], answer)


def settle(*machines):
    """Sync until quiet, and check that every clone then holds the same bytes."""
    quiet = 0  # syncs in a row that found the remote as the first of them left it
    for machine in itertools.islice(itertools.cycle(machines), 4 * len(machines)):
        quiet = 1 if machine.sync("--yes")["pushed"] else quiet + 1
        if quiet == len(machines):
            break
    else:
        raise AssertionError("the clones never came to rest")
    assert all(machine.files() == machines[0].files() for machine in machines)
    assert not any(b"<<<<<<<" in data for data in machines[0].files().values())


def prepared(box, key, machines, build):
    """Bring the machines and their remote to what `build` makes of them. That is made once for a key, then copied."""
    remote = box.home / "remote.git"
    clones = [box.home / machine.root.relative_to(box.home).parts[0] for machine in machines]
    parts = [remote, *clones, *(folder_for(machine.root) for machine in machines)]
    saved = box.home.parent.parent / f"prepared-{fingerprint(repr(key))}"
    if not saved.exists():
        build()
        for number, part in enumerate(parts):
            if part.exists():
                shutil.copytree(part, saved / str(number), ignore=shutil.ignore_patterns("*.sqlite*"))
        return machines
    for copy in saved.iterdir():
        shutil.copytree(copy, parts[int(copy.name)], dirs_exist_ok=True)
    for config in (clone / ".git" / "config" for clone in clones):
        config.write_text(re.sub(r"(?<=url = ).*", lambda _: str(remote), config.read_text()))
    return machines


def pair(box, *facts, then=None):
    """Two clones that share these facts, given as name and text, and have been through the function `then`."""
    laptop, desktop = Machine(box, "laptop"), Machine(box, "desktop")

    def build():
        if then:
            return then(*pair(box, *facts))
        laptop("init", "--remote", bare_repository(box))
        for name, text in facts:
            laptop.remember(text, name)
        laptop.sync()
        return desktop("init", "--remote", box.home / "remote.git")

    return prepared(box, (facts, then and then.__name__), (laptop, desktop), build)


def dotfiles(box):
    """Two clones of a repository that has a store in `notes/`."""
    one, two = Machine(box, "one/notes"), Machine(box, "two/notes")

    def build():
        bare_repository(box)
        box.git("clone", "-q", "remote.git", "one")
        one.remember("The API rate limit is 100 requests a second.", "limit")
        (box.home / "one/.bashrc").write_text("first\n")
        one.git("add", "../.bashrc")
        one.commit_by_hand()
        one.git("push", "-q", "origin", "HEAD")
        box.git("clone", "-q", "remote.git", "two")

    return prepared(box, "dotfiles", (one, two), build)


def commit_other_work(machine, name):
    machine.write(f"../{name}", "private\n")
    machine.git("add", f"../{name}")
    machine.git("commit", "-q", "-m", f"Work on {name}")


@contextlib.contextmanager
def saving_during_sync(save, times=1):
    """Call `save` just after a sync has decided to write its merge, and before the files are in place."""
    replace, left = os.replace, [times]

    def replace_then_save(source, target):
        replace(source, target)
        if os.path.basename(target) == COMMITTED.name and left[0]:
            left[0] -= 1
            save()

    with mock.patch("os.replace", replace_then_save):
        yield


def script(file, commands):
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"#!/bin/sh\n{commands}\n")
    file.chmod(0o755)
    return file
