"""Moved to `words`."""

from finchmem.text.words import STOPWORDS

__all__ = ["STOPWORDS"]
