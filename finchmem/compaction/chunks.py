"""A conversation as a model may see it: redacted, without private spans, in pieces of bounded size."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from finchmem.capture.rules.privacy import without_private
from finchmem.text.secrets import redact
from finchmem.text.sentences import sentence_spans
from finchmem.text.words import estimate_tokens
from finchmem.transcripts.session import Turn

GAP = "[...]"
_LABEL_TOKENS = 8
_CONTEXT_SHARE = 8  # an eighth of a chunk is kept for the words that its first turn answers


def newest_chunks(turns: Sequence[Turn], size: int) -> Iterator[str]:
    """Chunks of at most `size` tokens, the newest first, each in spoken order. Only those taken are worked on."""
    context = size // _CONTEXT_SHARE
    room = size - context
    lines: list[str] = []  # newest first
    used = 0
    for role, text in _newest_pieces(turns, room - _LABEL_TOKENS):
        cost = estimate_tokens(text) + _LABEL_TOKENS // 2
        if lines and used + cost > room:
            if role == "assistant" and lines[-1].startswith("[user]"):  # "yes, do that" needs its "that"
                lines.append(f"[assistant]: {_tail(text, context - _LABEL_TOKENS)}")
            yield "\n\n".join(reversed(lines))
            lines, used = [], 0
        lines.append(f"[{role}]: {text}")
        used += cost
    if lines:
        yield "\n\n".join(reversed(lines))


def _newest_pieces(turns: Sequence[Turn], size: int) -> Iterator[tuple[str, str]]:
    """Each turn whole. One too long for a chunk gives its two ends, so that a paste cannot use up the cap."""
    for turn in reversed(turns):
        text = redact(without_private(turn.text)).strip() if turn.role in ("user", "assistant") else ""
        if estimate_tokens(text) > size:
            head = _head(text, size)
            yield turn.role, _tail(text[len(head) :].lstrip(), size)
            yield turn.role, head
        elif text:
            yield turn.role, text


def _head(text: str, size: int) -> str:
    piece = text[: _fitting(text[: 4 * size], size)]
    spans = sentence_spans(piece)
    return piece[: spans[-2][1]] if len(spans) > 1 else piece


def _tail(text: str, size: int) -> str:
    if estimate_tokens(text) <= size:
        return text
    piece = text[len(text) - _fitting(text[-4 * size :][::-1], size - 2) :]
    spans = sentence_spans(piece)
    return f"{GAP} {piece[spans[1][0] :] if len(spans) > 1 else piece}"


def _fitting(text: str, size: int) -> int:
    """How many of the first characters fit in `size` tokens."""
    return bisect_right(range(1, len(text) + 1), size, key=lambda count: estimate_tokens(text[:count]))
