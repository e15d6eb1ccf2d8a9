"""A Markdown file taken apart into fields, body, records and stamp, each of which merges in its own way."""

import re
from datetime import date
from typing import NamedTuple, TypeVar

from finchmem.store.formats import frontmatter, records
from finchmem.store.formats.records import Record
from finchmem.sync.merge.lines import merge_lines
from finchmem.text.encoding import Encoding, decode
from finchmem.text.markdown import frontmatter_span
from finchmem.text.plain import lines_of, newline_of

T = TypeVar("T")
Fields = dict[str, str]  # each key's own lines, as written

NESTED = "metadata."  # leads the name of a key that stands under `metadata:`
_KEY = re.compile(r"( *)([^\s#:-][^\n:]{0,100}):(?:\s|$)")
_LATEST = {"updated", "updated_at", "modified", "last_verified", "salience"}
_EARLIEST = {"created", "created_at"}


class Document(NamedTuple):
    fields: Fields
    body: str  # with LF line ends
    records: list[Record]
    stamp: date | None = None
    form: tuple[Encoding, str] = (Encoding(), "\n")

    def render(self) -> bytes:
        head = f"---\n{''.join(self.fields.values())}---\n" if self.fields else ""
        text = head + self.body
        if self.records:
            text = records.append_block(text, "\n".join(record.render() for record in self.records))
        if self.stamp:
            text = records.set_stamp(text, self.stamp)
        encoding, newline = self.form
        try:
            return encoding.encode(text.replace("\n", newline))
        except UnicodeEncodeError:  # the other side wrote what a legacy codec cannot hold
            return text.replace("\n", newline).encode()


def parse(data: bytes) -> Document:
    """Raises ValueError for what is not text."""
    text, encoding = decode(data)
    form, text = (encoding, newline_of(text)), text.replace("\r\n", "\n")
    head_start, head_end, start = frontmatter_span(text) or (0, 0, 0)
    lines = lines_of(text[start:])
    located = records.locate(lines)
    for first, end, _ in reversed(located):
        alone = first and not lines[first - 1].strip() and not "".join(lines[end : end + 1]).strip()
        del lines[first - 1 if alone else first : end]
    stamps = []
    while lines and not records.blanked(lines[-1]).strip():
        stamps.append(records.stamp_of(lines.pop()))
    body = "".join(lines).removesuffix("\n") + "\n" if lines else ""
    stamp = max(filter(None, stamps), default=None)
    return Document(_fields(lines_of(text[head_start:head_end])), body, [record for *_, record in located], stamp, form)


def pick(base: T, first: T, second: T) -> T:
    """The side that changed; the first if both did."""
    return second if first == base else first


def merge_documents(base: Document, first: Document, second: Document) -> tuple[Document, dict[str, str]]:
    """Also returns the second side's value for each field that both changed differently. The first side's stands."""
    fields, lost = _merge_fields(base.fields, first.fields, second.fields)
    body = merge_lines(base.body, first.body, second.body).text
    stamps = [first.stamp, second.stamp]
    stamp = pick(base.stamp, *stamps) if base.stamp in stamps else max(filter(None, stamps), default=None)
    noted = _merge_records(base.records, first.records, second.records)
    return Document(fields, body, noted, stamp, pick(base.form, first.form, second.form)), lost


def value_of(lines: str | None) -> object:
    """A field's value; empty where there is no field."""
    indent = len(lines) - len(lines.lstrip(" ")) if lines else 0
    plain = "".join(line.removeprefix(" " * indent) for line in lines_of(lines or ""))
    return next(iter(frontmatter.parse(f"---\n{plain}---\n").meta.values()), "")


def _fields(lines: list[str]) -> Fields:
    fields: Fields = {}
    key, inner = "", None
    for line in lines:
        if match := _KEY.match(line):
            if not match[1]:
                key, inner = match[2].lower(), None
            elif (key == "metadata" and inner is None) or match[1] == inner:
                key, inner = NESTED + match[2].lower(), match[1]
        fields[key] = fields.get(key, "") + line
    return fields


def _merge_fields(base: Fields, first: Fields, second: Fields) -> tuple[Fields, dict[str, str]]:
    order = list(first | second)
    nested = [key for key in order if key.startswith(NESTED)]
    order = [key for top in order if top not in nested for key in [top, *(nested if top == "metadata" else ())]]
    merged, lost = {}, {}
    for key in order:
        old, one, other = base.get(key), first.get(key), second.get(key)
        lines = pick(old, one, other)
        if len({old, one, other}) == 3:
            lines, rival = _resolve_field(key.removeprefix(NESTED), old, one, other)
            if rival is not None:
                lost[key.removeprefix(NESTED)] = rival
        if (
            lines is None
            and key == "metadata"
            and any(pick(*(s.get(k) for s in (base, first, second))) for k in nested)
        ):
            lines = one or other
        if lines is not None:
            merged[key] = lines
    return merged, lost


def _resolve_field(key: str, old: str | None, one: str | None, other: str | None) -> tuple[str | None, str | None]:
    """The lines for a field that both sides changed, and the second side's value if it could not be kept."""
    was, ours, theirs = map(value_of, (old, one, other))
    if ours == theirs or was in (ours, theirs):
        return (other if ours == was and ours != theirs else one), None
    if key in _LATEST | _EARLIEST:
        given = [(str(value), lines) for value, lines in ((ours, one), (theirs, other)) if lines]
        return (max if key in _LATEST else min)(given)[1], None
    if isinstance(ours, list) or isinstance(theirs, list):
        before, a, b = ([value] if value and not isinstance(value, list) else value for value in (was, ours, theirs))
        return _merged_list(key, one or other or "", *(v if isinstance(v, list) else [] for v in (before, a, b))), None
    return one, str(theirs)


def _merged_list(key: str, like: str, base: list[object], one: list[object], other: list[object]) -> str:
    items = one + [item for item in other if item not in one]
    kept = [item for item in items if item not in base or (item in one and item in other)]
    indent = like[: len(like) - len(like.lstrip(" "))]
    return "".join(indent + line for line in lines_of(frontmatter.dump({key: kept})))


def _merge_records(base: list[Record], one: list[Record], other: list[Record]) -> list[Record]:
    """Those that neither side removed, then the new ones by day. History that both sides noted is noted once."""
    kept = [record for record in base if record in one and record in other]
    added: dict[object, Record] = {}
    for record in sorted({*one, *other} - {*base}, key=lambda record: (record.day, _place(record, one, other), record)):
        added.setdefault(record if record.kind == "Reviewed" else (record.kind, record.text), record)
    return kept + list(added.values())


def _place(record: Record, *sides: list[Record]) -> int:
    return max(side.index(record) for side in sides if record in side)
