"""Checks that find what has gone stale in a store."""
