"""What an agent is told about proposing memories. It is cut from the model's prompt, so the two cannot drift apart."""

import re

from finchmem.resources import template
from finchmem.text.plain import one_line


def what_to_keep() -> str:
    """The kinds of memory to look for, and what to leave out."""
    return f"{_paragraph('Look for')}\n\n{_paragraph('Leave out')}"


def key_list() -> str:
    """The keys of a fact, as a Markdown list. An agent gets no <known> block: its memory is recalled."""
    listed = _paragraph("Reply with").partition("\n")[2]
    return listed.replace("<known> entry", "stored memory")


def key_meanings() -> dict[str, str]:
    return {key: one_line(text) for key, text in re.findall(r'(?m)^- "(\w+)": (.*(?:\n  .*)*)', key_list())}


def _paragraph(opening: str) -> str:
    paragraphs = template("prompts/facts.md").split("\n\n")
    return next(text.strip() for text in paragraphs if text.startswith(opening))
