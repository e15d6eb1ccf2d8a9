from hypothesis import given
from hypothesis import strategies as st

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


def test_two_pieces_of_code_keep_their_fences():
    assert merge_lines("", "```\nx\n```\n", "```\ny\n```\n").text == "```\nx\n```\n```\ny\n```\n"


@given(TEXTS, TEXTS, TEXTS)
def test_sides_can_be_swapped_and_no_new_line_is_lost(base, one, other):
    merged = merge_lines(base, one, other)
    assert merged == merge_lines(base, other, one)
    assert {*one.split("\n"), *other.split("\n")} - {*base.split("\n")} <= {*merged.text.split("\n")}
