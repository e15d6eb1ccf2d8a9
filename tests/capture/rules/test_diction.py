"""Telling talk of the program from talk of the world."""

import pytest

from finchmem.capture.rules.diction import diction


@pytest.mark.parametrize(
    ("text", "programming", "worldly"),
    [
        ("the parser skipped two queries in load_all.py", 4, 0),
        ("the ferries skip the pier", 1, 2),
        ("el botón de pagar falla", 0, 0),
        ("", 0, 0),
    ],
)
def test_words_are_counted_in_any_inflection(text, programming, worldly):
    assert diction(text) == (programming, worldly)
