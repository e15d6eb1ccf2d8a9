"""The lines that finchmem adds at the end of a file: history, reviews, disputes, and the closing stamp.

    - **Earlier (2026-11-03):** The limit is 100 requests a second.
    - **Reviewed (2026-12-01, still-true):** Asked the vendor. <!-- settles: 3fa9c21a0b -->

They are never recalled and never swept.
"""

import re
from datetime import date
from typing import NamedTuple

from finchmem.clock import day_of
from finchmem.text.plain import lazy_pattern, lines_of, newline_of

_RECORD = lazy_pattern(
    r"- \*\*(Earlier|Reviewed|Disputed|Retired) \((\d{4}-\d\d-\d\d)(?:, ([^()\n]{1,200}))?\):\*\* ?(.*)"
)
_CONTINUATION = "  >"
_SETTLES = lazy_pattern(r" <!-- settles: ([0-9a-f ]+) -->$")
_STAMP = lazy_pattern(r"(?<![\\`])<!-- ?reviewed: ?(\d{4}-\d\d-\d\d) ?-->", re.IGNORECASE)
_LOOKALIKE = lazy_pattern(
    r"(?=<!-- ?(?:reviewed|settles|finchmem)\b)|^(?=- \*\*\w+ \(\d{4}-|[<>=|]{7}|---\n[\w-]+:)", re.I | re.M
)
_ESCAPED = lazy_pattern(rf"\\(?={_LOOKALIKE.pattern.replace('^', '')})", re.IGNORECASE)


class Record(NamedTuple):
    kind: str  # "Earlier", "Reviewed", "Disputed" or "Retired"
    day: str
    text: str
    detail: str = ""  # a review's verdict, say
    settles: tuple[str, ...] = ()  # fingerprints of the findings that a review answers

    def render(self) -> str:
        first, *rest = escape(self.text).split("\n")
        detail = f", {self.detail}" if self.detail else ""
        settles = f" <!-- settles: {' '.join(self.settles)} -->" if self.settles else ""
        lines = [f"- **{self.kind} ({self.day}{detail}):** {first}{settles}"]
        return "\n".join(lines + [f"{_CONTINUATION} {line}" if line else _CONTINUATION for line in rest])


def escape(text: str) -> str:
    """Keep a user's text from reading as a record, a stamp, frontmatter or a git conflict marker."""
    return _LOOKALIKE.sub(r"\\", text)


def unescape(text: str) -> str:
    return _ESCAPED.sub("", text) if "\\" in text else text


def locate(lines: list[str]) -> list[tuple[int, int, Record]]:
    """Each record with the range of lines that it takes."""
    found = []
    for start, line in enumerate(lines):
        if line.startswith("- **") and (match := _RECORD.match(line.rstrip("\r\n"))):
            end = start + 1
            while end < len(lines) and lines[end].startswith(_CONTINUATION):
                end += 1
            settles = _SETTLES.search(match[4])
            first = match[4][: settles.start()] if settles else match[4]
            text = "\n".join(
                [first, *(more.rstrip("\r\n")[len(_CONTINUATION) + 1 :] for more in lines[start + 1 : end])]
            )
            keys = tuple(settles[1].split()) if settles else ()
            found.append((start, end, Record(match[1], match[2], unescape(text), match[3] or "", keys)))
    return found


def records_of(text: str) -> list[Record]:
    return [record for _, _, record in locate(lines_of(text))] if "- **" in text else []


def stamp_of(text: str) -> date | None:
    """The day of the latest closing stamp."""
    return max(filter(None, map(day_of, _STAMP.findall(text))), default=None) if "<!--" in text else None


def without_records(text: str) -> str:
    """Lines keep their numbers."""
    if "- **" not in text:
        return text
    lines = text.split("\n")
    for start, end, _ in locate(lines):
        lines[start:end] = [""] * (end - start)
    return "\n".join(lines)


def blanked(text: str) -> str:
    """The text with LF line ends and without records or stamps. Lines keep their numbers."""
    text = without_records(text.replace("\r\n", "\n"))
    return _STAMP.sub("", text) if "<!--" in text else text


def add_record(text: str, record: Record) -> str:
    return append_block(text, record.render())


def append_block(text: str, block: str) -> str:
    """Add lines at the end, but before a closing stamp. Records that follow each other form one list."""
    newline = newline_of(text)
    lines = lines_of(text)
    end = len(lines)
    while end and (not lines[end - 1].strip() or _STAMP.fullmatch(lines[end - 1].strip())):
        end -= 1
    before, after = "".join(lines[:end]), "".join(lines[end:])
    if before and not before.endswith("\n"):
        before += newline
    joins_list = _RECORD.match(block) and any(stop == end for _, stop, _ in locate(lines))
    gap = newline if before and not joins_list else ""
    return before + gap + (block + "\n").replace("\n", newline) + after


def remove_records(text: str, kind: str) -> str:
    """The text without its records of one kind, and without the blank line that led to them."""
    lines = lines_of(text)
    for start, end, record in reversed(locate(lines)):
        if record.kind == kind:
            alone = start and not lines[start - 1].strip() and not "".join(lines[end : end + 1]).strip()
            del lines[start - 1 if alone else start : end]
    return "".join(lines)


def set_stamp(text: str, day: date) -> str:
    """The text with this closing stamp in place of its last one, unless that one is later."""
    stamp = f"<!-- reviewed: {day} -->"
    if (old := stamp_of(text)) and old >= day:
        return text
    if old:
        last = list(_STAMP.finditer(text))[-1]
        return text[: last.start()] + stamp + text[last.end() :]
    return append_block(text, stamp)
