"""Characters that show nothing to a person, yet can carry a whole text to a model."""

import re

from finchmem.text.phrases import compiled

_TAGS = "\U000e0000-\U000e007f"
_NEVER_NEEDED = f"\u00ad\u200b\u202a-\u202e\u2060-\u2069\u3164\ufeff\uffa0{_TAGS}"
# Joiners, direction marks and variation selectors: emoji and several scripts need them, one at a time.
_SHAPING = "\u034f\u061c\u180e\u200c-\u200f\ufe00-\ufe0f\U000e0100-\U000e01ef"
_RUN = f"[{_NEVER_NEEDED}{_SHAPING}]+"
_FLAGS = tuple("".join(chr(0xE0000 + ord(letter)) for letter in f"gb{land}\x7f") for land in ("eng", "sct", "wls"))


def without_invisible(text: str) -> str:
    """The text as it looks. Emoji, and the scripts that need a joiner or a direction mark, keep theirs."""
    return text if text.isascii() else compiled(_RUN).sub(_needed_part, text)


def invisible_by_line(text: str) -> list[tuple[int, int]]:
    """The number of each line that has invisible characters, and how many."""
    visible = without_invisible(text)
    if len(visible) == len(text):
        return []
    pairs = enumerate(zip(text.split("\n"), visible.split("\n"), strict=True), 1)
    return [(number, len(line) - len(shown)) for number, (line, shown) in pairs if line != shown]


def _needed_part(run: re.Match[str]) -> str:
    before, after = run.string[max(0, run.start() - 1) : run.start()], run.string[run.end() : run.end() + 1]
    if before == "\U0001f3f4" and run[0] in _FLAGS:
        return run[0]
    shaping = "".join(compiled(f"[{_SHAPING}]").findall(run[0]))
    if (before + after).isascii():
        return ""
    return shaping if len(shaping) == 1 or shaping == "\ufe0f\u200d" else ""
