"""JSON text as a stream of records, and the values in them.

A record is a line of a log, or an item of a document too large to load whole. It may hold anything, so a value of the
wrong type reads as nothing.
"""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import IO, Any

from finchmem.text.plain import lazy_pattern
from finchmem.transcripts.source import Unreadable, check_record_size, lines_of

Record = dict[str, Any]
TOO_DEEP = "its JSON is nested too deeply to be a transcript. Check the file"

_TEXT_BLOCKS = ("text", "input_text", "output_text", "Text", None)
_LATEST_SECONDS = 1e11  # a larger number counts milliseconds

_CHUNK = 1 << 20
_LIST_KEYS = ("messages", "conversations")
_JSON_START = lazy_pattern(r'[\s\[]*+(?:\{\s*+(?:["}]|\Z)|\Z)|\[[\s\[]*+(?:"|[-\d.,\s\[\]]*+\Z)')
_NOT_BLANK = lazy_pattern(r"\S")
_decode = json.JSONDecoder(strict=False).raw_decode


def as_record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def records_in(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_time(value: object) -> datetime | None:
    """An ISO time with the offset that it states, or Unix seconds or milliseconds as UTC."""
    try:
        if isinstance(value, str):
            return datetime.fromisoformat(value)
        if isinstance(value, int | float) and value > 1:
            return datetime.fromtimestamp(value / 1000 if value > _LATEST_SECONDS else value, UTC)
    except (ValueError, OverflowError, OSError):
        pass
    return None


def text_parts(content: object) -> list[str]:
    """A message's top-level text, without its thinking, images, documents and tool traffic."""
    if isinstance(content, str):
        return [content]
    parts = []
    for block in content if isinstance(content, list) else (content,):
        if isinstance(block, dict):
            text = block.get("text")
            if isinstance(text, str) and block.get("type") in _TEXT_BLOCKS and not block.get("thought"):
                parts.append(text)
        elif isinstance(block, str):
            parts.append(block)
    return parts


def joined_text(content: object) -> str:
    return content if isinstance(content, str) else "\n".join(text_parts(content))


def looks_like_json(head: str) -> bool:
    """Prose can start with a bracket too: `[user]:`, `[[link]]`, `[ ] task`."""
    return bool(head and _JSON_START.match(head)) or _is_log(head)


def parse_record(text: str) -> Record:
    """The JSON object that a string holds, or an empty one."""
    try:
        value = _decode(text.lstrip())[0]
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _is_log(head: str) -> bool:
    """Whether each line is a record. The first may be a comment, or damaged as after `tail -c`."""
    first, *rest = head.split("\n", 4)[:4]
    if first.startswith("{") and parse_record(first):
        return True
    rest = [line for line in rest if line.strip()]
    if first.startswith(("#", "//")):  # one record below it could be an example under a heading
        return len(rest) > 1 and all(line.startswith("{") and _is_whole_record(line) for line in rest)
    torn = first.startswith("{") or (first.rstrip().endswith("}") and not first.startswith("["))
    return torn and first.strip() != "{" and bool(rest) and rest[0].startswith("{") and _is_whole_record(rest[0])


def _is_whole_record(line: str) -> bool:
    return line.rstrip().endswith("}") and bool(parse_record(line))


class Records:
    """Yields every object that can be read, and counts the rest."""

    def __init__(self) -> None:
        self.skipped = 0
        self.cut_off = False
        self.too_deep = False

    def warnings(self) -> list[str]:
        found = []
        if self.skipped:
            found.append(f"Skipped {self.skipped} unreadable {'line' if self.skipped == 1 else 'lines'}.")
        if self.cut_off:
            found.append("The end is cut off or damaged; everything before it was read.")
        return found

    def in_stream(self, head: str, stream: IO[str]) -> Iterator[Record]:
        return self.in_lines(lines_of(stream)) if _is_log(head) else self._in_document(_Scanner(stream))

    def in_lines(self, lines: Iterable[str]) -> Iterator[Record]:
        for line in lines:
            try:
                value, end = _decode(line)
            except (ValueError, RecursionError):
                value, end = None, 0
            if isinstance(value, dict):
                yield value
            if len(line) - end > 1:
                yield from self._in_untidy_line(line[end:])

    def _in_untidy_line(self, line: str) -> Iterator[Record]:
        """Padding, and records run together where a log lacked its final line end."""
        line, position = line.strip("\0\ufeff \t\n,") + "\n"[: line.endswith("\n")], 0
        try:
            while start := _NOT_BLANK.search(line, position):
                value, position = _decode(line, start.start())
                if isinstance(value, dict):
                    yield value
        except (ValueError, RecursionError) as error:
            self.too_deep |= isinstance(error, RecursionError)
            if line.endswith("\n"):
                self.skipped += 1
            else:
                self.cut_off = True

    def _in_document(self, scanner: "_Scanner") -> Iterator[Record]:
        try:
            while opening := scanner.peek():
                yield from scanner.items() if opening == "[" else scanner.members()
                if scanner.on_first_line and scanner.peek() == "{":
                    # A log after all, whose first record was too long to tell by.
                    yield from self.in_lines(scanner.remaining_lines())
                    return
        except RecursionError as error:
            raise Unreadable(TOO_DEEP) from error
        except ValueError:
            self.cut_off = True


class _Scanner:
    """Walks the outer level of a JSON document and leaves each value inside to the C decoder."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self._left_first_line = False

    @property
    def on_first_line(self) -> bool:
        self._left_first_line = self._left_first_line or self._text.find("\n", 0, self._at) >= 0
        return not self._left_first_line

    def peek(self) -> str:
        """The next character that is not blank; empty at the end."""
        while not (found := _NOT_BLANK.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def items(self) -> Iterator[Record]:
        self._take("[")
        while (mark := self.peek()) != "]":
            if mark == ",":
                self._at += 1
            elif isinstance(value := self._value(), dict):
                yield value
        self._at += 1

    def members(self) -> Iterator[Record]:
        """An object as one record; or, around a list of messages, the keys before, each message, the keys after."""
        self._take("{")
        record: Record = {}
        while (mark := self.peek()) != "}":
            if mark == ",":
                self._at += 1
                continue
            key = str(self._value())
            self._take(":")
            if key in _LIST_KEYS and self.peek() == "[":
                yield record
                yield from self.items()
                record = {}
            else:
                record[key] = self._value()
        self._at += 1
        yield record

    def remaining_lines(self) -> Iterator[str]:
        *whole, begun = self._text[self._at :].split("\n")
        self._text, self._at = "", 0
        yield from (f"{line}\n" for line in whole)
        lines = lines_of(self._stream)
        yield begun + next(lines, "")
        yield from lines

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise ValueError(f"expected {mark}")
        self._at += 1

    def _value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except ValueError:
                if not self._read_more():
                    raise
                continue
            # A number near the end of the buffer may go on in the next chunk.
            if not isinstance(value, int | float) or len(self._text) - end > 2 or not self._read_more():
                self._at = end
                return value

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long value is decoded only a few times over."""
        held = len(self._text) - self._at
        check_record_size(held)
        more = self._stream.read(max(_CHUNK, held))
        if more:
            self._left_first_line = not self.on_first_line
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
