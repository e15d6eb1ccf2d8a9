"""How much of a store may go before a sync asks: each threshold, from both sides."""

import pytest

from finchmem.store.layout import Layout
from finchmem.sync.guards import large_removal


def facts(numbers, folder="facts"):
    text = "---\nname: fact-{0}\nid: m_{0}\n---\n\nShelf {0} is full.\n"
    return {f"memory/{folder}/fact-{number}.md": text.format(number).encode() for number in numbers}


@pytest.mark.parametrize(
    ("removed", "of", "asks"),
    [(2, 2, False), (3, 5, True), (3, 6, False), (9, 19, False), (10, 49, True), (10, 50, False)],
)
@pytest.mark.parametrize("emptied", [False, True])
def test_three_that_are_over_half_or_ten_that_are_over_a_fifth(box, removed, of, asks, emptied):
    after = facts(range(removed, of)) | (dict.fromkeys(facts(range(removed)), b"\n") if emptied else {})
    assert bool(large_removal(Layout(box.store), facts(range(of)), after, forgets_count=False)) == asks


@pytest.mark.parametrize(("forgotten", "of", "asks"), [(4, 4, False), (5, 9, True), (5, 10, False)])
def test_five_forgotten_that_are_over_half_but_only_where_another_machine_did_it(box, forgotten, of, asks):
    before, after = facts(range(of)), facts(range(forgotten, of)) | facts(range(forgotten), "archive")
    assert bool(large_removal(Layout(box.store), before, after, forgets_count=True)) == asks
    assert not large_removal(Layout(box.store), before, after, forgets_count=False)


def test_moved_files_are_not_removed(box):
    assert not large_removal(Layout(box.store), facts(range(20)), facts(range(20), "facts/old"), forgets_count=True)
