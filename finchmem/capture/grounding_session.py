"""A session as evidence: where a quote stands, and which words were ever said."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate

from finchmem.capture import grounding_cues as cues
from finchmem.capture.grounding_support import has
from finchmem.capture.rules.pastes import screen
from finchmem.capture.rules.privacy import without_private
from finchmem.text.secrets import REDACTED, find_secrets, redact
from finchmem.text.sentences import split_sentences
from finchmem.text.tokens import words
from finchmem.transcripts.session import Turn

_NO_MARKS = str.maketrans("", "", "\"'`*“”‘’«»「」")
_AROUND = 600  # characters read on each side of a quote, where a sentence has no end
_CLOSING_SENTENCES = 3
_SHORTEST_SECRET = 6


@dataclass(frozen=True, slots=True)
class Passage:
    """The whole sentence or sentences that hold a quote."""

    sentences: tuple[str, ...]
    turn: int | None  # the human turn that said or affirmed it
    said: date
    affirmed: bool = False
    pasted: bool = False


def fold(text: str) -> str:
    """The form in which a quote is looked for."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_NO_MARKS).split())


def _needle(text: str) -> str:
    return " ".join(map(fold, split_sentences(text))).strip(" .,;:!?。…")


class Evidence:
    """The public text of a session."""

    def __init__(self, turns: Sequence[Turn], today: date) -> None:
        self._turns, self._today = turns, today
        self._public = [without_private(turn.text) for turn in turns]

    def find(self, quote: str, role: str) -> Passage | None:
        """The last place where that role said it."""
        needle = _needle(quote)
        for index in reversed(range(len(self._turns)) if needle else ()):
            if self._turns[index].role == role and needle in self._folded[index]:
                return self._passage(index, needle)
        return None

    def is_hidden(self, quote: str) -> bool:
        """Whether the quote was said, but only within a `<private>` span or across its edge."""
        needle = _needle(quote)
        marked = (turn.text for turn, public in zip(self._turns, self._public, strict=True) if turn.text != public)
        said_in_private = any(needle in _needle(re.sub(r"(?i)</?private>", " ", text)) for text in marked)
        return "<private>" in needle or (said_in_private and not any(needle in text for text in self._folded))

    def redact(self, text: str) -> str:
        """Also takes out a secret of this session that is repeated without the words that gave it away."""
        text = redact(text)
        for secret in self._secrets:
            text = text.replace(secret, REDACTED)
        return text

    def mentions(self, text: str) -> bool:
        """Whether each word or number of `text` was said at some point."""
        return self._words.issuperset(words(text))

    @cached_property
    def _folded(self) -> list[str]:
        return [" ".join(map(fold, sentences)) for sentences in self._sentences]

    @cached_property
    def _sentences(self) -> list[list[str]]:
        return [split_sentences(text) for text in self._public]

    @cached_property
    def _words(self) -> set[str]:
        return {word for text in self._public for word in words(text)}

    @cached_property
    def _secrets(self) -> list[str]:
        found = {turn.text[secret.start : secret.end] for turn in self._turns for secret in find_secrets(turn.text)}
        return sorted((secret for secret in found if len(secret) >= _SHORTEST_SECRET), key=lambda s: (-len(s), s))

    def _passage(self, index: int, needle: str) -> Passage:
        turn = self._turns[index]
        places, sentences = zip(*self._holding(index, needle), strict=True)
        said = turn.time.date() if turn.time else self._today
        humans_before = sum(earlier.role == "user" for earlier in self._turns[:index])
        if turn.role == "user":
            pasted = needle not in _needle("\n".join(screen(self._public[index]).lines))
            return Passage(sentences, humans_before, said, pasted=pasted)
        closing = places[-1] >= len(self._sentences[index]) - _CLOSING_SENTENCES
        affirmed = self._is_affirmed(index, " ".join(sentences), closing=closing)
        return Passage(sentences, humans_before if affirmed else None, said, affirmed)

    def _holding(self, index: int, needle: str) -> Iterator[tuple[int, str]]:
        sentences = self._sentences[index]
        start = self._folded[index].rfind(needle)
        end = start + len(needle)
        offsets = accumulate((len(fold(sentence)) + 1 for sentence in sentences), initial=0)
        for place, (sentence, offset) in enumerate(zip(sentences, offsets, strict=False)):
            if offset < end and start <= offset + len(fold(sentence)):
                whole = sentence if len(sentence) <= 2 * _AROUND else fold(sentence)
                yield place, whole[max(start - offset - _AROUND, 0) : end - offset + _AROUND]

    def _is_affirmed(self, index: int, said: str, *, closing: bool) -> bool:
        """A yes answers a proposal or the turn's closing words, not everything that a long turn mentions."""
        if index + 1 == len(self._turns) or self._turns[index + 1].role != "user":
            return False
        reply = " ".join(self._sentences[index + 1][:2])
        agrees = has(cues.AFFIRMS, reply) and not has(cues.RESERVES, reply)
        return agrees and (closing or has(cues.PROPOSES, said)) and not has(cues.OFFERS_A_CHOICE, said)
