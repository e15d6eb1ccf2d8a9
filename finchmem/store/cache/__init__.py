"""The disposable SQLite cache: its tables, how they follow the files, and every question asked of them."""
