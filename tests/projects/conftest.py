import json

import pytest

from finchmem.transcripts import hosts


@pytest.fixture
def said(box):
    """Write a Claude Code session in which the user says something in a folder, and then goes on to `entered`."""

    def write(text, folder, *entered, session="s1", time="2026-11-20T10:00:00Z"):
        log = box.home / ".claude/projects" / hosts.claude_name(folder) / f"{session}.jsonl"
        log.parent.mkdir(parents=True, exist_ok=True)
        messages = [("user", text, folder), *(("assistant", "Done.", each) for each in (folder, *entered))]
        with log.open("w") as file:
            for n, (role, content, cwd) in enumerate(messages):
                ids = {
                    "sessionId": session,
                    "uuid": f"{session}-{n}",
                    "parentUuid": f"{session}-{n - 1}" if n else None,
                }
                message = {"role": role, "content": content}
                print(
                    json.dumps({"type": role, "cwd": str(cwd), "timestamp": time, "message": message} | ids), file=file
                )
        return log

    return write
