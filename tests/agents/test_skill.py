import re
import subprocess

import frontmatter

from finchmem.agents.guidance import key_list, what_to_keep
from finchmem.transcripts.hosts import claude_name

FILLED = {"TEXT": "The queue runs on NATS.", "TOPIC": "queue", "NAME": "freeze"}


def test_every_command_of_the_installed_skill_works(box, agent):
    agent.transcript = box.home / ".claude/projects" / claude_name(box.cwd) / "s1.jsonl"
    agent.say("We never deploy on Fridays.")
    box.add_fact("freeze", "Hold the billing freeze until 2026-11-15.")
    box.json("install", "--yes", "--store", box.store)
    skill = frontmatter.load(box.home / ".claude/skills/remember/SKILL.md")
    assert skill["name"] == "remember" and len(skill["description"]) < 1000

    def run(line):
        line = re.sub("|".join(FILLED), lambda word: FILLED[word[0]], line)
        line = line.replace("--accept NUMBERS --reject NUMBERS", "--accept all --reject ''")
        environment = box.env | {"PATH": "/usr/bin:/bin", "FINCHMEM_STORE": str(box.home / "wrong")}
        done = subprocess.run(line, shell=True, cwd=box.cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, line + done.stdout + done.stderr

    run(re.search(r"```sh\n(.*?)```", skill.content, re.DOTALL)[1])
    assert what_to_keep() in skill.content and key_list() in skill.content and "<known>" not in skill.content
    assert agent.inbox() == ["Never deploy on Fridays."]
    lines = re.findall(r"`([^`\n]*finchmem [^`\n]*)`", skill.content)
    assert len(lines) >= 9
    for line in sorted(lines, key=lambda line: (" undo" in line, " forget" in line)):
        run(line)
    assert box.texts() == ["Hold the billing freeze until 2026-11-15.", "Never deploy on Fridays.", FILLED["TEXT"]]
    assert "still-true" in box.read("memory/facts/freeze.md")
