from hypothesis import given
from hypothesis import strategies as st

from finchmem.browse.lines import Part, difference, fit, width_of, wrap
from finchmem.browse.rows import Heading, Rows

TEXT = st.text("ab 只读，。\n\t\x1b[é", max_size=60)


def shown(line):
    return "".join(part.text for part in line)


@given(TEXT, TEXT, st.integers(0, 30))
def test_a_row_fills_its_width_exactly_and_steers_no_terminal(left, right, width):
    line = fit([Part(left)], width, [Part(right)])
    assert width_of(line) == width and shown(line).isprintable()


@given(TEXT, st.integers(2, 30))
def test_wrapping_keeps_every_character_inside_the_width(text, width):
    lines = list(wrap([Part(text)], width))
    assert max(map(width_of, lines)) <= width
    assert "".join("".join(map(shown, lines)).split()) == "".join(text.replace("\x1b", "\\x1b").split())


def test_a_difference_in_chinese_marks_only_the_characters_that_differ():
    was, now = difference("每周二发布", "每周四发布")
    assert [part.text for part in (*was.parts, *now.parts) if part.style] == ["二", "四"]


@given(st.integers(1, 40), st.integers(1, 12), st.lists(st.integers(0, 39), min_size=1, max_size=5))
def test_the_cursor_is_always_in_sight_under_its_heading(length, height, moves):
    rows = Rows(lambda number: number, lambda number: str(number // 7))
    rows.show(range(length))
    for place in moves:
        rows.go_to(place)
        visible = rows.visible(height)
        assert rows.cursor in visible and len(visible) <= height
        assert height <= 4 or any(isinstance(row, Heading) and rows.cursor in row.places for row in visible)


def test_the_cursor_and_the_selection_follow_their_items():
    rows = Rows(str)
    rows.show("abcde")
    rows.go_to(2)
    rows.toggle([0, 1])
    rows.show("xbec")
    assert (rows.current, rows.chosen) == ("c", ["b"])
    rows.show("xbe")
    assert rows.current == "e"
