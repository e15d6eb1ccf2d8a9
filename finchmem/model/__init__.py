"""Calling a model, with the user's consent. It gets redacted text and shortlists, and what it says is only proposed."""
