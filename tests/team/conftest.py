import json

import pytest


class Team:
    """The team store of a repository, written by hand, as a `git pull` would."""

    def __init__(self, checkout):
        self.folder = checkout / ".agents" / "memory"

    def write(self, name, content):
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.folder / "finchmem.toml").exists():
            (self.folder / "finchmem.toml").write_text("format = 1\n")
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.folder / name

    def add(self, stem, body, **keys):
        keys = {"name": stem, "description": body.splitlines()[0], **keys}
        head = "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items())
        return self.write(f"{stem}.md", f"---\n{head}---\n\n{body}\n")

    def snapshot(self):
        return {path.name: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


@pytest.fixture
def team(box):
    return Team(box.project("shop", "https://example.org/acme/shop.git"))


@pytest.fixture
def hook(box):
    """Fires one of Claude Code's events, and returns what the hook adds. No hook may fail or complain."""

    def fire(event, session="s1", **fields):
        payload = {"hook_event_name": event, "session_id": session, "cwd": str(box.cwd), **fields}
        done = box.run("hook", "--agent", "claude", stdin=json.dumps(payload))
        assert (done.returncode, done.stderr) == (0, "")
        assert box.json("status")["hook_failures"] == []
        return json.loads(done.stdout)["hookSpecificOutput"] if done.stdout else {}

    return fire
