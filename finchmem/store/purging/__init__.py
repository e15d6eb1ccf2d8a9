"""Erasing a fact's words for good, here and on every machine that syncs."""
