"""Pure helpers for text. Nothing here touches a file or the rest of finchmem."""
