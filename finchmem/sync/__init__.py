"""Keeping clones of a store alike through git."""
