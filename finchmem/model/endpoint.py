"""One call to an OpenAI-compatible chat endpoint."""

import http.client
import json
import os
import queue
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
    detail,
)
from finchmem.model.settings import ModelSettings
from finchmem.text.secrets import REDACTED

_ROUTE = "/chat/completions"
_ADVICE = {
    401: "refused the key (check key_env)",
    403: "refused the key (check key_env)",
    404: "was not found (check url and name)",
    429: "is rate-limited",
}


class OptionsRefusedError(ModelError):
    """The server turned down the request's form. It may take one that has only `plain_options`."""

    def __init__(self, message: str, plain_options: Json) -> None:
        super().__init__(message)
        self.plain_options = plain_options


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """The turns and the key go to the address that the user wrote, and nowhere else."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def ask_endpoint(settings: ModelSettings, prompt: Prompt, options: Json | None = None) -> Reply:
    """Raises ModelError. `options` replaces the usual temperature, reply limit and schema."""
    key = _key(settings)
    schema = {"type": "json_schema", "json_schema": {"name": "answer", "schema": prompt.schema}}
    usual = {"temperature": 0, "max_tokens": settings.max_reply_tokens, "response_format": schema}
    messages = [{"role": "system", "content": prompt.instructions}, {"role": "user", "content": prompt.material}]
    body = json.dumps({"model": settings.name, "messages": messages, **(options or usual)}).encode()
    headers = {"Content-Type": "application/json", "User-Agent": "finchmem"}
    headers |= {"Authorization": f"Bearer {key}"} if key else {}
    status, data = _within(settings.timeout, urllib.request.Request(_address(settings.url), body, headers))
    text = data.decode("utf-8", "replace")
    text = text.replace(key, REDACTED) if len(key) >= 8 else text  # some servers repeat the key that they refuse
    if status != 200:
        raise _refusal(status, text, settings)
    return _reply(text)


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


def _refusal(status: int, text: str, settings: ModelSettings) -> ModelError:
    advice = "answered with a redirect, which is not followed" if 300 <= status < 400 else _ADVICE.get(status, "failed")
    message = f"{advice}: HTTP {status}{detail(_error_message(text))}"
    if status not in (400, 422):
        return ModelError(message)
    limit = "max_completion_tokens" if "max_completion_tokens" in text else "max_tokens"
    return OptionsRefusedError(message, {limit: settings.max_reply_tokens})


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
    usage = body["usage"] if isinstance(body.get("usage"), dict) else {}
    counts = [usage.get(key) for key in ("prompt_tokens", "completion_tokens")]
    sent, received = (count if type(count) is int and count > 0 else None for count in counts)
    return Reply(content if isinstance(content, str) else "", choice.get("finish_reason") == "length", sent, received)
