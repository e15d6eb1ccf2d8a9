"""What counts as a denial."""

import pytest

from finchmem.text.negation import is_negated, is_negated_at, is_negation


@pytest.mark.parametrize(
    "text", ["Never push", "It doesn’t build", "dont", "Avoid mocks", "不要提交", "nicht pushen", "Ne pousse pas"]
)
def test_denials(text):
    assert is_negated(text)


@pytest.mark.parametrize("text", ["", "Take notes", "Pass --no-cache", "a no-op", "特别重要", "不同的分支", "未来"])
def test_lookalikes(text):
    assert not is_negated(text)


def test_one_word():
    assert [is_negation(word) for word in ("isn't", "nunca", "note")] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("do not ever forget", True),
        ("no, forget", False),
        ("it is not what I asked so forget", False),
        ("不要 forget", True),
    ],
)
def test_a_negation_reaches_a_few_words_within_its_clause(text, negated):
    assert is_negated_at(text, text.index("forget")) is negated
