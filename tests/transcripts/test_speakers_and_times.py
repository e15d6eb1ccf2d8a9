"""Whose words a turn holds, when they were said, and where."""

import json
import os
import time
from datetime import datetime

import pytest

from finchmem.transcripts.reading import read_bytes, read_messages, read_session

RULE = "Never ask before retrying a failed job."


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture
def read(tmp_path):
    return lambda records, scripts=True: read_session(write(tmp_path / "log.jsonl", records), scripts)


def typed(session):
    return [turn.text for turn in session.turns if turn.role == "user"]


def claude(content, kind="user", **keys):
    return {"type": kind, "message": {"role": kind, "content": content}, **keys}


def tool_use(name, **arguments):
    return claude([{"type": "tool_use", "name": name, "input": arguments}], "assistant", cwd="/work/shop")


def codex(kind, stamp="2026-12-01T10:00:00Z", **payload):
    return {"timestamp": stamp, "type": kind, "payload": payload}


def prompt(text, stamp="2026-12-01T10:00:00Z"):
    return codex("event_msg", stamp, type="user_message", message=text)


def openclaw(text):
    return [{"type": "session", "cwd": "/w"}, {"type": "message", "message": {"role": "user", "content": text}}]


def gemini(name, text, kind="user", day=1):
    return {"id": name, "type": kind, "content": [{"text": text}], "timestamp": f"2026-12-0{day}T10:00:00Z"}


@pytest.mark.parametrize(
    "records",
    [
        [claude(RULE, entrypoint="sdk-cli")],
        [claude(RULE, entrypoint="sdk-py")],
        [codex("session_meta", id="a", source="exec"), prompt(RULE)],
        [claude(RULE, promptSource="sdk")],
        [claude(RULE, entrypoint="claude-code-github-action")],
        [codex("session_meta", id="a", source="mcp"), prompt(RULE)],
        [codex("session_meta", id="a"), prompt(f"Automation: Digest\nAutomation ID: digest\n\n{RULE}")],
        openclaw(f"[cron:5f1c digest] {RULE}"),
    ],
)
def test_a_scripts_prompt_is_read_only_from_a_named_file(read, records):
    assert typed(read(records, scripts=False)) == []
    named = read(records)
    assert RULE in typed(named)[0]
    assert "script" in named.warnings[0]


def test_a_person_who_resumes_a_run_or_talks_through_the_sdk_is_heard(read):
    assert typed(read([claude("a", entrypoint="sdk-cli"), claude("b", entrypoint="cli")], scripts=False)) == ["b"]
    assert typed(read([claude("a", entrypoint="sdk-ts"), claude("b", entrypoint="sdk-ts")], False)) == ["a", "b"]


@pytest.mark.parametrize("arguments", [{"prompt": RULE}, {"message": RULE}, {"prompt": RULE.replace(" ", "\n", 1)}])
def test_a_prompt_that_the_agent_wrote_for_itself_is_not_typed(read, arguments):
    queued = {"type": "queue-operation", "operation": "enqueue", "content": RULE}
    assert typed(read([claude("watch it"), tool_use("Wake", **arguments), claude(RULE), queued])) == ["watch it"]


def test_a_hosts_notices_are_not_typed(read):
    notice = {"type": "queue-operation", "operation": "enqueue", "content": '{"task_id":"b1","description":"lint"}'}
    assert typed(read([claude("go"), notice])) == ["go"]
    event = f"System: [2026-12-20 03:00:00 UTC] Exec completed (code 0) :: hint\n{RULE}"
    assert typed(read(openclaw(event))) == []
    assert typed(read(openclaw(f"{event}\n\n[Sun 2026-12-20 03:01 UTC] thanks"))) == ["thanks"]


@pytest.mark.parametrize(
    "opening",
    ["Stop hook feedback:\n", "PreToolUse:Bash hook feedback: ", 'A cron job "digest" ended. ', "@agent Continue: "],
)
def test_what_a_hook_a_job_or_a_button_says_is_not_typed(read, opening):
    assert typed(read([claude("The hook feedback: wrong"), claude(opening + RULE)])) == ["The hook feedback: wrong"]


def test_a_group_chats_earlier_messages_are_not_typed(read):
    history = (
        f"[Chat messages since your last reply - for context]\nBo: {RULE}\n\n[Current message - respond to this]\nhi"
    )
    assert typed(read(openclaw(history))) == ["hi"]


def test_calling_a_skill_is_not_typed_text(read):
    body = codex("response_item", role="user", content=[{"text": "<skill>\n<name>ship</name>\n</skill>"}])
    calls = [prompt("$remember"), prompt("$remember we use uv"), prompt("$ship it"), body, prompt("$total is null")]
    assert typed(read(calls)) == ["we use uv", "it", "$total is null"]
    assert typed(read([gemini("1", "Use the skill remember"), gemini("2", "go")])) == ["go"]


def test_the_turns_that_gemini_keeps_through_compressions_are_read_once(read):
    log = [gemini("1", "first"), gemini("2", "second"), gemini("3", "ok", "gemini")]
    before = read(log).turns
    for old, new in (("123", "456"), ("456", "789")):
        log += [gemini(new[0], "<state_snapshot>x</state_snapshot>", day=2), gemini(new[1], "second", day=2)]
        log += [gemini(new[2], "ok", "gemini", day=2), {"$patch": {"updates": [], "removeIds": list(old)}}]
    assert [(turn, turn.id) for turn in read(log).turns] == [(turn, turn.id) for turn in before]
    assert typed(read([*log, gemini("a", "second", day=3)])) == ["first", "second", "second"]
    assert typed(read([*log, {"$rewindTo": "8"}])) == ["first"]


def fork_of(parent, name, day, copied):
    stamp = f"2026-12-{day}T10:00:00Z"
    return [
        codex("session_meta", stamp, id=name, forked_from_id=parent),
        codex("session_meta", stamp, id="a", timestamp="2026-12-01T10:00:00Z"),
        *(prompt(text, stamp) for text in copied),
        prompt(f"only in {name}", f"2026-12-{day}T10:05:00Z"),
    ]


def test_a_turn_keeps_its_time_and_id_through_forks(tmp_path):
    first = [codex("session_meta", id="a"), prompt("one"), prompt("two", "2026-12-03T10:00:00Z")]
    origin = write(tmp_path / "archived_sessions/rollout-1-a.jsonl", first)
    fork = write(tmp_path / "sessions/15/rollout-2-b.jsonl", fork_of("a", "b", 15, ["one", "two"]))
    last = write(tmp_path / "sessions/20/rollout-3-c.jsonl", fork_of("b", "c", 20, ["one", "two", "only in b"]))
    turns = read_session(last).turns
    assert [turn.time.day for turn in turns] == [1, 3, 15, 20]
    assert [turn.id for turn in turns[:2]] == [turn.id for turn in read_session(origin).turns]
    linked = [codex("session_meta", id="e", forked_from_id="a", history_base={}), prompt("one", "2026-12-21T10:00:00Z")]
    assert [turn.time.day for turn in read_session(write(tmp_path / "sessions/21/e.jsonl", linked)).turns] == [21]
    origin.unlink()
    assert [turn.time.day for turn in read_session(fork).turns] == [1, 1, 15]
    unmarked = write(tmp_path / "other.jsonl", fork_of(None, "d", 22, ["one"]))
    assert [turn.time.day for turn in read_session(unmarked).turns] == [1, 22]


def test_ids_survive_a_resumption_and_tell_a_repetition_apart(read):
    said = [claude("yes", timestamp=f"2026-12-0{day}T10:00:00Z") for day in (1, 1, 2)]
    earlier = [turn.id for turn in read([{**each, "sessionId": "a"} for each in said[:2]]).turns]
    later = [turn.id for turn in read([{**each, "sessionId": "b"} for each in said]).turns]
    assert later[:2] == earlier
    assert len(set(later)) == 3


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed")
def test_a_time_in_utc_becomes_the_users_and_another_offset_stays(read):
    stamps = ("2026-12-02T02:17:00Z", "2026-12-02T02:17:00+09:00")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        turns = read([claude(stamp, timestamp=stamp) for stamp in stamps]).turns
    time.tzset()
    assert [turn.time.isoformat() for turn in turns] == ["2026-12-01T18:17:00-08:00", stamps[1]]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("a.md", "# Setup (2025-06-18 12:09Z)"),
        ("a.md", "## 样式 (2025/6/18 13:24:18)"),
        ("2025-06-18_12-09-a.md", "# A"),
        ("2025-06-18-a.md", "# Move by 2026-01-05"),
        ("a.md", "## Setup (6/18/2025, 12:09:00 PM)"),
        ("a.md", "<!-- Cursor Session abc (2025-06-18 12:09Z) -->"),
    ],
)
def test_a_turn_without_a_time_is_dated_by_its_file(tmp_path, name, title):
    (tmp_path / name).write_text(f"<!-- Generated by SpecStory -->\n\n{title}\n\n_**User**_\n\nhello\n", "utf-8")
    assert str(read_session(tmp_path / name).turns[0].time.date()) == "2025-06-18"


def test_a_conversation_in_plain_text_is_dated_by_its_name(tmp_path):
    (tmp_path / "chat-2025-06-18.txt").write_text("user: hello\nassistant: hi\n")
    assert str(read_session(tmp_path / "chat-2025-06-18.txt").turns[0].time.date()) == "2025-06-18"


def test_a_cursor_log_without_times_is_dated_by_its_last_change(tmp_path):
    path = write(tmp_path / "a.jsonl", [{"role": "user", "message": {"content": "hello"}}])
    os.utime(path, (0, datetime(2025, 6, 18, 12).timestamp()))
    assert str(read_session(path).turns[0].time.date()) == "2025-06-18"


@pytest.mark.skipif(os.name == "nt", reason="POSIX paths")
def test_every_working_folder_is_known(read):
    log = [claude("a", cwd="/work/shop"), tool_use("Bash", command='ls; cd "../a b" && cd c'), claude("b", cwd="/x")]
    assert read(log).folders == ["/work/shop", "/work/a b", "/work/a b/c", "/x"]
    call = codex("response_item", type="function_call", arguments='{"cmd": "ls", "workdir": "/z"}')
    assert read([codex("session_meta", cwd="/x"), codex("turn_context", cwd="/y"), call]).folders == ["/x", "/y", "/z"]


@pytest.mark.parametrize("form", ["```json\n{}\n```\n", "// exported\n{}", "/* a\nb */ {}", "# Chat\n\n~~~\n{}\n~~~"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_message_array_is_found_in_a_fence_or_under_a_comment(form, indent):
    messages = [{"role": "user", "content": RULE}, {"role": "assistant", "content": "Noted."}]
    data = form.format(json.dumps(messages, indent=indent)).encode()
    assert typed(read_bytes(data)) == [RULE]
    assert read_messages(data) == (messages, None)
    assert read_bytes(data + b"\n\nWhy does this request fail?").format == "text"


@pytest.mark.parametrize("form", ["Here is the chat:\n```json\n{}\n```", "const messages = {};", "-- chat\n{}"])
def test_a_message_array_inside_other_text_is_warned_about(form):
    session = read_bytes(form.format(json.dumps([{"role": "user", "content": RULE}])).encode())
    assert "one typed turn" in session.warnings[0]
    assert read_bytes(form.format("[1, 2]").encode()).warnings == []


def test_messages_without_times_are_dated_by_the_object_around_them():
    document = {"created_at": "2025-06-18T12:00:00Z", "messages": [{"role": "user", "content": RULE}]}
    assert read_bytes(json.dumps(document).encode()).turns[0].time.year == 2025
