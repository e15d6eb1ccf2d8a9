"""What goes to a model and what comes back, by any route."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from finchmem.errors import FinchmemError
from finchmem.text.plain import one_or_many
from finchmem.text.secrets import redact
from finchmem.text.words import estimate_tokens

Json = dict[str, Any]

MAX_REPLY_BYTES = 2**22
_OBJECTS_TRIED = 20
_LONGEST_DETAIL = 240


class ModelError(FinchmemError):
    """The model could not be asked, and asking again now would not help. The message continues "The model…"."""

    code = "model"


class NotSentError(ModelError):
    """The prompt never left, or was turned away, so it cost nothing."""


class BadReplyError(ModelError):
    """This reply is of no use, though the next may be."""


class TooLongError(ModelError):
    """The prompt does not fit the model's context. A shorter one may."""


@dataclass(frozen=True, slots=True)
class Prompt:
    instructions: str  # the system text
    material: str
    schema: Json  # of the answer; build it with `strict_object`
    folder: Path | None = None  # the only place where an agent may look, with read-only tools. Else it has no tools

    @property
    def tokens(self) -> int:
        """An estimate: the server's own count comes too late to enforce a cap."""
        return estimate_tokens(self.instructions) + estimate_tokens(self.material)


@dataclass(frozen=True, slots=True)
class Reply:
    """The model's text, with the server's token counts where it gave them."""

    text: str
    cut_off: bool = False
    tokens_sent: int | None = None
    tokens_received: int | None = None


def strict_object(**properties: Json) -> Json:
    """An object's schema as strict servers want it: every key required, and no others. Optional means nullable."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def token_count(usage: object, *keys: str) -> int | None:
    """The sum of a server's counts, where it gave any."""
    counts = [usage.get(key) for key in keys] if isinstance(usage, dict) else []
    return sum(count for count in counts if type(count) is int and count > 0) or None


def json_objects(output: str) -> Iterator[Json]:
    """The objects that a program printed: one, a list of them, or one a line."""
    whole = _parsed(output)
    found = [_parsed(line) for line in output.split("\n")] if whole is None else whole
    return (item for item in one_or_many(found) if isinstance(item, dict))


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def read_answer(reply: Reply, keys: list[str]) -> Json:
    """The first JSON object in the reply that has one of `keys`. Fences and chatter are passed over."""
    if reply.cut_off:
        raise BadReplyError("ran out of room before it finished (raise max_reply_tokens, or lower chunk_tokens)")
    answer = _find_object(reply.text, keys)
    if answer is None:
        raise BadReplyError("did not answer with the JSON that was asked for")
    return answer


def _find_object(text: str, keys: list[str]) -> Json | None:
    if text.lstrip().startswith("<think>"):  # a reasoning model's drafts are not its answer
        text = text.partition("</think>")[2]
    position = 0
    for _ in range(_OBJECTS_TRIED):
        if (start := text.find("{", position)) < 0:
            break
        try:
            found, position = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            position = start + 1
            continue
        if any(key in found for key in keys):
            return dict(found)
        if isinstance(found.get("structured_output"), dict):
            return dict(found["structured_output"])
        wrapped = found.get("result") or found.get("response")  # an agent's command line, asked for JSON output
        if isinstance(wrapped, str):
            return _find_object(wrapped, keys)
    return None


def clean(text: str) -> str:
    """A model's or a server's words on one line, without secrets or anything that a terminal would act on."""
    return redact(" ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split()))


def detail(text: str) -> str:
    """The start of an error's own words, in brackets, or nothing."""
    words = clean(text)[:_LONGEST_DETAIL]
    return f" ({words})" if words else ""
