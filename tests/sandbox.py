"""A scratch home in which the installed command runs as a user would run it."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
NOW = "2026-12-01"


class Sandbox:
    def __init__(self, home):
        self.home = home
        self.store = home / "store"
        self.state = home / "state"
        self.cwd = home
        home.mkdir(parents=True, exist_ok=True)
        self.env = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "GIT_CONFIG_NOSYSTEM": "1",
            "FINCHMEM_STORE": str(self.store),
            "FINCHMEM_STATE": str(self.state),
            "FINCHMEM_NOW": NOW,
        }

    def run(self, *args, stdin="", env=None):
        return subprocess.run(
            ["finchmem", *map(str, args)],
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
        self.git("init", "-q")
        self.git("commit", "-q", "--allow-empty", "-m", f"Start {name}")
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
        files = {path.relative_to(self.store): path for path in self.store.rglob("*") if path.is_file()}
        return {name.as_posix(): path.read_bytes() for name, path in files.items() if ".git" not in name.parts}
