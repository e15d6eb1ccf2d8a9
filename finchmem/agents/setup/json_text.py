"""Changing a JSON file's value while all the rest of its text stays as it was written."""

import json
import re
from typing import Any, NamedTuple

from finchmem.text.plain import newline_of

_SPACE = re.compile(r"[ \t\r\n]*")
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


def rewritten(text: str, value: dict[str, Any]) -> str:
    """`text`, which is blank or a JSON object, changed to hold `value`."""
    source = text.strip()
    old, newline = json.loads(source or "{}"), newline_of(text)
    if not source:
        return _fresh(value, "", _Style(newline, "  ")) + newline
    indented = re.search(r'\n([ \t]+)"', source)
    style = _Style(newline, indented[1] if indented else "" if old else "  ")
    return text.replace(source, _changed(source, old, value, "", style), 1)


def _changed(source: str, old: Any, new: Any, margin: str, style: _Style) -> str:
    if old == new:
        return source
    if not (old and new and type(old) is type(new) and isinstance(old, dict | list)):
        return _fresh(new, margin, style)
    items = _items(source)
    before = items[-1].before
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
    return source[0] + ",".join("".join(item[:4]) for item in kept) + source[len(source[:-1].rstrip()) :]


def _elements(items: list[_Item], new: list[Any], margin: str, style: _Style) -> list[_Item]:
    if len(items) == len(new):
        pairs = zip(items, new, strict=True)
        return [item._replace(source=_changed(item.source, item.value, value, margin, style)) for item, value in pairs]
    fresh = (_Item(items[-1].before, "", _fresh(value, margin, style), "", value=value) for value in new)
    return [next((item for item in items if item.value == made.value), made) for made in fresh]


def _items(source: str) -> list[_Item]:
    """The members of an object or array that has some. The space before its closing bracket is left out."""
    items, end = [], 0
    while end < len(source) - 1:
        start = _past_space(source, end + 1)
        key, value_start = None, start
        if source[0] == "{":
            key, key_end = _DECODER.raw_decode(source, start)
            value_start = _past_space(source, _past_space(source, key_end) + 1)
        value, value_end = _DECODER.raw_decode(source, value_start)
        before, end = source[end + 1 : start], _past_space(source, value_end)
        after = source[value_end:end] if source[end] == "," else ""
        items.append(_Item(before, source[start:value_start], source[value_start:value_end], after, key, value))
    return items


def _past_space(source: str, start: int) -> int:
    match = _SPACE.match(source, start)
    return match.end() if match else start


def _fresh(value: Any, margin: str, style: _Style) -> str:
    return json.dumps(value, indent=style.unit or None, ensure_ascii=False).replace("\n", style.newline + margin)
