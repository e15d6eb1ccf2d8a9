import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sync.machines import SEEDS
from sync.outlines import add_item, item_paths, remove_item

from finchmem.sync.merge.lines import merge_lines

LINES = st.lists(st.sampled_from(["", "## A", "## B", "```", *(f"- {letter}" for letter in "abcdefgh")]), max_size=9)
TEXTS = LINES.map(lambda lines: "".join(f"{line}\n" for line in lines))


def test_neighbouring_edits_do_not_clash():
    assert merge_lines("a\nb\n", "A\nb\n", "a\nB\n") == ("A\nB\n", False)


def test_two_edits_of_one_line_are_both_kept():
    assert merge_lines("a\nb\n", "x\nb\n", "y\nb\n") == ("x\ny\nb\n", True)


def test_a_removal_holds_beside_an_addition():
    assert merge_lines("a\nb\n", "a\n", "a\nb\nc\n") == ("a\nc\n", False)


def test_additions_stay_under_their_headings():
    one = "# Page\n\n## Rules\n\n- r1\n\n## Facts\n\n- f1\n"
    other = "# Page\n\n## Facts\n\n- f2\n\n## Plans\n\n- p\n"
    merged = merge_lines("# Page\n", one, other).text
    assert merged == "# Page\n\n## Rules\n\n- r1\n\n## Facts\n\n- f2\n- f1\n\n## Plans\n\n- p\n"


def test_a_removed_item_does_not_come_back_by_being_moved():
    assert merge_lines("- a\n- b\n- c\n", "- b\n- c\n", "- b\n- c\n- a\n").text == "- b\n- c\n"


def test_a_heading_stays_while_something_stands_under_it():
    base = "# Page\n\n## Rules\n\n- a\n"
    assert merge_lines(base, "# Page\n", base + "- b\n").text == "# Page\n\n## Rules\n\n- b\n"


@pytest.mark.parametrize("title", ["Never:\n", "**Never:**\n\n", "Never\n-----\n", "## Never\n\n### Git\n"])
def test_a_new_item_never_loses_the_words_that_govern_it(title):
    always = "Always:\n- lint\n"
    base = f"{always}\n{title}- force\n"
    assert merge_lines(base, always, base + "- push\n").text == f"{always}\n{title}- push\n"


def test_an_item_that_one_side_ticked_takes_the_other_sides_child():
    assert merge_lines("- [ ] a\n", "- [x] a\n", "- [ ] a\n  - b\n") == ("- [x] a\n  - b\n", False)


def test_two_pieces_of_code_keep_their_fences():
    assert merge_lines("", "```\nx\n```\n", "```\ny\n```\n").text == "```\nx\n```\n```\ny\n```\n"


@given(TEXTS, TEXTS, TEXTS)
def test_sides_can_be_swapped_and_no_new_line_is_lost(base, one, other):
    merged = merge_lines(base, one, other)
    assert merged == merge_lines(base, other, one)
    assert {*one.split("\n"), *other.split("\n")} - {*base.split("\n")} <= {*merged.text.split("\n")}


SHOP, BLOG = "- Shop\n  - failed\n  - rolled back\n", "- Blog\n  - failed\n  - retried\n"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (SHOP, BLOG),
        ("Shop\nfailed\nrolled back\n", "Blog\nfailed\nretried\n"),
        ("Shop:\n- failed\n- rolled back\n", "Blog:\n- failed\n- retried\n"),
        ("## Shop\n### Status\nrolled back\n", "## Blog\n### Status\nretried\n"),
        ("\n| a | b |\n|---|---|\n| 1 | 2 |\n", "\n| c | d |\n|---|---|\n| 1 | 2 |\n"),
        ("- Deploy\n  - failed\n", "- Deploy\n  - worked\n"),
    ],
)
def test_what_each_side_wrote_stays_whole(one, other):
    merged = merge_lines("", one, other).text
    assert one in merged and other in merged


@pytest.mark.parametrize(
    ("one", "other", "merged"),
    [
        (SHOP + "  - a\n", SHOP + "  - b\n", SHOP + "  - a\n  - b\n"),
        (SHOP + "  - a\n", SHOP + BLOG, SHOP + "  - a\n" + BLOG),
        (SHOP + "  - a\n", SHOP.replace("Shop", "Store"), SHOP.replace("Shop", "Store") + "  - a\n"),
        (SHOP + "  - a\n", "", SHOP + "  - a\n"),
        (SHOP + "  - a\n", "- Shop\n  - failed\n", "- Shop\n  - failed\n  - a\n"),
    ],
)
def test_children_merge_under_their_own_item(one, other, merged):
    assert merge_lines(SHOP, one, other).text == merged


def test_a_new_child_follows_an_item_that_was_moved():
    base = f"## A\n{SHOP}- x\n- y\n## B\n"
    merged = merge_lines(base, f"## A\n- x\n- y\n## B\n{SHOP}", base.replace(SHOP, SHOP + "  - a\n"))
    assert merged.text == f"## A\n- x\n- y\n## B\n{SHOP}  - a\n"


def test_an_older_copy_of_an_item_is_not_kept_beside_it():
    assert merge_lines("", SHOP, SHOP + "  - a\n" + BLOG).text == SHOP + "  - a\n" + BLOG


def test_a_lower_heading_stays_under_its_own():
    merged = merge_lines("", "## A\n### Under A\n", "## A\n## C\n").text
    assert merged == "## A\n### Under A\n## C\n"


@pytest.mark.parametrize("kept", ["- a\n", ""])
def test_a_removed_item_that_the_other_side_wrote_anew_stays(kept):
    merged = merge_lines("## Todo\n- a\n- b\n", "## Todo\n- b\n", f"## Todo\n{kept}- b\n## Yearly\n- a\n")
    assert merged.text == "## Todo\n- b\n## Yearly\n- a\n"


def test_what_a_side_writes_into_a_nested_list_keeps_its_parents():
    assert [seed for seed in range(SEEDS * 100) if items_lost(seed)] == []


def items_lost(seed):
    chance, base = random.Random(seed), ["- top"]
    for number in range(8):
        add_item(chance, base, f"base {number}")
    sides, written = [base.copy(), base.copy()], set()
    for side, lines in enumerate(sides):
        for _ in range(chance.randrange(3)):
            remove_item(chance, lines)
        written |= {path for n in range(3) for path in add_item(chance, lines, f"side {side}.{n}")}
    merged = merge_lines(*("".join(f"{line}\n" for line in lines) for lines in (base, *sides)))
    return written - item_paths(merged.text.splitlines())
