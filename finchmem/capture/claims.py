"""The JSON that an agent or a model hands in, checked for shape alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from finchmem.errors import InputError
from finchmem.store.memory import canonical_type
from finchmem.text.plain import one_line, one_or_many, printable

LONGEST_TEXT = 1000
LONGEST_LIST = 12
ACTIONS = ("ADD", "UPDATE", "DELETE")
# Each source, with the role of the turn that has to hold its quote.
ROLES = {
    "user": "user",
    "user-inferred": "user",
    "user-affirmed": "assistant",
    "assistant": "assistant",
    "external": "assistant",
    "derived": "assistant",
}
_LESSON_TEXTS = ("kind", "trigger", "evidence", "origin", "transfer", "counterexample", "last_verified")
_LISTS = ("entities", "tags", "paths", "commands", "keywords")
_SHAPE = 'write {"topics": [...], "facts": [{"text", "quote", "source", "type"}]}'


@dataclass(slots=True)
class Claim:
    """One fact as it was handed in. Nothing in it is believed yet."""

    text: str = ""
    quote: str = ""
    source: str = ""
    type: str = "fact"
    forget: bool = False
    reasoning: str = ""
    numbers: dict[str, float] = field(default_factory=dict)  # importance and confidence
    texts: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    everywhere: bool = False  # it holds in all of the user's projects
    repeats: str = ""  # the name of a known statement
    replaces: str = ""
    also_said: list[str] = field(default_factory=list)  # further quotes
    fault: str = ""  # why it is malformed

    def strings(self) -> Iterator[str]:
        yield from (self.text, self.quote, self.reasoning, *self.texts.values())
        yield from (item for name, items in self.lists.items() if name != "topics" for item in items)


def read_claims(payload: object) -> list[Claim]:
    """One claim for each fact, malformed ones too."""
    if not isinstance(payload, dict) or not isinstance(payload.get("facts"), list):
        raise InputError(f'The facts are not an object with a "facts" list: {_SHAPE}.')
    if not isinstance(payload.get("topics") or [], list):
        raise InputError(f'"topics" is not a list: {_SHAPE}.')
    topics = _names(payload.get("topics"))
    return [_read_claim(fact, topics) for fact in payload["facts"]]


def _read_claim(fact: object, topics: list[str]) -> Claim:
    if not isinstance(fact, dict):
        return Claim(text=_text(fact), fault="not an object with a text and a quote")
    claim = Claim(_text(fact.get("text")), _quote(fact.get("quote")), _text(fact.get("source")).lower())
    claim.reasoning = _text(fact.get("reasoning"))
    claim.everywhere = fact.get("everywhere") is True
    claim.repeats, claim.replaces = _text(fact.get("repeats")), _text(fact.get("replaces"))
    claim.also_said = _names(fact.get("also_said"))
    word = _text(fact.get("type")).lower()
    claim.type = "decision" if word == "claim" and claim.reasoning else canonical_type(word)
    action = _text(fact.get("action")).upper() or "ADD"
    claim.forget = action == "DELETE"
    claim.fault = _fault(claim, action) or _read_numbers(fact, claim)
    texts = {"domain": _text(fact.get("scope") or fact.get("domain"))}
    texts |= {name: _text(fact.get(name)) for name in _LESSON_TEXTS if claim.type == "lesson"}
    lists = {"topics": topics} | {name: _names(fact.get(name)) for name in _LISTS}
    claim.texts = {name: text for name, text in texts.items() if text}
    claim.lists = {name: items for name, items in lists.items() if items}
    return claim


def _fault(claim: Claim, action: str) -> str:
    if not claim.text:
        return "it has no text"
    if not claim.quote:
        return "it has no quote"
    if max(map(len, claim.strings())) > LONGEST_TEXT:
        return f"too long for one fact: keep each field within {LONGEST_TEXT} characters"
    if claim.source not in ROLES:
        return "its source is not user, user-affirmed or assistant"
    return "" if action in ACTIONS else "its action is not ADD, UPDATE or DELETE"


def _read_numbers(fact: dict[object, object], claim: Claim) -> str:
    for name, highest in (("importance", 10), ("confidence", 1)):
        value = fact.get(name)
        if value is None:
            continue
        if isinstance(value, str) and re.fullmatch(r"\d{1,2}(?:\.\d+)?", value, re.ASCII):  # models quote numbers
            value = float(value) if "." in value else int(value)
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= highest:
            return f"its {name} is not a number from 0 to {highest}"
        claim.numbers[name] = value
    return ""


def _quote(value: object) -> str:
    return printable(value).strip() if isinstance(value, str) else ""


def _text(value: object) -> str:
    return one_line(_quote(value))


def _names(value: object) -> list[str]:
    """Strings, or the names of objects such as {"name": "Redis", "type": "tool"}."""
    items = one_or_many(value)
    names = (_text(item.get("name") if isinstance(item, dict) else item) for item in items)
    return list(dict.fromkeys(name for name in names if name))[:LONGEST_LIST]
