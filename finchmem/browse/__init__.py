"""The full-screen browser. It shows and asks; every rule is in `operations`."""
