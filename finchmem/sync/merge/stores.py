"""The merge of two stores against their common base. Pure: files in, files out, and the same whichever side is ours."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from typing import Literal, NamedTuple

from finchmem.compare.compare import relate
from finchmem.compare.neighbours import blocking_keys
from finchmem.remember.drafts import pair_key
from finchmem.store.actions.disputes import CONTRADICTS
from finchmem.store.actions.renaming import Renaming, with_new_links
from finchmem.store.formats import frontmatter
from finchmem.store.formats.facts import stem_of
from finchmem.store.formats.naming import unique
from finchmem.store.formats.records import Record
from finchmem.store.layout import PAGE_ROLES, Layout
from finchmem.store.memory import Memory
from finchmem.store.purging.erasing import TWIN
from finchmem.sync.merge.documents import pick
from finchmem.sync.merge.facts import Match, Sides, Version, match_facts, merge_fact, version_of, with_record
from finchmem.sync.merge.pages import (
    listed_once,
    merge_file,
    places_listed,
    relinked,
    with_disputes_marked,
    without_dispute_marks,
)
from finchmem.sync.merge.purges import after_purges, rejected_in
from finchmem.sync.merge.spaces import with_spaces_agreed
from finchmem.sync.paths import Files, differing
from finchmem.text.encoding import edited
from finchmem.text.plain import fingerprint, fold

_LARGEST_BLOCK = 12  # more facts than this under one key share a topic or a template, not a statement


@dataclass
class _Fact:
    match: Match
    result: Version | None
    contested: bool  # the result is not simply one side's, so the pages need a look
    renamed: bool = False


def merge_stores(layout: Layout, base: Files, one: Files, other: Files, today: date) -> Files:
    """Three states of a store become one, in which each disputed fact's line says so."""
    if one == other or base in (one, other):
        return with_disputes_marked(layout, pick(base, one, other))
    base, one, other = (without_dispute_marks(layout, files) for files in (base, one, other))
    sides = with_spaces_agreed(layout, after_purges(layout, (base, one, other), today))
    return with_disputes_marked(layout, _merge_sides(layout, sides, today))


def _merge_sides(layout: Layout, sides: Sides, today: date) -> Files:
    base, one, other = sides
    changed = sorted({*differing(base, one), *differing(base, other)})
    rejected = rejected_in(one) | rejected_in(other)
    facts = [_merge_match(layout, match, today, rejected) for match in match_facts(layout, sides, changed)]
    fact_paths = {version.path for fact in facts for version in fact.match if version}
    taken = {fold(path) for path in {*one, *other} - fact_paths}
    _give_places(layout, facts, taken)
    _follow_twins(layout, facts)
    _meet_rivals(layout, sides, facts, taken, today, rejected)
    sides = _with_links_moved(layout, sides, facts)
    merged: Files = {}
    for path in sorted({*one, *other} - fact_paths):
        merged |= _merge_path(path, sides, taken, today)
    merged |= {fact.result.path: fact.result.data for fact in facts if fact.result}
    contested = [(fact.result.fact, fact.match) for fact in facts if fact.result and fact.contested]
    return _with_names_followed(layout, merged | listed_once(layout, merged, sides, contested), facts)


def _with_names_followed(layout: Layout, merged: Files, facts: list[_Fact]) -> Files:
    """What one side wrote about a fact under its old name links the name that the other side gave it."""
    kept = [(fact.match, fact.result.fact) for fact in facts if fact.result]
    taken = {fold(stem_of(path)) for path in merged} | {fold(now.name) for _, now in kept}
    for match, now in kept:
        for was in (version.fact for version in match if version):
            if fold(was.name) not in taken:
                linking = [path for path, data in merged.items() if layout.role(path) and was.name.encode() in data]
                renaming = Renaming(was, now.name, now.path)
                merged |= {path: edited(merged[path], partial(with_new_links, path, move=renaming)) for path in linking}
    return merged


def _merge_match(layout: Layout, match: Match, today: date, rejected: set[str]) -> _Fact:
    base, one, other = match
    if one == other or base in (one, other):
        return _Fact(match, pick(base, one, other), contested=not base and one == other)
    merged = merge_fact(base, one, other, today, rejected)
    return _Fact(match, version_of(layout, *merged) if merged else None, contested=True)


def _give_places(layout: Layout, facts: list[_Fact], taken: set[str]) -> None:
    """Different facts that got one name are both kept. The one that had it in the base, or is older, keeps it."""

    def claim(fact: _Fact) -> tuple[bool, str, bytes]:
        assert fact.result
        held = fact.match.base and fact.match.base.path == fact.result.path
        return not held, str(fact.result.fact.created or ""), fact.result.data

    losers = []
    for fact in sorted((fact for fact in facts if fact.result), key=claim):
        assert fact.result
        if fold(fact.result.path) in taken:
            losers.append((fact, fact.result))
        taken.add(fold(fact.result.path))
    for fact, was in losers:
        path = _free_path(was.path, taken)
        name = was.fact.name + stem_of(path).removeprefix(stem_of(was.path))
        fact.result, fact.renamed = version_of(layout, path, _named(was.data, name)), True
        _follow_name(layout, facts, fact.match, was.fact.name, name)


def _named(data: bytes, name: str) -> bytes:
    return edited(data, lambda t: frontmatter.set_key(t, "name", name) if "name" in frontmatter.parse(t).meta else t)


def _follow_name(layout: Layout, facts: list[_Fact], renamed: Match, old: str, new: str) -> None:
    """The links that the renamed fact's own side wrote meant that fact."""
    sides = [side for side in (1, 2) if (version := renamed[side]) and version.fact.name == old]
    for fact in facts:
        links_it = fact.result and not fact.contested and f"[[{old}]]" in fact.result.fact.body
        if fact.result and links_it and any(fact.match[side] != fact.match.base for side in sides):
            data = edited(fact.result.data, lambda text: text.replace(f"[[{old}]]", f"[[{new}]]"))
            fact.result = version_of(layout, fact.result.path, data)


def _follow_twins(layout: Layout, facts: list[_Fact]) -> None:
    """A fact that two machines learned under two names keeps one, and links to the other follow."""
    for fact in facts:
        base, one, other = fact.match
        if fact.result and one and other and not base:
            for old in sorted({one.fact.name, other.fact.name} - {fact.result.fact.name}):
                _follow_name(layout, facts, fact.match, old, fact.result.fact.name)


def _meet_rivals(
    layout: Layout, sides: Sides, facts: list[_Fact], taken: set[str], today: date, settled: set[str]
) -> None:
    live = {fact.result.path: fact for fact in facts if fact.result and not fact.result.retired}
    ones, others = (
        [fact.result.fact for fact in live.values() if fact.result and _is_news(fact, unaware)] for unaware in (2, 1)
    )
    places = cache(lambda side: places_listed(layout, sides[side]))
    for kind, kept, other in find_rivals(ones, others, settled):
        if kind == "same":
            sources = ((side, live[other.path].match[side]) for side in (1, 2))
            listed = sorted(places(side)[v.path] for side, v in sources if v and v.path in places(side))
            lines = [f"{TWIN} {kept.name}", f"from: {other.path}", *listed[:1]]
            record = Record("Retired", today.isoformat(), "\n".join(lines))
            place = _free_path(f"{layout.archive_dir}{stem_of(other.path)}.md", taken)
            _note(layout, live[other.path], record, place)
        else:
            for fact, rival in ((kept, other), (other, kept)):
                record = Record("Disputed", today.isoformat(), f"[[{rival.name}]]", CONTRADICTS)
                _note(layout, live[fact.path], record, fact.path)


def _is_news(fact: _Fact, side: int) -> bool:
    """Whether this side has never seen the statement, and the other side wrote it."""
    known, source = fact.match[side], fact.match[3 - side]
    if not fact.result or not source or source.fact.text != fact.result.fact.text:
        return False
    return all(not seen or seen.retired or seen.fact.text != source.fact.text for seen in (known, fact.match.base))


def _note(layout: Layout, fact: _Fact, record: Record, path: str) -> None:
    assert fact.result
    fact.result, fact.contested = version_of(layout, path, with_record(fact.result.data, record)), True


def _with_links_moved(layout: Layout, sides: Sides, facts: list[_Fact]) -> Sides:
    """Each side with its pages as they would be had it known where every fact ends up."""
    moves: list[dict[str, Renaming | None]] = [{}, {}, {}]
    for fact in facts:
        if fact.contested or fact.renamed or fact.match.base:
            stays = fact.result.fact if fact.result and not fact.result.retired else None
            # A forget took its line away. Without it in the base, the other side's line reads as new, and stays.
            revived = stays and fact.contested and any(not version or version.retired for version in fact.match[1:])
            for side, version in enumerate(fact.match):
                target = None if side == 0 and revived else stays
                if version and not version.retired and version.path != (target and target.path):
                    moves[side][version.path] = Renaming(version.fact, target.name, target.path) if target else None
    base, one, other = (
        files | {path: relinked(path, data, moved) for path, data in files.items() if layout.role(path) in PAGE_ROLES}
        for files, moved in zip(sides, moves, strict=True)
    )
    return base, one, other


def _merge_path(path: str, sides: Sides, taken: set[str], today: date) -> Files:
    """Anything but a fact. A change outweighs a removal, and two files that are not text are both kept."""
    base, one, other = (files.get(path) for files in sides)
    if one == other or base in (one, other):
        data = pick(base, one, other)
        return {} if data is None else {path: data}
    if one is None or other is None:
        return {path: one or other or b""}
    try:
        return {path: merge_file(path, base or b"", one, other, today)}
    except ValueError:
        return {path: max(one, other), _free_path(path, taken): min(one, other)}


def _free_path(path: str, taken: set[str]) -> str:
    stem, extension = posixpath.splitext(path)
    free = unique(stem, lambda name: fold(name + extension) in taken) + extension
    taken.add(fold(free))
    return free


def without_case_collisions(layout: Layout, files: Files, ours: Files, today: date) -> Files:
    """Names that differ only in letter case are one file on many disks. Ours keep their names."""
    taken, spellings, kept = {fold(path) for path in files}, dict[str, str](), Files()
    for path in sorted(files, key=lambda path: (path not in ours, path)):
        place, data = _spelled(path, spellings), files[path]
        if kept.get(place, data) == data:
            kept[place] = data
        elif layout.role(place) in PAGE_ROLES:
            kept |= _merge_path(place, ({}, {place: kept[place]}, {place: data}), taken, today)
        else:
            place = _free_path(place, taken)
            kept[place] = _named(data, stem_of(place))
    return kept


def _spelled(path: str, spellings: dict[str, str]) -> str:
    """A path with each of its folders, and its name, as they were first spelled."""
    place = ""
    for part in path.split("/"):
        place = spellings.setdefault(fold(f"{place}/{part}"), f"{place}/{part}")
    return place[1:]


class Rivals(NamedTuple):
    kind: Literal["same", "conflicts"]
    kept: Memory  # of twins, the one that says all that the other does
    other: Memory


def find_rivals(ones: list[Memory], others: list[Memory], settled: set[str]) -> Iterator[Rivals]:
    """Pairs of one fact from each side, twins first. `settled` holds the pairs that the user has called both true."""
    pairs = [pair for pair in _alike(ones, others) if pair_key(pair[0].text, pair[1].text) not in settled]
    folded: set[str] = set()
    for first, second in pairs:
        for kept, other in ((first, second), (second, first)):
            free = other.status == "active" and not {kept.path, other.path} & folded
            if free and relate(kept.text, other.text).kind == "same":
                folded.add(other.path)
                yield Rivals("same", kept, other)
    for first, second in pairs:
        kinds = (relate(a.text, b.text).kind for a, b in ((first, second), (second, first)))
        if not {first.path, second.path} & folded and "conflicts" in kinds:
            yield Rivals("conflicts", first, second)


def _alike(ones: list[Memory], others: list[Memory]) -> list[tuple[Memory, Memory]]:
    if not ones or not others:
        return []
    blocks: defaultdict[tuple[str, str], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    few = len(ones) * len(others) <= _LARGEST_BLOCK**2
    for side, facts in enumerate((ones, others)):
        for fact in facts:
            for key in [""] if few else [fingerprint(fact.text), *blocking_keys(fact.text)]:
                blocks[fold(fact.space or ""), key][side].append(fact.path)
    by_path = {fact.path: fact for fact in ones + others}
    small = (block for block in blocks.values() if len(block[0]) * len(block[1]) <= _LARGEST_BLOCK**2)
    paths = {
        tuple(sorted((a, b), key=lambda p: _seniority(by_path[p]))) for one, other in small for a in one for b in other
    }
    return [(by_path[first], by_path[second]) for first, second in sorted(paths)]


def _seniority(fact: Memory) -> tuple[int, str, str]:
    """Of twins, the one with a reason or links is kept, or else the older."""
    return len(fact.text) - len(fact.body), str(fact.created or ""), fact.path
