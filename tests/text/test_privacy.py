import pytest

from finchmem.text.privacy import strip_private


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a <private>b\nc</private> d", "a  d"),
        ("a <PRIVATE>b <private>c</private> d</Private>e", "a e"),
        ("a <private>b", "a "),
        ("a private matter", "a private matter"),
    ],
)
def test_private_spans_go(text, kept):
    assert strip_private(text) == kept
