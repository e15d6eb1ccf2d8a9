"""How one statement relates to another, by meaning and offline."""
