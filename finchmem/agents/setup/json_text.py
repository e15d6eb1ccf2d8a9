"""Changing a JSON file's value while all the rest of its text stays as it was written."""

import json
import re
from typing import Any, NamedTuple

from finchmem.text.plain import newline_of

_SPACE = re.compile(r"[ \t\r\n]*")
_STRING_OR_COMMENT = r'"(?>(?:[^"\\]|\\.)*)"|(//[^\r\n]*|/\*(?s:.*?)\*/)'
_DECODER = json.JSONDecoder()


class _Style(NamedTuple):
    newline: str
    unit: str  # one level of indentation; none in a file that is all on one line


class _Item(NamedTuple):
    """A member of an object or an array, as the pieces of its text."""

    before: str
    label: str  # `"key": `
    source: str
    after: str
    key: str | None = None
    value: Any = None


def comments_in(text: str) -> list[str]:
    return [comment for comment in re.findall(_STRING_OR_COMMENT, text) if comment]


def without_comments(text: str) -> str:
    """Each comment turns into as many spaces, so that every other character keeps its place."""
    if "//" not in text and "/*" not in text:
        return text
    return re.sub(_STRING_OR_COMMENT, lambda found: " " * len(found[0]) if found[1] else found[0], text)


def rewritten(text: str, value: dict[str, Any]) -> str:
    """`text`, which is blank or a JSON object, changed to hold `value`."""
    plain = without_comments(text)
    start, end = len(plain) - len(plain.lstrip()), len(plain.rstrip())
    source = text[start:end]
    old, newline = json.loads(plain.strip() or "{}"), newline_of(text)
    if not source:
        return (text.rstrip() + newline).lstrip() + _fresh(value, "", _Style(newline, "  ")) + newline
    indented = re.search(r'\n([ \t]+)"', source)
    style = _Style(newline, indented[1] if indented else "" if old else "  ")
    return text[:start] + _changed(source, old, value, "", style) + text[end:]


def _changed(source: str, old: Any, new: Any, margin: str, style: _Style) -> str:
    if old == new:
        return source
    if not (old and new and type(old) is type(new) and isinstance(old, dict | list)):
        return _fresh(new, margin, style)
    items = _items(source)
    before = _indent(items[-1])
    if "\n" in before:
        margin = before.rpartition("\n")[2]
    else:
        style = style._replace(unit="")
    if isinstance(new, dict):
        kept = [
            item._replace(source=_changed(item.source, item.value, new[item.key], margin, style))
            for item in items
            if item.key in new
        ]
        kept += [
            _Item(before, f"{json.dumps(key)}: ", _fresh(new[key], margin, style), "") for key in new if key not in old
        ]
    else:
        kept = _elements(items, new, margin, style)
    kept[0] = kept[0]._replace(before=items[0].before)
    closing = source[len(without_comments(source)[:-1].rstrip()) :]
    return source[0] + ",".join("".join(item[:4]) for item in kept) + closing


def _elements(items: list[_Item], new: list[Any], margin: str, style: _Style) -> list[_Item]:
    if len(items) == len(new):
        pairs = zip(items, new, strict=True)
        return [item._replace(source=_changed(item.source, item.value, value, margin, style)) for item, value in pairs]
    fresh = (_Item(_indent(items[-1]), "", _fresh(value, margin, style), "", value=value) for value in new)
    return [next((item for item in items if item.value == made.value), made) for made in fresh]


def _items(source: str) -> list[_Item]:
    """The members of an object or array that has some. The space before its closing bracket is left out."""
    items, end, plain = [], 0, without_comments(source)
    while end < len(source) - 1:
        start = _past_space(plain, end + 1)
        key, value_start = None, start
        if source[0] == "{":
            key, key_end = _DECODER.raw_decode(plain, start)
            value_start = _past_space(plain, _past_space(plain, key_end) + 1)
        value, value_end = _DECODER.raw_decode(plain, value_start)
        before, end = source[end + 1 : start], _past_space(plain, value_end)
        after = source[value_end:end] if source[end] == "," else ""
        items.append(_Item(before, source[start:value_start], source[value_start:value_end], after, key, value))
    return items


def _indent(item: _Item) -> str:
    """The space before a member, without the comments there."""
    return item.before[len(item.before.rstrip()) :]


def _past_space(source: str, start: int) -> int:
    match = _SPACE.match(source, start)
    return match.end() if match else start


def _fresh(value: Any, margin: str, style: _Style) -> str:
    return json.dumps(value, indent=style.unit or None, ensure_ascii=False).replace("\n", style.newline + margin)
