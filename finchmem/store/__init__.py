"""The files of a store, its cache, its inbox and the one transaction that writes to it."""
