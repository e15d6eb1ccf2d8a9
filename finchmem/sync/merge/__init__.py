"""Merging by meaning. All of it is pure: three versions in, one out."""
