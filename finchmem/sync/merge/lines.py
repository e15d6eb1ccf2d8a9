"""A three-way merge of lines that never fails: where two sides meet, what each wrote is kept."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from finchmem.text import markdown
from finchmem.text.plain import lines_of

Lines = list[str]


class Merged(NamedTuple):
    text: str
    clashed: bool  # both sides changed one line, differently


class _Hunk(NamedTuple):
    start: int  # the base's lines from here to `end` become `lines`
    end: int
    lines: Lines
    side: int


def merge_lines(base: str, one: str, other: str) -> Merged:
    """The texts have LF line ends. Swapping the two sides gives the same result."""
    if one == other or base in (one, other):
        return Merged(other if one == base else one, False)
    old = _lines(base)
    sides = _lines(one), _lines(other)
    changes = [list(_hunks(old, _without_moved(old, sides[side], sides[1 - side]), side)) for side in (0, 1)]
    hunks = sorted(hunk for side in (0, 1) for hunk in _sparing_headings(old, changes[side], changes[1 - side]))
    merged, position, clashed = list[str](), 0, False
    for group in _overlapping(hunks):
        start, end = group[0].start, max(hunk.end for hunk in group)
        touched = [{at for hunk in group if hunk.side == side for at in range(hunk.start, hunk.end)} for side in (0, 1)]
        versions = [
            _version(old, start, end, [h for h in group if h.side == side], touched[1 - side]) for side in (0, 1)
        ]
        clashed |= versions[0] != versions[1] and any(old[at].strip() for at in touched[0] & touched[1])
        merged += old[position:start] + _union(*sorted(versions))
        position = end
    return Merged("".join(merged + old[position:]), clashed)


def _lines(text: str) -> Lines:
    return lines_of(text if text.endswith("\n") or not text else text + "\n")


def _without_moved(old: Lines, new: Lines, other: Lines) -> Lines:
    """A diff sees a moved line as a new one, which would bring back a list item that the other side removed."""
    removed = {line for line in set(old) - set(other) if _is_item(line)}
    if not removed & set(new):
        return new
    inserted = {at for tag, _, _, first, last in _align(old, new) if tag != "equal" for at in range(first, last)}
    return [line for at, line in enumerate(new) if at not in inserted or line not in removed]


def _sparing_headings(old: Lines, hunks: list[_Hunk], others: list[_Hunk]) -> Iterator[_Hunk]:
    """A heading is not removed from above what the other side wrote under it."""
    headings = [line.number - 1 for line in markdown.read("".join(old)) if line.level]
    spared = set()
    for other in others:
        written = "".join(other.lines).lstrip()
        if written and not markdown.read(written)[0].level and (above := bisect_left(headings, other.start)):
            heading = headings[above - 1]
            spared |= {heading, *(at for at in (heading - 1, heading + 1) if not "".join(old[at : at + 1]).strip())}
    for hunk in hunks:
        if hunk.lines or not any(at in spared and old[at].strip() for at in range(hunk.start, hunk.end)):
            yield hunk
        else:
            yield from (_Hunk(at, at + 1, [], hunk.side) for at in range(hunk.start, hunk.end) if at not in spared)


def _hunks(old: Lines, new: Lines, side: int) -> Iterator[_Hunk]:
    for tag, start, end, first, last in _align(old, new):
        if tag == "replace" and end - start == last - first:  # line for line, so that neighbouring edits stay apart
            pairs = zip(range(start, end), new[first:last], strict=True)
            yield from (_Hunk(at, at + 1, [line], side) for at, line in pairs if line != old[at])
        elif tag != "equal":
            yield _Hunk(start, end, new[first:last], side)


def _align(old: Lines, new: Lines) -> Iterator[tuple[str, int, int, int, int]]:
    """difflib's opcodes. It takes quadratic time on a long page, so it sees only the stretches between anchors."""
    at_old = at_new = 0
    for to_old, to_new in [*_anchors(old, new), (len(old), len(new))]:
        if (at_old, at_new) != (to_old, to_new):
            matcher = SequenceMatcher(None, old[at_old:to_old], new[at_new:to_new])
            for tag, start, end, first, last in matcher.get_opcodes():
                yield tag, start + at_old, end + at_old, first + at_new, last + at_new
        at_old, at_new = to_old + 1, to_new + 1
        if to_old < len(old):
            yield "equal", to_old, at_old, to_new, at_new


def _anchors(old: Lines, new: Lines) -> list[tuple[int, int]]:
    """The places of the longest series of lines that stand once in each text, in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    places = {line: at for at, line in enumerate(new) if in_old[line] == in_new[line] == 1 and line.strip()}
    ends: list[tuple[int, int]] = []  # for each length, the last pair of the series that ends earliest in `new`
    before: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in ((at, places[line]) for at, line in enumerate(old) if line in places):
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    series, last = [], ends[-1] if ends else None
    while last:
        series.append(last)
        last = before[last]
    return series[::-1]


def _overlapping(hunks: list[_Hunk]) -> Iterator[list[_Hunk]]:
    """Hunks that share a line go together, as does an insertion with whatever it touches."""
    group, end = list[_Hunk](), 0
    for hunk in hunks:
        if group and (hunk.start > end or (hunk.start == end and hunk.end > end and group[-1].start < group[-1].end)):
            yield group
            group = []
        group.append(hunk)
        end = max(end, hunk.end)
    if group:
        yield group


def _version(old: Lines, start: int, end: int, hunks: list[_Hunk], gone: set[int]) -> Lines:
    """One side's version of a stretch, without the old lines that the other side changed."""
    lines: Lines = []
    for hunk in [*hunks, _Hunk(end, end, [], 0)]:
        lines += [old[at] for at in range(start, hunk.start) if at not in gone] + hunk.lines
        start = hunk.end
    return lines


def _union(one: Lines, other: Lines) -> Lines:
    """Both runs of lines, each shared one once. What both put under a heading of one name goes together."""
    if not one or one == other:
        return other
    sections, rest = _sections(one), _sections(other)
    shared = {heading for heading, _ in sections}
    merged: Lines = []
    for heading, blocks in sections:
        while rest and rest[0][0] not in shared:
            merged += rest.pop(0)[1]
        twin = next((section for section in rest if section[0] == heading), None)
        if twin:
            rest.remove(twin)
        merged += _interleave(blocks, twin[1] if twin else [])
    for _, blocks in rest:
        merged += blocks
    if not one[-1].strip() or not other[-1].strip():
        merged.append("\n")
    return merged


def _sections(lines: Lines) -> list[tuple[str, list[str]]]:
    """Each heading with its blocks. A block is a line or a fenced piece of code, with the blank lines before it."""
    sections: list[tuple[str, list[str]]] = [("", [])]
    start = 0
    for block in markdown.blocks(markdown.read("".join(lines))):
        if block.kind == "heading":
            sections.append((block.lines[0].raw.strip(), []))
        for end in _block_ends(block):
            sections[-1][1].append("".join(lines[start:end]))
            start = end
    return sections


def _block_ends(block: markdown.Block) -> list[int]:
    """Code and an underlined heading stay whole. Anything else can be cut after each line that is not blank."""
    if block.kind in ("fence", "heading"):
        return [block.lines[-1].number]
    own = block.lines[: block.children[0].lines[0].number - block.lines[0].number] if block.children else block.lines
    return [line.number for line in own if line.raw.strip()] + [
        end for child in block.children for end in _block_ends(child)
    ]


def _is_item(block: str) -> bool:
    return markdown.read(block.lstrip())[0].kind == "item"


def _interleave(one: list[str], other: list[str]) -> list[str]:
    keys, other_keys = [block.strip() for block in one], [block.strip() for block in other]
    known = set(keys)
    merged = []
    for _, start, end, first, last in _align(keys, other_keys):
        merged += one[start:end] + [other[at] for at in range(first, last) if other_keys[at] not in known]
    # The blank line before a side's first item led from its heading, and would now split the list.
    for at, (before, block) in enumerate(pairwise(merged), 1):
        if block in (*one[1:2], *other[1:2]) and _is_item(before) and _is_item(block):
            merged[at] = block.lstrip("\n")
    return merged
