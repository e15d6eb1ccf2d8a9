"""Finding sessions and the hosts' folders, in a scratch home."""

import hashlib
import json
import os
import sqlite3
from contextlib import closing

import pytest
import zstandard

from finchmem.transcripts import hosts
from finchmem.transcripts.discovery import find_sessions, ran_in


@pytest.fixture
def shop(box):
    return box.project("my.shop")


def write(path, *records, age=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    data = "".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in records).encode()
    path.write_bytes(zstandard.compress(data) if path.suffix == ".zst" else data)
    os.utime(path, (1e9 - age, 1e9 - age))
    return path


def claude_folder(cwd):
    return hosts.claude_config_dir() / "projects" / hosts.claude_name(cwd)


def claude(cwd, name, age=0):
    return write(claude_folder(cwd) / f"{name}.jsonl", {"type": "mode"}, {"cwd": str(cwd)}, age=age)


def codex(cwd, name, age=0, **meta):
    path = hosts.codex_home() / "sessions/2026/09/14" / f"rollout-2026-09-14T09-30-00-{name}"
    return write(path, {"type": "session_meta", "payload": {"cwd": str(cwd), **meta}}, age=age)


def test_the_running_session_comes_first_and_then_the_newest(shop, monkeypatch, tmp_path):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    new, middle, old = claude(shop / "src", "new"), codex(shop, "thread_2.jsonl.zst", 1), claude(shop, "old", 2)
    assert new.is_relative_to(tmp_path / "claude") and middle.is_relative_to(tmp_path / "codex")
    assert find_sessions(shop, shop) == [new, middle, old]
    monkeypatch.setenv("CODEX_THREAD_ID", "thread")
    assert find_sessions(shop, shop) == [middle, new, old]
    monkeypatch.delenv("CODEX_THREAD_ID")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "old")
    assert find_sessions(shop, shop) == [old, new, middle]


def test_other_projects_and_subagents_are_left_out(shop, box):
    own = claude(shop, "own")
    assert claude(box.home / "my-shop", "collides").parent == own.parent
    claude(box.home / "my.shop-two", "longer")
    claude(box.project("my.shop/vendor/lib"), "nested")
    claude(shop, "agent-1")
    claude(shop, "own/subagents/agent-2")
    codex(box.home, "elsewhere.jsonl")
    codex(shop, "helper.jsonl", source={"subagent": "review"})
    (own.parent / "empty.jsonl").touch()
    assert find_sessions(shop, shop) == [own]


def test_outside_a_repository_only_the_folder_itself_counts(box):
    own = claude(box.home, "own")
    claude(box.home / "below", "below")
    assert find_sessions(box.home) == [own]
    assert not ran_in(None, box.home)


def test_a_running_session_that_changed_into_the_project(shop, box, monkeypatch):
    moved = write(claude_folder(box.home) / "moved.jsonl", {"cwd": str(box.home)}, {"cwd": str(shop)})
    assert find_sessions(shop, shop) == []
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "moved")
    assert find_sessions(shop, shop) == [moved]


def test_a_long_path_matches_by_its_first_part(box):
    deep = box.home / ("a" * 120) / ("b" * 120)
    folder = hosts.claude_config_dir() / "projects" / f"{hosts.claude_name(deep)[:200]}-1x2y"
    session = write(folder / "s.jsonl", {"cwd": str(deep)})
    (folder / "memory").mkdir()
    assert (find_sessions(deep), hosts.claude_memory_dir(deep)) == ([session], folder / "memory")
    assert hosts.claude_memory_dir(deep.with_name("b" * 119)) is None


def test_every_other_agent(shop, box, monkeypatch):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(box.home / "g"))
    gemini, header = box.home / "g/.gemini", {"type": "session", "cwd": str(shop)}
    write(gemini / "projects.json", {"projects": {str(shop): "shop", str(box.home): "home"}})
    write(gemini / "tmp/home/chats/session-1.jsonl", {})
    write(gemini / "tmp/shop/chats/session-2.json", {})
    write(gemini / "tmp/shop/chats/session-3.jsonl", {"kind": "subagent"})
    write(gemini / "tmp/marked/.project_root", str(shop))
    cursor = box.home / ".cursor/projects" / hosts.claude_name(shop)[1:] / "agent-transcripts"
    write(cursor / "a/subagents/b.jsonl", {})
    named = "<!-- Claude Code Session 1 (2026-09-14 10:15:18Z) -->"
    write(shop / ".specstory/history/copy.md", named)
    pi = box.home / ".pi/agent/sessions" / f"-{str(shop).replace('/', '-')}--"
    write(pi / "collides.jsonl", {"type": "session", "cwd": str(box.home)})
    database = box.home / ".openclaw/agents/main/agent/openclaw-agent.sqlite"
    database.parent.mkdir(parents=True)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("CREATE TABLE transcript_events(session_id, seq, event_json)")
        connection.execute("INSERT INTO transcript_events VALUES ('s', 1, ?)", [json.dumps(header)])
    wanted = {
        write(gemini / "tmp/shop/chats/session-2.jsonl", {}),
        write(gemini / "tmp/marked/chats/session-4.jsonl", {}),
        write(gemini / "tmp" / hashlib.sha256(bytes(shop)).hexdigest() / "chats/session-5.json", {}),
        write(cursor / "a/a.jsonl", {}),
        write(cursor / "c.txt", "user:"),
        write(shop / ".specstory/history/full.md", named, "more"),
        write(shop / ".aider.chat.history.md", "#### a"),
        write(pi / "a.jsonl", header),
        write(box.home / ".openclaw/agents/main/sessions/a.jsonl", header),
        database,
    }
    assert set(find_sessions(shop / "src", shop)) == wanted


def test_auto_memory_is_shared_by_worktrees_and_follows_the_settings(shop, box, monkeypatch):
    assert hosts.claude_memory_dir(shop) is None
    memory, moved = claude_folder(shop) / "memory", box.home / "notes"
    memory.mkdir(parents=True)
    moved.mkdir()
    box.git("worktree", "add", "-q", box.home / "tree")
    assert hosts.claude_memory_dir(shop) == hosts.claude_memory_dir(box.home / "tree") == memory
    write(hosts.claude_config_dir() / "settings.json", {"autoMemoryDirectory": "~/notes"})
    assert (hosts.claude_memory_dir(shop), hosts.claude_memory_dirs()) == (moved, [memory, moved])
    write(shop / ".claude/settings.local.json", {"autoMemoryEnabled": False})
    assert hosts.claude_memory_dir(shop) is None
    monkeypatch.setenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "1")
    assert hosts.claude_memory_dir(box.home / "tree") is None


def test_a_memory_folder_leads_back_to_its_checkout_unless_two_fit(shop, box):
    memory = claude_folder(shop) / "memory"
    memory.mkdir(parents=True)
    assert hosts.claude_project_of(memory) == shop
    box.project("my/shop")
    assert hosts.claude_project_of(memory) is None
    claude(shop, "tells")
    assert hosts.claude_project_of(memory) == shop
    assert hosts.claude_project_of(claude_folder(box.home / "gone") / "memory") is None


def test_openclaw_workspaces(box):
    folders = [box.home / "desk", box.home / ".openclaw/workspace", box.home / ".openclaw/workspace-ops"]
    for folder in folders:
        folder.mkdir(parents=True)
    write(box.home / ".openclaw/openclaw.json", "{agents: {defaults: {workspace: '~/desk'}}}")
    assert hosts.openclaw_workspaces() == folders
