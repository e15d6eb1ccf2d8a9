"""Ranking memories and packing them into capsules."""
