"""A coding agent's memory as plain Markdown, one fact per file, kept true."""

__version__ = "0.1.0"
