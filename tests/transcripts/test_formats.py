"""The traps of each format that the samples do not hold."""

import json
import sqlite3
from contextlib import closing

import pytest
import zstandard

from finchmem.transcripts.reading import read_bytes, read_sessions

REFUSAL = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"


def session_of(source):
    text = source if isinstance(source, str) else "".join(json.dumps(record) + "\n" for record in source)
    return read_bytes(text.encode())


def said(source, role="user"):
    return [turn.text for turn in session_of(source).turns if turn.role == role]


def claude(content, uuid=None, parent=None, kind="user", **keys):
    return {"type": kind, "uuid": uuid, "parentUuid": parent, "message": {"role": kind, "content": content}, **keys}


def queue(operation, content=None):
    return {"type": "queue-operation", "operation": operation, "content": content}


def test_claude_code_drops_a_rewound_branch_but_not_what_came_before_a_compaction():
    records = [
        claude("first", "1"),
        claude("reply", "2", "1", "assistant"),
        claude("regretted", "3", "2"),
        queue("enqueue", "regretted too"),
        queue("remove"),
        claude("instead", "4", "2"),
        {"type": "system", "subtype": "compact_boundary", "uuid": "5", "parentUuid": None, "logicalParentUuid": "4"},
        claude("summary", "6", "5", isCompactSummary=True),
        claude("first", "1"),
        claude("last", "7", "6"),
    ]
    assert said(records) == ["first", "instead", "last"]


@pytest.mark.parametrize(
    ("records", "typed"),
    [
        ([queue("enqueue", "a"), queue("dequeue"), claude("a")], ["a"]),
        ([queue("enqueue", "a"), queue("enqueue", "b"), queue("dequeue"), queue("dequeue"), claude("a\nb")], ["a\nb"]),
        ([queue("enqueue", "a"), queue("remove"), queue("enqueue", "b"), queue("popAll")], ["a"]),
        ([queue("enqueue", "a"), queue("enqueue", "b"), queue("popAll", "a\nb"), claude("c")], ["c"]),
        ([queue("enqueue", "a"), queue("dequeue"), claude("a", origin={"kind": "channel"})], []),
        ([queue("enqueue", [{"type": "text", "text": "/tidy a"}])], ["a"]),
        (
            [
                queue("enqueue", "a"),
                queue("remove"),
                {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "a", "origin": "peer"}},
            ],
            [],
        ),
        ([claude("a", teamName="ops"), claude("b", promptSource="system"), claude("c", promptSource="sdk")], ["c"]),
        (
            [claude([{"type": "tool_result", "is_error": True, "content": [{"text": f"{REFUSAL}a"}]}])] * 2,
            ["a"],
        ),
        ([claude([{"type": "tool_result", "content": f"{REFUSAL}a"}])], []),
    ],
)
def test_claude_code_messages_typed_while_the_agent_works(records, typed):
    assert said(records) == typed


def event(kind, **keys):
    return {"type": "event_msg", "payload": {"type": kind, **keys}}


def item(kind, text=""):
    return event("item_completed", item={"type": kind, "content": [{"type": "text", "text": text}]})


def codex_input(*parts, **keys):
    content = [{"type": "input_text", "text": part} for part in parts]
    return {"type": "response_item", "payload": {"type": "message", "role": "user", "content": content, **keys}}


def test_a_codex_rollback_counts_turns_that_nobody_typed():
    records = [
        *(item("UserMessage", text) for text in ("kept", "regretted", "PLEASE IMPLEMENT THIS PLAN:\na")),
        event("thread_rolled_back", num_turns=2),
        item("EnteredReviewMode"),
        item("UserMessage", "canned"),
        item("ExitedReviewMode"),
        item("UserMessage", "last"),
    ]
    assert said(records) == ["kept", "last"]


def test_a_codex_rollout_without_events_is_read_from_its_input():
    labels = {"content_item_kinds": ["compaction.summary", "user.text"]}
    records = [
        codex_input("<novel_context>a</novel_context>", "Warning: a notice", "typed"),
        codex_input("notes", "also typed", internal_chat_message_metadata_passthrough=labels),
    ]
    assert said(records) == ["typed", "also typed"]


@pytest.mark.parametrize("meta", [{"source": {"subagent": "review"}}, {"thread_source": "subagent"}])
def test_nobody_types_in_a_codex_subagent(meta):
    assert said([{"type": "session_meta", "payload": meta}, event("user_message", message="a")]) == []


def gemini(name, *parts, **keys):
    return {"id": name, "type": "user", "content": [{"text": part} for part in parts], **keys}


def response(name, output):
    return {"functionResponse": {"id": name, "name": name, "response": {"output": output}}}


def test_gemini_answers_and_plan_feedback_count_once():
    answered = response("ask_user", json.dumps({"answers": {"0": "Red", "1": "typed"}}))
    refused = response("exit_plan_mode", "Plan rejected. User feedback: smaller\n\nThe plan is stored at: a")
    call = {"id": "ask_user", "name": "ask_user", "args": {"questions": [{"options": [{"label": "Red"}]}]}}
    records = [
        {"id": "1", "type": "gemini", "content": "", "toolCalls": [call | {"result": [answered]}]},
        {"id": "2", "type": "user", "content": [answered, refused, response("read_file", "Plan rejected.")]},
    ]
    assert said([records[0], *records]) == ["typed", "smaller"]


def test_gemini_turns_that_survive_compression_stay_as_typed_and_can_be_rewound():
    records = [
        gemini("1", "An expansion.", displayContent="/tidy typed"),
        gemini("2", "regretted"),
        {"$set": {"messages": [gemini("3", "An expansion."), gemini("4", "regretted")]}},
        {"$rewindTo": "4"},
    ]
    assert said(records) == ["typed"]
    assert said([{"sessionId": "a", "projectHash": "b", "kind": "subagent"}, *records]) == []


def test_cursor_text_form():
    text = (
        "user:\n<attached_files>\nassistant:\n<user_query>quoted</user_query>\n</attached_files>\n"
        "<timestamp>Monday, Sep 14, 2026, 9:30 PM (UTC-3:30)</timestamp>\n<user_query>\ntyped\n</user_query>\n\n"
        "assistant:\n[Thinking] hidden\n\nShown.\n[Tool call] Read\n  path: a\n\nuser:\ncontext alone\n"
    )
    assert (said(text), said(text, "assistant")) == (["typed"], ["Shown."])
    assert session_of(text).turns[0].time.isoformat() == "2026-09-14T21:30:00-03:30"


def story(*turns):
    headed = (f"_**{who} (2026-09-14 10:00:{second:02}-0700)**_\n\n{text}\n\n---\n\n" for who, second, text in turns)
    return "<!-- Generated by SpecStory, Markdown v2.1.0 -->\n\n" + "".join(headed)


def tool(name, body):
    return f'<tool-use data-tool-name="{name}"><details>\n{body}\n</details></tool-use>'


@pytest.mark.parametrize(
    "output",
    [
        "```text\n</details></tool-use>\n\n_**User (2025-01-01 00:00:00Z)**_\n\nquoted\n```",
        f"```text\n{tool('Edit', f'```text{chr(10)}{REFUSAL}quoted{chr(10)}```')}\n\n_**User**_\n\nquoted\n```",
        '```text\n<tool-use data-tool-name="cut short">\n```go\n```\n```',
        f"```text\nold log\n{REFUSAL}quoted\n```",
    ],
)
def test_specstory_tool_output_may_quote_anything(output):
    text = story(("Agent", 1, tool("Read", output)), ("User", 9, "typed"))
    assert (said(text), said(text, "assistant")) == (["typed"], [])
    assert session_of(text).turns[0].time.isoformat() == "2026-09-14T10:00:09-07:00"


def test_specstory_answers_are_typed_and_a_skills_body_is_not():
    question = "**Which?**\n\nOptions:\n- **Red** - a\n\n**Answer:** "
    asked = [("Agent", 1, tool("AskUserQuestion", question + answer)) for answer in ("Red", "Neither")]
    assert said(story(*asked, ("Agent", 2, tool("Skill", "a")), ("User", 3, "body"), ("User", 9, "typed"))) == [
        "Neither",
        "typed",
    ]


def test_aider_logs_a_reply_and_its_own_answers_as_input():
    text = (
        "# aider chat started at 2026-09-14 09:30:00\n\n#### typed  \n\nSplit it.\n\n> a quote\n\n"
        "#### Split it.  \n####   \n#### > a quote  \n\n#### Add a.py to the chat? (Y)es/(N)o [Yes]: y  \n\n"
        "#### !ls  \n\n#### /code two  \n#### lines  \n\n####  two  \n#### lines  \n"
    )
    assert said(text) == ["typed", "two\nlines"]


def pi_entry(text, **keys):
    return {"type": "message", "message": {"role": "user", "content": text}, **keys}


def test_pi_without_ids_is_linear_and_a_second_root_replaces_the_first():
    assert said([pi_entry("a"), pi_entry("b")]) == ["a", "b"]
    linked = [("a", None), ("b", "a"), ("c", None)]
    assert said([pi_entry(name, id=name, parentId=parent) for name, parent in linked]) == ["c"]


def test_openclaw_database(tmp_path):
    path = tmp_path / "a b#?.sqlite"
    rows = [
        ("one", 2, zstandard.compress(json.dumps(pi_entry("packed")).encode())),
        ("one", 1, json.dumps({"type": "session", "id": "one", "cwd": "/a"})),
        ("two", 1, "{damaged"),
        ("two", 2, json.dumps(pi_entry("plain"))),
    ]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA journal_mode=WAL")
        database.execute("CREATE TABLE transcript_events(session_id, seq, event_json)")
        database.executemany("INSERT INTO transcript_events VALUES (?, ?, ?)", rows)
    found = [(each.id, each.cwd, each.turns[0].text, each.warnings) for each in read_sessions(path)]
    assert found == [("one", "/a", "packed", []), ("two", None, "plain", ["Skipped 1 unreadable line."])]
    assert [turn.text for turn in read_bytes(path.read_bytes()).turns] == ["packed", "plain"]


def test_a_single_chatgpt_conversation_with_dictation_and_a_loop():
    parts = [{"content_type": "audio_transcription", "text": "spoken"}, {"content_type": "other", "text": "a"}]
    message = {"author": {"role": "user"}, "content": {"content_type": "multimodal_text", "parts": parts}}
    conversation = {"current_node": None, "mapping": {"a": {"parent": "a", "message": message}}}
    assert said(json.dumps(conversation, indent=1)) == ["spoken"]


def test_claude_ai_follows_the_current_leaf():
    linked = [("a", "root"), ("b", "a"), ("c", "a")]
    messages = [{"uuid": name, "parent_message_uuid": up, "sender": "human", "text": name} for name, up in linked]
    assert said(json.dumps([{"chat_messages": messages, "current_leaf_message_uuid": "b"}])) == ["a", "b"]


def test_plain_messages_and_histories_as_lines():
    assert said([{"role": "system", "content": "a"}, {"role": "user", "content": "b"}]) == ["b"]
    assert said([{"messages": [{"role": "user", "content": text}]} for text in "ab"]) == ["a", "b"]
    assert said([{"display": text, "project": "/a"} for text in ("/clear", "!ls", "a")]) == ["a"]
    assert said([{"session_id": "s", "ts": 1789381131, "text": "a"}]) == ["a"]


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("user: a\nmore\nassistant: b\nSystem: c\nUser: d", ["a\nmore", "d"]),
        ("[user]: a\n[assistant]: b", ["a"]),
        ("**User:** a\n\n**Assistant:** b\n\n## User\nc", ["a", "c"]),
        ("用户：甲\n助手：乙", ["甲"]),
        ("assistant: a\n<finchmem-memory>\nuser: b\n</finchmem-memory>", []),
    ],
)
def test_labelled_text(text, typed):
    assert said(text) == typed


@pytest.mark.parametrize(
    "text", ["Log in as\nuser: postgres", "model: always the small one", "[ ] a task", "[[link]] a", "{name} is", "42"]
)
def test_other_text_is_one_turn(text):
    assert said(text) == [text]
