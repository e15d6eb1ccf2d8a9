"""Markdown as running text. A capsule gives each memory one line, where the marks of layout would be noise."""

import re

_HEADING = re.compile(r"#{1,6} +")
_QUOTED = re.compile(r"(?:> ){1,9}(?![\d=])")  # "> 5 retries" is a comparison
_RULE_CHARACTERS = "-*_|: \t"
# Code comes first, so that what it holds is left alone. Outside it, `**/*.py` and `a**b**c` are not bold either.
_CODE_OR_BOLD = re.compile(r"(`[^`]{1,300}`)|(?<![A-Za-z0-9*/])\*\*(?![\s/.,])([^*]{1,300})(?<![\s/(])\*\*")


def as_prose(markdown: str) -> str:
    """The same lines without rules, fences and the marks of headings, quotes and bold. Code stays as it is."""
    lines, fenced = list[str](), False
    for line in markdown.split("\n"):
        text = line.strip()
        if text.startswith("```") and "`" not in text.lstrip("`"):
            fenced = not fenced
        elif fenced:
            lines.append(line)
        elif text.strip(_RULE_CHARACTERS):
            if lines and lines[-1][-1:].isalpha() and _HEADING.match(text):
                lines[-1] += " —"  # or its last words would run into the heading
            lines.append(_unmarked(text))
    return "\n".join(lines) or markdown


def _unmarked(line: str) -> str:
    if quote := _QUOTED.match(line):
        line = line[quote.end() :]
    if "**" in line:
        line = _CODE_OR_BOLD.sub(lambda found: found[1] or found[2], line)
    if heading := _HEADING.match(line):
        return f"{line[heading.end() :].rstrip(':：')}:"
    return line
