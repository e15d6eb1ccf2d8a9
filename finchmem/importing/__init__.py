"""Other tools' memories, and finchmem's own export, as proposals."""
