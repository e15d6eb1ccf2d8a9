"""Pages belong to the user. finchmem owns only the lines that link one fact, and changes them one at a time."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from finchmem.store.formats import records
from finchmem.text import links, markdown
from finchmem.text.plain import fold, lazy_pattern, lines_of, newline_of, one_line

_DECORATION = lazy_pattern(r"[\W_]{0,12}")
_SEPARATOR = lazy_pattern(r"[*_]{0,3}\s*([—–:：-]{1,2}\s*)?")
_ELSEWHERE = lazy_pattern(r"[a-zA-Z][a-zA-Z0-9+.-]*:|[/~#\\]")
_OWN_LINE = r"\n- \[[^\]\n]{1,200}\]\((?:\.\./|memory/)?facts/[^)\n]{1,300}\)(?: — [^\n]*+|(?=\r?\n))(?!\r?\n[ \t])"
_SENTENCE_ENDS = tuple(".…。")
_WORDS_OF_A_SENTENCE = 3
_WORDS_OF_A_LABEL = 2  # as in "see also"
_OWN_FLAT_LINE = r"\n- \[[^\]\n]{1,200}\]\(\w[\w.-]{0,300}\.md\) — [^\[\n]*+(?!\[|\n[ \t])"


class Link(NamedTuple):
    line: int  # 1-based
    title: str
    target: str  # relative to the store, and starts with `..` where it leaves it; of a wiki link, the name
    description: str | None  # None unless the line lists the file: an item or a table row with this link alone
    form: str = "inline"  # or "wiki", "reference", "definition"
    span: tuple[int, int] = (0, 0)  # of the whole link, on its line
    address: tuple[int, int] = (0, 0)  # of its address; empty for a reference
    described: tuple[int, int] = (0, 0)  # of the description
    in_table: bool = False
    wrapped: int = 0  # the lines after it on which its sentence goes on

    @property
    def lines(self) -> range:
        return range(self.line, self.line + self.wrapped + 1)

    @property
    def is_statement(self) -> bool:
        """Whether the link's own text is the description."""
        return self.span[0] < self.described[0] < self.span[1]


def links_in(page: str, text: str, *, definitions: bool = False) -> list[Link]:
    """A page's links to local files, outside code and comments. With `definitions`, their lines count too."""
    left_out = ("wiki",) if definitions else ("wiki", "definition")
    return [link for link in _links(page, text) if link.form not in left_out]


def wiki_lines(page: str, text: str) -> list[Link]:
    """The lines that list a file by a wiki link."""
    found = _links(page, text) if "[[" in text else ()
    return [link for link in found if link.form == "wiki" and link.description is not None]


def lines_linking(page: str, text: str, target: str, name: str = "", saying: Collection[str] = ()) -> list[Link]:
    """The lines that list one file, in any form. A wiki link may call it by its `name`.

    Wherever its link stands, a line lists it too if it has one of the wordings in `saying`, and next to nothing else.
    """
    wanted = fold(target)
    stem = wanted.rpartition("/")[2].removesuffix(".md")

    def leads_there(link: Link) -> bool:
        said = fold(link.target)
        if link.form != "wiki":
            return said == wanted
        return said == fold(name) or f"/{wanted}".endswith(f"/{said.removesuffix('.md')}.md")

    found = _links(page, text, stem) if stem in _spelled(text) or (name and "[[" in text) else ()
    lines = lines_of(text)
    own = (_described(link, lines[link.line - 1], saying) for link in found if leads_there(link))
    return list({link.line: link for link in own if link.description is not None}.values())


def _described(link: Link, line: str, saying: Collection[str]) -> Link:
    for wording in saying if link.description is None and not line.startswith("#") else ():
        if (bare := wording.rstrip(".。")) and (said := re.search(rf"(?i)(?<!\w){re.escape(bare)}(?!\w)[.。]?", line)):
            words = (word.start() for word in re.finditer(r"[^\W\d_]{1,12}", line))
            rest = [at for at in words if at not in range(*said.span()) and at not in range(*link.span)]
            if len(rest) <= _WORDS_OF_A_LABEL:
                return link._replace(description=said[0], described=said.span())
    return link


def unwrapped(text: str, link: Link) -> str:
    """The page with a wrapped line on one line."""
    lines = lines_of(text)
    first, *rest = lines[link.line - 1 : link.line + link.wrapped]
    for line in rest:
        first = f"{first.rstrip()} {line.lstrip()}"
    return "".join([*lines[: link.line - 1], first, *lines[link.line + link.wrapped :]])


def _links(page: str, text: str, clue: str = "") -> Iterator[Link]:
    """A page can have thousands of lines, so of those with inline links only the ones with the `clue` are parsed."""
    lines = markdown.read(records.without_records(text))
    known = markdown.definitions(lines) if "]: " in text else {}
    for line in lines:
        if not clue or known or "[[" in line.raw or clue in _spelled(line.raw):
            for link in links_on(page, line, known):
                yield link._replace(wrapped=_wrapped(lines, line)) if link.description is not None else link


def _wrapped(lines: list[markdown.Line], item: markdown.Line) -> int:
    """What follows a finished sentence is a remark, and so a note of its own."""
    last = item.number
    while last < len(lines) and lines[last].continues and lines[last].kind == "text" and lines[last].start > 0:
        if re.search(r"[.…。!?](?:\]\([^()]*\))?$", lines[last - 1].content):
            break
        last += 1
    return last - item.number


def _spelled(text: str) -> str:
    return fold(unquote(text) if "%" in text else text)


def links_on(page: str, line: markdown.Line, definitions: Mapping[str, str]) -> list[Link]:
    if line.kind == "definition" and (match := markdown.definition_on(line)):
        target = target_of(page, match[2].strip("<>"))
        return [Link(line.number, match[1], target, "", "definition", match.span(), match.span(2))] if target else []
    written = links.links_on(line.shown, definitions) if line.kind in markdown.PROSE else []
    addressed = sum(link.form != "wiki" for link in written)  # a description may mention [[another]] fact
    found = []
    for link in written:
        if target := link.address if link.form == "wiki" else target_of(page, link.address):
            is_alone = len(written) == 1 or (addressed == 1 and link.form != "wiki")
            span = _description_span(line, link) if is_alone else None
            if span and _is_the_statement(line, link, target):
                span = (link.span[0] + 1, link.span[0] + 1 + len(link.title))
            description = _unescape(line.shown[slice(*span)]) if span else None
            places = (link.span, link.address_span, span or (0, 0))
            found.append(
                Link(line.number, _unescape(link.title), target, description, link.form, *places, line.kind == "row")
            )
    return found


def _is_the_statement(line: markdown.Line, link: links.Link, target: str) -> bool:
    """A sentence that links a fact is its own description, and what follows it is a remark."""
    if link.form != "inline" or line.kind != "item" or not can_be_title(link.title, target):
        return False
    is_described = line.shown[link.span[1] :].lstrip("*_ ").startswith(tuple("—–:：-"))  # as [Acme Inc.](...) may be
    return not is_described or link.title.endswith("。") or len(link.title.split()) >= _WORDS_OF_A_SENTENCE


def can_be_title(description: str, target: str) -> bool:
    """Only a workspace has a folder of facts. A flat store is its agent's, whose lines have a title of their own."""
    return description.endswith(_SENTENCE_ENDS) and posixpath.dirname(target).endswith("memory/facts")


def target_of(page: str, address: str) -> str | None:
    """The path in the store that an address on this page means. None for a URL or an absolute path."""
    if not address or _ELSEWHERE.match(address):
        return None
    return posixpath.normpath(posixpath.join(page.rpartition("/")[0], unquote(address.split("#")[0])))


def _description_span(line: markdown.Line, link: links.Link) -> tuple[int, int] | None:
    """None unless the link opens a list item or fills a table's cell. In a row, the longest other cell describes it."""
    text, (start, end) = line.shown, link.span
    if line.kind == "row":
        cells = [_trimmed(text, *cell) for cell in markdown.cell_spans(text)]
        own = [(left, right) for left, right in cells if text[left:right].strip("*_") == text[start:end]]
        others = [cell for cell in cells if cell not in own] if own else []
        return max(others, key=lambda cell: cell[1] - cell[0], default=None)
    if line.kind != "item" or line.quoted or not _DECORATION.fullmatch(text, line.start, start):
        return None
    separator = _SEPARATOR.match(text, end)
    left, right = _trimmed(text, separator.end() if separator else end, len(text))
    is_sentence = link.form == "wiki" and left < right and not (separator and separator[1])  # [[Ann]] owns billing
    return None if is_sentence else (left, right)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    end = start + len(text[start:end].rstrip())
    return end - len(text[start:end].lstrip()), end


def without_own_lines(text: str, flat: bool = False) -> str:
    """The page with the lines that `link_line` wrote blanked. They are no notes, and a large store has thousands."""
    return re.sub(_OWN_FLAT_LINE if flat else _OWN_LINE, "\n", text)


def address_of(page: str, target: str) -> str:
    relative = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{page}"))
    return re.sub(r"[\s()<>#%\"`:]", lambda match: quote(match[0]), relative)


def link_line(page: str, title: str, target: str, description: str) -> str:
    """A description that is also the title is written once."""
    if title == description and can_be_title(title, target):
        description = ""
    return f"- [{_escape(title)}]({address_of(page, target)})" + (f" — {_escape(description)}" if description else "")


def add_line(text: str, line: str, heading: str | None) -> str:
    """The page with a line at the end of a section, made if it is missing. No heading means the page's end."""
    lines, newline = lines_of(text), newline_of(text)
    read = markdown.read(text)
    titles = [line for line in read if line.level and not (line.continues or line.parents or line.quoted)]
    headings = [line.number - 1 for line in titles]
    start = next((line.number - 1 for line in titles if heading and fold(line.content) == fold(heading)), None)
    if heading and start is None:
        return records.append_block(text, f"## {heading}\n\n{line}".replace("\r\n", "\n"))
    end = len(lines) if start is None else next((at for at in headings if at > start), len(lines))
    kept = records.blanked(text).split("\n")
    while end and not kept[end - 1].strip():
        end -= 1
    gap = newline if end and read[end - 1].kind != "item" else ""
    is_tight = any(title.number == end + 1 and not title.start for title in titles)  # an underlined one would join it
    return insert_line(text, end + 1, gap + line + newline * is_tight)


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
    (start, end), written = link.described, _escape(description)
    before, after = line[:start], line[end:]
    if link.in_table:
        written = re.sub(r"(?<!\\)\|", r"\\|", written)
    elif link.is_statement and not can_be_title(description, link.target):
        title = _escape(posixpath.basename(link.target).removesuffix(".md"))
        before, after = f"{before}{title}{line[end : link.span[1]]} — ", line[link.span[1] :]
    elif link.is_statement:  # the first release corrects such a line by adding the new statement after it
        after = after.replace(f" — {written}", "", 1)
    elif not link.description:
        before = before.rstrip().rstrip(" —–:-") + " — "
    lines[link.line - 1] = before + written + after
    return "".join(lines)


def _escape(text: str) -> str:
    return re.sub(r"[\[\]]|<(?=!--)|\\(?=[\[\]<\\]|$)", r"\\\g<0>", one_line(text))


def _unescape(text: str) -> str:
    return re.sub(r"\\([\[\]<\\])", r"\1", text) if "\\" in text else text
