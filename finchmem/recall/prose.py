"""Markdown as running text. A capsule gives each memory one line, where the marks of layout would be noise."""

import re

from finchmem.text import links, markdown

# Outside code, `**/*.py` and `a**b**c` are not bold.
_BOLD = r"(?<![A-Za-z0-9*/])\*\*(?![\s/.,])([^*]{1,300})(?<![\s/(])\*\*"
_QUOTED = r"(?:> ){1,9}(?![\d=])"  # "> 5 retries" is a comparison


def as_prose(text: str) -> str:
    """The same lines without rules, fences and the marks of headings, quotes and bold. Code stays as it is."""
    if text[:1].isalpha() and "\n" not in text:  # as most are
        return _without_bold(text.strip())
    lines: list[str] = []
    for line in markdown.read(text, cut_off=True):
        if line.kind == "code":
            lines.append(line.raw)
        elif line.kind == "heading":
            if lines and lines[-1][-1:].isalpha():
                lines[-1] += " —"  # or its last words would run into the heading
            lines.append(f"{_without_bold(line.content).rstrip(':：')}:")
        elif line.kind != "fence" and line.raw.strip("-=*_|: \t"):
            said = line.raw.strip()
            lines.append(_without_bold(re.sub(f"^{_QUOTED}", "", said) if line.quoted else said))
    return "\n".join(lines) or text


def _without_bold(line: str) -> str:
    if "**" in line:
        for bold in reversed(list(re.finditer(_BOLD, links.without_code(line, "x")))):
            line = line[: bold.start()] + line[slice(*bold.span(1))] + line[bold.end() :]
    return line
