"""Before a merge, each project gets one space name on all three sides, and no two projects the same."""

from itertools import product

from finchmem.store.formats.facts import stem_of
from finchmem.store.layout import Layout
from finchmem.store.space_keys import are_one_project, namesake
from finchmem.store.space_moving import space_pages, with_space_moved
from finchmem.sync.merge.facts import Sides
from finchmem.text.plain import fingerprint

Keys = dict[str, list[str]]  # by page
Move = tuple[int, str, str]  # a side, a page of it, and that space's new name


def with_spaces_agreed(layout: Layout, sides: Sides) -> Sides:
    """Like the merge, it comes out the same whichever side is ours."""
    files = list(sides)
    for step in (_namesakes_apart, _renamings_followed, _twins_joined):
        moves = step(*(space_pages(layout, each) for each in files))
        # By way of a passing name, since one space may take the name that another gives up.
        for side, path, _ in moves:
            files[side] = with_space_moved(layout, files[side], stem_of(path), _passing(path))
        for side, path, name in moves:
            files[side] = with_space_moved(layout, files[side], _passing(path), name)
    return files[0], files[1], files[2]


def _namesakes_apart(base: Keys, one: Keys, other: Keys) -> list[Move]:
    """Two projects that two machines each gave the same new name."""
    moves = []
    for path in sorted(one.keys() & other.keys() - base.keys()):
        if one[path] and other[path] and not are_one_project(one[path], other[path]):
            keys, side = max((one[path], 1), (other[path], 2))
            moves.append((side, path, namesake(stem_of(path), keys)))
    return moves


def _renamings_followed(base: Keys, one: Keys, other: Keys) -> list[Move]:
    """A space that one side renamed, or joined to another."""
    moves: list[Move] = []
    for path in sorted(base):
        heirs = [_heir(path, base[path], side) for side in (one, other)]
        if new := min((heir for heir in heirs if heir and heir != path), default=None):
            moves += [(side, at, stem_of(new)) for side, at in enumerate([path, *heirs]) if at and at != new]
    return moves


def _twins_joined(base: Keys, one: Keys, other: Keys) -> list[Move]:
    """A space that one side began for a project that the other knows under another name. The older name stays."""
    moves: dict[tuple[int, str], str] = {}
    for ours, theirs in product(sorted(one), sorted(other)):
        (_, _, kept, _), (_, _, path, side) = sorted(
            (page not in base, len(page), page, side) for page, side in ((ours, 1), (theirs, 2))
        )
        is_new = path != kept and path not in base
        was_parted = are_one_project(base.get(kept, []), (one, other)[side - 1][path])  # by `spaces link --new`
        if is_new and not was_parted and are_one_project(one[ours], other[theirs]):
            moves.setdefault((side, path), stem_of(kept))
    return [(side, path, name) for (side, path), name in moves.items()]


def _heir(path: str, keys: list[str], side: Keys) -> str | None:
    """The page that a project has on one side. Its old name may be another project's by now."""
    same_name = [path] if path in side else []
    return next(
        (page for page in [*same_name, *side] if are_one_project(keys, side[page])), next(iter(same_name), None)
    )


def _passing(path: str) -> str:
    return f"moving-{fingerprint(path)}"
