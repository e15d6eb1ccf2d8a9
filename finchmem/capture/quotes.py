"""A session as evidence: where a quote stands, who said it, and what was said around it."""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate

from finchmem.capture.leads import leads_over
from finchmem.capture.rules.pastes import screen
from finchmem.capture.rules.privacy import Echoes, without_private, without_withheld
from finchmem.text.phrases import Rule, compiled
from finchmem.text.plain import one_line, shorten
from finchmem.text.secrets import REDACTED, find_secrets, redact
from finchmem.text.sentences import sentence_spans, split_sentences
from finchmem.text.words import words
from finchmem.transcripts.session import Turn

_AROUND = 600  # characters read on each side of a quote, where a sentence has no end
_NEARBY = 1200  # characters of the turns on either side
_LEAD_IN = 120
_SHORTEST_SECRET = 6
_SHORTEST_PIECE = 8
_SHORTEST_QUOTE = 3  # words; a shorter one shows nothing, so its whole sentence is kept
# What a copy may lose or change: quotation marks, emphasis, and the marks that open a line.
_MARKS = r"[\"'`*“”‘’«»「」\\]|(?m:^[ \t]*(?:[-+>]|#+|\d{1,2}[.)])[ \t])"
_ELLIPSIS = r"\[?(?:\.{3}|…)\]?"

AGREES = Rule(
    "agrees",
    r"\W*(?:yes|yep|yeah|yup|sure|agreed|i agree|exactly|correct|approved|lgtm|go (?:ahead|for it|with)|ok|okay"
    r"|do (?:it|that)|please do|perfect|(?:that )?(?:sounds|looks) (?:good|great|right)|good (?:idea|call|plan)"
    r"|makes sense|that's right|that works|let's (?:do|go)|sim|sí|oui|ja|да|好|是的|对|對|可以|同意|はい|네)",
    "Yes, do that.",
    "Next task.",
)
RESERVES = Rule("reserves", r"but|no|not|don't|wait|actually|instead|但|不", "Yes, but not yet.", "Yes please.")


@dataclass(frozen=True, slots=True)
class Passage:
    """Where a quote stands. Its texts are not yet redacted."""

    role: str
    quote: str
    said: str  # the whole sentences that hold it
    day: date
    turn: int | None  # counts the human's turns from 0; for the assistant's words, the turn that answers them
    before: str  # the end of the turn before
    after: str  # the start of the turn after
    nearby: str  # those two, and its own turn around it
    pasted: bool
    leads: tuple[str, ...]  # the lead-ins and headings that are part of its sentence
    rest: str  # what its own turn goes on to say

    @property
    def lead_in(self) -> str:
        """As much of the turn before as is shown with a proposal, or else the quote's own lead-ins."""
        line = one_line(" ".join(f"{lead}:" for lead in self.leads) or self.before.replace("**", ""))
        return line if len(line) <= _LEAD_IN else shorten(line[::-1], _LEAD_IN)[::-1]


def squeeze(text: str) -> str:
    """The form in which a quote is looked for: one letter case, and no spaces or marks of layout."""
    return "".join(compiled(_MARKS).sub("", unicodedata.normalize("NFKC", text)).casefold().split())


def is_agreement(reply: str) -> bool:
    """Whether a turn opens with a yes, and does not take it back in the same breath."""
    opening = "".join(split_sentences(reply[:300])[:1])
    return bool(AGREES.match(opening)) and not RESERVES.found_in(opening)


class Evidence:
    """The public text of a session."""

    def __init__(self, turns: Sequence[Turn], today: date) -> None:
        self._turns, self._today = turns, today
        self._public = [without_private(turn.text) for turn in without_withheld(turns)]

    def find(self, quote: str, role: str, near: str = "") -> Passage | None:
        """The last place where that role said it. A short reply may recur, so `near` picks by what was around it."""
        pieces = _pieces(quote)
        places = (i for i in reversed(range(len(self._turns)) if pieces else ()) if self._turns[i].role == role)
        found = [(index, span) for index in places if (span := _span(self._squeezed[index], pieces))]
        wanted = set(near.lower().split()) if len(found) > 1 else set()
        best = max(
            found, key=lambda hit: len(wanted.intersection(self._side(hit[0], -1).lower().split())), default=None
        )
        return self._passage(quote, *best) if best else None

    def is_hidden(self, quote: str) -> bool:
        """Whether the quote was said, but in or across a `<private>` span, or in a turn not to be saved."""
        needle = "".join(_pieces(quote))
        marked = (turn.text for turn, public in zip(self._turns, self._public, strict=True) if turn.text != public)
        in_private = any(needle in squeeze(compiled(r"(?i)</?private>").sub(" ", text)) for text in marked)
        return "<private>" in needle or (in_private and not any(needle in text for text in self._squeezed))

    def redact(self, text: str) -> str:
        """Also takes out a secret or a private span of this session that is repeated without what gave it away."""
        text = self._echoes.redact(redact(text))
        for secret in self._secrets:
            text = text.replace(secret, REDACTED)
        return text

    @cached_property
    def text(self) -> str:
        return "\n".join(self._public)

    @cached_property
    def typed(self) -> list[str]:
        return [text for turn, text in zip(self._turns, self._public, strict=True) if turn.role == "user"]

    @cached_property
    def _echoes(self) -> Echoes:
        return Echoes(self._turns)

    @cached_property
    def _squeezed(self) -> list[str]:
        return [squeeze(text) for text in self._public]

    @cached_property
    def _secrets(self) -> list[str]:
        found = {turn.text[secret.start : secret.end] for turn in self._turns for secret in find_secrets(turn.text)}
        return sorted((secret for secret in found if len(secret) >= _SHORTEST_SECRET), key=lambda s: (-len(s), s))

    def _passage(self, quote: str, index: int, span: tuple[int, int]) -> Passage:
        turn, text = self._turns[index], self._public[index]
        needle = self._squeezed[index][span[0] : span[1]]
        said, around, start, end = _holding(text, needle) or (quote, quote, 0, 0)
        before, after = self._side(index, -1), self._side(index, 1)
        humans_before = sum(earlier.role == "user" for earlier in self._turns[:index])
        is_typed = turn.role == "user"
        return Passage(
            role=turn.role,
            quote=one_line(quote) if len(words(quote)) >= _SHORTEST_QUOTE else self.redact(said),
            said=said,
            day=turn.time.date() if turn.time else self._today,
            turn=humans_before if is_typed or after else None,
            before=before,
            after=after,
            nearby=f"{before}\n{around}\n{after}",
            pasted=is_typed and not _span(squeeze("\n".join(screen(text).lines)), _pieces(quote)),
            leads=self._leads(text, start) if is_typed else (),
            rest=text[end : end + _NEARBY],
        )

    def _leads(self, text: str, start: int) -> tuple[str, ...]:
        """Redacted as a whole and before they are cut, since they are shown."""
        head = self.redact(text[:start])
        return leads_over(head + text[start : start + _NEARBY], len(head))

    def _side(self, index: int, step: int) -> str:
        """The nearest words of the other speaker, before or after a turn."""
        role = self._turns[index].role
        while 0 <= (index := index + step) < len(self._turns):
            if self._turns[index].role != role and (text := self._public[index].strip()):
                wide = self.redact(text[-4 * _NEARBY :] if step < 0 else text[: 4 * _NEARBY])  # no secret is cut in two
                return wide[-_NEARBY:] if step < 0 else wide[:_NEARBY]
        return ""


def _pieces(quote: str) -> list[str]:
    """A quote with an ellipsis is its long pieces, in order."""
    pieces = [piece for part in compiled(_ELLIPSIS).split(quote) if (piece := squeeze(part).strip(".,;:!?。"))]
    is_sound = len(pieces) < 2 or min(map(len, pieces)) >= _SHORTEST_PIECE
    return pieces if is_sound else [squeeze(quote).strip(".,;:!?。")]


def _span(squeezed: str, pieces: list[str]) -> tuple[int, int] | None:
    start = end = squeezed.find(pieces[0])
    for piece in pieces:
        if start < 0 or (end := squeezed.find(piece, end)) < 0:
            return None
        end += len(piece)
    return start, end


def _holding(text: str, needle: str) -> tuple[str, str, int, int] | None:
    """The sentences of a turn that hold the needle, those with their neighbours, and where the former start and end."""
    spans = sentence_spans(text)
    sentences = [text[slice(*span)] for span in spans]
    squeezed = [squeeze(sentence) for sentence in sentences]
    if (start := "".join(squeezed).find(needle)) < 0:
        return None
    ends = list(accumulate(map(len, squeezed)))
    first, last = bisect_right(ends, start), bisect_right(ends, start + len(needle) - 1)
    said = one_line(" ".join(sentences[first : last + 1]))
    if len(said) > len(needle) + 4 * _AROUND:
        offset = (start - (ends[first - 1] if first else 0)) * len(said) // sum(map(len, squeezed[first : last + 1]))
        said = said[max(0, offset - _AROUND) : offset + len(needle) + _AROUND]
    lead, rest = " ".join(sentences[:first])[-_NEARBY:], " ".join(sentences[last + 1 :])[:_NEARBY]
    return said, f"{lead} {said} {rest}", spans[first][0], spans[last][1]
