"""A private span stays private where it is repeated."""

from datetime import date

import pytest

from finchmem.capture.proof import prove
from finchmem.capture.rules.privacy import without_withheld
from finchmem.capture.view import view_of
from finchmem.transcripts.session import Turn

DEAL = "Project Walrus buys Acme for 40M"


@pytest.mark.parametrize(
    ("span", "reply", "shown"),
    [
        (DEAL, f"Noted: {DEAL}. Done.", "Noted: [REDACTED]. Done."),
        (DEAL, "So project **walrus** buys\nAcme soon.", "So [REDACTED] soon."),
        ("Bob", "Bob has a bobbin.", "[REDACTED] has a bobbin."),
        ("Sell Acme. Tell nobody before the spring.", "I will sell Acme.", "I will [REDACTED]."),
        ("海象项目收购甲公司", "好的，海象项目收购甲公司。", "好的，[REDACTED]。"),
        (DEAL, "The project has a header.", "The project has a header."),
    ],
)
def test_an_echo_is_not_sent(span, reply, shown):
    turns = [Turn("user", f"Add a header. <private>{span}</private>"), Turn("assistant", reply)]
    assert [message.text for message in view_of(turns)] == ["Add a header.", shown]
    assert without_withheld(without_withheld(turns)) == without_withheld(turns)


@pytest.mark.parametrize("quote", [DEAL, "The header is in place"])
def test_an_echo_is_not_proposed(quote):
    turns = [
        Turn("user", f"Add a header. <private>{DEAL}</private>"),
        Turn("assistant", f"{DEAL}. The header is in place."),
    ]
    [found] = prove({"facts": [{"text": DEAL, "quote": quote, "source": "assistant"}]}, turns, today=date(2027, 1, 6))
    assert found.scope == "ignore"
    assert "Walrus" not in repr(found)
