"""Cutting tagged elements out of text that is not XML, in one pass."""

import re
from bisect import bisect_right
from functools import cache

_Span = tuple[int, int]

_INDENT = 40  # how far back the start of a tag's line is looked for


@cache
def tag_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    """Matches an opening or closing tag: group 1 is the slash, group 2 the name."""
    return re.compile(f"<(/?)({'|'.join(names)})(?:\\s[^<>]{{0,2000}})?>")


def starts_line(text: str, at: int) -> bool:
    """Whether only blanks stand between `at` and the start of its line, or another tag."""
    return text[max(0, at - _INDENT) : at].rstrip(" \t")[-1:] in ("", "\n", ">")


def cut_elements(text: str, names: tuple[str, ...]) -> str:
    """The text without these elements. A tag that a sentence merely mentions stays."""
    pattern = tag_pattern(names)
    if not pattern.search(text):
        return text
    kept, position = [], 0
    for start, end in _spans(text, pattern):
        kept.append(text[position:start])
        position = end
    return "".join(kept) + text[position:]


def _spans(text: str, pattern: re.Pattern[str]) -> list[_Span]:
    spans: list[_Span] = []
    opened: dict[str, list[int]] = {}
    ends: dict[str, list[int]] = {}
    for tag in pattern.finditer(text):
        name, start, end = tag[2], tag.start(), tag.end()
        if tag[0].endswith("/>"):
            spans.append((start, end))
        elif not tag[1]:
            if text[start - 1 : start] != "`":
                opened.setdefault(name, []).append(start)
        elif opened.get(name) or (name in ends and starts_line(text, start)):
            # A closing tag too many means that the element quoted one, and ends only here.
            spans.append((opened[name].pop() if opened[name] else ends[name][-1], end))
            ends.setdefault(name, []).append(end)
    closed = _merged(spans)
    for name, starts in opened.items():
        for start in starts:
            if starts_line(text, start) and not _covers(closed, start) and not _is_subject(text, start, pattern):
                # Either the element quoted its own opening tag, or it was cut short.
                later = ends.get(name, [])
                first = bisect_right(later, start)
                spans.append((start, later[first] if first < len(later) else len(text)))
    return _merged(spans)


def _merged(spans: list[_Span]) -> list[_Span]:
    merged: list[_Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _covers(spans: list[_Span], at: int) -> bool:
    before = bisect_right(spans, (at, at))
    return before > 0 and at < spans[before - 1][1]


def _is_subject(text: str, start: int, pattern: re.Pattern[str]) -> bool:
    """Whether a sentence starts with the tag's name, as in "<think> blocks are noise"."""
    tag = pattern.match(text, start)
    return bool(tag and tag[0] == f"<{tag[2]}>" and text[tag.end() : tag.end() + 1] == " ")


def cut_leading_elements(text: str, names: tuple[str, ...]) -> str:
    """The text after any run of these elements at its start."""
    pattern, position = tag_pattern(names), 0
    while (tag := pattern.match(text, position)) and not tag[1]:
        end = _closing(text, tag)
        if end < 0:
            return text[position:] if _is_subject(text, position, pattern) else ""
        position = end
        while text[position : position + 1].isspace():
            position += 1
    return text[position:]


def _closing(text: str, tag: re.Match[str]) -> int:
    """Where the element ends. One that opens on a line of its own closes on one, whatever it quotes."""
    closer = f"</{tag[2]}>"
    first = text.find(closer, tag.end())
    if first < 0:
        return -1
    if text[tag.end() : tag.end() + 1] == "\n" and text[first - 1] != "\n":
        following = text.find(f"<{tag[2]}", first)
        own_line = text.find(f"\n{closer}", first, following if following >= 0 else len(text))
        if own_line >= 0:
            return own_line + 1 + len(closer)
    return first + len(closer)


def inside(text: str, name: str) -> str:
    """What stands between the first opening and the last closing tag of that name."""
    body = text.partition(f"<{name}>")[2]
    return (body.rpartition(f"</{name}>")[0] if f"</{name}>" in body else body).strip()
