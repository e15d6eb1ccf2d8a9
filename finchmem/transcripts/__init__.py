"""Finding agents' sessions and reading what the human typed in them."""
