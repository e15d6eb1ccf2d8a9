"""What a model is asked about a session, and what is taken from its reply. Its facts are claims until proved."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from finchmem.model.exchange import Json, Prompt, clean, strict_object
from finchmem.resources import template
from finchmem.store.memory import TYPES
from finchmem.text.plain import shorten
from finchmem.text.secrets import has_secret, redact
from finchmem.text.words import estimate_tokens

HANDOVER_PARTS = ("goal", "found", "unfinished")
_MOST_FACTS = 20  # from one call
_LONGEST_KNOWN = 240
_LONGEST_HANDOVER = 400

_TEXT: Json = {"type": "string"}
_TEXTS: Json = {"type": "array", "items": _TEXT}
_NAME: Json = {"type": ["string", "null"]}
_FACT = strict_object(
    quote=_TEXT,  # first, so that the memory is written from its quote and not the other way round
    source=_TEXT | {"enum": ["user", "user-affirmed", "assistant"]},
    text=_TEXT,
    type=_TEXT | {"enum": list(TYPES)},
    importance={"type": "integer"},
    everywhere={"type": "boolean"},
    repeats=_NAME,
    replaces=_NAME,
    also_said=_TEXTS,
    paths=_TEXTS,
    commands=_TEXTS,
    keywords=_TEXTS,
)
SCHEMA = strict_object(
    facts={"type": "array", "items": _FACT}, handover=strict_object(**dict.fromkeys(HANDOVER_PARTS, _TEXT))
)


class Known(NamedTuple):
    """A statement that the model may name in `repeats` or `replaces`."""

    name: str
    text: str


def facts_prompt(conversation: str, known: Iterable[Known] = (), room: int = 0, *, compaction: bool = False) -> Prompt:
    """Of `known`, as many as fit in `room` tokens are sent, from the first."""
    instructions = template("prompts/facts.md")
    if compaction:
        instructions += "\n" + template("prompts/facts-compaction.md")
    lines: list[str] = []
    for entry in known:
        line = f"{entry.name}: {shorten(redact(entry.text), _LONGEST_KNOWN)}"
        if (room := room - estimate_tokens(line) - 1) < 0:
            break
        lines.append(line)
    material = _framed("known", "\n".join(lines) or "(nothing)") + "\n" + _framed("conversation", conversation)
    return Prompt(instructions, material, SCHEMA)


def facts_in(answer: Json) -> list[Json]:
    """The reply's facts. A model can only add, so its `action` is not read."""
    facts = answer["facts"][:_MOST_FACTS] if isinstance(answer.get("facts"), list) else []
    kept = ({key: value for key, value in fact.items() if key != "action"} for fact in facts if isinstance(fact, dict))
    # The reply is kept on disk, and the model was sent no secret that it could rightly repeat.
    return [fact for fact in kept if not has_secret(" ".join(map(str, fact.values())))]


def handover_in(answer: Json) -> dict[str, str]:
    """The parts of HANDOVER_PARTS that the reply filled in. They are a model's words, and nothing proves them."""
    given = answer["handover"] if isinstance(answer.get("handover"), dict) else {}
    parts = {part: clean(given[part]) for part in HANDOVER_PARTS if isinstance(given.get(part), str)}
    return {part: shorten(text, _LONGEST_HANDOVER) for part, text in parts.items() if text}


def _framed(tag: str, text: str) -> str:
    """Text that holds one of our tags cannot close its frame."""
    inert = re.sub(r"(?i)<(/?(?:known|conversation))>", r"(\1)", text)
    return f"<{tag}>\n{inert}\n</{tag}>"
