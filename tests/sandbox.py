"""A scratch home in which the command runs as a user would run it."""

import contextlib
import contextvars
import gc
import io
import json
import os
import shutil
import subprocess
import sys
import time
import warnings
from pathlib import Path
from unittest import mock

from finchmem.agents import detaching, hooks, jobs
from finchmem.agents.event import Event
from finchmem.cli import app, hook_entry, output

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
NOW = "2026-12-01"
SCRIPT = Path(sys.executable).with_name("finchmem")
# Only these are on a test's PATH, so that no test can start the developer's own agent.
TOOLS = {
    name: path
    for name in "bash cat chmod echo env false git mkdir mv rm sed sh sleep touch true".split()
    if (path := shutil.which(name))
} | {"finchmem": SCRIPT}
_WITH_PATIENCE = """
from finchmem.__main__ import main
from finchmem.agents import hooks
hooks.PATIENCE = dict.fromkeys(hooks.PATIENCE, {})
main()
"""
_STARTED = {}  # for each project's name, the folders and files that git made the first time


class Sandbox:
    def __init__(self, home):
        self.home = home
        self.store = home / "store"
        self.state = home / "state"
        self.cwd = home
        home.mkdir(parents=True, exist_ok=True)
        self.bin = home.with_name(f"{home.name}-bin")  # for a test's own programs
        self.bin.mkdir(exist_ok=True)
        tools = home.parent.with_name("tools")
        with contextlib.suppress(FileExistsError):
            tools.mkdir()
            for name, path in TOOLS.items():
                (tools / name).symlink_to(path)
        self.env = {
            "PATH": f"{self.bin}{os.pathsep}{tools}",
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "GIT_CONFIG_SYSTEM": str(ROOT / "tests" / "gitconfig"),
            "FINCHMEM_STORE": str(self.store),
            "FINCHMEM_STATE": str(self.state),
            "FINCHMEM_NOW": NOW,
        }

    def run(self, *args, stdin="", env=None):
        """Run a command in this process. The server owns its streams, so it gets a process of its own."""
        if args[:1] == ("mcp",):
            return self.spawn(*args, stdin=stdin, env=env)
        arguments = list(map(str, args))
        is_hook = arguments[:1] == ["hook"] and not {"--help", "-h"} & set(arguments)
        with _as_process(arguments, stdin, self.env | (env or {}), self.cwd) as (out, err):
            status = contextvars.copy_context().run(_run_hook if is_hook else app.run, arguments)
        return subprocess.CompletedProcess(arguments, status, _written(out), _written(err))

    def spawn(self, *args, stdin="", env=None, patience=None):
        """Run the installed command, where the process is the point. `patience` is a hook's, in seconds."""
        start = [sys.executable, "-P", "-c", _WITH_PATIENCE.format(patience)] if patience else [SCRIPT]
        return subprocess.run(
            [*start, *map(str, args)],
            input=stdin,
            env=self.env | (env or {}),
            cwd=self.cwd,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def json(self, *args, status=0, **options):
        done = self.run(*args, "--json", **options)
        assert done.returncode == status, done.stdout + done.stderr
        return json.loads(done.stdout)

    def error(self, *args, status=1, **options):
        return self.json(*args, status=status, **options)["error"]

    def git(self, *args, cwd=None):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        command = ["git", *identity, *map(str, args)]
        return subprocess.run(
            command, env=self.env, cwd=cwd or self.cwd, capture_output=True, encoding="utf-8", check=True
        ).stdout

    def project(self, name="shop", remote=None):
        """Make a git repository with one commit, and work inside it."""
        self.cwd = self.home / name
        self.cwd.mkdir(parents=True)
        is_plain = not (self.home / ".gitconfig").exists() and "GIT_AUTHOR_DATE" not in self.env
        if is_plain and name in _STARTED:
            for path, data in _STARTED[name].items():
                (self.cwd / path).mkdir() if data is None else (self.cwd / path).write_bytes(data)
        else:
            self.git("init", "-q")
            self.git("commit", "-q", "--allow-empty", "-m", f"Start {name}")
        if is_plain and name not in _STARTED:
            made = {path.relative_to(self.cwd): path for path in sorted(self.cwd.rglob("*"))}
            _STARTED[name] = {path: None if file.is_dir() else file.read_bytes() for path, file in made.items()}
        if remote:
            self.git("remote", "add", "origin", remote)
        return self.cwd

    def write(self, path, content):
        file = self.store / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def read(self, path):
        return (self.store / path).read_bytes().decode()

    def add_fact(self, name, body, **keys):
        """Write a fact by hand, as another tool or a `git pull` would."""
        keys = {"name": name, "description": body.splitlines()[0], **keys}
        head = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
        file = self.write(f"memory/facts/{name}.md", f"---\n{head}---\n\n{body}\n")
        (self.store / "MEMORY.md").touch()
        return file

    def session(self, *said, name="session.json"):
        """Write a conversation in which the user says each of `said`."""
        pairs = [({"role": "user", "content": text}, {"role": "assistant", "content": "Done."}) for text in said]
        file = self.home / name
        file.write_text(json.dumps([message for pair in pairs for message in pair]), encoding="utf-8")
        return file

    def texts(self, *args):
        return sorted(memory["text"] for memory in self.json("list", *args)["memories"])

    def snapshot(self):
        return files_in(self.store)


def files_in(root):
    """The bytes of each file below a folder, but for git's own."""
    found = {}
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name != ".git"]
        for file in (Path(folder, name) for name in names if name != ".git"):
            if file.is_file():
                found[file.relative_to(root).as_posix()] = file.read_bytes()
    return found


def fork(function):
    """Call a function in a copy of this process, which has its imports and may be killed. Returns what waits for it."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # the test runner has threads
        child = os.fork()
    if child:
        return lambda: os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 70
    try:
        status = function() or 0
    finally:
        os._exit(status)


def _run_hook(arguments):
    """A hook with no limit to its patience, and then the jobs that it would leave to the background."""
    started = []
    with (
        mock.patch.multiple(hook_entry, _answer_in_time=hooks.answer, _print=lambda reply: print(json.dumps(reply))),
        mock.patch.object(detaching, "start_job", lambda job, event, wait=0: started.append((job, event))),
        mock.patch.object(gc, "disable", lambda: None),
        mock.patch.object(os, "_exit", sys.exit),
    ):
        try:
            status = hook_entry.run_hook(arguments[1:])
        except SystemExit as end:
            status = end.code
    for job, event in started:
        jobs.run_job(job, Event(*json.loads(json.dumps(event._replace(prompt="", call={})))))
    return status


@contextlib.contextmanager
def environment(variables):
    """This process has exactly these variables for a while."""
    before = dict(os.environ)
    _set_environment(variables)
    try:
        yield
    finally:
        _set_environment(before)


def _set_environment(variables):
    present = dict(os.environ)
    for name in present.keys() - variables.keys():
        del os.environ[name]
    os.environ.update(variables.items() - present.items())
    time.tzset()


@contextlib.contextmanager
def _as_process(arguments, stdin, env, cwd):
    given, out, err = (io.TextIOWrapper(io.BytesIO(data), encoding="utf-8") for data in (stdin.encode(), b"", b""))
    with (
        environment(env),
        mock.patch.multiple(sys, stdin=given, stdout=out, stderr=err, argv=[str(SCRIPT), *arguments]),
        contextlib.chdir(cwd),
    ):
        output.console.cache_clear()
        yield out, err


def _written(stream):
    stream.flush()
    return stream.buffer.getvalue().decode()
