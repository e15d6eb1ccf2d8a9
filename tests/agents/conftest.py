import json
import time

import pytest

from finchmem.agents.hosts import HOSTS


class Agent:
    """Plays a host: sends its documented payloads to the hook, and writes its transcript."""

    def __init__(self, box, name="claude"):
        self.box, self.name = box, name
        self.run = box.run  # `box.spawn` gives each hook and job the process that it has under a host
        self.transcript = box.home / "transcript.jsonl"

    def fire(self, kind, *arguments, env=None, **fields):
        """The context that the hook adds."""
        event = HOSTS[self.name].events[kind]
        payload = {"session_id": "s1", "transcript_path": str(self.transcript), "cwd": str(self.box.cwd)}
        payload |= {"hook_event_name": event, **fields}
        done = self.run("hook", "--agent", self.name, *arguments, stdin=json.dumps(payload), env=env)
        assert (done.returncode, done.stderr) == (0, "")
        if not done.stdout:
            return ""
        (output,) = json.loads(done.stdout).values()
        assert output["hookEventName"] == event
        return output["additionalContext"]

    def start(self, source="startup", **fields):
        return self.fire("session start", source=source, **fields)

    def prompt(self, text, **fields):
        return self.fire("prompt", prompt=text, **fields)

    def compact(self, trigger="manual", **fields):
        return self.fire("pre-compaction", trigger=trigger, **fields)

    def end(self, **fields):
        return self.fire("session end", reason="other", **fields)

    def say(self, *texts):
        self.transcript.parent.mkdir(parents=True, exist_ok=True)
        common = {"sessionId": "s1", "cwd": str(self.box.cwd), "type": "user"}
        with self.transcript.open("a") as file:
            for text in texts:
                file.write(json.dumps(common | {"message": {"role": "user", "content": text}}) + "\n")

    def inbox(self):
        return [proposal["text"] for proposal in self.box.json("review")["proposals"]]

    def wait_for(self, condition):
        deadline = time.monotonic() + 90
        while not (result := condition()):
            assert time.monotonic() < deadline, "the background job never finished"
            time.sleep(0.02)
        return result


@pytest.fixture
def agent(box):
    box.project()
    return Agent(box)
