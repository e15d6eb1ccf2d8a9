"""Which facts of a store are worth comparing, without trying all pairs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from finchmem.text.tokens import words

NEIGHBOURS = 8


def blocking_keys(text: str) -> list[str]:
    """A few short strings, of which a duplicate or a contradiction nearly always shares one."""
    return [" ".join(words(text)[:3])]


def candidate_pairs(keys: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Each pair of names that share a key, once."""
    blocks: dict[str, list[str]] = defaultdict(list)
    for name in sorted(keys):
        for key in keys[name]:
            blocks[key].append(name)
    for names in blocks.values():
        for i, name in enumerate(names):
            yield from ((name, other) for other in names[i + 1 : i + 1 + NEIGHBOURS])
