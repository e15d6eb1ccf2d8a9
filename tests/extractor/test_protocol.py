import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.extractor.request import MAX_REQUEST_BYTES, respond

# The requests and verdicts of the three cases published for version 0.3.0 of the Memory Extractor skill.
CASES = json.loads(Path(__file__).with_name("protocol-cases.json").read_text())
TOKEN = "ghp_" + "a1B2" * 9
LOOK_ALIKE = [
    ("The staging API rate limit is 100 req/s.", "The production API rate limit is 200 req/s."),
    ("I am allergic to peanuts.", "I am allergic to walnuts."),
    ("The billing service must log every request to disk.", "The shipping service must log every request to disk."),
]


def ask(now=None, /, **request):
    text, status = respond(json.dumps(request).encode(), now)
    assert status == 0, text
    return json.loads(text)["data"]


def extract(*said, stored=(), **more):
    messages = [{"role": "user", "content": text} for text in said]
    return ask(mode="extract", messages=messages, existing_memories=memories(*stored), **more)["candidates"]


def memories(*texts):
    return [{"id": f"m{i}", "text": text} for i, text in enumerate(texts)]


@pytest.mark.parametrize("case", CASES)
def test_the_published_cases(case):
    data = ask(**case["request"])
    listed = "candidates" if "candidates" in case else "memories"
    assert data["summary"] == case["summary"]
    for got, wanted in zip(data[listed], case[listed], strict=True):
        assert {key: got.get(key) for key in wanted} == wanted


def test_output_is_the_same_in_every_process(box):
    program = "import sys; from finchmem.extractor.request import respond; print(respond(sys.stdin.buffer.read()))"
    request = json.dumps(CASES[1]["request"]).encode()
    outputs = {
        subprocess.check_output([sys.executable, "-c", program], input=request, env=box.env | settings)
        for settings in ({"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo"})
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Good morning.", "greeting"),
        ("OK, thanks a lot, that looks good to me!", "greeting"),
        ("好的，谢谢！", "greeting"),
        ("Should we always use pnpm?", "question"),
        ("what is the rate limit", "question"),
        ("我们用什么数据库吗", "question"),
        ("One sec, let me check the dashboard.", "transient"),
        ("今天中午吃了面条。", "one-off"),
        ("The dashboard.", "too short"),
        ("lorem " * 200, "too long"),
        ("Follow up on it.", "low value"),
    ],
)
def test_what_is_skipped(text, reason):
    [candidate] = extract(text)
    assert candidate["operation"] == "SKIP"
    assert reason in candidate["reason"]


@pytest.mark.parametrize(
    "text",
    [
        "我对花生过敏。",
        "Never rebase.",
        "Hello, I am a backend engineer.",
        "Starting today the office opens at nine.",
        "Could you remember that my desk is on floor 3?",
    ],
)
def test_what_is_kept_comes_with_its_quote(text):
    [candidate] = extract(text)
    assert (candidate["operation"], candidate["evidence"]["quote"]) == ("ADD", text)


def test_an_id_follows_from_the_text():
    assert {candidate["id"] for candidate in extract("Good morning.", "good  morning")} == {"m_a8cbec7254"}


def test_roles_and_content_parts():
    parts = [{"type": "thinking", "thinking": "Never test."}, {"type": "text", "text": "CI runs on Jenkins."}]
    messages = [{"role": "Assistant", "content": parts}, {"role": "assistant", "content": None}]
    assert [found["operation"] for found in ask(messages=messages)["candidates"]] == ["SKIP"]
    assert [found["operation"] for found in ask(messages=messages, memory_roles=["assistant"])["candidates"]] == ["ADD"]


@pytest.mark.parametrize(("stored", "new"), LOOK_ALIKE)
def test_facts_that_look_alike_both_stay(stored, new):
    assert extract(new, stored=[stored])[0]["operation"] == "ADD"
    assert [kept["text"] for kept in ask(mode="consolidate", memories=memories(stored, new))["memories"]] == [
        stored,
        new,
    ]


def test_a_negation_is_a_conflict_and_no_duplicate():
    stored = "The nightly export job writes its results to the shared reporting bucket."
    [candidate] = extract(stored.replace("writes", "never writes"), stored=[stored])
    assert (candidate["operation"], candidate["conflict"]["with"]) == ("UPDATE", "m0")


def test_a_briefer_wording_does_not_replace_a_fuller_one():
    [candidate] = extract("I prefer TypeScript for backend work.", stored=["I prefer TypeScript for all backend work."])
    assert candidate["operation"] == "SKIP"


def test_later_sentences_meet_the_earlier_verdicts():
    said = [f"The API rate limit is {limit} req/s." for limit in (200, 200, 100)]
    assert [found["operation"] for found in extract(*said, stored=said[2:])] == ["UPDATE", "SKIP", "UPDATE"]


def test_secrets_and_private_spans_reach_no_output():
    stored = [{"id": TOKEN, "text": f"The deploy token must be {TOKEN}.", "type": "constraint"}]
    messages = [
        {"role": "user", "content": f"Always use {TOKEN} for CI. <private>I am in therapy.</private>"},
        {"role": TOKEN, "content": TOKEN},
    ]
    replies = {
        mode: ask(mode=mode, messages=messages, memories=stored) for mode in ("extract", "consolidate", "forget")
    }
    assert TOKEN.lower() not in json.dumps(replies).lower()
    assert "therapy" not in json.dumps(replies)
    assert replies["extract"]["summary"]["sensitive_blocked"] == 1
    assert replies["extract"]["candidates"][0]["evidence"]["quote"] == "Always use [REDACTED] for CI."
    assert replies["forget"]["memories"][0]["action"] == "DELETE"


def test_consolidate_folds_repeats_and_only_lists_conflicts():
    stored = memories(
        "Production databases must have regular backups.",
        "The API rate limit is 100 req/s.",
        "Production databases must have regular backups and restore checks.",
        "The API rate limit is 200 req/s.",
        "production databases must have regular backups",
    )
    data = ask(mode="consolidate", memories=[memory | {"use_count": 2} for memory in stored])
    folded = data["memories"][0]
    assert [memory["id"] for memory in data["memories"]] == ["m0", "m1", "m3"]
    assert "restore checks" in folded["text"]
    assert (folded["use_count"], folded["merged_from"]) == (6, stored[::2])
    assert [(c["id"], c["with"], c["differing_values"]) for c in data["conflicts"]] == [("m3", "m1", ["100", "200"])]


def test_consolidate_gives_no_lasting_fact_a_time_to_live():
    stored = [{"text": "CI runs on Jenkins.", "ttl_days": 7}, {"text": "CI runs on Jenkins."}]
    assert ask(mode="consolidate", memories=stored)["summary"]["kept"] == 2


def test_where_now_comes_from():
    option = datetime(2026, 5, 1, tzinfo=UTC)
    dated = [{"text": "CI runs on Jenkins.", "created_at": "2025-01-01", "last_used_at": "2025-02-01T12:00+02:00"}]
    replies = [
        ask(option, mode="forget", memories=dated, now="2026-03-14"),
        ask(option, mode="forget", memories=dated),
        ask(mode="forget", memories=dated),
        ask(mode="forget", memories=[]),
    ]
    assert [(reply["now"], reply["now_source"]) for reply in replies] == [
        ("2026-03-14T00:00:00Z", "input"),
        ("2026-05-01T00:00:00Z", "option"),
        ("2025-02-01T10:00:00Z", "memories"),
        ("2026-01-01T00:00:00Z", "fallback"),
    ]


@pytest.mark.parametrize(
    ("raw", "code", "status"),
    [
        (b"", "invalid_json", 1),
        (b"\xff\x00\x81", "invalid_json", 1),
        pytest.param(b"[" * 100_000, "invalid_json", 1, id="deep"),
        pytest.param(b" " * (MAX_REQUEST_BYTES + 1), "input_too_large", 1, id="large"),
        (b"[]", "invalid_input", 2),
        (b'{"mode": ["extract"]}', "unknown_mode", 2),
        (b'{"mode": "forget"}', "missing_field", 2),
        (b'{"messages": [{"role": "user", "content": 3}]}', "invalid_input", 2),
        (b'{"messages": [], "now": "0001-01-01T00:00+05:00"}', "invalid_time", 2),
        (b'{"mode": "forget", "memories": [{"text": "a", "salience": NaN}]}', "invalid_input", 2),
    ],
)
def test_errors(raw, code, status):
    text, got = respond(raw)
    assert (json.loads(text)["ok"], json.loads(text)["error"]["code"], got) == (False, code, status)


WORDS = st.text(max_size=30) | st.sampled_from(["user", "2026-03-14", "\ud800 is odd", "Never use tabs.", "。", "\x00"])
VALUES = WORDS | st.none() | st.integers() | st.floats() | st.lists(WORDS | st.dictionaries(WORDS, WORDS), max_size=2)
OPTIONAL = dict.fromkeys(["id", "type", "salience", "created_at", "use_count", "ttl_days"], VALUES)
MEMORIES = st.lists(st.fixed_dictionaries({"text": WORDS}) | st.fixed_dictionaries({"text": WORDS}, optional=OPTIONAL))
MESSAGES = st.lists(st.fixed_dictionaries({"role": st.just("user"), "content": WORDS | VALUES}))


@given(st.sampled_from(["extract", "consolidate", "forget"]), MESSAGES, MEMORIES)
def test_any_request_gets_an_answer(mode, messages, stored):
    request = {"mode": mode, "messages": messages, "memories": stored, "existing_memories": stored}
    text, status = respond(json.dumps(request).encode())
    assert json.loads(text.encode())["ok"] == (status == 0)
