from datetime import date

import pytest

from finchmem.capture.rules.capture import capture
from finchmem.transcripts.session import Turn


@pytest.fixture
def verdicts():
    """Every candidate from the given typed turns, on Tuesday 1 December 2026."""

    def run(*texts, **options):
        return capture([Turn("user", text) for text in texts], today=date(2026, 12, 1), **options)

    return run


@pytest.fixture
def kept(verdicts):
    """The candidates that would be proposed."""
    return lambda *texts, **options: [found for found in verdicts(*texts, **options) if found.scope != "ignore"]
