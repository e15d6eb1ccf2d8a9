"""Whether the user later took back what a quote says."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property

from finchmem.capture.quotes import Passage, squeeze
from finchmem.capture.rules.capture import capture
from finchmem.capture.rules.cues import CHANGE_OF_MIND, RETRACTION
from finchmem.capture.rules.dropping import REVERSED, TAKEN_BACK
from finchmem.capture.rules.pastes import screen
from finchmem.capture.rules.requests import FORGET
from finchmem.text.sentences import split_sentences
from finchmem.text.words import content_stems
from finchmem.transcripts.session import Turn


class Retractions:
    def __init__(self, turns: Sequence[Turn], typed: Sequence[str], today: date) -> None:
        """`typed` is the public text of each of the human's turns."""
        self._turns, self._typed, self._today = turns, typed, today

    def cover(self, passage: Passage) -> bool:
        """Wider than the rules' own finding, since a model quotes sentences that the rules never kept."""
        if passage.role != "user" or passage.turn is None:
            return False
        said, later = squeeze(passage.said), self._sentences[passage.turn + 1 :]
        if any(turn == passage.turn and (own in said or said in own) for turn, own in self._dropped):
            return True
        rest = split_sentences(passage.rest)
        if any(RETRACTION.found_in(text) or CHANGE_OF_MIND.match(text) for near in (rest, *later[:1]) for text in near):
            return True
        stems = content_stems(passage.said)
        requests = ((text, FORGET.search(text)) for sentences in (rest, *later) for text in sentences)
        return any(found and stems & content_stems(text[found.end() :]) for text, found in requests)

    @cached_property
    def _sentences(self) -> list[list[str]]:
        return [split_sentences("\n".join(screen(text).lines)) for text in self._typed]

    @cached_property
    def _dropped(self) -> list[tuple[int | None, str]]:
        found = capture(self._turns, today=self._today)
        return [(one.turn, squeeze(one.quote)) for one in found if one.reason in (REVERSED, TAKEN_BACK)]
