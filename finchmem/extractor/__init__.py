"""The stateless JSON protocol of `finchmem extractor`: it returns verdicts and never touches a store."""
