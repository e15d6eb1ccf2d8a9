"""What the user marked as not to be remembered."""

import re

_TAG = re.compile(r"<(/?)private\s{0,8}>", re.IGNORECASE)


def strip_private(text: str) -> str:
    """The text without its `<private>` spans. They may nest, and one that is never closed runs to the end."""
    kept: list[str] = []
    depth = position = 0
    for tag in _TAG.finditer(text):
        if depth == 0:
            kept.append(text[position : tag.start()])
        depth = max(0, depth - 1) if tag[1] else depth + 1
        position = tag.end()
    if depth == 0:
        kept.append(text[position:])
    return "".join(kept)
