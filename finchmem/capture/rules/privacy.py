"""What the speaker marked as not for keeping."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from finchmem.capture.rules.pastes import any_typed
from finchmem.capture.rules.requests import DO_NOT_SAVE, in_scripts_of
from finchmem.text.phrases import Rule, compiled
from finchmem.text.secrets import REDACTED
from finchmem.text.sentences import split_sentences
from finchmem.text.words import CJK, STOPWORDS, words
from finchmem.transcripts.session import Turn

# A tag in backticks is being talked about, not used.
_TAG = re.compile(r"(?<!`)<(/?)private {0,8}>|<(/?)private {0,8}>(?!`)", re.IGNORECASE)
_OFF_THE_RECORD = Rule(
    "off the record",
    r"""(?<!["`“'])\boff[ -]the[ -]record\b"""
    r"|\b(?:do not|don['’]?t|never) (?:remember|record|save|store|memori[sz]e) "
    r"(?:any of this(?=\s*(?:[.,!]|$))|(?:anything (?:from|in|about) |any of )?this (?:session|conversation|chat)\b"
    r"(?! (?:id|key|token|cookie|state|data|object)))"
    r"|\b(?:this (?:session|conversation|chat) is|keep this (?:session|conversation|chat)) (?:private|confidential)\b"
    r"|(?:[这本][次段个])(?:[对会]话|聊天)(?:请|都)?(?:不要|别|不用)(?:记|保存)"
    r"|(?:不要|别)(?:记[录住]|保存)(?:[这本][次段])(?:[对会]话|聊天)",
    "This is off the record.",
    "Don't store this session token in a cookie.",
)
_OFF_THE_RECORD_HINTS = ("record", "this", "话", "話", "聊天")
_UNFINISHED = Rule(
    "a sentence that needs more words",
    r"(?:to|in|on|at|of|for|from|with|by|is|are|the|an?|and|or|than|use|not|never|always|my|our) *$",
    "Never deploy to ",
)
_BARE_REQUEST = 3  # words besides the request; a turn with no more holds nothing of its own to withhold
_ECHO = 4  # words in a row that give a longer span away
# A tag or a mark of redaction is one piece, so that no echo runs across it.
_PIECE = rf"(?i)</?private {{0,8}}>|{re.escape(REDACTED)}|[{CJK}]|[^\W_{CJK}]+"


class Echoes:
    """The words of a session's `<private>` spans, where they come again. Case, spacing and marks do not count."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        spans = (span for turn in turns if turn.role == "user" for span in _closed_spans(turn.text))
        self._runs = {run for span in spans for run in _runs_of(span) if not set(run) <= STOPWORDS}
        self._openings = {run[0] for run in self._runs}

    def redact(self, text: str) -> str:
        pieces = list(compiled(_PIECE).finditer(text)) if self._runs else []
        said = [piece[0].casefold() for piece in pieces]
        kept: list[str] = []
        start, reach = 0, -1  # where the text goes on after the last echo, as an offset and as a piece
        for at in (at for at, word in enumerate(said) if word in self._openings):
            ends = range(at + 1, min(at + _ECHO, len(said)) + 1)
            if end := max((end for end in ends if tuple(said[at:end]) in self._runs), default=0):
                kept += [text[start : pieces[at].start()], REDACTED] if at >= reach else []
                reach = max(reach, end)
                start = pieces[reach - 1].end()
        return "".join(kept) + text[start:]


def is_private(turns: Sequence[Turn]) -> bool:
    """Whether the human marked the whole session: "off the record", or a `<private>` that is unclosed or opens it.

    A mark in pasted code or output does not count. One in pasted prose does, since it may be the speaker's.
    """
    typed = [turn.text for turn in turns if turn.role == "user"]
    if typed and typed[0].lstrip()[:9].lower() == "<private>":
        return True
    return any(any_typed(text, sorted([*_off_the_record(text), *_scan(text)[1]])) for text in typed)


def without_withheld(turns: Sequence[Turn]) -> list[Turn]:
    """The turns, with no text in those that "don't save this" covers: its own, and the reply to it.

    Where its turn says nothing else, it is about the exchange before. Echoes of a private span become [REDACTED].
    """
    withheld: set[int] = set()
    typed = [at for at, turn in enumerate(turns) if turn.role == "user"]
    for before, at, end in zip([*typed[:1], *typed], typed, [*typed[1:], len(turns)], strict=False):
        text = turns[at].text
        found = sorted(match.span() for rule in in_scripts_of(text, DO_NOT_SAVE) for match in rule.finditer(text))
        if any_typed(text, [start for start, _ in found]):
            is_bare = len(words(f"{text[: found[0][0]]} {text[found[0][1] :]}")) <= _BARE_REQUEST
            withheld.update(range(before if is_bare else at, end))
    echoes = Echoes(turns)
    texts = ("" if at in withheld else echoes.redact(turn.text) for at, turn in enumerate(turns))
    return [turn if text == turn.text else replace(turn, text=text) for turn, text in zip(turns, texts, strict=True)]


def without_private(text: str) -> str:
    """`text` less its `<private>` spans. One inside a sentence leaves [REDACTED]: the rest may mislead without it."""
    parts = _scan(text)[0]
    pieces = parts[:1]
    for before, after in pairwise(parts):
        pieces += ["\n" if _is_aside(before, after) else REDACTED, after]
    return "".join(pieces)


def _closed_spans(text: str) -> Iterator[str]:
    """The stretches between tags that a closing one ends. A lone tag is often a line of a macOS log."""
    depth = start = 0
    waiting: list[str] = []
    for tag in _TAG.finditer(text) if "<" in text else ():
        waiting += [text[start : tag.start()]] if depth else []
        is_closing = bool(tag[1] or tag[2])
        depth, start = max(0, depth - 1) if is_closing else depth + 1, tag.end()
        if is_closing:
            yield from waiting
            waiting = []


def _runs_of(span: str) -> Iterator[tuple[str, ...]]:
    """A short span whole. Of a longer one, every few words in a row, and each short sentence of several words."""
    for part in span.split(REDACTED):
        whole, *sentences = (
            tuple(word.casefold() for word in compiled(_PIECE).findall(text)) for text in (part, *split_sentences(part))
        )
        yield from (whole[at : at + _ECHO] for at in range(max(1, len(whole) - _ECHO + 1)))
        yield from (sentence for sentence in sentences if 1 < len(sentence) < _ECHO)


def _is_aside(before: str, after: str) -> bool:
    """Whether the words around a span are whole without it."""
    if before.rstrip(" ")[-1:] in "\n.!?,;。！？，；":
        return True
    return after.lstrip(" ")[:1] in "\n.!" and not _UNFINISHED.found_in(before[-40:])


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
