"""A memory as one line of a capsule: without the marks of layout, and cut to the part that a query is about."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from finchmem.text import links, markdown
from finchmem.text.words import words

_PREFIX = 5  # words that start alike count as the same word; near enough to choose a passage
_GAP = "…"
_FOLLOWING = 3  # passages after the best; later ones are mostly about something else

# Outside code, `**/*.py` and `a**b**c` are not bold.
_BOLD = r"(?<![A-Za-z0-9*/])\*\*(?![\s/.,])([^*]{1,300})(?<![\s/(])\*\*"
_QUOTED = r"(?:> ){1,9}(?![\d=])"  # "> 5 retries" is a comparison


def excerpt(text: str, terms: Sequence[str], width: int) -> str:
    """The whole text if it has at most `width` characters, else its best passages, in order, with the cuts marked."""
    if len(text) <= width:
        return text
    passages = list(_passages(text if terms else text[: 2 * width], width - 2 * len(f" {_GAP}")))
    chosen, room = list[int](), width - len(f" {_GAP}")
    for index in _best_first(passages, terms):
        room -= len(f"{_GAP} {passages[index]} ")
        if room < 0 and chosen:
            break
        chosen.append(index)
    parts, last = [], -1
    for index in _without_loose_ends(sorted(chosen), passages):
        parts += [passages[index]] if index == last + 1 else [_GAP, passages[index]]
        last = index
    return " ".join(parts if terms and last == len(passages) - 1 else [*parts, _GAP])


def _without_loose_ends(chosen: list[int], passages: Sequence[str]) -> list[int]:
    """A heading or lead-in just before a cut would seem to introduce whatever comes after the cut."""
    kept: list[int] = []
    for index in reversed(chosen):
        if not passages[index].endswith((":", "：")) or kept[-1:] == [index + 1]:
            kept.append(index)
    return kept[::-1] or chosen


def _passages(text: str, width: int) -> Iterator[str]:
    """Sentences and lines; whole ones wherever they fit, since half a sentence can say the opposite."""
    for sentence in re.split(r"\n|(?<=[.!?]) (?=[A-Z])|(?<=[。！？])", text):
        line = " ".join(sentence.split())
        start = 0
        while start < len(line):
            end = start + width
            if end < len(line) and (space := line.rfind(" ", start + width // 2, end)) > 0:
                end = space
            yield line[start:end].strip()
            start = end


def _best_first(passages: Sequence[str], terms: Sequence[str]) -> list[int]:
    """The passages that match, best first, then what follows the best. With no match, the opening."""
    wanted = {term[:_PREFIX] for term in terms}
    matched = [wanted.intersection(word[:_PREFIX] for word in words(passage)) for passage in passages]
    spread = Counter(prefix for prefixes in matched for prefix in prefixes)
    scores = [sum(1 / spread[prefix] for prefix in sorted(prefixes)) for prefixes in matched]
    best = max(scores, default=0)
    if not best:
        return list(range(len(passages)))
    good = sorted((index for index, score in enumerate(scores) if score >= best / 2), key=lambda index: -scores[index])
    return list(dict.fromkeys([*good, *range(good[0], len(passages))[: 1 + _FOLLOWING]]))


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
