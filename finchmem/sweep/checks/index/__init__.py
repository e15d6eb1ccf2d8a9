"""Checks of the index pages against the files that they list."""
