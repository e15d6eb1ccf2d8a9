"""A file's YAML head: read tolerantly, and edited without touching its other bytes.

Every scalar stays a string, so `no` is not false and `1.10` is not 1.1.
"""

import json
import re
from datetime import date
from typing import Any, NamedTuple

from finchmem.text.markdown import frontmatter_span
from finchmem.text.plain import lazy_pattern, lines_of, newline_of

MAX_HEAD_CHARACTERS = 64_000
MAX_DEPTH = 20
MAX_VALUES = 10_000  # after aliases are expanded

_KEY_LINE = lazy_pattern(r"( *)([A-Za-z_][\w-]*):(?:[ \t]+(.*))?")
_SIMPLE_LINE = lazy_pattern(r"(?m)^([a-z_]+): (\w[^\n:#]*+)(?<!\s)$")  # as finchmem writes most
_SIMPLE_LIST = lazy_pattern(r"(?ma)^([a-z_]+):\n((?>(?:- \w[\w:/.@~+-]*+(?<!:)\n)+))(?=[a-z_]+:|\Z)")
_COMMENT = lazy_pattern(r"""[^:]*+: *+(?:"[^"]*+"|'(?>(?:[^']|'')*)'|[^"' ](?>(?:[^ ]| ++(?!#))*))( +#.*)""")
_NO_YAML_WORD = r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)"
_WORD_KEY = lazy_pattern(rf"{_NO_YAML_WORD}[a-z_]+")
_PLAIN_TEXT = lazy_pattern(rf"{_NO_YAML_WORD}[A-Za-z][\w ,.;'/()%+=!?-]*(?<! )", re.ASCII)
_PROSE_KEYS = {"name", "description", "quote", "title", "trigger", "evidence"}  # here " #88" is text, not a comment


class Parsed(NamedTuple):
    meta: dict[str, Any]  # keys in lower case, with those under `metadata:` lifted beside the rest
    body_start: int = 0  # offset of the body; 0 where there is no frontmatter
    problem: str | None = None
    nested: bool = False  # it has a `metadata:` block


def parse(text: str) -> Parsed:
    """A second head right under the first, as a tool that missed one leaves it, adds the keys that the first lacks."""
    first = _parse_one(text)
    if first.body_start and not first.problem and "---" in text[first.body_start : first.body_start + 20]:
        second = _parse_one(text[first.body_start :])
        if not second.problem and second.meta.keys() & {"name", "description"}:
            return Parsed(second.meta | first.meta, first.body_start + second.body_start, None, first.nested)
    return first


def _parse_one(text: str) -> Parsed:
    span = frontmatter_span(text)
    if not span:
        is_open = text.startswith("---") and re.match(r"---[ \t]*\r?\n *[A-Za-z_][\w-]*:", text)
        return Parsed({}, 0, "its frontmatter has no closing ---" if is_open else None)
    head = text[span[0] : span[1]].replace("\r\n", "\n")
    meta, complete = _read_lines(head[:MAX_HEAD_CHARACTERS])
    problem = None
    if len(head) > MAX_HEAD_CHARACTERS:
        problem = f"its frontmatter is longer than {MAX_HEAD_CHARACTERS:,} characters"
    elif not complete:
        try:
            loaded = _load_yaml(head)
            meta = loaded | {
                key: meta[key] for key in _PROSE_KEYS & meta.keys() if _was_cut(loaded.get(key), meta[key])
            }
        except ValueError as error:
            problem = str(error)
    inner = meta.get("metadata")
    if isinstance(inner, dict):
        meta = {key.lower(): value for key, value in inner.items()} | meta
        del meta["metadata"]
    return Parsed(meta, span[2], problem, isinstance(inner, dict))


def _was_cut(loaded: object, written: object) -> bool:
    return isinstance(loaded, str) and isinstance(written, str) and written.startswith(f"{loaded} #")


def _read_lines(head: str) -> tuple[dict[str, Any], bool]:
    """Plain `key: value` lines, and whether that was all. Most heads are, which spares a YAML parser."""
    simple = _SIMPLE_LINE.findall(head)
    left = head.count("\n") - len(simple)
    if left and "\n- " in head:  # as a project's page has, which every write to that project reads
        lists = [(key, items.split()[1::2]) for key, items in _SIMPLE_LIST.findall(head)]
        simple += lists
        left -= sum(1 + len(items) for _, items in lists) if len(dict(simple)) == len(simple) else 0
    if not left and head.endswith("\n") and "metadata:" not in head:
        return dict(simple), True
    meta: dict[str, Any] = {}
    inner: dict[str, str] | None = None
    complete = True
    for line in head.split("\n"):
        match = _KEY_LINE.fullmatch(line)
        if not match:
            complete = complete and (not line.strip() or line.lstrip().startswith("#"))
            continue
        indent, key, raw = match[1], match[2].lower(), (match[3] or "").strip()
        value, plain = _scalar(raw, key in _PROSE_KEYS)
        complete = complete and plain
        if not indent:
            inner = {} if key == "metadata" and not raw else None
            meta[key] = value if inner is None else inner
        elif inner is not None and len(indent) == 2:
            inner[key] = value
        else:
            complete = False
    return meta, complete


def _scalar(raw: str, prose: bool) -> tuple[str, bool]:
    if raw.startswith('"'):
        try:
            return str(json.loads(raw)).encode("utf-8", "replace").decode(), True
        except ValueError:
            return raw, False
    if raw.startswith("'"):
        closed = len(raw) > 1 and raw.endswith("'") and "'" not in raw[1:-1].replace("''", "")
        return (raw[1:-1].replace("''", "'"), True) if closed else (raw, False)
    before_comment = raw.split(" #", 1)[0].rstrip()
    plain = not raw or (raw[0] not in "-?:,[]{}#&*!|>%@`" and ": " not in before_comment + " ")
    return raw if prose else before_comment, plain


def _load_yaml(head: str) -> dict[str, Any]:
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    # The C parser recurses without a limit, so depth is bounded before it runs.
    if head.count("[") + head.count("{") > 1000 or re.search(r"(?:[-?:][ \t]+){50}", head):
        raise ValueError(f"its frontmatter nests deeper than {MAX_DEPTH} levels")
    try:
        loaded = YAMLHandler().load(head, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        raise ValueError("its frontmatter is not valid YAML" + (f" (line {mark.line + 2})" if mark else "")) from None
    if not isinstance(loaded, dict):
        raise ValueError("its frontmatter is not a list of keys and values")
    _check_size(loaded)
    return {str(key).lower(): value for key, value in loaded.items()}


def _check_size(loaded: object) -> None:
    pending, values, characters = [(loaded, 1)], 0, 0
    while pending:
        value, depth = pending.pop()
        values += 1
        if depth > MAX_DEPTH:
            raise ValueError(f"its frontmatter nests deeper than {MAX_DEPTH} levels")
        if values > MAX_VALUES or characters > 4 * MAX_HEAD_CHARACTERS:
            raise ValueError("its frontmatter's YAML aliases expand too far")
        if isinstance(value, dict | list):
            pending += [(item, depth + 1) for item in (value.values() if isinstance(value, dict) else value)]
        else:
            characters += len(str(value))


def dump(meta: dict[str, Any]) -> str:
    """YAML lines for these keys, in their order, each value on one line where it can be."""
    if all(_WORD_KEY.fullmatch(key) and _needs_no_quotes(value) for key, value in meta.items()):
        return "".join(f"{key}: {value}\n" for key, value in meta.items())  # the usual case, without loading YAML
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: object) -> bool:
            return True

    return str(YAMLHandler().export(meta, Dumper=Dumper, sort_keys=False, width=1 << 30)) + "\n"


def _needs_no_quotes(value: object) -> bool:
    if isinstance(value, str):
        return bool(_PLAIN_TEXT.fullmatch(value))
    return type(value) in (int, date) or (type(value) is float and 0.001 < value < 1000)


def set_key(text: str, key: str, value: Any) -> str:
    """The file with one key set, or removed if `value` is None. A new key follows the file's own nesting."""
    parsed = parse(text)
    if parsed.problem:
        raise ValueError(parsed.problem)
    if "\r" in text and "\n" not in text:
        raise ValueError("its lines end with CR alone")
    newline = newline_of(text)
    if not parsed.body_start:
        return text if value is None else f"---\n{dump({key: value})}---\n\n".replace("\n", newline) + text
    first = _parse_one(text)
    if first.body_start < parsed.body_start and (key not in first.meta or value is None):
        rest = set_key(text[first.body_start :], key, value)
        if key not in first.meta:
            return text[: first.body_start] + rest
        text = text[: first.body_start] + rest
    lines = lines_of(text[: first.body_start])
    start, end, indent = _place_of(lines, key, parsed.nested)
    new = [] if value is None else [indent + line[:-1] + newline for line in lines_of(dump({key: value}))]
    if len(new) == 1 and end == start + 1 and key not in _PROSE_KEYS:
        comment = _COMMENT.fullmatch(lines[start].rstrip("\r\n"))
        new = [new[0].removesuffix(newline) + (comment[1] if comment else "") + newline]
    edited = "".join(lines[:start] + new + lines[end:]) + text[first.body_start :]
    after = parse(edited)
    if after.problem or _without(after.meta, key) != _without(parsed.meta, key) or (key in after.meta) != bool(new):
        raise ValueError("its frontmatter is written in a form that cannot be edited in place")
    return edited


def _without(meta: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in meta.items() if name != key}


def _place_of(lines: list[str], key: str, nested: bool) -> tuple[int, int, str]:
    """The lines that hold a key, or the empty range where it would go, and its indentation."""
    close = len(lines) - 1
    if found := _find(lines, key, 1, close, ""):
        return *found, ""
    block = _find(lines, "metadata", 1, close, "") if nested else None
    if block and block[1] > block[0] + 1:
        first = lines[block[0] + 1]
        indent = first[: len(first) - len(first.lstrip(" "))]
        if found := _find(lines, key, block[0] + 1, block[1], indent):
            return *found, indent
        if key not in ("name", "description"):
            return block[1], block[1], indent
    return close, close, ""


def _find(lines: list[str], key: str, first: int, last: int, indent: str) -> tuple[int, int] | None:
    for start in range(last - 1, first - 1, -1):  # of a repeated key, the last one counts
        if lines[start].lower().startswith(f"{indent}{key}:"):
            end = start + 1
            for number in range(start + 1, last):
                if lines[number].startswith((indent + " ", indent + "- ")) and lines[number].strip():
                    end = number + 1
                elif lines[number].strip() and not lines[number].startswith("#"):
                    break
            return start, end
    return None
