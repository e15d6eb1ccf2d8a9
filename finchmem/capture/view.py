"""The cut view of a session that a model reads: what was typed, and how each reply ended."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from finchmem.capture.rules.privacy import without_private, without_withheld
from finchmem.text import markdown
from finchmem.text.plain import fingerprint
from finchmem.text.secrets import redact
from finchmem.text.words import estimate_tokens
from finchmem.transcripts.session import Turn

GAP = "[...]"
_TYPED_HEAD, _TYPED_TAIL = 800, 400  # an order stands before or after its paste
_REPLY_TAIL = 1000  # a reply ends with its findings and its question
_CONTEXT_TAIL = 400
_LONGEST_CODE = 3  # lines; a longer block in a reply would crowd out its prose
_LABEL_TOKENS = 5


class Message(NamedTuple):
    role: str
    text: str  # cut, redacted, and without private spans
    key: str  # the same in a resumed or forked session


def view_of(turns: Sequence[Turn]) -> list[Message]:
    messages: list[Message] = []
    for turn, text in _cut(without_withheld(turns)):
        if text:
            place = turn.id or (messages[-1].key if messages else "")
            messages.append(Message(turn.role, text, fingerprint(place, turn.role, text)))
    return messages


def newest_unread(view: Sequence[Message], read: Container[str], tokens: int) -> list[int]:
    """The places of the latest unread messages that fit in `tokens`, in spoken order. At least one, if any is left."""
    places: list[int] = []
    for place in reversed(range(len(view))):
        if view[place].key not in read:
            tokens -= estimate_tokens(view[place].text) + _LABEL_TOKENS
            if places and tokens < 0:
                break
            places.append(place)
    return places[::-1]


def render(view: Sequence[Message], places: Sequence[int]) -> str:
    """Those messages. A turn whose lead-up is left out gets the end of it, as "yes, do that" needs its "that"."""
    lines: list[str] = []
    chosen = set(places)
    for place in places:
        if place and place - 1 not in chosen:
            previous = view[place - 1]
            is_reply = previous.role == "assistant"
            lines.append(f"[assistant]: {_tail(previous.text, _CONTEXT_TAIL)}" if is_reply else GAP)
        lines.append(f"[{view[place].role}]: {view[place].text}")
    return "\n\n".join(lines)


def _cut(turns: Sequence[Turn]) -> Iterator[tuple[Turn, str]]:
    """Each typed turn, and each reply as its last turn, with the text that is shown of it."""
    for role, group in groupby(turns, key=lambda turn: turn.role):
        run = list(group)
        if role == "user":
            yield from ((turn, _both_ends(redact(without_private(turn.text).strip()))) for turn in run)
        elif role == "assistant":
            yield run[-1], _tail(redact(_closing_prose(run)), _REPLY_TAIL)


def _closing_prose(reply: list[Turn]) -> str:
    prose = ""
    for turn in reversed(reply):
        prose = f"{_without_long_code(without_private(turn.text))}\n{prose}".strip()
        if len(prose) > _REPLY_TAIL:
            break
    return prose


def _without_long_code(text: str) -> str:
    kept: list[str] = []
    for is_code, group in groupby(markdown.read(text, cut_off=True), key=lambda line: line.kind in ("code", "fence")):
        lines = [line.raw.rstrip() for line in group]
        kept += [GAP] if is_code and len(lines) > _LONGEST_CODE + 2 else filter(None, lines)
    return "\n".join(kept)


def _both_ends(text: str) -> str:
    if len(text) <= _TYPED_HEAD + _TYPED_TAIL:
        return text
    return f"{text[:_TYPED_HEAD]} {_tail(text, _TYPED_TAIL)}"


def _tail(text: str, characters: int) -> str:
    return text if len(text) <= characters else f"{GAP} {text[-characters:]}"
