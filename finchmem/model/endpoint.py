"""One call to an OpenAI-compatible chat endpoint."""

import http.client
import json
import os
import queue
import re
import threading
import time
import urllib.error
import urllib.request
from typing import Any
from urllib.parse import urlsplit

from finchmem.model.exchange import (
    MAX_REPLY_BYTES,
    BadReplyError,
    Json,
    ModelError,
    NotSentError,
    Prompt,
    Reply,
    TooLongError,
    detail,
    token_count,
)
from finchmem.model.settings import ModelSettings
from finchmem.text.secrets import REDACTED

_ROUTE = "/chat/completions"
_TOO_LONG = r"(?i)context[ _](?:size|length|window)|maximum context|prompt is too long"
_SMALL_CONTEXTS = (2048, 4096, 8192)
_ADVICE = {
    401: "refused the key (check key_env)",
    403: "refused the key (check key_env)",
    404: "was not found (check url and name)",
    429: "is rate-limited",
}


class OptionsRefusedError(ModelError):
    """The server turned down the request's form. It may take one that has `other_options`."""

    def __init__(self, message: str, other_options: Json) -> None:
        super().__init__(message)
        self.other_options = other_options


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """The turns and the key go to the address that the user wrote, and nowhere else."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def ask_endpoint(settings: ModelSettings, prompt: Prompt, options: Json | None = None) -> Reply:
    """Raises ModelError. `options` are those that an earlier refusal left."""
    key = _key(settings)
    # Unless told otherwise, Ollama's thinking models spend the whole reply on thought.
    options = options or {
        "temperature": 0,
        "max_tokens": settings.max_reply_tokens,
        "reasoning_effort": "none",
        "response_format": {},
    }
    schema = {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": prompt.schema}}
    sent = options | {"response_format": schema} if "response_format" in options else options
    messages = [{"role": "system", "content": prompt.instructions}, {"role": "user", "content": prompt.material}]
    body = json.dumps({"model": settings.name, "messages": messages, **sent}).encode()
    headers = {"Content-Type": "application/json", "User-Agent": "finchmem"}
    headers |= {"Authorization": f"Bearer {key}"} if key else {}
    status, data = _within(settings.timeout, urllib.request.Request(_address(settings.url), body, headers))
    text = data.decode("utf-8", "replace")
    text = text.replace(key, REDACTED) if len(key) >= 8 else text  # some servers repeat the key that they refuse
    if status != 200:
        raise _refusal(status, text, options)
    reply = _reply(text)
    # Ollama cuts a prompt to its context without a word. Only its count shows it.
    if any(0 <= size - (reply.tokens_sent or 0) <= 1 and prompt.tokens > size * 1.2 for size in _SMALL_CONTEXTS):
        raise TooLongError("cut the prompt to fit its context (lower chunk_tokens)")
    return reply


def _key(settings: ModelSettings) -> str:
    key = os.environ.get(settings.key_env, "").strip() if settings.key_env else ""
    if settings.key_env and not (key and key.isascii() and key.isprintable()):
        raise NotSentError("has no key (set the variable that key_env names)")
    return key


def _address(url: str) -> str:
    parts = urlsplit(url)
    path = parts.path.rstrip("/").removesuffix(_ROUTE) or "/v1"
    return parts._replace(path=path + _ROUTE).geturl()


def _within(seconds: float, request: urllib.request.Request) -> tuple[int, bytes]:
    """A socket's time-out starts again with every byte, so the call runs in a thread that can be left behind."""
    outcomes: queue.SimpleQueue[tuple[int, bytes] | Exception] = queue.SimpleQueue()

    def call() -> None:
        try:
            outcomes.put(_post(request, seconds))
        except (OSError, http.client.HTTPException, ValueError, ModelError) as error:
            outcomes.put(error)

    threading.Thread(target=call, daemon=True).start()
    try:
        outcome = outcomes.get(timeout=seconds)
    except queue.Empty:
        outcome = TimeoutError()
    if isinstance(outcome, Exception):
        raise _failure(outcome, seconds)
    return outcome


def _post(request: urllib.request.Request, seconds: float) -> tuple[int, bytes]:
    deadline = time.monotonic() + seconds
    host = urlsplit(request.full_url).hostname or ""
    is_local = host in ("localhost", "::1") or host.startswith("127.")
    opener = urllib.request.build_opener(_NoRedirects, urllib.request.ProxyHandler({} if is_local else None))
    try:
        response = opener.open(request, timeout=seconds)
    except urllib.error.HTTPError as refusal:
        response = refusal
    data = bytearray()
    with response:
        while piece := response.read1(65536):
            data += piece
            if len(data) > MAX_REPLY_BYTES:
                raise BadReplyError("sent far too long a reply")
            if time.monotonic() > deadline:
                raise TimeoutError
    return response.status, bytes(data)


def _failure(error: Exception, seconds: float) -> ModelError:
    if isinstance(error, ModelError):
        return error
    cause = error.reason if isinstance(error, urllib.error.URLError) else error
    if isinstance(cause, TimeoutError):
        return ModelError(f"did not answer within {seconds:g} s")
    fault = NotSentError if isinstance(error, urllib.error.URLError) else ModelError
    return fault(f"could not be reached{detail(getattr(cause, 'strerror', None) or type(cause).__name__)}")


def _refusal(status: int, text: str, options: Json) -> ModelError:
    advice = "answered with a redirect, which is not followed" if 300 <= status < 400 else _ADVICE.get(status, "failed")
    message = f"{advice}: HTTP {status}{detail(_error_message(text))}"
    if status in (400, 413, 422, 500) and re.search(_TOO_LONG, text):
        return TooLongError(message)
    if status in (400, 422) and (others := _other_options(options, text)) != options:
        return OptionsRefusedError(message, others)
    return ModelError(message)


def _other_options(options: Json, refusal: str) -> Json:
    """The options less those that a refusal names. Where it names none, only the limit on the reply is left."""
    limits = {key: value for key, value in options.items() if key.startswith("max_")}
    named = {key for key in options.keys() - limits.keys() if key in refusal}
    others = {key: value for key, value in options.items() if key not in named}
    if "max_tokens" in others and "max_completion_tokens" in refusal:
        others["max_completion_tokens"] = others.pop("max_tokens")
    if others == options:  # the newest option is the likeliest to be unknown
        others.pop("reasoning_effort", None)
    return limits if others == options else others


def _error_message(text: str) -> str:
    try:
        error = json.loads(text)["error"]
        return str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""


def _reply(text: str) -> Reply:
    try:
        body = json.loads(text)
        choice = body["choices"][0]
        content = choice["message"]["content"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BadReplyError("sent a reply that is broken off, or is not a chat completion") from None
    sent, received = (token_count(body.get("usage"), key) for key in ("prompt_tokens", "completion_tokens"))
    return Reply(content if isinstance(content, str) else "", choice.get("finish_reason") == "length", sent, received)
