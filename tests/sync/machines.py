"""Clones of one store around a bare repository. Commands run in this process, which is much quicker."""

import contextlib
import io
import json
import os

from finchmem.cli.app import run

SEEDS = int(os.environ.get("SYNC_SEEDS", "2"))  # of each random test; try 100 after a change to the merge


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
        found = {path.relative_to(self.root): path for path in self.root.rglob("*") if path.is_file()}
        return {name.as_posix(): path.read_bytes() for name, path in found.items() if ".git" not in name.parts}

    def texts(self, status="active"):
        return sorted(memory["text"] for memory in self("list", "--all")["memories"] if memory["status"] == status)

    def questions(self):
        return self("review")["proposals"]

    def answer(self, answer):
        (question,) = self.questions()
        self("review", "--answer", question["n"], answer)


def settle(*machines):
    """Sync until quiet, and check that every clone then holds the same bytes."""
    for _ in range(4):
        results = [machine.sync("--yes") for machine in machines]
        if not any(result["pulled"] or result["pushed"] for result in results[1:]) and not results[0]["pulled"]:
            break
    else:
        raise AssertionError("the clones never came to rest")
    assert all(machine.files() == machines[0].files() for machine in machines)
    assert not any(b"<<<<<<<" in data for data in machines[0].files().values())


def pair(box, *facts):
    """Two clones that share these facts, given as name and text."""
    remote = bare_repository(box)
    laptop = Machine(box, "laptop", remote)
    for name, text in facts:
        laptop.remember(text, name)
    laptop.sync()
    return laptop, Machine(box, "desktop", remote)


def script(file, commands):
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"#!/bin/sh\n{commands}\n")
    file.chmod(0o755)
    return file
