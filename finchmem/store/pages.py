"""Pages belong to the user. finchmem owns only the lines that link one fact, and changes them one at a time."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

from finchmem.store import records
from finchmem.text.plain import fold, lines_of, newline_of, one_line

_LINK = re.compile(
    r"(?<![\\!])\[((?:\\.|[^\[\]\\\n]|\[[^\[\]\n]{0,100}\]){0,300}+)\]"
    r"\((<[^<>\n]{1,500}>|(?:[^()\n\"]|\([^()\n]{0,100}\)){1,500}+)(?:\"[^\"\n]{0,200}\")?\)"
)
_BULLET_BEFORE = re.compile(r"\s{0,8}(?:[-*+]|\d{1,3}\.) [\W_]{0,12}")
_SEPARATOR = re.compile(r"[*_]{0,3}\s*(?:[—–:：-]{1,2}\s*)?")
_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|[/~#\\]")
_CODE_SPAN = re.compile(r"`[^`\n]*`")
_FENCE = ("```", "~~~")


class Link(NamedTuple):
    line: int  # 1-based
    title: str
    target: str  # relative to the store; starts with `..` where it leaves it
    description: str | None  # None unless the line is a list item that holds this link and no other
    column: int = 0  # where the description starts
    span: tuple[int, int] = (0, 0)  # of the whole link, on its line
    address: tuple[int, int] = (0, 0)  # of what stands in its round brackets


def prose_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines outside code fences."""
    lines = text.split("\n")
    fences = (
        [at for at, line in enumerate(lines) if line.lstrip().startswith(_FENCE)]
        if "``" in text or "~~" in text
        else []
    )
    # A fence that is never closed hides nothing, or it would hide every line that is added later.
    code = {at for start, end in zip(fences[::2], fences[1::2], strict=False) for at in range(start, end + 1)}
    return ((at + 1, line.rstrip("\r")) for at, line in enumerate(lines) if at not in code)


def links_in(page: str, text: str) -> list[Link]:
    """A page's Markdown links to local files."""
    return [link for number, line in prose_lines(records.blanked(text)) for link in links_on(page, number, line)]


def links_on(page: str, number: int, line: str) -> list[Link]:
    if "](" not in line:
        return []
    outside_code = _CODE_SPAN.sub(lambda span: "x" * len(span[0]), line) if "`" in line else line
    matches = [match for match in _LINK.finditer(line) if outside_code[match.start()] == "["]
    found = []
    for match in matches:
        address = match[2].strip().strip("<>")
        if not address or _ELSEWHERE.match(address):
            continue
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(address.split("#")[0])))
        description, column = None, 0
        if len(matches) == 1 and _BULLET_BEFORE.fullmatch(line, 0, match.start()):
            separator = _SEPARATOR.match(line, match.end())
            column = separator.end() if separator else match.end()
            description = _unescape(line[column:].strip())
        title = _unescape(match[1])
        found.append(Link(number, title, target, description, column, match.span(), match.span(2)))
    return found


def lines_linking(page: str, text: str, target: str) -> list[Link]:
    """The lines that finchmem owns for one file. Only likely lines are parsed, since a page can have thousands."""
    wanted = fold(target)
    name = wanted.rpartition("/")[2]
    likely = (
        (number, line) for number, line in prose_lines(text) if name in fold(unquote(line) if "%" in line else line)
    )
    links = (link for number, line in likely for link in links_on(page, number, line))
    return [link for link in links if link.description is not None and fold(link.target) == wanted]


def address_of(page: str, target: str) -> str:
    relative = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{page}"))
    return re.sub(r"[\s()<>#%\"`:]", lambda match: quote(match[0]), relative)


def link_line(page: str, title: str, target: str, description: str) -> str:
    return f"- [{_escape(title)}]({address_of(page, target)})" + (f" — {_escape(description)}" if description else "")


def add_line(text: str, line: str, heading: str | None) -> str:
    """The page with a line at the end of a section, made if it is missing. No heading means the page's end."""
    lines, newline = lines_of(text), newline_of(text)
    headings = [number - 1 for number, content in prose_lines(text) if content.startswith("#")]
    start = next((at for at in headings if heading and fold(lines[at].strip("# \r\n")) == fold(heading)), None)
    if heading and start is None:
        return records.append_block(text, f"## {heading}\n\n{line}".replace("\r\n", "\n"))
    end = len(lines) if start is None else next((at for at in headings if at > start), len(lines))
    kept = records.blanked(text).split("\n")
    while end and not kept[end - 1].strip():
        end -= 1
    gap = [newline] if end and not _BULLET_BEFORE.match(lines[end - 1]) else []
    return insert_line(text, end + 1, "".join(gap) + line)


def insert_line(text: str, number: int, line: str) -> str:
    lines, newline = lines_of(text), newline_of(text)
    before = "".join(lines[: number - 1])
    if before and not before.endswith("\n"):
        return before + newline + line  # the page had no final newline, and keeps none
    return before + line + newline + "".join(lines[number - 1 :])


def remove_lines(text: str, numbers: list[int]) -> str:
    gone = set(numbers)
    return "".join(line for number, line in enumerate(lines_of(text), 1) if number not in gone)


def set_description(text: str, link: Link, description: str) -> str:
    """The page with one owned line's description replaced. Its title and decoration stay."""
    lines = lines_of(text)
    line = lines[link.line - 1]
    start = line[: link.column] if link.description else line.rstrip().rstrip(" —–:-") + " — "
    lines[link.line - 1] = start + _escape(description) + line[len(line.rstrip("\r\n")) :]
    return "".join(lines)


def _escape(text: str) -> str:
    return re.sub(r"[\[\]]|<(?=!--)|\\(?=[\[\]<\\]|$)", r"\\\g<0>", one_line(text))


def _unescape(text: str) -> str:
    return re.sub(r"\\([\[\]<\\])", r"\1", text) if "\\" in text else text
