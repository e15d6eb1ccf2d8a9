"""Shortening a conversation, and what a session should be told again afterwards."""
