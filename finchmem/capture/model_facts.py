"""Ask the model for facts. They are claims until their quotes have been checked against the session."""

from collections.abc import Sequence
from typing import Any

from finchmem.capture.chunks import newest_chunks
from finchmem.capture.rules.privacy import is_private
from finchmem.model.exchange import Json, Prompt, clean
from finchmem.model.run import ModelResult, Run
from finchmem.model.settings import ModelSettings
from finchmem.resources import template
from finchmem.text.secrets import REDACTED
from finchmem.text.tokens import estimate_tokens
from finchmem.transcripts.session import Turn

_MOST_TOPICS = 3
_MOST_FACTS = 12  # from one chunk
_MOST_ENTITIES = 8
_LONGEST_TEXT = 1000
_TEXT_KEYS = ("text", "quote", "type", "source", "scope", "reasoning")
_NUMBER_RANGES = {"importance": (1, 10), "confidence": (0, 1)}

_STRING = {"type": "string"}
_ENTITY = {"type": "object", "properties": {"name": _STRING, "type": _STRING}, "required": ["name", "type"]}
_FACT = {
    "type": "object",
    "properties": {
        "quote": _STRING,  # first, so that the memory is written from its quote and not the other way round
        "text": _STRING,
        "type": {"enum": ["claim", "preference", "directive", "commitment", "episode"]},
        "source": {"enum": ["user", "user-inferred", "assistant"]},
        "scope": _STRING,
        "importance": {"type": "integer", "minimum": 1, "maximum": 10},
        "confidence": {"type": "number"},
        "reasoning": _STRING,
        "entities": {"type": "array", "items": _ENTITY, "maxItems": _MOST_ENTITIES},
    },
    "required": ["quote", "text", "type", "source", "scope", "importance", "confidence"],
}
_SCHEMA = {
    "type": "object",
    "properties": {
        "topics": {"type": "array", "items": _STRING, "maxItems": _MOST_TOPICS},
        "facts": {"type": "array", "items": _FACT, "maxItems": _MOST_FACTS},
    },
    "required": ["topics", "facts"],
}


def propose_facts(turns: Sequence[Turn], settings: ModelSettings, *, compaction: bool = False) -> ModelResult:
    """`payload` is `{"topics", "facts"}`, the facts of older turns first. A private session is never sent."""
    run = Run(settings)
    bar = template("prompts/bar-compaction.md" if compaction else "prompts/bar-normal.md")
    instructions = template("prompts/facts.md").replace("{{bar}}", bar.strip())
    size = run.chunk_size(estimate_tokens(instructions + _framed("")) + 2)
    topics: list[str] = []
    facts: list[Json] = []
    for chunk in newest_chunks([] if is_private(turns) else turns, size):
        if answer := run.ask(Prompt(instructions, _framed(chunk), _SCHEMA)):
            topics += filter(None, map(_text, _list(answer.get("topics"))))
            facts[:0] = _facts(answer, run)
        if run.stopped:
            break
    latest = {fact["text"].casefold(): fact for fact in facts}
    run.result.payload = {"topics": list(dict.fromkeys(topics))[:_MOST_TOPICS], "facts": list(latest.values())}
    return run.result


def _framed(chunk: str) -> str:
    return f"<conversation>\n{chunk}\n</conversation>"


def _facts(answer: Json, run: Run) -> list[Json]:
    found = [_fact(item) if isinstance(item, dict) else {} for item in _list(answer.get("facts"))[:_MOST_FACTS]]
    whole = [fact for fact in found if "text" in fact and "quote" in fact]
    if len(whole) < len(found) or not isinstance(answer.get("facts"), list):
        run.warn("The model gave facts that lack a text or a quote. They were left out.")
    return [fact for fact in whole if REDACTED not in fact["text"]]


def _fact(item: Json) -> Json:
    """The known keys whose values have the right form. A model can only add: its own `action` is not read."""
    fact: Json = {key: text for key in _TEXT_KEYS if (text := _text(item.get(key)))}
    for key, (low, high) in _NUMBER_RANGES.items():
        if type(item.get(key)) in (int, float) and low <= item[key] <= high:
            fact[key] = item[key]
    named = [entity for entity in _list(item.get("entities")) if isinstance(entity, dict) and _text(entity.get("name"))]
    if named:
        fact["entities"] = [
            {key: _text(entity.get(key)) for key in ("name", "type")} for entity in named[:_MOST_ENTITIES]
        ]
    return fact | {"action": "ADD"}


def _text(value: object) -> str:
    return clean(value) if isinstance(value, str) and len(value) <= _LONGEST_TEXT else ""


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
