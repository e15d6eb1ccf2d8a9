"""A series of calls under one cap. A fault becomes a warning here, so that the caller can go on with the rules."""

import os
from dataclasses import dataclass, field

from finchmem.model.command import NESTED, ask_command
from finchmem.model.endpoint import OptionsRefusedError, ask_endpoint
from finchmem.model.exchange import BadReplyError, Json, ModelError, NotSentError, Prompt, Reply, read_answer
from finchmem.model.settings import ModelSettings
from finchmem.text.tokens import estimate_tokens

_BAD_REPLIES_IN_A_ROW = 2
SMALLEST_CHUNK = 200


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

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self.result = ModelResult(settings.max_input_tokens)
        self.stopped = False
        self._bad_replies = 0
        self._options: Json | None = None
        self._undercount = 1.0  # how far the server's counts have been above our estimates

    def chunk_size(self, overhead: int) -> int:
        """The tokens of conversation that a call can carry beside `overhead`."""
        return max(SMALLEST_CHUNK, min(self.settings.chunk_tokens, self.settings.max_input_tokens - overhead))

    def ask(self, prompt: Prompt) -> Json | None:
        """The answer, or None with a warning."""
        try:
            answer = read_answer(self._send(prompt), list(prompt.schema["properties"]))
        except ModelError as error:
            self._bad_replies += 1
            self.stopped = not isinstance(error, BadReplyError) or self._bad_replies >= _BAD_REPLIES_IN_A_ROW
            self.result.complete = False
            self.warn(f"The model {error.message}. The offline rules are used instead.")
            return None
        self._bad_replies = 0
        return answer

    def warn(self, message: str) -> None:
        """Say it once."""
        if message not in self.result.warnings:
            self.result.warnings.append(message)

    def _send(self, prompt: Prompt) -> Reply:
        try:
            return self._counted(prompt)
        except OptionsRefusedError as refusal:
            if self._options:
                raise
            self._options = refusal.plain_options
            return self._counted(prompt)

    def _counted(self, prompt: Prompt) -> Reply:
        settings, cap = self.settings, self.result.cap
        if os.environ.get(NESTED):
            raise NotSentError("is not asked from inside a model's own command")
        if self.result.tokens_sent + prompt.tokens * self._undercount > cap:
            raise NotSentError(f"was not sent the oldest turns, as that would pass max_input_tokens ({cap:,})")
        try:
            reply = ask_command(settings, prompt) if settings.command else ask_endpoint(settings, prompt, self._options)
        except ModelError as error:
            if not isinstance(error, NotSentError):
                self._count(prompt, Reply(""))  # a call that fails may be charged for too
            raise
        self._count(prompt, reply)
        return reply

    def _count(self, prompt: Prompt, reply: Reply) -> None:
        result = self.result
        result.calls += 1
        result.tokens_sent += reply.tokens_sent or prompt.tokens
        result.tokens_received += reply.tokens_received or estimate_tokens(reply.text)
        result.estimated |= reply.tokens_sent is None
        self._undercount = max(self._undercount, min(reply.tokens_sent or 0, result.cap) / prompt.tokens)
