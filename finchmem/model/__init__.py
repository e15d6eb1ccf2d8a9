"""The optional auxiliary model. It is given redacted turns, never the store, and what it says is only proposed."""
