"""What stands within one line of Markdown: code spans, and links in every form. `markdown` says what the line is."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

# For those who only pass over these parts of a text, inside a pattern of their own.
LINK_TARGET = r"\]\([^\s()]{0,2000}\)"
WIKI_LINK = r"\[\[[^\[\]\n]*\]\]"
CODE_SPAN = r"``[^`\n]{1,400}``|`[^`\n]{1,400}`"

# `re` compiles each pattern on its first use.
_TITLE = r"(?>(?:\\.|[^\[\]\\\n]|\[[^\[\]\n]{0,100}\]){0,300})"
_LINK = (
    r"(?<![\\!])\[(?:"
    r"\[(?P<name>[^\[\]\n|#]{1,200}?)(?:#[^\[\]\n|]{0,200})?(?:\\?\|(?P<alias>[^\[\]\n]{0,200}))?\]\](?!\()"
    rf"|(?P<title>{_TITLE})\](?:"
    r"\((?P<address><[^<>\n]{1,500}>\s*|(?>(?:[^()\n\"]|\([^()\n]{0,100}\)){1,500}))(?:\"[^\"\n]{0,200}\")?\)"
    r"|\[(?P<label>[^\[\]\n]{0,200})\])?)"
)


class Link(NamedTuple):
    form: Literal["inline", "wiki", "reference"]  # [title](address), [[name|title]], [title][label] or [label]
    title: str  # as written, with its escapes
    address: str  # for a wiki link, the name
    span: tuple[int, int]
    address_span: tuple[int, int]  # empty for a reference, whose address stands on another line


def code_spans(line: str) -> list[tuple[int, int]]:
    """Each piece of inline code, with its backticks. It ends at the next run of as many."""
    if "`" not in line:
        return []
    runs = [run.span() for run in re.finditer("`+", line)]
    later: dict[int, list[int]] = {}  # by length, the starts of runs, last first
    for start, end in reversed(runs):
        later.setdefault(end - start, []).append(start)
    spans: list[tuple[int, int]] = []
    for start, end in runs:
        later[end - start].pop()
        start += line[start - 1 : start] == "\\"
        if (not spans or start >= spans[-1][1]) and (closers := later.get(end - start)):
            spans.append((start, closers[-1] + end - start))
    return spans


def without_code(line: str, filler: str = " ") -> str:
    """The line with its inline code filled in, so that columns hold."""
    pieces, at = [], 0
    for start, end in code_spans(line):
        pieces += [line[at:start], filler * (end - start)]
        at = end
    return "".join(pieces) + line[at:]


def links_on(line: str, definitions: Mapping[str, str] | None = None) -> list[Link]:
    """A line's links outside code, without images. References count if `markdown.definitions` has their label."""
    if "]" not in line:
        return []
    found, at = [], 0
    masked, search = without_code(line, "x"), re.compile(_LINK).search
    while match := search(line, at):
        link = _link(match, definitions or {}) if masked[match.start()] == "[" else None
        found += [link] if link else []
        at = match.end() if link else match.start() + 1
    return found


def _link(match: re.Match[str], definitions: Mapping[str, str]) -> Link | None:
    if name := match["name"]:
        return Link("wiki", match["alias"] or name, name.strip(), match.span(), match.span("name"))
    if address := match["address"]:
        return Link("inline", match["title"], address.strip().strip("<>"), match.span(), match.span("address"))
    address = definitions.get(" ".join((match["label"] or match["title"]).lower().split()))
    return Link("reference", match["title"], address, match.span(), (0, 0)) if address else None


def escaped_wiki_links(line: str) -> list[Link]:
    """A fact's line on a page repeats its description with the brackets escaped, and so the names that it links."""
    found = re.finditer(r"\\\[\\\[([^\[\]\\|#]{1,200})[^\[\]]{0,200}?\\\]\\\]", line) if "\\[" in line else ()
    return [Link("wiki", match[1], match[1], match.span(), match.span(1)) for match in found]


def wiki_names(text: str) -> list[str]:
    lines = (line for line in text.split("\n") if "[[" in line)
    return [link.address for line in lines for link in links_on(line) if link.form == "wiki"]
