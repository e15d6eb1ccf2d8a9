"""A series of calls under one cap. A fault becomes a warning here, so that the caller can go on with the rules."""

import os
from dataclasses import dataclass, field

from finchmem.model.claude import ask_claude
from finchmem.model.codex import ask_codex
from finchmem.model.command import NESTED, ask_command
from finchmem.model.exchange import (
    BadReplyError,
    Json,
    ModelError,
    NotSentError,
    Prompt,
    Reply,
    TooLongError,
    read_answer,
)
from finchmem.model.settings import ModelSettings
from finchmem.text.words import estimate_tokens

_BAD_REPLIES_IN_A_ROW = 2
SMALLEST_CHUNK = 200
_AGENTS = {"claude": ask_claude, "codex": ask_codex}


@dataclass(slots=True)
class ModelResult:
    """What a model gave, and what it cost. `complete` is false where a fault or the cap left turns unread."""

    cap: int
    payload: Json = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    complete: bool = True
    calls: int = 0
    tokens_sent: int = 0
    tokens_received: int = 0
    estimated: bool = False  # some call came back without the server's own counts

    @property
    def cost(self) -> str:
        """One line for the user."""
        calls = f"{self.calls} call{'' if self.calls == 1 else 's'}"
        sent = f"{'about ' if self.estimated else ''}{self.tokens_sent:,} tokens sent"
        return f"Model: {calls}, {sent} (cap {self.cap:,}), {self.tokens_received:,} received."


class Run:
    """Asks the model until the cap is reached or a fault makes it pointless."""

    def __init__(self, settings: ModelSettings, fallback: str = "The offline rules are used instead.") -> None:
        """`fallback` ends the warning of a fault, and says what happens now."""
        self.settings = settings
        self.result = ModelResult(settings.max_input_tokens)
        self.stopped = False
        self.too_long = False  # the last prompt did not fit the context: cut it again, as `chunk_size` is now less
        self._fallback = fallback
        self._chunk_tokens = settings.chunk_tokens
        self._bad_replies = 0
        self._options: Json | None = None
        self._undercount = 1.0  # how far the server's counts have been above our estimates

    def chunk_size(self, overhead: int) -> int:
        """The tokens of conversation that a call can carry beside `overhead`."""
        return max(SMALLEST_CHUNK, min(self._chunk_tokens, self.settings.max_input_tokens - overhead))

    def ask(self, prompt: Prompt) -> Json | None:
        """The answer, or None with a warning. Its shape is the caller's to check: not every route enforces a schema."""
        self.too_long = False
        try:
            answer = read_answer(self._send(prompt), list(prompt.schema["properties"]))
        except ModelError as error:
            half = min(self._chunk_tokens, estimate_tokens(prompt.material)) // 2
            if isinstance(error, TooLongError) and half >= SMALLEST_CHUNK:
                self.too_long, self._chunk_tokens = True, half
                return None
            self._bad_replies += 1
            self.stopped = not isinstance(error, BadReplyError) or self._bad_replies >= _BAD_REPLIES_IN_A_ROW
            self.result.complete = False
            self.warn(f"The model {error.message}. {self._fallback}")
            return None
        self._bad_replies = 0
        return answer

    def warn(self, message: str) -> None:
        """Say it once."""
        if message not in self.result.warnings:
            self.result.warnings.append(message)

    def _send(self, prompt: Prompt) -> Reply:
        if os.environ.get(NESTED):
            raise NotSentError("is not asked from inside a model's own command")
        if prompt.folder and not self.settings.agent:
            raise NotSentError('cannot look into a folder: that needs agent = "claude" or "codex" under [model]')
        if self.result.tokens_sent + prompt.tokens * self._undercount > self.result.cap:
            raise NotSentError(f"was not sent the rest, as that would pass max_input_tokens ({self.result.cap:,})")
        try:
            reply = self._call(prompt)
        except ModelError as error:
            if not isinstance(error, NotSentError | TooLongError):
                self._count(prompt, Reply(""))  # a call that fails may be charged for too
            raise
        self._count(prompt, reply)
        return reply

    def _call(self, prompt: Prompt) -> Reply:
        settings = self.settings
        if not settings.url:
            return _AGENTS.get(settings.agent, ask_command)(settings, prompt)
        from finchmem.model.endpoint import OptionsRefusedError, ask_endpoint  # HTTP is slow to import

        while True:  # each refusal takes an option away, so this ends
            try:
                return ask_endpoint(settings, prompt, self._options)
            except OptionsRefusedError as refusal:
                self._options = refusal.other_options

    def _count(self, prompt: Prompt, reply: Reply) -> None:
        result = self.result
        result.calls += 1
        result.tokens_sent += reply.tokens_sent or prompt.tokens
        result.tokens_received += reply.tokens_received or estimate_tokens(reply.text)
        result.estimated |= reply.tokens_sent is None
        if not prompt.folder:  # what an agent's tools read says nothing of our estimates
            self._undercount = max(self._undercount, min(reply.tokens_sent or 0, result.cap) / prompt.tokens)
