"""Bad, odd and large input."""

import json
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sandbox import FIXTURES

from finchmem.errors import InputError
from finchmem.transcripts import records, source
from finchmem.transcripts.reading import read_bytes, read_messages, read_session

SAMPLES = sorted(path for path in (FIXTURES / "transcripts").iterdir() if path.name != "expected.json")
JSON_SAMPLES = [path for path in SAMPLES if path.suffix != ".md"]
ODD_VALUES = st.sampled_from([None, True, -1, 1e300, "", "\ud800", "user", [], [[]], [None], {}, {"type": []}])


def user(text):
    return {"role": "user", "content": text}


def texts(data):
    return [turn.text for turn in read_bytes(data).turns]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(range(1, 256)), "binary"),
        (b"PK\x03\x04rest", "archive"),
        (source.ZSTD_MAGIC + b"\xff" * 40, "damaged"),
        (b"SQLite format 3\0" + b"\0" * 200, "database"),
        (b'[{"role": "user", "content": "cut o', "cut off"),
        (b'{"messages": [{"role": "us', "cut off"),
        (b'{"name": "shop", "messages": ["a"]}', "known shape"),
        (b"[1, 2, 3]", "known shape"),
        (b"[]", "known shape"),
        (b"[" * 100_000, "nested"),
        (b'{"a":' * 100_000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_input_is_refused_in_one_line(data, cause):
    with pytest.raises(InputError, match=f"^Cannot read stdin: [^\n]*{cause}[^\n]*$"):
        read_bytes(data)


def test_a_missing_file_a_folder_and_another_database_are_named(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE notes(text)")
    for name, cause in [("gone", "no such file"), (".", "a folder"), ("other.db", "OpenClaw")]:
        with pytest.raises(InputError, match=cause):
            read_session(tmp_path / name)


@pytest.mark.parametrize("data", [b"x" * 2000, json.dumps([user("x" * 5000)]).encode()], ids=["line", "document"])
def test_a_record_past_the_limit_is_refused(monkeypatch, data):
    monkeypatch.setattr(source, "MAX_RECORD_CHARS", 1000)
    monkeypatch.setattr(records, "_CHUNK", 100)
    with pytest.raises(InputError, match="over the limit"):
        read_bytes(data)


def test_a_cut_off_document_keeps_its_whole_messages():
    session = read_bytes(json.dumps({"messages": [user("whole"), user("cut off")]}, indent=1).encode()[:-20])
    assert ([turn.text for turn in session.turns], len(session.warnings)) == (["whole"], 1)


def test_a_log_survives_torn_padded_and_joined_lines():
    a, b, c = (json.dumps(user(text)) for text in "abc")
    session = read_bytes(f'nt": "torn"}}\n{a}{b}\n{"[" * 100_000}\n{c}\n'.encode())
    assert ([turn.text for turn in session.turns], session.warnings) == (list("abc"), ["Skipped 2 unreadable lines."])
    assert texts(f"{a}\n\0\0\0{b}\n".encode()) == ["a", "b"]


def test_a_log_may_open_with_a_comment():
    a, b = (json.dumps(user(text)) for text in "ab")
    assert texts(f"# exported\n{a}\n{b}\n".encode()) == ["a", "b"]
    assert read_bytes(f"# Example\n{a}\nNever use tabs.\n".encode()).format == "text"


def test_a_log_whose_first_line_is_longer_than_the_head():
    lines = [json.dumps(user("x" * 2 * source.HEAD_BYTES)), "{damaged", json.dumps(user("last"))]
    assert texts("\n".join(lines).encode())[1:] == ["last"]


def test_characters_that_trip_readers():
    assert texts(json.dumps(user("a\u2028b\x85c"), ensure_ascii=False).encode()) == ["a\u2028b\x85c"]
    assert texts(json.dumps(user("a\ud83d")).encode()) == ["a\ufffd"]
    assert texts("café – naïve".encode("cp1252")) == ["café – naïve"]
    assert texts(json.dumps([user("café €")], ensure_ascii=False).encode("cp1252")) == ["café €"]


@pytest.mark.parametrize(
    "unit", ["<system-reminder>", "</system-reminder>\n", "<skill>\na</skill>", "<hook_prompt ", "[Image #1]", "`", " "]
)
def test_a_megabyte_of_one_marker_is_read(unit):
    assert texts(json.dumps([user("first"), user(unit * (1_000_000 // len(unit)))]).encode())[0] == "first"


def test_read_messages_keeps_an_array_and_its_envelope_untouched():
    document = json.loads((FIXTURES / "transcripts" / "anthropic-messages.json").read_bytes())
    assert read_messages(json.dumps(document).encode("utf-16")) == (document.pop("messages"), document)
    messages = [user("a"), {"role": "tool", "tool_call_id": "1", "content": "b"}]
    assert read_messages(json.dumps(messages).encode()) == (messages, None)
    assert read_messages("\n".join(map(json.dumps, messages)).encode()) == (messages, None)
    assert read_messages(b"user: a\nassistant: b") == ([user("a"), {"role": "assistant", "content": "b"}], None)


def test_read_messages_refuses_part_of_an_array():
    with pytest.raises(InputError, match="cut off"):
        read_messages(json.dumps([user("a"), user("b")]).encode()[:-5])


def assert_read_or_refused(data):
    with suppress(InputError):
        for turn in read_bytes(data).turns:
            assert turn.role in ("user", "assistant")
            assert turn.text.encode()


@given(st.sampled_from(SAMPLES), st.integers(0, 22_000), st.integers(0, 22_000), st.binary(max_size=8))
def test_any_damage_is_read_or_refused(path, start, end, junk):
    data = path.read_bytes()
    assert_read_or_refused(data[: start % len(data)] + junk + data[end:])


@given(st.sampled_from(JSON_SAMPLES), st.randoms(use_true_random=True), st.lists(ODD_VALUES, min_size=1))
def test_any_value_may_have_any_type(path, random, odd):
    def spoiled(value):
        if random.random() < 0.1:
            return random.choice(odd)
        if isinstance(value, dict):
            return {key: spoiled(item) for key, item in value.items()}
        return [spoiled(item) for item in value] if isinstance(value, list) else value

    lines = path.read_bytes().splitlines() if path.suffix == ".jsonl" else [path.read_bytes()]
    assert_read_or_refused("\n".join(json.dumps(spoiled(json.loads(line))) for line in lines).encode())


@given(st.lists(st.text('ab é語\u2028"\\{}\n', min_size=1).filter(str.strip), min_size=1), st.integers(1, 40))
def test_typed_text_comes_back_wherever_the_chunks_end(said, chunk):
    document = {"temperature": 1.25e-10, "messages": [user(text) for text in said]}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "_CHUNK", chunk)
        assert texts(json.dumps(document, indent=1, ensure_ascii=False).encode()) == [text.strip() for text in said]
