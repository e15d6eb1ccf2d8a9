"""Sentences of English and CJK text, word for word."""

import re
from collections.abc import Iterator

from finchmem.text.links import CODE_SPAN
from finchmem.text.markdown import marks_end
from finchmem.text.plain import lazy_pattern

_LINE = lazy_pattern(r"[^\n\r\x0b\x0c\x85\u2028\u2029]+")
# Chat has more ways to open a list item than Markdown does.
_CHAT_MARKER = lazy_pattern(r"\(\d{1,3}[.)]\s+|\d{1,2}、\s*|[•‣◦]\s*")
# Inline code comes first, so that a full stop inside it is passed over.
_CODE_OR_END = lazy_pattern(rf"(?P<code>{CODE_SPAN})|(?P<wide>[。！？；]+[”’」』）)\"*]*)|[.!?…]+[\"'”’)\]*_]*")
_LAST_WORD = lazy_pattern(r"[A-Za-z][A-Za-z.]*$")
_NEXT_CHARACTER = lazy_pattern(r"\s*(.?)")
_CJK_START = "\u3040"

_NEVER_LAST = frozenset({"e.g", "eg", "i.e", "ie", "vs", "cf", "viz", "mr", "mrs", "dr", "prof", "approx", "incl"})
# These end a sentence only where a capital follows.
_SOMETIMES_LAST = frozenset(
    {"etc", "inc", "ltd", "co", "corp", "al", "a.m", "p.m", "u.s", "u.k", "esp", "resp", "a.k.a", "w.r.t", "dept"}
)
_BEFORE_A_NUMBER = frozenset(
    {"no", "fig", "p", "pp", "vol", "ver", "jan", "feb", "apr", "aug", "sep", "sept", "oct", "nov", "dec"}
)


def split_sentences(text: str) -> list[str]:
    """The sentences in order, each a piece of `text`, without list markers or the space around them."""
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. A line break always ends one."""
    spans = []
    for line in _LINE.finditer(text):
        start = line.start() + marks_end(line[0])
        if marker := _CHAT_MARKER.match(text, start, line.end()):
            start = marker.end()
        for end in (*_ends(text, start, line.end()), line.end()):
            piece = text[start:end]
            if piece.strip():
                spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
            start = end
    return spans


def _ends(text: str, start: int, stop: int) -> Iterator[int]:
    for mark in _CODE_OR_END.finditer(text, start, stop):
        if mark["wide"] or (not mark["code"] and _ends_sentence(text, mark, start, stop)):
            yield mark.end()


def _ends_sentence(text: str, mark: re.Match[str], start: int, stop: int) -> bool:
    gap = _NEXT_CHARACTER.match(text, mark.end(), stop)
    following = gap[1] if gap else ""
    before = text[max(start, mark.start() - 12) : mark.start()]
    if gap and gap[0] == following:  # no space: a version or a path, unless it is CJK typed with ASCII marks
        return following >= _CJK_START and (before[-1:] >= _CJK_START or mark[0][0] in "!?")
    if not before or before[-1].isspace():  # `git add . && make`, `a ? b : c`
        return following.isupper() or (mark[0][0] in "?!" and following.isalpha() and text[stop - 1] != ";")
    if mark[0].startswith(("..", "…")) or mark[0][-1] in "\"'”’)]":
        return not following.islower()
    word = _LAST_WORD.search(before) if mark[0] == "." else None
    return not (word and _is_abbreviation(word[0].lower(), following))


def _is_abbreviation(word: str, following: str) -> bool:
    if word in _SOMETIMES_LAST:
        return not following.isupper()
    return word in _NEVER_LAST or (word in _BEFORE_A_NUMBER and following.isdigit())
