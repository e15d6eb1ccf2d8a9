"""What the speaker marked as not for keeping."""

import re
from collections.abc import Sequence
from itertools import pairwise

from finchmem.capture.rules.pastes import any_typed
from finchmem.capture.rules.patterns import fold, phrase
from finchmem.capture.rules.vocabulary import grammar
from finchmem.text.secrets import REDACTED
from finchmem.transcripts.session import Turn

# A tag in backticks is being talked about, not used.
_TAG = re.compile(r"(?<!`)<(/?)private {0,8}>|<(/?)private {0,8}>(?!`)", re.IGNORECASE)
_OFF_THE_RECORD = re.compile(
    r"""(?<!["`“'])\boff[ -]the[ -]record\b"""
    r"|\b(?:do not|don['’]?t|never) (?:remember|record|save|store|memori[sz]e) "
    r"(?:any of this(?=\s*(?:[.,!]|$))|(?:anything (?:from|in|about) |any of )?this (?:session|conversation|chat)\b"
    r"(?! (?:id|key|token|cookie|state|data|object)))"
    r"|\b(?:this (?:session|conversation|chat) is|keep this (?:session|conversation|chat)) (?:private|confidential)\b"
    r"|(?:这次|本次|这段|这个)(?:对话|会话|聊天)(?:请|都)?(?:不要|别|不用)(?:记|保存)"
    r"|(?:不要|别)(?:记录|记住|保存)(?:这次|本次|这段)(?:对话|会话|聊天)",
    re.IGNORECASE,
)
_OFF_THE_RECORD_HINTS = ("record", "this", "对话", "会话", "聊天")


def is_private(turns: Sequence[Turn]) -> bool:
    """Whether the human marked the whole session: "off the record", or a `<private>` that is unclosed or opens it.

    A mark in pasted code or output does not count. One in pasted prose does, since it may be the speaker's.
    """
    typed = [turn.text for turn in turns if turn.role == "user"]
    if typed and typed[0].lstrip()[:9].lower() == "<private>":
        return True
    return any(any_typed(text, sorted([*_off_the_record(text), *_scan(text)[1]])) for text in typed)


def without_private(text: str) -> str:
    """`text` less its `<private>` spans. One inside a sentence leaves [REDACTED]: the rest may mislead without it."""
    parts = _scan(text)[0]
    pieces = parts[:1]
    for before, after in pairwise(parts):
        pieces += ["\n" if _is_aside(before, after) else REDACTED, after]
    return "".join(pieces)


def _is_aside(before: str, after: str) -> bool:
    """Whether the words around a span are whole without it."""
    if before.rstrip(" ")[-1:] in "\n.!?,;。！？，；":
        return True
    return after.lstrip(" ")[:1] in "\n.!" and not phrase(grammar.UNFINISHED).search(fold(before[-40:]))


def _off_the_record(text: str) -> list[int]:
    lower = text.lower()
    if not any(hint in lower for hint in _OFF_THE_RECORD_HINTS):
        return []
    return [found.start() for found in _OFF_THE_RECORD.finditer(text)]


def _scan(text: str) -> tuple[list[str], list[int]]:
    """The public stretches, and the offset of each tag that is left open. Spans may nest."""
    parts: list[str] = []
    opened: list[int] = []
    start = 0
    for tag in _TAG.finditer(text) if "<" in text else ():
        if not opened:
            parts.append(text[start : tag.start()])
        if tag[1] or tag[2]:
            del opened[-1:]
        else:
            opened.append(tag.start())
        start = tag.end()
    if not opened:
        parts.append(text[start:])
    return parts, opened
