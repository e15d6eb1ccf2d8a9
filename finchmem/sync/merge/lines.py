"""A three-way merge of lines that never fails: where two sides meet, what each wrote is kept.

A list item with all that is nested in it counts as one line, so that children never change their parent. Where both
sides still have an item, its children are merged first, in the same way.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from finchmem.text import markdown
from finchmem.text.plain import lines_of

Lines = list[str]
_DEEPEST = 32  # levels of a list; below them, lines merge one by one
_LEAD_IN = 7  # the level of a paragraph that ends in a colon: below every heading


class Merged(NamedTuple):
    text: str
    clashed: bool  # both sides changed one line, differently


class _Hunk(NamedTuple):
    start: int  # the base's lines from here to `end` become `lines`
    end: int
    lines: Lines
    side: int


class _Unit(NamedTuple):
    """A line, with all that is nested in it if it opens a list item."""

    line: markdown.Line
    head: str
    children: str = ""

    @property
    def text(self) -> str:
        return self.head + self.children

    @property
    def unticked(self) -> str:
        return self.line.content if self.line.box else ""

    @property
    def place(self) -> tuple[str, ...]:
        """Its first line and the headings above it."""
        return self.head, *(heading.title for heading in self.line.headings)


@dataclass
class _Section:
    title: str = ""
    level: int = 0
    blocks: list[str] = field(default_factory=list)  # each with the blank lines before it; the title is the first
    sections: list["_Section"] = field(default_factory=list)


def merge_lines(base: str, one: str, other: str, depth: int = 0) -> Merged:
    """The texts have LF line ends. Swapping the two sides gives the same result."""
    if one == other or base in (one, other):
        return Merged(other if one == base else one, False)
    units, *sides = (_units(text, nested=depth < _DEEPEST) for text in (base, one, other))
    _agree_on_ticks(units, sides)
    clashed = _merge_children(units, sides, depth)
    old = _texts(units)
    changes = [list(_hunks(old, _without_moved(units, sides[side], sides[1 - side]), side)) for side in (0, 1)]
    hunks = sorted(hunk for side in (0, 1) for hunk in _sparing_headings(units, changes[side], changes[1 - side]))
    merged, position = list[str](), 0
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


def _units(text: str, *, nested: bool) -> list[_Unit]:
    text += "" if text.endswith("\n") or not text else "\n"
    lines, read = lines_of(text), markdown.read(text)
    items = (block.lines for block in markdown.blocks(read) if nested and block.kind == "item")
    ends = {item[0].number - 1: item[-1].number for item in items}
    units, at = [], 0
    while at < len(lines):
        end = ends.get(at, at + 1)
        units.append(_Unit(read[at], lines[at], "".join(lines[at + 1 : end])))
        at = end
    return units


def _texts(units: list[_Unit]) -> Lines:
    return [unit.text for unit in units]


def _agree_on_ticks(old: list[_Unit], sides: list[list[_Unit]]) -> None:
    """An item that one side ticked is still the item to which the other added children."""
    if not any(unit.line.box for unit in old):
        return
    places = [(units, _alone(units, list(range(len(units))), "unticked")) for units in (old, *sides)]
    for key in set.intersection(*(set(found) for _, found in places)):
        was, one, other = (units[found[key]].head for units, found in places)
        for units, found in places if was in (one, other) else ():
            units[found[key]] = units[found[key]]._replace(head=other if one == was else one)


def _merge_children(old: list[_Unit], sides: list[list[_Unit]], depth: int) -> bool:
    """Give each item that all three have its merged children, in all three. Returns whether any clashed."""
    ones, others = (_same_items(old, side) for side in sides)
    clashed = False
    for at in ones.keys() & others.keys():
        places = ((old, at), (sides[0], ones[at]), (sides[1], others[at]))
        base, one, other = (units[index].children for units, index in places)
        merged = merge_lines(base, one, other, depth + 1)
        clashed |= merged.clashed
        for units, index in places:
            units[index] = units[index]._replace(children=merged.text)
    return clashed


def _same_items(old: list[_Unit], new: list[_Unit]) -> dict[int, int]:
    """Where each old item is now: unchanged, with other children or in another place, or reworded over the same."""
    same, stretches = dict[int, int](), []
    for tag, start, end, first, last in _align(_texts(old), _texts(new)):
        if tag == "equal":
            same.update(zip(range(start, end), range(first, last), strict=True))
        else:
            stretches.append((range(start, end), range(first, last)))
    everywhere = (range(len(old)), range(len(new)))
    tries = [("text", [everywhere]), ("head", stretches), ("place", [everywhere]), ("children", stretches)]
    for clue, ranges in tries:
        found = set(same.values())
        for were, are in ranges:
            before = _alone(old, [at for at in were if at not in same], clue)
            after = _alone(new, [at for at in are if at not in found], clue)
            same |= {at: after[key] for key, at in before.items() if key in after}
    return {at: now for at, now in same.items() if old[at].line.kind == new[now].line.kind == "item"}


def _alone(units: list[_Unit], among: list[int], clue: str) -> dict[object, int]:
    """The items that this attribute tells apart from the rest."""
    keys = {at: key for at in among if units[at].line.kind == "item" and (key := getattr(units[at], clue))}
    times = Counter(keys.values())
    return {key: at for at, key in keys.items() if times[key] == 1}


def _without_moved(old: list[_Unit], new: list[_Unit], other: list[_Unit]) -> Lines:
    """A diff sees a moved item as a new one, which would bring it back though the other side removed it.

    A further copy of an item, or one under another heading, is newly written, and stays.
    """
    were, are, kept = Counter(_texts(old)), Counter(_texts(new)), set(_texts(other))
    removed = {unit.place for unit in old if unit.line.kind == "item" and unit.text not in kept}
    moved = {at for at, unit in enumerate(new) if unit.place in removed and are[unit.text] <= were[unit.text]}
    for tag, _, _, first, last in _align(_texts(old), _texts(new)) if moved else ():
        moved.difference_update(range(first, last) if tag == "equal" else ())
    return [unit.text for at, unit in enumerate(new) if at not in moved or unit.text in kept]


def _sparing_headings(units: list[_Unit], hunks: list[_Hunk], others: list[_Hunk]) -> Iterator[_Hunk]:
    """A heading or a lead-in is not removed from above what the other side wrote under it."""
    old, spared = _texts(units), set()
    breaks = [at for at, unit in enumerate(units) if unit.line.kind not in ("item", "blank")]
    for other in others:
        written = "".join(other.lines).lstrip()
        above = breaks[: bisect_left(breaks, other.start)]
        for title in _titles_over(units, above, markdown.read(written)[0]) if written else ():
            last = title + (title + 1 < len(units) and units[title + 1].line.continues)  # its underline
            spared |= {title, last, *(at for at in (title - 1, last + 1) if not "".join(old[at : at + 1]).strip())}
    for hunk in hunks:
        if hunk.lines or not any(at in spared and old[at].strip() for at in range(hunk.start, hunk.end)):
            yield hunk
        else:
            yield from (_Hunk(at, at + 1, [], hunk.side) for at in range(hunk.start, hunk.end) if at not in spared)


def _titles_over(units: list[_Unit], above: list[int], new: markdown.Line) -> Iterator[int]:
    """Of the lines above a new one that are no items, its list's lead-in, and each heading above it."""
    level, in_list = new.level or _LEAD_IN, new.kind == "item"
    for at in reversed(above):
        line = units[at].line
        if 0 < line.level < level or (in_list and _leads_in(line)):
            level = line.level or level
            yield at
        in_list = False


def _leads_in(line: markdown.Line) -> bool:
    return line.kind == "text" and line.content.rstrip("*_").endswith((":", "："))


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
    """Both runs of lines, each shared block once. What both put under a heading of one name goes together."""
    if not one or one == other:
        return other
    merged = _joined(_outline("".join(one)), _outline("".join(other)))
    return merged if one[-1].strip() and other[-1].strip() else [*merged, "\n"]


def _outline(text: str) -> _Section:
    lines, start = lines_of(text), 0
    around = [_Section()]  # the sections that are open, outermost first
    for block in markdown.blocks(markdown.read(text)):
        first, last = block.lines[0], block.lines[-1]
        if level := first.level or (_LEAD_IN if block.kind == "text" and _leads_in(last) else 0):
            around = [section for section in around if section.level < level]
            around[-1].sections.append(_Section(first.raw.strip(), level))
            around.append(around[-1].sections[-1])
        in_table = first.columns and around[-1].blocks  # a new table is one block, with its header
        blocks = around[-1].blocks
        blocks.append((blocks.pop() if in_table else "") + "".join(lines[start : last.number]))
        start = last.number
    return around[0]


def _joined(one: _Section, other: _Section) -> Lines:
    rest, titles = other.sections.copy(), {section.title for section in one.sections}
    pairs: list[tuple[_Section, _Section]] = []
    for section in one.sections:
        while rest and rest[0].title not in titles:
            pairs.append((rest.pop(0), _Section()))
        twin = next((at for at, candidate in enumerate(rest) if candidate.title == section.title), None)
        pairs.append((section, _Section() if twin is None else rest.pop(twin)))
    pairs += [(section, _Section()) for section in rest]
    pairs.sort(key=lambda pair: -pair[0].level)  # or a lower heading would come to stand under the other side's
    return _interleave(*_reconciled(one.blocks, other.blocks)) + [block for pair in pairs for block in _joined(*pair)]


def _reconciled(one: list[str], other: list[str]) -> tuple[list[str], list[str]]:
    """Two blocks that start alike become one: prose by its lines, an item or code only if one holds all the other."""
    one, other, known = one.copy(), other.copy(), {block.strip() for block in one} & {block.strip() for block in other}
    starts = {_first_line(block): at for at, block in enumerate(other) if block.strip() not in known}
    for at, block in enumerate(one):
        if block.strip() not in known and (twin := starts.pop(_first_line(block), None)) is not None:
            ours, theirs = (lines_of(text.lstrip("\n")) for text in (block, other[twin]))
            both = _both(ours, theirs)
            if both in (ours, theirs) or _kind(block) not in ("item", "fence"):
                one[at] = other[twin] = block.removesuffix("".join(ours)) + "".join(both)
    return one, other


def _first_line(block: str) -> str:
    return block.strip().partition("\n")[0]


def _kind(block: str) -> str:
    return markdown.read(block.lstrip())[0].kind


def _both(one: list[str], other: list[str]) -> list[str]:
    """The two series in order, with what stands in both only once."""
    keys, other_keys = [block.strip() for block in one], [block.strip() for block in other]
    opcodes = list(_align(keys, other_keys))
    unmatched = Counter(key for tag, start, end, _, _ in opcodes if tag != "equal" for key in keys[start:end])
    merged = []
    for tag, start, end, first, last in opcodes:
        merged += one[start:end]
        for at in range(first, last) if tag != "equal" else ():
            unmatched[other_keys[at]] -= 1
            merged += [other[at]] if unmatched[other_keys[at]] < 0 else []
    return merged


def _interleave(one: list[str], other: list[str]) -> list[str]:
    merged = _both(one, other)
    # The blank line before a side's first item led from its heading, and would now split the list.
    for at, (before, block) in enumerate(pairwise(merged), 1):
        if block in (*one[1:2], *other[1:2]) and _kind(before) == _kind(block) == "item":
            merged[at] = block.lstrip("\n")
    return merged
