"""What a Markdown file's structure says about its lines: which are private, and which need their heading."""

import re
from collections import defaultdict

from finchmem.capture.rules.privacy import without_private
from finchmem.compare.compare import relate
from finchmem.compare.pairing import blocking_keys
from finchmem.store.lead_ins import LIST_ITEM

_MOST_COMPARED = 5


def masked(text: str) -> str:
    """The text without the lines that start inside a `<private>` span. A list item leaves a mark, to be counted."""
    if "<private" not in text.lower():
        return text
    lines = text.replace("\0", " ").split("\n")
    numbered = "\n".join(f"\0{at}\0{line}" for at, line in enumerate(lines))
    public = set(map(int, re.findall("\0([0-9]+)\0", without_private(numbered))))
    return "\n".join(
        line if at in public else "- <private>" if LIST_ITEM.match(line) else "" for at, line in enumerate(lines)
    )


def distinguishing(statements: list[str], headings: list[list[str]]) -> list[set[str]]:
    """For each statement, those of its headings without which it would contradict one of another section."""
    needed: list[set[str]] = [set() for _ in statements]
    by_key: dict[str, list[int]] = defaultdict(list)
    for at, statement in enumerate(statements if len(set(map(tuple, headings))) > 1 else ()):
        keys = blocking_keys(statement)
        for other in {other for key in keys for other in by_key[key][-_MOST_COMPARED:]}:
            if headings[other] != headings[at] and relate(statements[other], statement).kind == "conflicts":
                needed[at] |= {*headings[at]} - {*headings[other]}
                needed[other] |= {*headings[other]} - {*headings[at]}
        for key in keys:
            by_key[key].append(at)
    return needed
