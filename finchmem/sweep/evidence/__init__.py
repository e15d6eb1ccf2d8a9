"""Checks of what facts cite against their repository, which is only ever read."""
