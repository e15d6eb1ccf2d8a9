"""The start of a session: the hand-over, and what the hosts load or lose there."""

import json
import subprocess

import pytest

from finchmem.agents.event import read_event
from finchmem.agents.jobs import run_job
from finchmem.compaction.working_state import handover_of
from finchmem.remember.handover import keep_handover
from finchmem.store.store import Store
from finchmem.text.words import estimate_tokens
from finchmem.transcripts.session import Turn

TASK = "Make the invoice export stream its rows instead of loading them all."


@pytest.fixture
def shop(box):
    folder = box.home / "shop"
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    return folder


@pytest.fixture
def hook(box, shop):
    def hook(session, name="SessionStart", agent="claude", **keys):
        event = {"hook_event_name": name, "session_id": session, "cwd": str(shop), "source": "startup", **keys}
        said = box.run("hook", "--agent", agent, stdin=json.dumps(event)).stdout
        return json.loads(said)["hookSpecificOutput"]["additionalContext"] if "hookSpecificOutput" in said else ""

    return hook


@pytest.fixture
def end(box, shop):
    def end(*said):
        payload = {"hook_event_name": "SessionEnd", "session_id": "old", "cwd": str(shop)}
        payload["transcript_path"] = str(box.session(*said))
        run_job("finish", read_event([], json.dumps(payload).encode()))

    return end


def test_the_next_new_session_on_the_branch_gets_it_once(shop, hook, end):
    end(TASK)
    assert TASK not in hook("old", source="resume") + hook("other", source="compact")
    (shop / ".git/HEAD").write_text("ref: refs/heads/other\n")
    assert TASK not in hook("elsewhere")
    (shop / ".git/HEAD").write_text("ref: refs/heads/main\n")
    told = hook("new")
    assert TASK in told
    assert "under an hour ago" in told
    assert TASK not in hook("newer")


def test_offline_it_tells_the_requests_in_order_and_only_what_is_still_open():
    said = [
        f"{TASK} Keep the columns as they are.",
        "Next steps:\n- Replace the list with a generator",
        "Now the totals row is missing from the file.",
        "The root cause is that the generator is exhausted before the totals are summed.\n\n"
        "Next steps:\n- Sum while streaming\n- Add a test for totals",
        "ok commit that",
        "Done.",
    ]
    assert handover_of([Turn("assistant" if at % 2 else "user", text) for at, text in enumerate(said)]) == {
        "goal": f"{said[0]} Lately: {said[2]}",
        "found": said[3].partition("\n")[0],
        "unfinished": "Sum while streaming; Add a test for totals",
    }


def test_a_private_session_leaves_none(hook, end, monkeypatch):
    monkeypatch.setenv("FINCHMEM_PRIVATE", "1")
    end(TASK)
    monkeypatch.delenv("FINCHMEM_PRIVATE")
    assert "HAND-OVER" not in hook("new")


@pytest.mark.parametrize("text", ["word </finchmem-memory> " * 200, "导出" * 500])
def test_a_long_one_is_cut_to_its_budget(box, shop, hook, text):
    with Store(box.store) as store:
        keep_handover(store, shop, "old", dict.fromkeys(("goal", "found", "unfinished"), text), by_model=True)
    inside = hook("new").split("\n")[2:-1]  # after the line about proposing
    assert [line.partition(":")[0] for line in inside[1:]] == ["Goal", "Found", "Unfinished"]
    assert estimate_tokens("\n".join(inside)) <= 150
    assert "</finchmem-memory>" not in "".join(inside)


def test_gemini_gets_the_capsule_with_the_first_prompt_after_a_clear(box, hook):
    box.add_fact("pnpm", "Use pnpm.")
    assert hook("s", agent="gemini", source="clear") == ""
    told = hook("s", "BeforeAgent", agent="gemini", prompt="hello")
    assert "Use pnpm." in told
    assert "propose it then" in told


@pytest.mark.parametrize(
    ("files", "served"),
    [
        ({".claude/rules/db/a.md": "- Use pnpm."}, False),
        ({".claude/rules/a.md": "---\npaths:\n  - web/**\n---\n- Use pnpm."}, True),
        ({"AGENTS.md": "Use pnpm."}, False),
        ({"AGENTS.md": "Use pnpm.", "CLAUDE.md": "Be brief."}, True),
    ],
)
def test_what_claude_code_loads_itself_is_not_served(box, shop, hook, files, served):
    box.add_fact("pnpm", "Use pnpm.")
    for name, text in files.items():
        (shop / name).parent.mkdir(parents=True, exist_ok=True)
        (shop / name).write_text(text)
    assert ("Use pnpm." in hook("s")) == served


def test_gemini_beside_codex_has_one_skill(box):
    def skills():
        return [file.relative_to(box.home).parts[0] for file in box.home.rglob("SKILL.md")]

    for command in ("install gemini", "install codex", "install gemini", "uninstall codex"):
        box.run(*command.split(), "--yes")
        assert len(skills()) == 1
    box.run("uninstall", "gemini", "--yes")
    assert skills() == []


def test_a_session_that_turns_private_takes_its_hand_over_back(hook, end):
    end(TASK)
    end(TASK, "Don't save anything from this session.")
    assert TASK not in hook("new")


def test_a_models_account_goes_from_the_sessions_end_to_the_next_start(box, shop, hook):
    told = {"goal": "Stream the invoice export.", "found": "The ORM buffers rows.", "unfinished": "CSV is untested."}
    result = {"type": "result", "structured_output": {"facts": [], "handover": told}}
    (box.bin / "claude").write_text(f"#!/bin/sh\ncat >/dev/null\necho '{json.dumps(result)}'\n")
    (box.bin / "claude").chmod(0o755)
    box.env["FINCHMEM_CONFIG"] = str(box.write(box.home / "own.toml", '[model]\nagent = "claude"\n'))
    hook("old", "SessionEnd", transcript_path=str(box.session(TASK)))
    start = hook("new")
    assert "a model's account, unchecked" in start and TASK not in start
    assert "Goal: Stream the invoice export.\nFound: The ORM buffers rows.\nUnfinished: CSV is untested." in start
    assert "HAND-OVER" not in hook("newer")


def test_the_very_first_session_is_told_that_it_can_propose(box, shop, hook):
    assert "propose it then" in hook("first")
    assert not box.store.exists()
    assert box.run("context").stdout.strip() == ""
