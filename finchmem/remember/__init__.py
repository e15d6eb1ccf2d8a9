"""From candidates to proposals, by comparing them with what a store holds."""
