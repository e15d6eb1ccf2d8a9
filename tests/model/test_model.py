"""The auxiliary model, against a stub on the loopback interface and against small scripts."""

import contextlib
import json
import select
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finchmem.capture.model_facts import facts_prompt
from finchmem.compaction.chunks import newest_chunks
from finchmem.compaction.model_summary import as_text, summarise
from finchmem.errors import InputError
from finchmem.model import command
from finchmem.model.run import Run
from finchmem.model.settings import ModelSettings
from finchmem.text.words import estimate_tokens
from finchmem.transcripts.session import Turn

TOKEN = "ghp_" + "a1B2" * 9
TURNS = [Turn("user", "Never push to main."), Turn("assistant", "Understood.")]
LONG = [Turn("user", f"Message {i}. " + "Some words to fill the turn. " * 20) for i in range(40)]
FACT = {"text": "Never push to main.", "quote": "Never push to main.", "type": "directive", "importance": 9}
PAYLOAD = {"facts": [FACT]}
ANSWER = json.dumps(PAYLOAD)


def ask(settings, times=1, said="[user]: Never push to main."):
    """Ask until the run stops. The result's payload is the last answer."""
    run = Run(settings)
    for _ in range(times):
        if not run.stopped:
            run.result.payload = run.ask(facts_prompt(said))
    return run.result


def raw(body, status=200, **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body)

    return send


def chat(content, finish="stop", **more):
    return raw(json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish}], **more}).encode())


def failure(status, message):
    return raw(json.dumps({"error": {"message": message}}).encode(), status)


def drip(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b"x")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "key": self.headers["Authorization"], **body})
        replies = self.server.replies
        with contextlib.suppress(ConnectionError):
            (replies.pop(0) if len(replies) > 1 else replies[0])(self)

    def do_GET(self):
        self.server.requests.append({"path": self.path})

    def log_message(self, *_):
        pass


class Stub(ThreadingHTTPServer):
    def answering(self, *replies, **table):
        self.replies = list(replies)
        return ModelSettings.from_table({"url": f"http://127.0.0.1:{self.server_port}/v1", "name": "tiny", **table})

    def material(self):
        return [request["messages"][1]["content"] for request in self.requests]


@pytest.fixture
def stub():
    with Stub(("127.0.0.1", 0), Handler) as server:
        server.requests, server.closing = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def script(code, *arguments, **table):
    return ModelSettings.from_table({"command": [sys.executable, "-c", code, *map(str, arguments)], **table})


def test_it_is_off_by_default():
    assert ModelSettings.from_table({}) is None
    assert ModelSettings.from_table({"enabled": False, "command": ["model"]}) is None


@pytest.mark.parametrize(
    "table",
    [
        {"name": "tiny"},
        {"url": "http://localhost/v1"},
        {"url": "file:///model", "name": "tiny"},
        {"url": f"http://me:{TOKEN}@localhost", "name": "tiny"},
        {"url": "http://localhost", "name": "tiny", "command": ["model"]},
        {"url": "http://localhost", "name": "tiny", "key": TOKEN},
        {"url": "http://localhost", "name": "tiny", "key_env": TOKEN},
        {"agent": "gemini"},
        {"agent": "claude", "command": ["model"]},
        {"command": "model --json"},
        {"command": ["model"], "timeout": 0},
        {"command": ["model"], "max_input_tokens": "lots"},
        {"command": ["model"], "enabled": "no"},
    ],
)
def test_malformed_settings_are_refused_without_repeating_a_value(table):
    with pytest.raises(InputError, match=r"\[model\]") as refusal:
        ModelSettings.from_table(table)
    assert TOKEN not in refusal.value.message


def test_a_call_and_its_cost(stub, monkeypatch):
    monkeypatch.setenv("MODEL_KEY", "stub-key")
    usage = {"prompt_tokens": 1200, "completion_tokens": 40}
    result = ask(stub.answering(chat(ANSWER, usage=usage), key_env="MODEL_KEY"))
    [request] = stub.requests
    assert (result.payload, result.warnings, result.complete) == (PAYLOAD, [], True)
    assert result.cost == "Model: 1 call, 1,200 tokens sent (cap 20,000), 40 received."
    assert (request["path"], request["key"], request["model"]) == ("/v1/chat/completions", "Bearer stub-key", "tiny")
    assert "[user]: Never push to main." in stub.material()[0]


def test_a_private_conversation_is_not_summarised_by_the_model(stub):
    summarise([Turn("user", "This is off the record."), *TURNS], 100, stub.answering(chat(ANSWER)))
    assert stub.requests == []


def test_the_cap_ends_a_run(stub):
    result = ask(stub.answering(chat(ANSWER), max_input_tokens=3000), times=9)
    sent = sum(estimate_tokens(message["content"]) for request in stub.requests for message in request["messages"])
    assert 1500 < sent == result.tokens_sent <= 3000
    assert not result.complete
    assert "max_input_tokens" in result.warnings[0]


@given(
    st.lists(st.tuples(st.sampled_from(["user", "assistant"]), st.text("ab .\n好", max_size=9), st.integers(1, 300)))
)
def test_no_chunk_is_over_its_size(said):
    turns = [Turn(role, text * times) for role, text, times in said]
    assert all(estimate_tokens(chunk) <= 200 for chunk in newest_chunks(turns, 200))


def test_a_yes_travels_with_what_it_answers():
    turns = [Turn("assistant", "Some thoughts. " * 40 + "Shall we use UTC?"), Turn("user", "Yes, do that. " * 20)]
    assert "Shall we use UTC?\n\n[user]: Yes" in next(newest_chunks(turns, 200))


@pytest.mark.parametrize(
    "content",
    [
        f"Here you are {{sir}}:\n```json\n{ANSWER}\n```",
        f'<think>{{"facts": []}}</think>{ANSWER}',
        json.dumps({"type": "result", "result": ANSWER}),
    ],
)
def test_json_is_found_in_its_wrapping(stub, content):
    assert ask(stub.answering(chat(content))).payload == PAYLOAD


@pytest.mark.parametrize(
    ("reply", "warning", "calls"),
    [
        (failure(429, "Slow down"), "rate-limited: HTTP 429 (Slow down)", 1),
        (failure(401, "Wrong key stub-key"), "HTTP 401 (Wrong key [REDACTED])", 1),
        (raw(b"<html>", 503), "HTTP 503", 1),
        (raw(b"", 302, Location="/elsewhere"), "redirect", 1),
        (failure(400, "Too long"), "HTTP 400 (Too long)", 3),
        (lambda handler: None, "could not be reached", 1),
        (chat(ANSWER, finish="length"), "ran out of room", 2),
        (chat(ANSWER[:-5]), "did not answer with the JSON", 2),
        (chat('{"a":' * 5000), "did not answer with the JSON", 2),
        (chat(None), "did not answer with the JSON", 2),
        (raw(b'{"choices": [{"mess', **{"Content-Length": 500}), "broken off", 2),
        (raw(b"[]"), "not a chat completion", 2),
        (raw(b" " * 2**23), "too long a reply", 2),
    ],
)
def test_a_fault_is_a_warning_and_ends_the_run(stub, monkeypatch, reply, warning, calls):
    monkeypatch.setenv("MODEL_KEY", "stub-key")
    result = ask(stub.answering(reply, key_env="MODEL_KEY"), times=5)
    [said] = result.warnings
    assert warning in said
    assert (result.payload, result.complete, result.calls, len(stub.requests)) == (
        None,
        False,
        min(calls, 1 if "HTTP" in said else 2),
        calls,
    )


def test_a_reply_that_never_ends_times_out(stub):
    assert "within 0.2 s" in ask(stub.answering(drip, timeout=0.2)).warnings[0]


def test_one_bad_reply_does_not_end_the_run(stub):
    result = ask(stub.answering(chat("Sorry."), chat(ANSWER)), times=2)
    assert (result.payload, len(result.warnings), result.complete) == (PAYLOAD, 1, False)


def test_refused_options_are_mended_one_by_one_and_the_schema_stays(stub):
    refusals = [failure(400, "'temperature' does not support 0"), failure(400, "Use 'max_completion_tokens' instead")]
    result = ask(stub.answering(*refusals, chat(ANSWER)), times=2)
    first, *_, last = stub.requests
    assert (result.payload, result.warnings, len(stub.requests)) == (PAYLOAD, [], 4)
    assert (first["reasoning_effort"], first["response_format"]["json_schema"]["strict"]) == ("none", True)
    assert last.keys() ^ first.keys() == {"temperature", "max_tokens", "max_completion_tokens"}


@pytest.mark.parametrize(
    "reply", [failure(400, "request exceeds the available context size"), chat(ANSWER, usage={"prompt_tokens": 4096})]
)
def test_a_prompt_that_does_not_fit_is_cut_again(stub, reply):
    result = summarise(LONG, 50, stub.answering(reply, chat('{"goals": ["Ship."]}')))
    assert (result.payload["goals"], result.warnings) == (["Ship."], [])
    assert len(stub.material()[1]) < len(stub.material()[0]) * 0.6


def test_nothing_is_sent_without_the_key_or_from_inside_a_model(stub, monkeypatch):
    result = ask(stub.answering(chat(ANSWER), key_env="MODEL_KEY"))
    assert "has no key" in result.warnings[0]
    assert result.calls == result.tokens_sent == 0
    monkeypatch.setenv("FINCHMEM_NESTED", "1")
    assert "inside" in ask(stub.answering(chat(ANSWER))).warnings[0]
    assert stub.requests == []


def test_a_command_gets_the_prompt_and_no_shell(box):
    seen = box.home / "seen.json"
    code = (
        "import json, os, pathlib, sys\n"
        "facts = [sys.stdin.read(), os.environ['FINCHMEM_NESTED'], os.listdir(), sys.argv[3]]\n"
        "pathlib.Path(sys.argv[1]).write_text(json.dumps(facts)); print(sys.argv[2])"
    )
    result = ask(script(code, seen, ANSWER, "$HOME; *"))
    prompt, *rest = json.loads(seen.read_text())
    assert result.payload == PAYLOAD
    assert "[user]: Never push to main." in prompt
    assert rest == ["1", [], "$HOME; *"]
    assert "about" in result.cost


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        (script("raise SystemExit('Not logged in')"), "status 1 (Not logged in)"),
        (script("print('x' * 2**23)"), "far too much"),
        (script("print('Sure!')"), "did not answer with the JSON"),
        (ModelSettings(command=("no-such-model-program",)), "not found"),
    ],
)
def test_a_command_that_fails(settings, warning):
    result = ask(settings)
    assert result.payload is None
    assert warning in result.warnings[0]


def test_a_slow_command_is_killed_with_its_children(monkeypatch):
    child = "import socket, sys, time; s = socket.create_connection(('127.0.0.1', int(sys.argv[1]))); time.sleep(60)"
    parent = "import subprocess, sys; subprocess.run([sys.executable, '-S', '-c', *sys.argv[1:]])"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        wait = command._wait

        def wait_once_the_child_runs(*arguments):
            select.select([listener], [], [], 60)
            return wait(*arguments)

        monkeypatch.setattr(command, "_wait", wait_once_the_child_runs)
        listener.settimeout(20)
        result = ask(script(parent, child, listener.getsockname()[1], timeout=0.1))
        with listener.accept()[0] as connection:
            connection.settimeout(20)
            assert connection.recv(1) == b""  # it closes when the child dies
    assert "within 0.1 s" in result.warnings[0]


def test_a_summary_is_revised_chunk_by_chunk_and_fits_its_budget(stub):
    first = {"goals": ["Ship the export."], "pending": ["Write tests."]}
    last = {"goals": ["Ship the export."], "done": [f"Step {i} is finished and checked." for i in range(12)]}
    result = summarise(LONG, 50, stub.answering(chat(json.dumps(first)), chat(json.dumps(last)), chunk_tokens=2000))
    text = as_text(result.payload)
    assert "Message 0." in stub.material()[0]
    assert "Write tests." in stub.material()[1]
    assert text.startswith("## Goals\n- Ship the export.\n## Done\n- Step 0")
    assert estimate_tokens(text) <= 50
    assert result.complete


def test_a_summary_under_the_cap_covers_the_newest_turns(stub):
    result = summarise(LONG, 50, stub.answering(chat('{"goals": ["Ship."]}'), max_input_tokens=3000, chunk_tokens=400))
    assert "Message 39." in stub.material()[-1]
    assert (result.payload["goals"], result.complete) == (["Ship."], False)
    assert "oldest turns" in result.warnings[0]


@pytest.mark.parametrize("second", [failure(429, ""), chat('{"goals": []}')])
def test_half_a_summary_is_no_summary(stub, second):
    result = summarise(LONG, 50, stub.answering(chat('{"goals": ["Ship."]}'), second, chunk_tokens=2000))
    assert (as_text(result.payload), result.complete, len(result.warnings)) == ("", False, 1)
