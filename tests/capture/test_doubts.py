import pytest

from finchmem.capture.doubts import doubts_about


@pytest.mark.parametrize(
    ("said", "true", "false", "named"),
    [
        ("just run the unit tests here", "Run only the unit tests.", None, None),
        ("update the changelog", "Update the changelog.", "Update the changelog only for releases.", '"only"'),
        ("make sure all steps are followed", "Follow all steps.", "Some steps may be left out.", '"may"'),
        ("don't bump the schema yet", "Do not bump the schema yet.", "Do not bump the schema.", '"yet"'),
        ("credit them in NOTICE.txt", "Credit them in NOTICE.txt.", "Put credits into COPYING.txt.", "NOTICE.txt"),
    ],
)
def test_what_a_text_adds_to_its_quote_is_doubted(said, true, false, named):
    nearby = f"{said}. I read COPYING.txt and the steps for releases."
    assert doubts_about(true, said, nearby) == []
    assert not false or named in " ".join(doubts_about(false, said, nearby))
