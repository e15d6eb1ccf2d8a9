"""How each kind of file in a store is read and edited: a fact's head, body, records and name, and a page's lines."""
