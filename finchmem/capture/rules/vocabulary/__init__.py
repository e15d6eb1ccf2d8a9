"""The words and phrases that the gate listens for, as data."""
