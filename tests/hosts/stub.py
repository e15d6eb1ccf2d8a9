"""A model server on loopback that speaks each maker's protocol, gives scripted replies and keeps what it was sent."""

import json
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

PLAIN_REPLY = "Noted, thank you."


class Call(NamedTuple):
    """A reply that uses a tool. Codex's `exec` takes a script in place of arguments."""

    tool: str
    arguments: dict | str


class Stub(ThreadingHTTPServer):
    """`replies` answer the agent's own turns, in order. `extraction` answers finchmem's nested call."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = deque()
        self.extraction = self._last = None
        self.turns, self.nested, self.count = [], [], 0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reply_to(self, request):
        self.count += 1
        text = text_of(request)
        if "<conversation>" in text and "<known>" in text:
            self.nested.append(request)
            wants_tool = "StructuredOutput" in text_of(request.get("tools", []))
            return Call("StructuredOutput", self.extraction) if wants_tool else json.dumps(self.extraction)
        # Clients also ask for titles and summaries. Only a turn of the agent offers a shell.
        if not any(f'"name": "{shell}"' in json.dumps(request) for shell in _SHELLS) or "task title" in text:
            return PLAIN_REPLY
        # Codex starts a turn without waiting for its MCP servers, so a call that came too early is made again.
        outputs = [item for item in request.get("input", []) if item.get("type") == "custom_tool_call_output"]
        if "is not a function" in text_of(outputs[-1:]):
            time.sleep(1)
            return self._last
        self.turns.append(request)
        self._last = self.replies.popleft() if self.replies else PLAIN_REPLY
        return self._last


def text_of(value):
    """Every string in a request, a line each."""
    if isinstance(value, dict | list):
        return "\n".join(filter(None, map(text_of, value.values() if isinstance(value, dict) else value)))
    return value if isinstance(value, str) else ""


_SHELLS = ("Bash", "bash", "exec", "run_shell_command")


def _anthropic(reply, key):
    if isinstance(reply, Call):
        opening = {"type": "tool_use", "id": f"toolu_{key}", "name": reply.tool, "input": {}}
        piece, reason = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}, "tool_use"
    else:
        opening, piece, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}, "end_turn"
    usage = {"input_tokens": 100, "output_tokens": 10}
    message = {"id": f"msg_{key}", "type": "message", "role": "assistant", "model": "stub", "content": []}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": opening}
    yield {"type": "content_block_delta", "index": 0, "delta": piece}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def _responses(reply, key):
    if isinstance(reply, Call):
        item = {"type": "custom_tool_call", "call_id": f"call_{key}", "name": reply.tool, "input": reply.arguments}
    else:
        content = [{"type": "output_text", "text": reply}]
        item = {"type": "message", "id": f"msg_{key}", "role": "assistant", "content": content}
    response = {"id": f"resp_{key}", "usage": {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}}
    yield {"type": "response.created", "response": response}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": response}


def _chat(reply, key):
    if isinstance(reply, Call):
        function = {"name": reply.tool, "arguments": json.dumps(reply.arguments)}
        delta = {"tool_calls": [{"index": 0, "id": f"call_{key}", "type": "function", "function": function}]}
    else:
        delta = {"content": reply}
    reason = "tool_calls" if isinstance(reply, Call) else "stop"
    yield {"id": key, "choices": [{"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": reason}]}


def _gemini(reply, key):
    is_call = isinstance(reply, Call)
    part = {"functionCall": {"name": reply.tool, "args": reply.arguments}} if is_call else {"text": reply}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    yield {"candidates": [candidate], "usageMetadata": {"promptTokenCount": 100, "totalTokenCount": 110}}


_STREAMS = {"messages": _anthropic, "responses": _responses, "completions": _chat, "streamGenerateContent": _gemini}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        method = self.path.split("?")[0].replace(":", "/").split("/")[-1]
        if method in _STREAMS:
            events = _STREAMS[method](self.server.reply_to(request), str(self.server.count))
            self._send("text/event-stream", "".join(map(_framed, events)))
        elif method == "generateContent":
            self._send("application/json", json.dumps(next(_gemini(self.server.reply_to(request), ""))))
        else:
            self.send_error(404)

    def _send(self, kind, body):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        """A test reads the requests, not a log."""


def _framed(event):
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"
