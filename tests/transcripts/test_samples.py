"""Every sample gives all that was typed and nothing else, however the file was saved."""

import codecs
import json

import pytest
import zstandard
from sandbox import FIXTURES

from finchmem.transcripts.reading import read_bytes, read_session, read_sessions

SAMPLES = FIXTURES / "transcripts"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
FORMATS = ("claude-code", "claude-ai", "codex", "gemini", "cursor", "specstory", "aider", "pi", "openclaw", "chatgpt")
SAVED_AS = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "blank lines first": lambda text: f"\n\n{text}".encode(),
    "zstd": lambda text: zstandard.compress(text.encode()),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_typed_text_is_found_once_and_injected_text_never(name):
    session = read_session(SAMPLES / name)
    typed = "\n".join(turn.text for turn in session.turns if turn.role == "user")
    assert {text: typed.count(text) for text in EXPECTED[name]["human"]} == dict.fromkeys(EXPECTED[name]["human"], 1)
    assert [text for text in EXPECTED[name]["not_human"] if text in typed] == []
    assert session.format == next((each for each in FORMATS if name.startswith(each)), "messages")
    assert session.warnings == []


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("way", SAVED_AS)
def test_the_way_a_file_was_saved_changes_nothing(name, way):
    saved = SAVED_AS[way]((SAMPLES / name).read_text(encoding="utf-8"))
    assert read_bytes(saved) == read_session(SAMPLES / name)


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(".jsonl")])
def test_odd_records_and_a_half_written_last_line_cost_nothing(name):
    odd = b'{"type":"novel","x":1}\n[1]\nnull\n'
    session = read_bytes(b'{"type":"novel"}\n' + (SAMPLES / name).read_bytes() + odd + b'{"type":"user","mess\xe4\xb8')
    assert session.turns == read_session(SAMPLES / name).turns
    assert session.warnings == ["The end is cut off or damaged; everything before it was read."]


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(".json")])
def test_a_document_reads_the_same_on_one_line_with_sorted_keys(name):
    compact = json.dumps(json.loads((SAMPLES / name).read_bytes()), sort_keys=True)
    assert read_bytes(compact.encode()) == read_session(SAMPLES / name)


@pytest.mark.parametrize(("name", "count"), [("chatgpt-conversations.json", 2), ("aider.chat.history.md", 2)])
def test_a_file_of_several_conversations_gives_each(name, count):
    sessions = read_sessions(SAMPLES / name)
    assert len({session.id for session in sessions}) == count
    assert [turn for session in sessions for turn in session.turns] == read_session(SAMPLES / name).turns


@pytest.mark.parametrize("name", ["claude-code.jsonl", "codex-legacy.jsonl", "pi.jsonl"])
def test_a_session_says_where_and_when_it_ran(name):
    session = read_session(SAMPLES / name)
    assert session.cwd == "/home/dev/code/ferry-booking"
    assert len(session.id) == 36
    assert all(turn.time.tzinfo for turn in session.turns)
