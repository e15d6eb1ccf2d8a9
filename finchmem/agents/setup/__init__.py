"""Putting finchmem into an agent's settings, and taking it out again."""
