"""Telling open commitments from history in Markdown notes. Pure: a text and a day of writing go in."""
