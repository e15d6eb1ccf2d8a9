"""Moved to `words`."""

from finchmem.text.words import CJK, estimate_tokens, words

__all__ = ["CJK", "estimate_tokens", "words"]
